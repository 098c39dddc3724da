import { UserError } from '@pplint/linter';
import { joinPath, type Project, type ProjectProblem } from '@pplint/project';
import { defineCommand } from '../command.ts';
import { askForge, forgeAddress, PUBLIC_FORGE } from '../deps/forge.ts';
import { describeRows, rowsOf, withForge } from '../deps/rows.ts';
import { openSession, PROJECT_OPTIONS } from '../open.ts';
import { describeProblem } from '../problems.ts';
import { print, printError, printJson, printNotice } from '../terminal.ts';
import { version } from '../version.ts';

const DEFAULT_TIMEOUT_SECONDS = 15;
const MAX_TIMEOUT_SECONDS = 3600;

/** Whatever keeps a list of modules from being read. */
function problemsOf(project: Project): ProjectProblem[] {
  const directories = new Set([project.root, ...project.modules().map(({ directory }) => directory)]);
  const paths = [
    joinPath(project.root, 'Puppetfile'),
    ...[...directories].map((each) => joinPath(each, 'metadata.json')),
  ];
  const inLists = paths.flatMap((path) => {
    const text = project.inputs.read(path);
    if (typeof text !== 'string')
      return text.failure === 'missing' ? [] : [{ path, start: 0, end: 0, message: text.message }];
    return path.endsWith('.json')
      ? project.data(path)!.errors.map((error) => ({ ...error, path }))
      : project.puppetfile(path)!.problems;
  });
  return [...project.problems(), ...inLists];
}

export default defineCommand({
  operands: '[PATH]',
  description:
    'Lists the modules that the Puppetfile or metadata.json declares, what is installed, and who requires them. ' +
    'Only --outdated uses the network.',
  options: {
    outdated: { help: 'Ask the Forge for the newest version of each module' },
    forge: { value: 'URL', help: "The Forge to ask, instead of the Puppetfile's or the public one" },
    timeout: { value: 'SECONDS', help: `How long to wait for each answer (default ${DEFAULT_TIMEOUT_SECONDS})` },
    format: { value: 'NAME', choices: ['text', 'json'], help: 'One of' },
    ...PROJECT_OPTIONS,
  },
  async run(values, operands): Promise<0 | 2> {
    if (operands.length > 1) throw new UserError(`unexpected argument '${operands[1]}'`);
    if (!values.outdated && (values.forge ?? values.timeout) !== undefined)
      throw new UserError('--forge and --timeout need --outdated');
    const timeoutSeconds = Number(values.timeout ?? DEFAULT_TIMEOUT_SECONDS);
    if (!(timeoutSeconds >= 0.001 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
      throw new UserError(`--timeout takes a number of seconds up to ${MAX_TIMEOUT_SECONDS}, not '${values.timeout}'`);
    }
    const { project } = await openSession(values, operands[0]);
    const puppetfile = project.puppetfile();
    const failures = problemsOf(project).map((problem) => describeProblem(project, problem));
    let rows = rowsOf(project);
    let asked: Set<string> | undefined;
    // The `forge` line of a Puppetfile that cannot be read may name a private Forge.
    if (values.outdated && (values.forge !== undefined || failures.length === 0)) {
      if (
        values.forge === undefined &&
        puppetfile &&
        !puppetfile.forge &&
        /^\s*forge\b/m.test(project.text(puppetfile.path)!.text)
      ) {
        throw new UserError(
          "the Puppetfile's forge line is Ruby that pplint does not run; give the address with --forge",
        );
      }
      const address = forgeAddress(values.forge ?? puppetfile?.forge ?? PUBLIC_FORGE);
      const { modules, failure } = await askForge(
        rows.flatMap(({ slug }) => slug ?? []),
        { address, timeoutSeconds, userAgent: `pplint/${version}` },
      );
      rows = rows.map((row) => withForge(row, modules.get(row.slug ?? '')));
      asked = new Set(modules.keys());
      if (failure) failures.push(failure);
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
