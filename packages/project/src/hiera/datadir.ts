// Tells a misspelt `datadir` from one that only the server has.
import type { Files } from '../files.ts';
import { baseName, joinPath, parentOf, relativePath, upwardFrom } from '../paths.ts';
import type { Inputs } from '../queries/inputs.ts';
import type { HieraLevel, HieraPath } from './model.ts';

/** Such a name suggests data that is kept from the repository on purpose. */
export const SOUNDS_PRIVATE = /private|secret|secure|passw|credential|eyaml|local/i;

const SOUNDS_LIKE_DATA = /^(?!.*(?:test|spec|dummy|fake|sample|example|mock)).*(?:data|hiera)/i;

/** Where an environment keeps its data, if no hiera.yaml says. */
export function usualDataDirectories(inputs: Inputs, home: string): string[] {
  const nested = ['hiera/data', 'hiera/hieradata'].filter((name) => inputs.kind(joinPath(home, name)) === 'directory');
  return ['hieradata', 'data', 'hiera-data', 'hiera_data', ...(nested.length > 0 ? nested : ['hiera'])]
    .map((name) => joinPath(home, name))
    .filter((directory) => inputs.kind(directory) === 'directory');
}

/** The file that it names, or else the folder in which it looks. */
export const fixedPartOf = ({ kind, template, directory }: HieraPath): string =>
  kind !== 'glob' && template.every((part) => typeof part === 'string') ? template.join('') : directory;

/** A folder that has the levels' files under another name than theirs. */
function meantDirectory(files: Files, home: string, directory: string, all: readonly HieraLevel[]): string | undefined {
  const { inputs } = files;
  if (inputs.kind(directory) || files.mayExistUnseen(home, directory)) return undefined;
  const missing = [...upwardFrom(directory)].findLast((path) => !inputs.kind(path))!;
  // r10k can install a repository of data there.
  const isInstalled = files.text(joinPath(home, 'Puppetfile'))?.text.includes(baseName(missing));
  if (isInstalled || SOUNDS_PRIVATE.test(relativePath(home, directory))) return undefined;
  const wanted = all.flatMap((level) => (level.directory === directory ? level.paths.map(fixedPartOf) : []));
  return inputs
    .list(parentOf(missing))
    .filter(({ name, kind }) => kind === 'directory' && SOUNDS_LIKE_DATA.test(name))
    .map(({ name }) => joinPath(parentOf(missing), name) + directory.slice(missing.length))
    .filter((other) => !all.some((level) => level.directory === other))
    .find((other) => wanted.some((path) => inputs.kind(other + path.slice(directory.length))));
}

/** Such a level hides nothing: Puppet finds no data there either. */
export function withMeantDirectories(files: Files, home: string, levels: readonly HieraLevel[]): HieraLevel[] {
  return levels.map((level) => {
    const meant = level.isReadable ? meantDirectory(files, home, level.directory, levels) : undefined;
    return meant ? { ...level, opaque: undefined, meantDirectory: meant } : level;
  });
}
