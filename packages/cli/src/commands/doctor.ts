import { runCheck } from '../check/run.ts';
import { defineCommand } from '../command.ts';
import { describeDiagnosis } from '../doctor/describe.ts';
import { diagnose } from '../doctor/diagnosis.ts';
import { printFailures } from '../failures.ts';
import { UserError } from '@pplint/linter';
import { existing, openLinter, PROJECT_OPTIONS, siteAt } from '../open.ts';
import { print, printJson, printNotice } from '../terminal.ts';

export default defineCommand({
  operands: '[PATH]',
  description:
    'Shows what pplint found of the project that holds the path, how much of it is known, and what it cannot see, ' +
    'with the way to mend each blind spot. It reports no findings, and exits 0.',
  options: {
    format: { value: 'NAME', choices: ['text', 'json'], help: 'One of' },
    all: { help: 'List every blind spot, as JSON does' },
    'no-cache': { help: 'Neither read nor write the cache' },
    ...PROJECT_OPTIONS,
  },
  async run({ format, all, ...values }, operands): Promise<0> {
    if (operands.length > 1) throw new UserError('doctor takes one path');
    const linter = openLinter(values);
    const path = await siteAt(linter, existing(operands[0] ?? '.'));
    const session = await linter.session(path);
    // Under settings that ask for style alone, nothing would be evaluated.
    const settings = session.evaluatesCatalogs
      ? {}
      : ({ rules: { duplicate_declaration: { severity: 'on' } } } as const);
    const checker = session.evaluatesCatalogs ? linter : openLinter(values, settings);
    const { coverage, notices, failures } = await runCheck(checker, [session.project.root], { values, settings });
    const diagnosis = diagnose(session, linter.configFileFor(path), coverage);
    if (format === 'json') printJson(diagnosis);
    else print(describeDiagnosis(diagnosis, all === true));
    notices.forEach(printNotice);
    printFailures(failures);
    return 0;
  },
});
