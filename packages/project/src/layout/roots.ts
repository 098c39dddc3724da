import type { Files } from '../files.ts';
import { baseName, isInside, joinPath, parentOf } from '../paths.ts';
import { layoutOf, type Root } from './layout.ts';
import { holdsModuleContent, modulesIn, nameFromCode, nameOfModuleAt, usualModuleFolders } from './recognise.ts';

/** Gives the function that finds the project of a directory. It works from the top down, so each directory is judged once. */
export function rootFinder(files: Files): (directory: string) => Root {
  const { inputs } = files;
  const has = (directory: string, name: string): boolean => inputs.kind(joinPath(directory, name)) !== undefined;
  const codeFolders = inputs.memo((root: Root) => {
    const { modulepath, manifest } = layoutOf(files, root);
    return manifest ? [...modulepath, manifest] : modulepath;
  });

  function asModule(directory: string): Root {
    const parent = parentOf(directory);
    const name = baseName(directory);
    if (!has(directory, '.git') && nameOfModuleAt(files, directory) === name) {
      for (const sibling of modulesIn(inputs, parent))
        if (sibling !== name) return { directory: parent, shape: 'modules' };
    }
    return { directory, shape: 'module' };
  }

  function recognise(directory: string, isNested: boolean): Root | undefined {
    const hasMetadata = has(directory, 'metadata.json');
    if (hasMetadata && nameFromCode(files, directory)) return asModule(directory);
    if (has(directory, 'bolt-project.yaml')) return { directory, shape: 'bolt' };
    const holdsModules = usualModuleFolders(inputs, directory).some((folder) => !modulesIn(inputs, folder).next().done);
    if (holdsModules) return { directory, shape: 'environment' };
    if (nameFromCode(files, directory)) return asModule(directory);
    const hasManifests = inputs.list(joinPath(directory, 'manifests')).some(({ name }) => name.endsWith('.pp'));
    const isSite =
      has(directory, 'manifests/site.pp') || (!hasMetadata && hasManifests && !has(directory, 'manifests/init.pp'));
    if (!isSite && (hasManifests || (hasMetadata && holdsModuleContent(inputs, directory)))) return asModule(directory);
    return isSite || has(directory, 'Puppetfile') || (!isNested && has(directory, 'hiera.yaml'))
      ? { directory, shape: 'environment' }
      : undefined;
  }

  const enclosing = inputs.memo((directory: string): Root | undefined => {
    if (inputs.kind(joinPath(directory, 'environment.conf')) === 'file') return { directory, shape: 'environment' };
    const parent = parentOf(directory);
    const outer = parent === directory ? undefined : enclosing(parent);
    if (outer && (outer.shape === 'module' || codeFolders(outer).some((folder) => isInside(folder, directory))))
      return outer;
    const own = recognise(directory, outer !== undefined);
    // A stray `manifests/` among a repository's tests does not make a site of its own.
    if (own && outer && /(?:^|\/)(?:spec|tests?)(?:\/|$)/.test(directory.slice(outer.directory.length))) return outer;
    return own ?? (has(directory, '.git') ? undefined : outer);
  });

  return inputs.memo(
    (directory) =>
      enclosing(directory) ?? { directory, shape: modulesIn(inputs, directory).next().done ? 'loose' : 'modules' },
  );
}
