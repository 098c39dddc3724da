// Installs what the projects in a directory want, and tells how it went.
import { groupBy } from '@pplint/base/collections';
import { counted } from '@pplint/base/wording';
import type { Linter } from '@pplint/linter';
import type { Project } from '@pplint/project';
import type { Values } from '../command.ts';
import { listProblems, refusalsIn } from '../deps/problems.ts';
import { shown } from '../files.ts';
import { describeFailures } from '../forge/each-module.ts';
import type { Forge } from '../forge/forge.ts';
import { FORGE_OPTIONS, openForge } from '../forge/open.ts';
import type { ControlBranch } from './fetcher.ts';
import { Installation, type Installed } from './install.ts';
import { controlBranchOf, hostAt } from './revision.ts';
import { openLinter, PROJECT_OPTIONS, sitesAt } from '../open.ts';
import { describeProblem } from '../problems.ts';
import { harmless, print, printError, printNotice } from '../terminal.ts';
import { table } from '../wording.ts';

export const INSTALL_OPTIONS = {
  ...FORGE_OPTIONS,
  update: { help: 'Choose anew for tags, ranges and modules without a version' },
  ...PROJECT_OPTIONS,
} as const;

/** The directory's and the environments below it, or if none lists a module, all that a check of it would meet. */
async function projectsOf(linter: Linter, directory: string): Promise<Project[]> {
  const { project } = await linter.session(directory);
  const sites = await Promise.all(
    (await sitesAt(linter, directory)).map(async (path) => (await linter.session(path)).project),
  );
  const listOf = (each: Project): unknown => each.wishes().puppetfile?.path ?? each;
  const near = [...groupBy([project, ...sites], listOf).values()].map(([first]) => first!);
  if (near.some((each) => each.wishes().modules.length > 0)) return near;
  const { bySession, aside } = await linter.findFiles([directory]);
  const below = [...bySession].flatMap(([session, paths]) =>
    paths.some((path) => !aside.has(path)) ? session.project : [],
  );
  return [...new Set([project, ...below])];
}

function describeInstalled(installed: readonly Installed[], failed: number): string {
  const added = installed.filter(({ isNew }) => isNew).sort((a, b) => (a.name < b.name ? -1 : 1));
  const kept = installed.length - added.length;
  const parts = [
    `Installed ${counted(added.length, 'module')}`,
    kept > 0 && `${kept} ${kept === 1 ? 'was' : 'were'} there already`,
    failed > 0 && `${failed} failed`,
  ];
  const rows = added.map(({ name, version }) => ['+', harmless(name), harmless(version)]);
  return `${rows.length > 0 ? table(rows, '') : ''}${parts.filter(Boolean).join('; ')}.\n`;
}

/** False if some module could not be had. */
async function install(
  project: Project,
  values: Values<typeof INSTALL_OPTIONS>,
  revision: string | undefined,
): Promise<boolean> {
  let forge: Forge | undefined;
  let control: ControlBranch | undefined;
  const installation = new Installation(project, {
    forge: () => (forge ??= openForge(project, values)),
    control: () => (control ??= controlBranchOf(project, revision)),
    updates: values.update === true,
  });
  await installation.run().finally(() => forge?.http.close());
  const { installed, failures, notices } = installation;
  print(describeInstalled(installed, failures.length));
  notices.forEach(printNotice);
  for (const line of describeFailures(failures)) printError(line);
  return failures.length === 0;
}

/** False if some module could not be had. */
export async function installAt(
  directory: string,
  values: Values<typeof INSTALL_OPTIONS>,
  revision?: string,
): Promise<boolean> {
  const linter = openLinter(values);
  const projects = await projectsOf(revision === undefined ? linter : linter.over(hostAt(revision)), directory);
  const wishing = projects.filter((project) => project.wishes().modules.length > 0);
  let isWhole = true;
  for (const project of projects) {
    const unread = listProblems(project);
    const { puppetfile } = project.wishes();
    const refused = [...unread, ...refusalsIn(puppetfile)];
    for (const problem of refused) printError(describeProblem(project, problem));
    if (refused.length > 0) isWhole = false;
    // What cannot be read may name a private Forge.
    if (unread.length > 0) continue;
    if (puppetfile && !puppetfile.complete && !puppetfile.includesMetadata && refused.length === 0)
      printNotice(`${shown(puppetfile.path)} has Ruby that pplint does not run, so it may list more modules`);
    if (!wishing.includes(project)) continue;
    if (wishing.length > 1) print(`${harmless(shown(project.root))}:\n`);
    if (!(await install(project, values, revision))) isWhole = false;
  }
  if (wishing.length === 0 && isWhole) print('There are no modules to install.\n');
  return isWhole;
}
