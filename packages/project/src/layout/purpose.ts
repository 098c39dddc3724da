import { CODE_FOLDERS } from '../autoload-paths.ts';
import { isModuleName } from '../dependencies/names.ts';
import type { Purpose } from '../model.ts';
import { isInside, joinPath, parentOf, relativePath } from '../paths.ts';
import type { Site } from '../site.ts';
import type { Root } from './layout.ts';
import { isAsideName } from './recognise.ts';

const foldersBetween = (directory: string, path: string): string[] =>
  relativePath(directory, path).split('/').slice(0, -1);

/** What a file is to the project around it, even if it lies in a project of its own. */
export function purposeOf(site: Site, rootOf: (directory: string) => Root, path: string): Purpose {
  const { files, modules, root } = site;
  const module = modules.around(parentOf(path));
  if (module) {
    const folders = foldersBetween(module.directory, path);
    const [first = ''] = folders;
    if (first === 'files' || (first === 'templates' && !/\.(?:epp|erb)$/.test(path))) return 'content';
    if (modules.isHidden(module)) return 'aside';
    return first === 'templates' || CODE_FOLDERS.includes(first) || !folders.some(isAsideName) ? 'code' : 'aside';
  }

  const { manifest, modulepath, entries } = site.layout();
  if (!isInside(root.directory, path) || (manifest && isInside(manifest, path))) return 'code';
  const own = rootOf(parentOf(path));
  const isNested = own.directory !== root.directory;
  if (!isNested && root.shape === 'environment' && site.mainManifests().length > 0) {
    const [name] = modulepath.flatMap((folder) =>
      folder !== root.directory && isInside(folder, path) ? foldersBetween(folder, path) : [],
    );
    if (name !== undefined && !isModuleName(name)) return 'aside';
  }
  const isModule = own.shape === 'module' || own.shape === 'modules';
  if (isNested && isModule && entries && root.shape === 'environment') return 'aside';
  // An environment or a module may well be called `test`.
  const isDeployed = isNested && files.inputs.kind(joinPath(own.directory, 'environment.conf')) !== undefined;
  const folders = foldersBetween(root.directory, isNested ? joinPath(own.directory, 'file') : path);
  const isAside = (name: string, index: number): boolean =>
    isAsideName(name) &&
    !/^(?:environments|modules)$/.test(folders[index - 1] ?? '') &&
    !(isDeployed && index === folders.length - 1);
  return folders.some(isAside) ? 'aside' : 'code';
}
