// Finds the environments in a repository whose root is none, as where Puppet's code lies beside other code.
import { Files } from '../files.ts';
import { baseName, joinPath } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { HOLDS_NO_MODULES, MAX_FOLDERS } from './checkout.ts';
import { isAsideName } from './recognise.ts';
import { rootFinder } from './roots.ts';

const MAX_DEPTH = 4;

/** Those at or below the directory, with `production` first. None if the directory is in a site or a module itself. */
export function environmentsBelow(project: Project, directory: string): string[] {
  const { inputs, kind, root } = project;
  if (root !== directory || kind === 'module' || kind === 'bolt' || project.mainManifests().length > 0) return [];
  if (inputs.kind(joinPath(root, 'environment.conf'))) return [];
  const files = new Files(inputs);
  const rootOf = rootFinder(files);
  const found: string[] = [];
  let budget = MAX_FOLDERS;
  let folders = [directory];
  for (let depth = 0; depth < MAX_DEPTH && found.length === 0; depth++) {
    folders = folders.flatMap((folder) =>
      inputs.list(folder).flatMap(({ name, kind: entry, isLink }) => {
        const path = joinPath(folder, name);
        const isSkipped = entry !== 'directory' || isLink || HOLDS_NO_MODULES.test(name) || isAsideName(name);
        return isSkipped || budget-- <= 0 || files.gitIgnore.ignoresBelow(directory, path, 'directory') ? [] : path;
      }),
    );
    const isMarked = (path: string): boolean =>
      ['environment.conf', 'manifests'].some((name) => inputs.kind(joinPath(path, name)));
    found.push(
      ...folders.filter(
        (path) =>
          isMarked(path) && rootOf(path).directory === path && /^(?:environment|bolt)$/.test(rootOf(path).shape),
      ),
    );
  }
  return found.sort((a, b) => Number(baseName(b) === 'production') - Number(baseName(a) === 'production'));
}
