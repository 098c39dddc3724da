import { homedir } from 'node:os';
import { isModuleName } from '../dependencies/names.ts';
import type { Files } from '../files.ts';
import type { Inputs } from '../queries/inputs.ts';
import { isInside, joinPath, parentOf, toAbsolute, upwardFrom } from '../paths.ts';
import { mayBeLauncher, SANDBOX_FILES } from './launchers.ts';
import type { Layout } from './layout.ts';
import { holdsModuleContent, isAsideName, nameFromCode } from './recognise.ts';

/** How far from a project's root its checkout is searched, up and down. */
const MAX_DEPTH = 3;
export const MAX_FOLDERS = 2000;

/** Where there is no `.git`, as in an archive, these mark the top. */
const TOP_FILES = ['environment.conf', ...SANDBOX_FILES];
export const HOLDS_NO_MODULES = /^(?:\..*|node_modules|manifests|(?:hiera)?data|venv|bundle)$/;

/** The top of the repository that holds a project. A home folder is none, even if git keeps its dotfiles. */
export function checkoutOf(inputs: Inputs, root: string): string {
  const home = toAbsolute(homedir());
  const above = [...upwardFrom(root)].filter((directory) => !isInside(directory, home));
  const has = (directory: string, name: string): boolean => inputs.kind(joinPath(directory, name)) !== undefined;
  return (
    above.find((directory) => has(directory, '.git')) ??
    above.slice(0, MAX_DEPTH + 1).findLast((directory) => TOP_FILES.some((name) => has(directory, name))) ??
    root
  );
}

/** What lies around a project, outside its modulepath. */
export interface Surroundings {
  readonly moduleFolders: readonly string[];
  /** The files that could tell Puppet what to apply. */
  readonly scripts: readonly string[];
  /** False if there were too many folders. */
  readonly isComplete: boolean;
}

/** Stricter than `modulesIn`, since a folder with a main manifest has `manifests/` too. */
function isModule(files: Files, directory: string, name: string): boolean {
  const has = (part: string): boolean => files.inputs.kind(joinPath(directory, part)) !== undefined;
  if (!isModuleName(name) || has('environment.conf')) return false;
  return nameFromCode(files, directory) === name || (!has('manifests') && holdsModuleContent(files.inputs, directory));
}

/** Searches the root first, and then what is around it, the nearest first. */
export function surroundingsOf(files: Files, root: string, { modulepath, conf }: Layout): Surroundings {
  const { inputs } = files;
  const checkout = checkoutOf(inputs, root);
  const moduleFolders = new Set<string>();
  const scripts: string[] = [];
  const visited = new Set(modulepath.filter((folder) => folder !== root));
  // An environment.conf says where the modules are, so only scripts are sought.
  const maxDepth = conf ? 1 : MAX_DEPTH;
  const hasSubmodules = inputs.kind(joinPath(checkout, '.gitmodules')) !== undefined;
  const isEmptySubmodule = (path: string): boolean =>
    hasSubmodules && inputs.list(path).every(({ name }) => name === '.git');
  let isComplete = true;

  function visit(folder: string, depth: number): void {
    if (visited.has(folder) || !(isComplete &&= visited.size < MAX_FOLDERS)) return;
    visited.add(folder);
    for (const { name, kind, isLink } of inputs.list(folder)) {
      const path = joinPath(folder, name);
      if (kind === 'file') {
        if (mayBeLauncher(name, depth <= 1)) scripts.push(path);
      } else if (visited.has(path) || HOLDS_NO_MODULES.test(name) || isAsideName(name)) continue;
      else if (isModule(files, path, name) || (depth > 0 && isEmptySubmodule(path))) moduleFolders.add(folder);
      else if (depth < maxDepth && !isLink && !inputs.kind(joinPath(path, '.git'))) visit(path, depth + 1);
    }
  }

  const isInGit = inputs.kind(joinPath(checkout, '.git')) !== undefined;
  for (const [height, folder] of [...upwardFrom(root)].slice(0, MAX_DEPTH + 1).entries()) {
    // Without git, the folder that the user named is the best sign of where the repository starts.
    if (!isInside(checkout, folder) && (isInGit || height === MAX_DEPTH || files.isOutside(folder))) break;
    // Puppet keeps environments apart.
    if (folder.endsWith('/environments') && folder === parentOf(root)) visited.add(folder);
    visit(folder, 0);
  }
  return { moduleFolders: [...moduleFolders], scripts, isComplete };
}
