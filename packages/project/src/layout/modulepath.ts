import type { Files } from '../files.ts';
import type { Location } from '../model.ts';
import { baseName, isInside, parentOf, toAbsolute } from '../paths.ts';
import { expandGlob, isGlob } from '../ruby/glob.ts';

/** One part of a modulepath, as a setting has it. */
export interface ModulepathEntry {
  readonly written: string;
  /** None if only the server can tell where it leads, or if it is a glob that matches nothing. */
  readonly folders: readonly string[];
  readonly at?: Location | undefined;
}

/** `code`, for an environment in `code/environments/NAME`. */
export const codeDirectoryOf = (root: string): string | undefined =>
  baseName(parentOf(root)) === 'environments' ? parentOf(parentOf(root)) : undefined;

/** Splits at `:`, or at Windows' `;`, and leaves drive letters whole. */
export function splitModulepath(value: string): string[] {
  return value.match(/(?:[A-Za-z]:(?=[\\/]))?[^:;]+/g) ?? [];
}

/** Puts paths from the root in place of the settings that the environment's own place tells. */
export function withKnownSettings(root: string, written: string): string {
  if (!codeDirectoryOf(root)) return written;
  return written
    .replace(/^\$basemodulepath\b/, '$codedir/modules')
    .replace(/^\$codedir\b/, '../..')
    .replace(/^\$environmentpath\b/, '..');
}

export const isOnServer = (path: string): boolean => /\$\w|^~/.test(path);

export function resolveEntry(files: Files, root: string, written: string, at?: Location): ModulepathEntry {
  const path = withKnownSettings(root, written).replaceAll('\\', '/');
  if (isOnServer(path)) return { written, folders: [], at };
  if (!isGlob(path)) return { written, folders: [toAbsolute(path, root)], at };
  const cut = path.lastIndexOf('/', path.search(/[*?[{]/)) + 1;
  const matches = expandGlob(files.inputs, toAbsolute(path.slice(0, cut), root), path.slice(cut)) ?? [];
  return { written, folders: matches.filter((match) => files.inputs.kind(match) === 'directory'), at };
}

/** Why an entry names nothing, if its spelling tells. No deployment makes such a folder. */
export function slipIn({ inputs }: Files, { written, folders }: ModulepathEntry): string | undefined {
  if (/\$environment\b/.test(written)) return 'Puppet does not fill in $environment here';
  if (folders.some((folder) => inputs.kind(folder))) return undefined;
  if (/\s#/.test(written)) return 'a comment cannot follow a value';
  if (written !== written.trim()) return 'the blank is part of the name';
  return /[, \t]/.test(written) ? 'only a colon separates folders' : undefined;
}

/** Why the server may have modules that are not here. A folder whose modules a Puppetfile lists has no others. */
export function gapIn(
  files: Files,
  root: string,
  entries: readonly ModulepathEntry[],
  isListed: (folder: string) => boolean,
): string | undefined {
  const isHere = ({ folders }: ModulepathEntry): boolean =>
    folders.length > 0 &&
    folders.every((folder) => isInside(root, folder) && (files.inputs.list(folder).length > 0 || isListed(folder)));
  const entry = entries.find((each) => !isHere(each) && !slipIn(files, each));
  return entry && `the modulepath has ${entry.written}, which is not in the repository`;
}

export const foldersOf = (entries: readonly ModulepathEntry[]): string[] => [
  ...new Set(entries.flatMap(({ folders }) => folders)),
];
