import { counted } from '@pplint/base/wording';
import { blindSpotNotices } from '../check/coverage.ts';
import { defineCommand, type ExitCode } from '../command.ts';
import { printFailures } from '../failures.ts';
import { shown } from '../files.ts';
import { formatFiles } from '../format-files.ts';
import { CONFIG_OPTIONS, EXCLUDE_OPTION, openLinter, pathsToRead } from '../open.ts';
import { readStandardInput, STDIN_OPTION } from '../stdin.ts';
import { harmless, print, printError, printNotice, writeTo } from '../terminal.ts';
import { replaceFiles, type Replacement } from '../write/write.ts';

export default defineCommand({
  operands: '[PATH...]',
  description:
    'Formats the .pp files under each path, or under the working directory. A file with a syntax error is reported and left as it is. ' +
    'The indent and line width come from pplint.yaml or .editorconfig.',
  options: {
    check: { help: 'Write nothing; list the files that would change, and exit 1 if there are any' },
    diff: { help: 'Like --check, but show the changes' },
    ...STDIN_OPTION,
    ...CONFIG_OPTIONS,
    ...EXCLUDE_OPTION,
    'no-cache': { help: 'Has no effect, since formatting keeps no cache' },
  },
  async run(values, operands) {
    const input = await readStandardInput(values, operands);
    const linter = openLinter(values, {}, input);
    const paths = pathsToRead(operands, input);
    const found = await linter.findFiles(paths);
    // An editor may give its unsaved text any name.
    const files = found.files.filter((path) => input || path.endsWith('.pp'));
    const named = new Set(input ? [] : paths);
    const others = found.files.filter((path) => named.has(path) && !path.endsWith('.pp')).length;
    if (others > 0) printNotice(`skipped ${counted(others, 'named file')}: only .pp files are formatted`);
    const isDryRun = values.check || values.diff;
    const printDiff = values.diff && (await import('../diff.ts')).printDiff;
    const counts = { kept: 0, refused: 0 };
    const replacements: Replacement[] = [];
    let code: ExitCode = found.failures.length > 0 ? 2 : 0;
    const refuse = (message: string, severity: ExitCode): void => {
      printError(message);
      counts.refused++;
      if (severity > code) code = severity;
    };
    printFailures(found.failures);
    blindSpotNotices(found.blindSpots).forEach(printNotice);

    // An editor replaces its buffer with whatever comes back, so broken or excluded text comes back as it is.
    let text = input?.text;
    for (const [index, result] of (await formatFiles(linter, files, values, !input)).entries()) {
      const path = files[index]!;
      if (!result) continue;
      if (result === 'tidy') {
        counts.kept++;
        continue;
      }
      if ('refusal' in result) {
        refuse(result.refusal, result.code === 1 && found.aside.has(path) ? 0 : result.code);
        continue;
      }
      text = result.after;
      if (printDiff) await printDiff(linter, path, result.before, result.after);
      else if (values.check) print(`${harmless(shown(path))}\n`);
      replacements.push({ path, ...result });
    }
    const unsaved = isDryRun || input ? [] : await replaceFiles(replacements);
    for (const { path, message } of unsaved) refuse(`${harmless(shown(path!))}: ${message}`, 2);
    if (input && !isDryRun) print(text!);

    const refused = counts.refused > 0 ? `, ${counts.refused} not formatted` : '';
    const changed = `${counted(replacements.length - unsaved.length, 'file')} ${isDryRun ? 'would change' : 'changed'}`;
    if (!input) writeTo(process.stderr, `${changed}, ${counts.kept} already tidy${refused}.\n`);
    return code || (isDryRun && replacements.length > 0 ? 1 : 0);
  },
});
