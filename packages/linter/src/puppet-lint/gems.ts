import { type Host, joinPath, meetsRange } from '@pplint/project';

/** Each gem that brings the strict_indent plugin, with its first major version that allows version 4 of the plugin. */
const FIRST_WITH_VERSION_4: Readonly<Record<string, number>> = {
  'puppet-lint-strict_indent-check': 4,
  'voxpupuli-puppet-lint-plugins': 6,
  'voxpupuli-test': 12,
};

const lockedVersion = (lock: string, gem: string): string | undefined =>
  new RegExp(`^ +${gem} \\((\\d[\\d.]*)\\)`, 'm').exec(lock)?.[1];

function wantedVersions(gemfile: string, gem: string): string | undefined {
  const line = new RegExp(`^[^#\\n]*\\bgem[ \\t(]+['"]${gem}['"]((?:\\s*,\\s*['"][^'"]*['"])*)`, 'm');
  return line.exec(gemfile)?.[1]?.replace(/[\s,'"]+/g, ' ');
}

/** The version of the strict_indent plugin that Bundler would install in `directory`: 3 for any before 4, and 4 for any since. */
export function strictIndentVersionIn(host: Host, directory: string): 3 | 4 | undefined {
  for (const [name, versionsOf] of [
    ['Gemfile.lock', lockedVersion],
    ['Gemfile', wantedVersions],
  ] as const) {
    const text = host.read(joinPath(directory, name));
    if (typeof text !== 'string') continue;
    const allowsVersion4 = Object.entries(FIRST_WITH_VERSION_4).map(([gem, first]) => {
      const versions = versionsOf(text, gem);
      return versions === undefined ? undefined : meetsRange(versions, `>= ${first}`);
    });
    if (allowsVersion4.includes(false)) return 3;
    if (allowsVersion4.includes(true)) return 4;
  }
  return undefined;
}
