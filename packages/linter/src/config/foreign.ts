import { type Inputs, isInside, joinPath, parentOf, relativePath, upwardFrom, Workspace } from '@pplint/project';

/** A folder with one of these may have had other people's code put below it. */
const MARKS = ['Puppetfile', 'environment.conf', 'metadata.json', 'bolt-project.yaml', 'manifests', 'pplint.yaml'];
const FOREIGN_FOLDER = /(?:^|\/)(?:fixtures|vendor|node_modules)(?:\/|$)/;

/**
 * For a directory of an installed module or a fixture, gives the folder of the project that it was put in. Each
 * project judges from outside, since a module can make itself look like a site of its own.
 */
export function hostFinder(inputs: Inputs): (directory: string) => string | undefined {
  const workspace = new Workspace(inputs);
  const has = (directory: string, name: string): boolean => inputs.kind(joinPath(directory, name)) !== undefined;

  const isForeignTo = (outer: string, directory: string): boolean => {
    if (FOREIGN_FOLDER.test(relativePath(outer, directory))) return true;
    const project = workspace.projectOf(outer);
    const declared = project.puppetfile()?.modules ?? [];
    if (declared.some((module) => module.source !== 'local' && isInside(module.directory, directory))) return true;
    if (project.isThirdParty(directory)) return true;
    // People keep further checkouts of their own in ignored folders.
    const isCheckout = [...upwardFrom(directory)].some((each) => !isInside(each, outer) && has(each, '.git'));
    return !isCheckout && workspace.gitIgnore.ignoresBelow(outer, directory, 'directory');
  };

  return inputs.memo((directory: string) =>
    [...upwardFrom(parentOf(directory))].findLast(
      (outer) => outer !== directory && MARKS.some((name) => has(outer, name)) && isForeignTo(outer, directory),
    ),
  );
}
