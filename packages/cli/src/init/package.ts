// How a hook and a job come by pplint.
import { diskHost, joinPath, parentOf, relativePath, toAbsolute } from '@pplint/project';
import { shown } from '../files.ts';
import { version } from '../version.ts';
import { isTaken } from '../write/write.ts';
import type { Changes } from './changes.ts';
import { HOOK_FILE, hooksIn } from './hook.ts';
import { foldersFromHome, type Layout } from './layout.ts';

/** Where `npm ci` puts it, if the repository's `package.json` lists it. */
export function programAsDependency(layout: Layout, changes: Changes): string | undefined {
  const home = foldersFromHome(layout).find((folder) =>
    /"pplint"\s*:/.test(changes.textOf(joinPath(folder, 'package.json'))),
  );
  return home && joinPath(home, 'node_modules/.bin/pplint');
}

/** The running pplint as npm packs it, less the bytecode, which fits only this machine. */
async function ownTarball(): Promise<Buffer> {
  const { create } = await import('tar');
  const cwd = parentOf(parentOf(diskHost.realPath(toAbsolute(process.argv[1]!))));
  const filter = (path: string): boolean => !path.endsWith('.bin');
  const options = { cwd, prefix: 'package', gzip: { level: 9 }, portable: true, noMtime: true, filter };
  return create(options, ['package.json', 'LICENSE', 'dist']).concat();
}

/**
 * Gives its path from the job's folder. An installed package does not know where it came from, and to ask a registry
 * for the name might bring someone else's code.
 */
export async function addOwnPackage({ top, home }: Layout, changes: Changes): Promise<string> {
  const path = joinPath(top, `.pplint/pplint-${version}.tgz`);
  if (!isTaken(path)) {
    await changes.write(
      path,
      await ownTarball(),
      `Packed this pplint as ${shown(path)}, from which the jobs install it.`,
    );
    if (hooksIn(changes.textOf(joinPath(top, HOOK_FILE))).some(({ id }) => id === 'check-added-large-files'))
      changes.steps.push(
        "For that commit set SKIP=check-added-large-files, since your hook of that name would refuse pplint's package.",
      );
  }
  return relativePath(home, path).replace(/^(?!\.\.\/)/, './');
}
