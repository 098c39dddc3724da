import { UserError } from '@pplint/linter';
import { joinPath, relativePath } from '@pplint/project';
import { defineCommand } from '../command.ts';
import { shown } from '../files.ts';
import { gitRecords } from '../git/git.ts';
import { Changes } from '../init/changes.ts';
import { firstCheck } from '../init/first-check.ts';
import { addHook } from '../init/hook.ts';
import { addJob, servicesOf } from '../init/jobs.ts';
import { findLayout, type Layout } from '../init/layout.ts';
import { ask, type Offer } from '../init/offer.ts';
import { addOwnPackage, programAsDependency } from '../init/package.ts';
import { teamConfig } from '../init/team-settings.ts';
import { type Job, word } from '../init/templates.ts';
import { harmless, print } from '../terminal.ts';
import { isTaken } from '../write/write.ts';

/** The job fails without a file that `git add --all` passes over. */
function commitSteps({ top, gitHook }: Layout, written: readonly string[]): string[] {
  if (!gitHook || written.length === 0) return [];
  const ignored = gitRecords(top, ['ls-files', '--others', '--ignored', '--exclude-standard', '--', ...written]);
  const forced = ignored.map((name) => word(shown(joinPath(top, name)))).join(' ');
  return [`Review the new files, and commit them.${forced && ` Git ignores some: git add --force ${forced}`}`];
}

function printSteps(steps: readonly string[]): void {
  print(steps.length > 0 ? '\nNext:\n' : '\nNothing is left to do.\n');
  for (const [index, step] of steps.entries()) print(`  ${index + 1}. ${harmless(step)}\n`);
}

export default defineCommand({
  description:
    "Sets a repository up, from any of its folders. It writes pplint.yaml from puppet-lint's settings and the code's indent, checks the code, " +
    'and adds a hook and CI jobs, keeping all that their files hold. On a terminal it offers to fetch modules, to accept ' +
    "today's findings in a baseline, and to turn the hook on. It can be run again.",
  options: {
    yes: { short: 'y', help: 'Take those offers without being asked' },
    from: {
      value: 'URL',
      help: 'Have the jobs install pplint from this git or tarball URL, and not from a copy in the repository',
    },
    'pre-commit': {
      heading: 'Instead of the hook and the jobs that fit the repository',
      help: 'Add the hook to .pre-commit-config.yaml',
    },
    github: { help: 'Write .github/workflows/pplint.yml' },
    gitlab: { help: 'Add the jobs to .gitlab-ci.yml' },
    'settings-only': { help: 'Add no hook and no job' },
  },
  async run(values): Promise<0> {
    if (/^[\w+]+:\/\/[^/]*:[^/]*@/.test(values.from ?? ''))
      throw new UserError('--from has a password, which would be committed with the jobs');
    const layout = await findLayout();
    const { top, home, configFile } = layout;
    const changes = new Changes(top);
    const offer: Offer = values.yes ? async () => true : ask;
    if (isTaken(configFile)) print(`${harmless(shown(configFile))} exists, and its settings are left as they are.\n`);
    else await changes.write(configFile, await teamConfig(layout, changes));
    const checked = await firstCheck(layout, changes, offer);
    const formats = checked.isTidy;

    const named = (['github', 'gitlab'] as const).filter((service) => values[service]);
    const doesAll =
      layout.gitHook !== undefined && named.length === 0 && !values['pre-commit'] && !values['settings-only'];
    const dependency = programAsDependency(layout, changes);
    const programFrom = (folder: string): string => (dependency ? relativePath(folder, dependency) : 'pplint');
    const prepareJob = async (): Promise<Job> => ({
      folder: relativePath(top, home),
      program: programFrom(home),
      source: dependency ? undefined : (values.from ?? (await addOwnPackage(layout, changes))),
      formats,
      mayLackModules: checked.lacksModules,
    });
    const services = doesAll ? servicesOf(layout) : named;
    for (const service of services) await addJob(service, layout, prepareJob, changes);
    if (doesAll && services.length === 0)
      changes.steps.push(
        "Have your CI run 'pplint install' and 'pplint', or run 'pplint init' with --github or --gitlab.",
      );
    if (doesAll || values['pre-commit']) await addHook(layout, { program: programFrom(top), formats }, changes, offer);
    printSteps([...commitSteps(layout, [...changes.written]), ...changes.steps, ...checked.steps]);
    return 0;
  },
});
