import { isAbsolute } from 'node:path';
import { type PuppetLintOutput, type Rule, UserError } from '@pplint/linter';
import { toAbsolute } from '@pplint/project';
import { baselineWriter } from '../check/baseline.ts';
import { type ChangeResult, type Checker, checkCommit, checkNamed, stagedCommit } from '../check/change.ts';
import { blindSpotNotices, describeCoverage } from '../check/coverage.ts';
import { filesHeldBack, fixFiles, previewFixes, type Save } from '../check/fix.ts';
import {
  CHECK_OPTIONS,
  type CheckValues,
  findSwitch,
  otherSpellings,
  respell,
  ruleInSwitch,
  settingsOf,
} from '../check/options.ts';
import { chooseFormat, deliver, reportOf } from '../check/output.ts';
import { reportFiles } from '../check/report-files.ts';
import { runCheck } from '../check/run.ts';
import { maskingFor } from '../check/secrets.ts';
import { verdictOn } from '../check/verdict.ts';
import { defineCommand } from '../command.ts';
import { printFailures } from '../failures.ts';
import { cwd, shown } from '../files.ts';
import { openLinter, pathsToRead } from '../open.ts';
import { faultInLogFormat } from '../reporters/puppet-lint.ts';
import { byName } from '../rule-facts.ts';
import { readStandardInput, type StandardInput } from '../stdin.ts';
import { print, printNotice } from '../terminal.ts';
import { printVersion } from '../version.ts';
import { didYouMean } from '../wording.ts';
import { replaceFiles } from '../write/write.ts';

function validate(values: CheckValues, output: PuppetLintOutput): void {
  if (values['unsafe-fixes'] && !output.fix && !values.diff)
    throw new UserError('--unsafe-fixes needs --fix or --diff');
  if (values.staged && values['write-baseline'] !== undefined)
    throw new UserError('--write-baseline records the files on disk, and takes no --staged');
  const fault = faultInLogFormat(output.logFormat);
  if (fault) throw new UserError(fault);
}

/** Not an error, since a hook may still switch off a plugin's check that pplint lacks. */
function unknownSwitches(switches: readonly string[], rules: readonly Rule[]): string[] {
  const names = rules.map(({ name }) => name);
  return switches.flatMap((spelling) => {
    const name = ruleInSwitch(`--${findSwitch(spelling)!.name}`)!;
    return names.includes(name) ? [] : [`${spelling} is ignored: pplint has no such check${didYouMean(name, names)}`];
  });
}

/** Standard input's fixed text stays in memory. */
function saveFor(input: StandardInput | undefined): Save {
  if (!input) return replaceFiles;
  return async (replacements) => {
    for (const { path, after } of replacements) input.host.files.set(path, after);
    return [];
  };
}

export default defineCommand({
  operands: '[PATH...]',
  description:
    'Checks the Puppet code and Hiera data under each path, or under the working directory, and resolves names across the whole modulepath. ' +
    'Exits 1 if there is an error, or a warning that fail_on in pplint.yaml names, 0 if there is none, and 2 if pplint could not do its job.',
  options: CHECK_OPTIONS,
  respell,
  otherSpellings,
  acceptsSwitch: (spelling) => findSwitch(spelling) !== undefined,

  async run(values, operands, switches) {
    if (values.version) return printVersion();
    const flags = settingsOf(values, switches);
    const input = await readStandardInput(values, operands);
    if (input && values.staged) throw new UserError('give either standard input or --staged, not both');
    const commit = values.staged ? stagedCommit(operands.map((path) => toAbsolute(path))) : undefined;
    const linter = openLinter(values, flags.settings, input ?? commit);
    const paths = commit?.files ?? pathsToRead(operands, input);
    const session = await linter.session(paths[0] ?? cwd);
    const { configuration } = session;
    if (values['list-checks']) {
      for (const { name } of byName(configuration.allRules)) print(`${name}\n`);
      return 0;
    }
    // An rc file never stops the run, and old ones have placeholders such as %{linenumber}.
    const rcFault = faultInLogFormat(configuration.puppetLint.output.logFormat);
    const rcOutput = { ...configuration.puppetLint.output, ...(rcFault && { logFormat: '' }) };
    // With standard input, fixing changes what standard output is for, so an rc file cannot ask for it.
    const output = { ...rcOutput, ...(input && { fix: false }), ...flags.output };
    validate(values, output);
    const unsafe = values['unsafe-fixes'] === true;
    const exitZero = values['exit-zero'] === true;
    if (values.diff) return previewFixes(linter, paths, { unsafe, exitZero });
    // A bad baseline stops the run before any fix.
    const { failure } = session.baseline();
    if (failure) throw new UserError(`${shown(failure.path!)}: ${failure.message}`);
    const baseline = values['write-baseline'];
    // The session of this run has no baseline, so that every finding is recorded.
    const inUse = async (): Promise<string | undefined> =>
      (await openLinter(values).session(paths[0] ?? cwd)).configuration.baseline ?? undefined;
    const recordBaseline = baseline === undefined ? undefined : baselineWriter(baseline, linter, paths, await inUse());
    const notices = [...flags.notices, ...unknownSwitches(switches, configuration.allRules)];
    const files = await reportFiles(values['output-file'], output, notices);

    const fixes = output.fix ? await fixFiles(linter, paths, unsafe, saveFor(input)) : { fixed: [], failures: [] };
    if (input && output.fix) print(input.host.files.get(input.path)!);

    const unsaved = input && Object.fromEntries(input.host.files);
    const setup = { values, settings: flags.settings, unsaved, isStaged: commit?.isOffDisk };
    const checker: Checker = { linter, check: (some, other) => runCheck(linter, some, setup, other) };
    const result: ChangeResult = await (commit
      ? checkCommit(commit, checker)
      : input || recordBaseline
        ? checker.check(paths)
        : checkNamed(paths, values['force-exclude'] === true, checker));
    const failures = [...result.failures, ...fixes.failures];
    notices.push(...result.notices, ...blindSpotNotices(result.blindSpots));
    if (rcFault) notices.push(`the rc file's format is ignored: ${rcFault}`);

    // Finding what to mask takes a parse of the file, which the check itself may have been spared.
    const masks = values['no-cache'] ? undefined : linter.openCaches('masks');
    try {
      if (recordBaseline) return await recordBaseline({ ...result, failures });
      const { fixed } = fixes;
      const { toShow, fails, remarks } = verdictOn(result, fixed, output, exitZero);
      const contents = {
        files: result.files,
        findings: toShow,
        fixed,
        heldBack: await filesHeldBack(linter, result.findings),
        failures,
        remarks,
        unseen: result.files.length > 0 ? describeCoverage(result.coverage) : undefined,
      };
      await deliver(reportOf(contents, linter, configuration.allRules, maskingFor(result, masks?.of)), {
        format: chooseFormat(values, flags.output, rcOutput),
        files,
        stream: input && output.fix ? process.stderr : process.stdout,
        output: { withFilename: result.files.length > 1 || result.files[0] !== paths[0], ...output },
        gaveAbsolutePaths: isAbsolute(operands[0] ?? ''),
      });
      return failures.length > 0 ? 2 : fails ? 1 : 0;
    } finally {
      masks?.close();
      // Last, so that a long report does not bury them.
      notices.forEach(printNotice);
      printFailures(failures);
    }
  },
});
