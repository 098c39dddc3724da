// Without a server, a script or the settings of Vagrant, Packer or Kitchen say what Puppet applies, and with which
// modules. They are read as text, for the paths in them.
import { splitModuleName } from '../dependencies/names.ts';
import type { Files } from '../files.ts';
import { baseName, parentOf } from '../paths.ts';
import { FileQuery } from '../queries/file-query.ts';

export interface Launcher {
  readonly path: string;
  /** Files, as written. A `*` stands for a part that is computed. */
  readonly manifests: readonly string[];
  /** It applies a folder of manifests as one. */
  readonly appliesFolder: boolean;
  /** Folders, as written. */
  readonly modulepath: readonly string[];
  /** The names of the modules that it installs. */
  readonly installs: readonly string[];
}

export const SANDBOX_FILES = ['Vagrantfile', '.kitchen.yml', 'kitchen.yml'];

const LAUNCHER_NAME =
  /^(?:Vagrantfile|Makefile|Rakefile|Dockerfile|Containerfile|justfile|README|puppet\.conf)|\.(?:(?:ba)?sh|ps1|bat|service|cron|tf|hcl|md)$|(?:kitchen|cloud-?(?:init|config)|user-?data|compose).*\.ya?ml$|^(?!package|metadata).*\.json$/i;
const APPLY = /(?:puppet(?:\.bat)?|\*)\W{1,4}apply\b.*/gi;
const LAUNCHES =
  /puppet(?:\.bat|_bin)?\W{1,4}(?:apply|module\s+install)\b|provision\W{1,3}puppet\b|puppet-masterless|puppet_apply|^basemodulepath/im;
const LAUNCHES_PUPPET = new FileQuery<Pick<Files, 'inputs'>>({
  name: 'launches Puppet',
  about: () => (text) => LAUNCHES.test(text),
});

const COMPUTED = /[$#]\{[^{}\n]*\}|\$\([^()\n]*\)|\{\{[^{}\n]*\}\}|\$[\w@]+|<\w+>|%[si]/g;
const MANIFEST_FILE = /\b(?:manifest_file|manifest)["']?\s*(?:=>?|:)\s*(\S.*)/g;
const MANIFEST_FOLDER = /\b(?:manifests_path|manifest_dir)["']?\s*(?:=>?|:)\s*["']?([\w./-]+)/;
const MODULEPATH =
  /(?:--(?:base)?modulepath[= ]|\b(?:modules?_paths?["']?\s*(?:=>?|:)|basemodulepath\s*=))\s*(?:%w)?(\[[^\]]{0,2000}\]|\S+)/g;
const INSTALL = /puppet\W{1,4}module\s+install\b(.*)/g;

/** Near the top, a script of any language or a CI job's settings may be one. */
export const mayBeLauncher = (name: string, isNearTop: boolean): boolean =>
  LAUNCHER_NAME.test(name) || (isNearTop && /^[^.]+$|\.(?:py|rb|ya?ml)$/.test(name));

const wordsIn = (text: string): string[] => text.match(/[\w./*-]+/g) ?? [];
const isManifest = (word: string): boolean => word.endsWith('.pp');

function readLauncher(path: string, written: string): Launcher {
  const text = written
    .replace(/^[ \t]*#.*/gm, '')
    .replace(/\\\r?\n/g, ' ')
    .replace(COMPUTED, '*');
  const wordsAfter = (pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].flatMap((match) => wordsIn(match[1] ?? match[0]));
  const commanded = wordsAfter(APPLY);
  const configured = wordsAfter(MANIFEST_FILE);
  const appliesFolder =
    [...commanded, ...configured].some((word) => /(?:^|\/)manifests\/?$/.test(word)) ||
    /\.environment_path\b/.test(text);
  const isVagrant = /provision\W{1,3}puppet\b/.test(text);
  const folder = MANIFEST_FOLDER.exec(text)?.[1];
  const inFolder = (file: string): string => (folder && !file.includes('/') ? `${folder}/${file}` : file);
  const named = [
    ...commanded.filter(isManifest),
    ...(isVagrant && configured.length === 0 ? ['default.pp'] : configured.filter(isManifest)).map(inFolder),
  ];
  // The command may take its manifest from a variable that is set above it.
  const isIndirect = named.length === 0 && !appliesFolder && [...commanded, ...configured].includes('*');
  return {
    path,
    manifests: isIndirect ? wordsIn(text).filter(isManifest) : named,
    appliesFolder,
    modulepath: wordsAfter(MODULEPATH),
    installs: wordsAfter(INSTALL).flatMap((word) =>
      /^(?:\w+[-/][a-z]\w*|\*)$/.test(word) ? splitModuleName(word).name : [],
    ),
  };
}

export function launchersAmong(files: Files, scripts: readonly string[]): Launcher[] {
  return LAUNCHES_PUPPET.find(files, '', scripts).map((path) => readLauncher(path, files.text(path)!.text));
}

/** Whether a launcher may mean this path. It may run anywhere, so only the last two parts of what it says count. */
export function mayMean(written: string, path: string): boolean {
  const parts = written.split('/').filter((part) => !/^\.*$/.test(part));
  const [name = '', folder = '*'] = parts.reverse();
  const fits = (pattern: string, actual: string): boolean =>
    pattern.includes('*')
      ? actual.startsWith(pattern.slice(0, pattern.indexOf('*'))) &&
        actual.endsWith(pattern.slice(pattern.lastIndexOf('*') + 1))
      : pattern === actual;
  return fits(name, baseName(path)) && fits(folder, baseName(parentOf(path)));
}
