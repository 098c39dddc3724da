import { groupBy } from '@pplint/base/collections';
import { counted } from '@pplint/base/wording';
import { type Linter, UserError } from '@pplint/linter';
import type { Project } from '@pplint/project';
import { defineCommand, type Values } from '../command.ts';
import { listProblems, refusalsIn } from '../deps/problems.ts';
import { cwd, shown } from '../files.ts';
import { describeFailures } from '../forge/each-module.ts';
import type { Forge } from '../forge/forge.ts';
import { FORGE_OPTIONS, openForge, timeoutOf } from '../forge/open.ts';
import type { ControlBranch } from '../install/fetcher.ts';
import { Installation, type Installed } from '../install/install.ts';
import { controlBranchOf, hostAt } from '../install/revision.ts';
import { openLinter, PROJECT_OPTIONS, sitesAt } from '../open.ts';
import { describeProblem } from '../problems.ts';
import { harmless, print, printError, printNotice } from '../terminal.ts';
import { table } from '../wording.ts';

const OPTIONS = {
  ...FORGE_OPTIONS,
  update: { help: 'Choose anew for tags, ranges and modules without a version' },
  ...PROJECT_OPTIONS,
} as const;

/** The working directory's and the environments below it, or if none lists a module, all that a check of it would meet. */
async function projectsOf(linter: Linter): Promise<Project[]> {
  const { project } = await linter.session(cwd);
  const sites = await Promise.all(
    (await sitesAt(linter, cwd)).map(async (path) => (await linter.session(path)).project),
  );
  const listOf = (each: Project): unknown => each.wishes().puppetfile?.path ?? each;
  const near = [...groupBy([project, ...sites], listOf).values()].map(([first]) => first!);
  if (near.some((each) => each.wishes().modules.length > 0)) return near;
  const { bySession, aside } = await linter.findFiles([cwd]);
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
  values: Values<typeof OPTIONS>,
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

export default defineCommand({
  operands: '[REVISION]',
  description:
    "Brings the modules that the Puppetfile pins into pplint's store, in the user's cache folder. For a module on its own, " +
    'those of .fixtures.yml and metadata.json, with their dependencies. Every command and the editor then use them offline, ' +
    'wherever the modulepath lacks a module or has another version. The work tree is not touched. ' +
    'With a REVISION of git, it installs what that one pins.',
  options: OPTIONS,
  async run(values, operands): Promise<0 | 2> {
    const [revision, extra] = operands;
    if (extra !== undefined) throw new UserError(`unexpected argument '${extra}'`);
    timeoutOf(values);
    const linter = openLinter(values);
    const projects = await projectsOf(revision === undefined ? linter : linter.over(hostAt(revision)));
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
    return isWhole ? 0 : 2;
  },
});
