import { UserError } from '@pplint/linter';
import { joinPath } from '@pplint/project';
import { defineCommand } from '../command.ts';
import { askForge } from '../deps/outdated.ts';
import { listProblems } from '../deps/problems.ts';
import { describeRows, rowsOf, withForge } from '../deps/rows.ts';
import { FORGE_OPTIONS, forgeOfUser, openForge, timeoutOf } from '../forge/open.ts';
import { openSession, PROJECT_OPTIONS } from '../open.ts';
import { describeProblem } from '../problems.ts';
import { print, printError, printJson, printNotice } from '../terminal.ts';

export default defineCommand({
  operands: '[PATH]',
  description:
    'Lists the modules that the Puppetfile or metadata.json declares, what is installed, and who requires them. ' +
    'Only --outdated uses the network.',
  options: {
    outdated: { help: 'Ask the Forge for the newest version of each module' },
    ...FORGE_OPTIONS,
    format: { value: 'NAME', choices: ['text', 'json'], help: 'One of' },
    ...PROJECT_OPTIONS,
  },
  async run(values, operands): Promise<0 | 2> {
    if (operands.length > 1) throw new UserError(`unexpected argument '${operands[1]}'`);
    if (!values.outdated && (values.forge ?? values.timeout) !== undefined)
      throw new UserError('--forge and --timeout need --outdated');
    timeoutOf(values);
    const { project } = await openSession(values, operands[0]);
    const puppetfile = project.puppetfile();
    const directories = [project.root, ...project.modules().map(({ directory }) => directory)];
    const problems = [
      ...project.problems(),
      ...listProblems(
        project,
        directories.map((each) => joinPath(each, 'metadata.json')),
      ),
    ];
    const failures = [...new Set(problems.map((problem) => describeProblem(project, problem)))];
    let rows = rowsOf(project);
    let asked: Set<string> | undefined;
    // A file that cannot be read may name a private Forge.
    if (values.outdated && (forgeOfUser(values) !== undefined || failures.length === 0)) {
      const answers = await askForge(
        openForge(project, values),
        rows.flatMap(({ slug }) => slug ?? []),
      );
      rows = rows.map((row) => withForge(row, answers.modules.get(row.slug ?? '')));
      asked = new Set(answers.modules.keys());
      failures.push(...answers.failures);
    }
    if (values.format === 'json') printJson(rows);
    else if (rows.length > 0) print(describeRows(rows, asked));
    else if (failures.length === 0) printNotice('no Puppetfile or metadata.json here declares a module');
    if (puppetfile && !puppetfile.complete && puppetfile.problems.length === 0) {
      printNotice('the Puppetfile has Ruby that pplint does not run, so it may declare more modules');
    }
    for (const failure of failures) printError(failure);
    return failures.length > 0 ? 2 : 0;
  },
});
