import type { Files } from '../files.ts';
import { baseName, isInside, joinPath, parentOf, toAbsolute, upwardFrom } from '../paths.ts';
import { type Launcher, mayMean, SANDBOX_FILES } from './launchers.ts';
import type { Layout } from './layout.ts';
import { isAsideName, usualModuleFolders } from './recognise.ts';

const isSite = (path: string): boolean => baseName(path) === 'site.pp';

/** With links to nothing, which may lead to a manifest on the server. */
const manifestsBelow = (files: Files, folder: string): string[] =>
  [...files.below(folder), ...files.inputs.obstacles(folder).map(({ path }) => path)]
    .filter((path) => path.endsWith('.pp') && !baseName(path).startsWith('.'))
    .sort();

/** The manifests that a launcher applies to this project from any folder, such as a `site.pp` in the root. */
function appliedElsewhere(files: Files, root: string, layout: Layout, launchers: readonly Launcher[]): string[] {
  const { inputs } = files;
  const isOfProject = (folder: string): boolean =>
    [...upwardFrom(folder)]
      .filter((each) => each !== root && isInside(root, each))
      .every(
        (each) =>
          !layout.modulepath.includes(each) &&
          !isAsideName(baseName(each)) &&
          !inputs.kind(joinPath(each, 'manifests')) &&
          usualModuleFolders(inputs, each).length === 0,
      );
  return launchers.flatMap(({ path, manifests }) =>
    manifests.flatMap((written) => {
      // What comes before the last computed or absolute folder is the checkout's place on the machine.
      const relative = written.replace(/^.*\*\/|^\/(?:.*\/(?=manifests\/)|vagrant\/)/, '');
      const folders = [parentOf(path), root, joinPath(root, 'manifests')].map((from) =>
        parentOf(toAbsolute(relative, from)),
      );
      const candidates = folders
        .filter((folder) => isInside(root, folder) && isOfProject(folder))
        .flatMap((folder) => inputs.list(folder).map(({ name }) => joinPath(folder, name)));
      return candidates.filter((each) => mayMean(baseName(relative), each) && inputs.kind(each) === 'file');
    }),
  );
}

/** The files of a main manifest that `puppet apply` is given one at a time. */
function appliedAlone(
  files: Files,
  paths: readonly string[],
  { conf }: Layout,
  launchers: readonly Launcher[],
): string[] {
  const named = paths.filter((path) =>
    launchers.some(({ manifests }) => manifests.some((written) => mayMean(written, path))),
  );
  const importsOthers = (path: string): boolean => /^[ \t]*import\s+['"]/m.test(files.text(path)?.text ?? '');
  if (named.length === 0 || launchers.some(({ appliesFolder }) => appliesFolder) || named.some(importsOthers))
    return [];
  // Where a server may read the rest of the folder, site.pp belongs with that.
  const hasServer = conf !== undefined || paths.some((path) => isSite(path) && !named.includes(path));
  return hasServer ? named.filter((path) => !isSite(path)) : [...paths];
}

/**
 * The main manifests, in groups that Puppet reads together. A server reads one group; `puppet apply FILE` reads that file
 * alone. The site's own group comes first.
 */
export function mainManifestGroups(
  files: Files,
  root: string,
  layout: Layout,
  findLaunchers: () => readonly Launcher[],
): string[][] {
  const { manifest, conf } = layout;
  if (!manifest) return [];
  const configured = files.inputs.kind(manifest) === 'file' ? [manifest] : manifestsBelow(files, manifest);
  const hasChoice =
    !conf ||
    SANDBOX_FILES.some((name) => files.inputs.kind(joinPath(root, name))) ||
    manifestsBelow(files, joinPath(root, 'manifests')).length > 1;
  const launchers = hasChoice ? findLaunchers() : [];
  const alone = new Set([
    ...appliedAlone(files, configured, layout, launchers),
    ...appliedElsewhere(files, root, layout, launchers).filter((path) => !configured.includes(path)),
  ]);
  const together = configured.filter((path) => !alone.has(path));
  const others = [...alone].sort().sort((a, b) => Number(isSite(b)) - Number(isSite(a)));
  return [together, ...others.map((path) => [path])].filter((group) => group.length > 0);
}
