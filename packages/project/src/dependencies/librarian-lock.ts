import type { Origin } from './model.ts';
import { splitModuleName } from './names.ts';
import { isForgeVersion, meetsRange } from './versions.ts';

export interface Locked {
  readonly origin: Origin;
  /** What a git module's commit was found under. */
  readonly ref: string | undefined;
}

/** The modules in librarian-puppet's `Puppetfile.lock`, by name. */
export function readLibrarianLock(text: string): Map<string, Locked> {
  const locked = new Map<string, Locked>();
  for (const section of text.split(/^(?=\S)/m)) {
    const [url, sha, ref, subdirectory] = ['remote', 'sha', 'ref', 'path'].map(
      (field) => new RegExp(`^ {2}${field}: (.*\\S)`, 'm').exec(section)?.[1],
    );
    for (const [, title, version] of section.matchAll(/^ {4}([\w/-]+) \((.+)\)/gm)) {
      const { owner, name } = splitModuleName(title!);
      if (section.startsWith('FORGE') && isForgeVersion(version!))
        locked.set(name, { origin: { kind: 'release', slug: `${owner}-${name}`, version: version! }, ref });
      else if (section.startsWith('GIT') && url && sha)
        locked.set(name, { origin: { kind: 'git', url, refs: [sha], subdirectory }, ref });
    }
  }
  return locked;
}

/** False if the Puppetfile has been changed since the lock was written. */
export function stillHolds({ origin: locked, ref }: Locked, asked: Origin): boolean {
  if (locked.kind === 'git') return asked.kind === 'git' && asked.url === locked.url && (asked.refs[0] ?? ref) === ref;
  return asked.kind === 'range' && locked.kind === 'release' && meetsRange(locked.version, asked.range) === true;
}
