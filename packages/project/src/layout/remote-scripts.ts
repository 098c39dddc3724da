// What starts Puppet may also lie where the search around a project does not go: in a CI job, or in a module that
// sets up its own runs.
import type { Files } from '../files.ts';
import { baseName, isInside, joinPath } from '../paths.ts';
import { checkoutOf } from './checkout.ts';
import type { Layout } from './layout.ts';

const CI_FOLDERS = ['.github', '.gitea', '.forgejo', '.gitlab', '.circleci', '.buildkite', '.ci'];
const MODULE_PARTS = ['manifests', 'files', 'templates'];
const SOUNDS_LIKE_A_RUN = /puppet|apply|masterless|bootstrap|provision|deploy|cron|run|\.(?:sh|service)\b/i;
const IS_FOR_ANY_NODE = /^[ \t]*node\s+['"]?default\b|^(?:include\b|class\s*\{)/m;

/** Modules have many files, so all this is searched only if some manifest beside `site.pp` could be applied alone. */
export function remoteScripts(files: Files, root: string, { manifest, modulepath }: Layout): string[] {
  const { inputs, gitIgnore } = files;
  const manifests = manifest && inputs.kind(manifest) === 'directory' ? files.below(manifest) : [];
  const mayStandAlone = (path: string): boolean =>
    path.endsWith('.pp') && baseName(path) !== 'site.pp' && IS_FOR_ANY_NODE.test(files.source(path)?.text ?? '');
  if (manifests.length < 2 || !manifests.some(mayStandAlone)) return [];

  const checkout = checkoutOf(inputs, root);
  const inModules = modulepath
    .filter((folder) => isInside(root, folder))
    .flatMap((folder) => inputs.list(folder).map(({ name }) => joinPath(folder, name)))
    .filter((module) => !gitIgnore.ignoresBelow(root, module, 'directory'))
    .flatMap((module) => MODULE_PARTS.flatMap((part) => files.below(joinPath(module, part))))
    .filter((path) => SOUNDS_LIKE_A_RUN.test(path.slice(root.length)));
  return [...CI_FOLDERS.flatMap((name) => files.below(joinPath(checkout, name))), ...inModules];
}
