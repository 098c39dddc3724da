import type { BlindSpot } from '../blind-spot.ts';
import type { Files } from '../files.ts';
import { baseName, isInside, joinPath, parentOf, relativePath, toAbsolute, upwardFrom } from '../paths.ts';
import { checkoutOf, MAX_FOLDERS, type Surroundings } from './checkout.ts';
import { type Launcher, mayMean } from './launchers.ts';
import type { Layout } from './layout.ts';

/** What the checkout tells of the modules of an environment, beyond its settings. */
export interface ImpliedModulepath {
  readonly folders: readonly string[];
  /** Why there may be more. */
  readonly gap: string | undefined;
  readonly unseen: readonly BlindSpot[];
}

export const NOTHING_IMPLIED: ImpliedModulepath = { folders: [], gap: undefined, unseen: [] };

const HELP = 'name the folders that hold the modules with `--modulepath`, or under `modulepath` in pplint.yaml';

const unseenPart = (subject: string, message: string): BlindSpot => ({
  kind: 'modulepath',
  subject,
  message,
  help: HELP,
});

/** The folders that the launchers name, and a blind spot for each that is not here. */
function fromLaunchers(
  files: Files,
  root: string,
  known: readonly string[],
  launchers: readonly Launcher[],
): Omit<ImpliedModulepath, 'gap'> {
  const folders: string[] = [];
  const unseen: BlindSpot[] = [];
  const holdsSome = (folder: string): boolean => !files.isOutside(folder) && files.inputs.list(folder).length > 0;
  for (const { path, modulepath, installs } of launchers) {
    const launcher = relativePath(root, path);
    for (const written of modulepath) {
      const relative = written.replace(/^\*\/|^\/vagrant\//, '');
      const exact = [parentOf(path), root].map((from) => toAbsolute(relative, from)).find(holdsSome);
      const meant = exact ? [exact] : known.filter((folder) => baseName(written) !== '*' && mayMean(written, folder));
      folders.push(...meant);
      if (meant.length === 0)
        unseen.push(unseenPart(written, `${launcher} puts ${written} on the modulepath, which is not in the checkout`));
    }
    const isHere = (name: string): boolean => known.some((folder) => files.inputs.kind(joinPath(folder, name)));
    for (const name of installs.filter((each) => !isHere(each)))
      unseen.push(
        name === '*'
          ? unseenPart(launcher, `${launcher} installs modules whose names are computed`)
          : {
              kind: 'module',
              subject: name,
              message: `the module ${name} is not installed`,
              help: `install it, as ${launcher} does`,
            },
      );
  }
  return { folders, unseen };
}

/**
 * Without an `environment.conf`, whatever starts Puppet gives it the modulepath, so any folder of modules in the
 * checkout may be on it. Those of another environment count only for one that plainly borrows them.
 */
export function impliedModulepath(
  files: Files,
  root: string,
  { conf, modulepath }: Layout,
  { moduleFolders, isComplete }: Surroundings,
  launchers: readonly Launcher[],
): ImpliedModulepath {
  const has = (directory: string, names: readonly string[]): boolean =>
    names.some((name) => files.inputs.kind(joinPath(directory, name)));
  const mayBorrow = (folder: string): boolean => {
    const owner = parentOf(folder);
    return modulepath.length === 0 || isInside(owner, root) || !has(owner, ['environment.conf', 'manifests']);
  };
  const named = fromLaunchers(files, root, [...modulepath, ...moduleFolders], launchers);
  const folders = [...new Set([...named.folders, ...(conf ? [] : moduleFolders.filter(mayBorrow))])];
  const unseen = [...named.unseen];
  if (!isComplete && !conf)
    unseen.push(unseenPart('.', `the search for modules ended at pplint's limit of ${MAX_FOLDERS} folders`));

  const checkout = checkoutOf(files.inputs, root);
  const isGuest =
    !conf &&
    (folders.some((folder) => !isInside(root, folder) && !modulepath.includes(folder)) ||
      [...upwardFrom(parentOf(root))].some(
        (above) => isInside(checkout, above) && has(above, ['Puppetfile', 'environment.conf']),
      ));
  if (isGuest) {
    const name = checkout === root ? baseName(root) : relativePath(checkout, root);
    unseen.push(unseenPart(name, `no environment.conf gives the modulepath of ${name}, so it is guessed`));
  }
  return { folders, gap: unseen[0]?.message, unseen };
}
