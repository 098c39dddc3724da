import { type Finding, type PuppetLintOutput, type Rule, UserError } from '@pplint/linter';
import { toAbsolute } from '@pplint/project';
import { recordBaseline, withoutBaseline } from '../check/baseline.ts';
import { fixFiles, previewFixes } from '../check/fix.ts';
import { CHECK_OPTIONS, type CheckValues, findSwitch, respell, ruleInSwitch, settingsOf } from '../check/options.ts';
import { chooseFormat, deliver, reportOf } from '../check/output.ts';
import { Secrets } from '../check/secrets.ts';
import { defineCommand } from '../command.ts';
import { printFailures } from '../failures.ts';
import { refuseAsReport, replaceFile } from '../files.ts';
import { openLinter } from '../open.ts';
import { Progress } from '../progress.ts';
import { validateLogFormat } from '../reporters/puppet-lint.ts';
import { isError } from '../reporters/text.ts';
import { readStandardInput } from '../stdin.ts';
import { print, printNotice } from '../terminal.ts';
import { printVersion } from '../version.ts';
import { counted, didYouMean } from '../wording.ts';

/** Before the run, so that a mistake costs neither time nor a file. */
function validate(values: CheckValues, output: PuppetLintOutput): void {
  if (values['unsafe-fixes'] && !output.fix && !values.diff)
    throw new UserError('--unsafe-fixes needs --fix or --diff');
  if (output.logFormat) validateLogFormat(output.logFormat);
  for (const path of [values['output-file'], values['write-baseline'], output.codeclimateReportFile]) {
    if (path !== undefined) refuseAsReport(path);
  }
}

/** Not an error, since a hook may still switch off a plugin's check that pplint lacks. */
function unknownSwitches(switches: readonly string[], rules: readonly Rule[]): string[] {
  const names = rules.map(({ name }) => name);
  return switches.flatMap((spelling) => {
    const name = ruleInSwitch(`--${findSwitch(spelling)!.name}`)!;
    return names.includes(name) ? [] : [`${spelling} is ignored: pplint has no such check${didYouMean(name, names)}`];
  });
}

function isShown({ severity, ignored }: Finding, { errorLevel = 'all', showIgnored }: PuppetLintOutput): boolean {
  return ignored ? showIgnored === true : errorLevel === 'all' || errorLevel === severity;
}

export default defineCommand({
  operands: '[PATH...]',
  description:
    'Checks the Puppet code and Hiera data under each path, or under the working directory, and resolves names across the whole modulepath. ' +
    'Exits 0 if there is no error, 1 if there is one, and 2 if pplint could not do its job.',
  options: CHECK_OPTIONS,
  respell,
  acceptsSwitch: (spelling) => findSwitch(spelling) !== undefined,

  async run(values, operands, switches) {
    if (values.version) return printVersion();
    const flags = settingsOf(values, switches);
    const input = await readStandardInput(values, operands);
    const linter = openLinter(values, flags.settings, input);
    const paths = input ? [input.path] : (operands.length > 0 ? operands : ['.']).map((path) => toAbsolute(path));
    const { configuration } = await linter.session(paths[0]!);
    if (values['list-checks']) {
      print(
        configuration.allRules
          .map(({ name }) => `${name}\n`)
          .sort()
          .join(''),
      );
      return 0;
    }
    // With standard input, fixing changes what standard output is for, so an rc file cannot ask for it.
    const output = { ...configuration.puppetLint.output, ...(input && { fix: false }), ...flags.output };
    validate(values, output);
    const unsafe = values['unsafe-fixes'] === true;
    if (values.diff) return previewFixes(linter, paths, { unsafe, exitZero: values['exit-zero'] === true });
    const subtractBaseline = withoutBaseline(values, linter);

    const fixes = output.fix
      ? await fixFiles(
          linter,
          paths,
          unsafe,
          input ? (path, _, text) => void input.host.files.set(path, text) : replaceFile,
        )
      : { fixed: [], failures: [] };
    if (input && output.fix) print(input.host.files.get(input.path)!);

    const progress = new Progress();
    const result = await linter
      .check(paths, {
        cache: !values['no-cache'],
        onProgress: ({ phase, done, total }) =>
          progress.update(phase === 'files' ? 'Checking files' : 'Evaluating catalogs', done, total),
      })
      .finally(() => progress.clear());
    const failures = [...result.failures, ...fixes.failures];
    [...flags.notices, ...unknownSwitches(switches, configuration.allRules), ...result.notices].forEach(printNotice);
    if (values['write-baseline'] !== undefined)
      return recordBaseline(values['write-baseline'], { ...result, failures }, linter);

    const findings = subtractBaseline(result.findings);
    const hasErrors = findings.some(isError);
    const failsOnWarnings =
      output.failOnWarnings && findings.some(({ severity, ignored }) => severity === 'warning' && !ignored);
    const toShow = findings.filter((finding) => isShown(finding, output));
    const hidden = findings.filter((finding) => !finding.ignored && !isShown(finding, output)).length;
    const accepted = result.findings.length - findings.length;
    const fixedFiles = new Set(fixes.fixed.map(({ path }) => path)).size;
    const remarks = [
      fixedFiles > 0 && `Fixed ${counted(fixes.fixed.length, 'finding')} in ${counted(fixedFiles, 'file')}.`,
      accepted > 0 && `The baseline accepts ${counted(accepted, 'older finding')}.`,
      hidden > 0 && `--error-level hides ${counted(hidden, 'other finding')}.`,
      failsOnWarnings &&
        !hasErrors &&
        !values['exit-zero'] &&
        'Warnings fail this run, because fail-on-warnings is set.',
    ].filter((remark) => typeof remark === 'string');

    const contents = { files: result.files, findings: toShow, fixed: fixes.fixed, failures, remarks };
    try {
      await deliver(reportOf(contents, linter, configuration.allRules, new Secrets(result.findings)), {
        format: chooseFormat(values, flags.output, configuration.puppetLint.output),
        file: values['output-file'],
        stream: input && output.fix ? process.stderr : process.stdout,
        output: { withFilename: result.files.length > 1 || result.files[0] !== paths[0], ...output },
      });
    } finally {
      printFailures(failures);
    }
    if (failures.length > 0) return 2;
    return (hasErrors || failsOnWarnings) && !values['exit-zero'] ? 1 : 0;
  },
});
