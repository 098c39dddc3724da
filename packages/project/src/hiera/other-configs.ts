// A repository may hold more Hiera configurations than the environment's: for tests, or a copy of the server's global one.
import { isInside, joinPath } from '../paths.ts';
import type { Site } from '../site.ts';

const CONFIG_NAME = /^(?:[\w.-]+[._-])?hiera(?:[._-][\w.-]+)?\.ya?ml$/;
/** These hold other people's code, or copies of this repository's. */
const FOREIGN = /^(?:\.git|\.onceover|\.bundle|\.vagrant|node_modules|vendor|modules|environments)$/;
const DEPTH_IN_ROOT = 3;
const DEPTH_IN_FILES = 1;

/** Files that are named like one, near the root or among the `files` of the team's modules. */
export function otherConfigPaths(site: Site, dataDirectories: readonly string[]): string[] {
  const { inputs, gitIgnore } = site.files;
  const root = site.root.directory;
  const skipped = new Set([...site.layout().modulepath, ...dataDirectories]);
  const search = (directory: string, depth: number): string[] =>
    inputs.list(directory).flatMap(({ name, kind, isLink }) => {
      const path = joinPath(directory, name);
      if (kind === 'file') return CONFIG_NAME.test(name) ? path : [];
      const isSkipped = depth === 0 || isLink || skipped.has(path) || FOREIGN.test(name);
      return isSkipped || gitIgnore.ignoresBelow(root, path, 'directory') ? [] : search(path, depth - 1);
    });
  const own = site.modules
    .all()
    .filter((module) => isInside(root, module.directory) && !site.declarations.isThirdParty(module));
  return [
    ...search(root, DEPTH_IN_ROOT),
    ...own.flatMap(({ directory }) => search(joinPath(directory, 'files'), DEPTH_IN_FILES)),
  ];
}
