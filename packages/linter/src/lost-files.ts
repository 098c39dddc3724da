// One revision cannot tell data or settings that are gone from those that only the server has. Two can.
import { GitIgnore, type HieraConfig, isInside, joinPath, type Project } from '@pplint/project';
import type { CheckResult, Linter } from './linter.ts';

type StandIn = [path: string, text: string];

/** One that pplint has only found or inferred cannot be lost. */
function configOf({ hiera }: Project): HieraConfig | undefined {
  const config = hiera.config();
  return config?.origin === 'own' || config?.origin === 'named' ? config : undefined;
}

const foldersOf = (project: Project): string[] => configOf(project)?.levels.map(({ directory }) => directory) ?? [];

const confOf = ({ root }: Project): string => joinPath(root, 'environment.conf');
const hasConf = (project: Project): boolean => project.inputs.kind(confOf(project)) !== undefined;

function forConf(now: Project, before: Project): StandIn[] {
  return hasConf(before) && !hasConf(now) ? [[confOf(now), 'modulepath = modules:$basemodulepath\n']] : [];
}

function forData(now: Project, before: Project): StandIn[] {
  const config = configOf(before);
  if (!configOf(now)) {
    // Under another name in the root, it would pass for a copy of the server's.
    const renamed = now.inputs
      .list(now.root)
      .map(({ name }) => joinPath(now.root, name))
      .filter((path) => /hiera[^/]*\.ya?ml$/.test(path) && !before.inputs.kind(path));
    return config ? [config.path, ...renamed].map((path) => [path, 'version: 5\nhierarchy: []\n']) : [];
  }
  const present = (project: Project): string[] => foldersOf(project).filter((folder) => project.inputs.kind(folder));
  if (present(before).every((folder) => present(now).includes(folder))) return [];
  const gitIgnore = new GitIgnore(now.inputs);
  const isDeployedApart = (folder: string): boolean =>
    !isInside(now.root, folder) ||
    gitIgnore.ignoresBelow(now.root, folder, 'directory') ||
    now.modulepath().some((modules) => isInside(modules, folder)) ||
    (foldersOf(before).includes(folder) && !before.inputs.kind(folder));
  return foldersOf(now)
    .filter((folder) => !now.inputs.kind(folder) && !isDeployedApart(folder))
    .map((folder) => [joinPath(folder, '.keep'), '']);
}

/**
 * Where the change deletes `environment.conf` or `hiera.yaml`, or swaps a folder of data for one that does not exist,
 * these files say that the server has nothing there either. By path.
 */
export async function standInsForLostFiles(
  site: CheckResult,
  earlier: () => readonly Linter[],
): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const { project } of site.sessions) {
    const isWhole = configOf(project) && foldersOf(project).every((folder) => project.inputs.kind(folder));
    if (project.kind !== 'environment' || (isWhole && hasConf(project))) continue;
    const before = await Promise.all(earlier().map((linter) => linter.session(project.root)));
    const bySide = before.map(({ project: old }) =>
      old.root === project.root ? [...forConf(project, old), ...forData(project, old)] : [],
    );
    // What one side of a merge had lost already, the merge does not lose.
    if (bySide.every(({ length }) => length > 0)) for (const [path, text] of bySide.flat()) files.set(path, text);
  }
  return files;
}
