// Where the files of `init` belong, from whatever folder it is run.
import { UserError } from '@pplint/linter';
import { isInside, joinPath, parentOf, toAbsolute, upwardFrom } from '@pplint/project';
import { cwd, workTreeOf } from '../files.ts';
import { git } from '../git/git.ts';
import { openLinter, sitesAt } from '../open.ts';
import { printNotice } from '../terminal.ts';

export interface Layout {
  /** Hooks and jobs are read here, wherever the Puppet code lies. */
  readonly top: string;
  /** Where git looks for this clone's pre-commit hook. Undefined if git does not work here. */
  readonly gitHook: string | undefined;
  /** The environment or module, or the folder that holds several. */
  readonly home: string;
  /** The `pplint.yaml` that governs `home`, or where one should be. */
  readonly configFile: string;
}

function gitHookOf(top: string): string | undefined {
  try {
    return toAbsolute(git(top, ['rev-parse', '--git-path', 'hooks/pre-commit']).toString().trim(), top);
  } catch (error) {
    if (error instanceof UserError) return void printNotice(`init goes on without git: ${error.lines[0]}`);
    throw error;
  }
}

export async function findLayout(): Promise<Layout> {
  const linter = openLinter({});
  const workTree = workTreeOf(cwd);
  const { project } = await linter.session(cwd);
  const isInProject = project.kind !== 'loose' && (workTree === undefined || isInside(workTree, project.root));
  const sites = await sitesAt(linter, isInProject ? project.root : (workTree ?? cwd));
  const home = [...upwardFrom(sites[0]!)].find((folder) => sites.every((site) => isInside(folder, site)))!;
  const top = workTree ?? (isInside(home, cwd) ? home : cwd);
  const existing = linter.configFileFor(home);
  const configFile = existing && isInside(top, parentOf(existing)) ? existing : joinPath(home, 'pplint.yaml');
  return { top, gitHook: workTree && gitHookOf(workTree), home, configFile };
}

/** The nearest first. */
export const foldersFromHome = ({ top, home }: Layout): string[] =>
  [...upwardFrom(home)].filter((folder) => isInside(top, folder));
