import { UserError } from '@pplint/linter';
import { diskHost, joinPath, toAbsolute } from '@pplint/project';
import { lossesBetween, MARKER, readModule, toMarkdown } from '@pplint/reference';
import { defineCommand, type ExitCode } from '../command.ts';
import { refuseAsReport, shown, writeFile } from '../files.ts';
import { CONFIG_OPTIONS, existing, openSession } from '../open.ts';
import { harmless, harmlessLines, print, printError, printJson, printNotice } from '../terminal.ts';

const MAX_LOSSES_SHOWN = 12;

function lossLines(losses: readonly string[]): string {
  const more = losses.length - MAX_LOSSES_SHOWN;
  return [...losses.slice(0, MAX_LOSSES_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])]
    .map((loss) => `\n  ${loss}`)
    .join('');
}

function currentText(path: string): string | undefined {
  const text = diskHost.read(path);
  if (typeof text === 'string') return text;
  if (text.failure === 'missing') return undefined;
  throw new UserError(`${shown(path)}: ${text.message}`);
}

function update(path: string, markdown: string, { check, force }: { check?: true; force?: true }): ExitCode {
  const name = harmless(shown(path));
  const before = currentText(path);
  const text = before?.includes('\r\n') ? markdown.replaceAll('\n', '\r\n') : markdown;
  if (before === text) {
    print(`${name} is up to date.\n`);
    return 0;
  }
  if (check) {
    print(`${name} is ${before === undefined ? 'missing' : 'out of date'}: run 'pplint docs'.\n`);
    return 1;
  }
  const losses = lossesBetween(before ?? '', text);
  // Our own file loses only what the code has lost. Another's may hold what we cannot read.
  if (losses.length > 0 && !force && !before!.includes(MARKER)) {
    throw new UserError(
      `${name} is left as it is, since it would lose:${lossLines(losses)}\nUse --force to overwrite it.`,
    );
  }
  writeFile(path, text);
  print(`Wrote ${name}.\n`);
  if (losses.length > 0) printNotice(`it no longer has:${lossLines(losses)}`);
  return 0;
}

export default defineCommand({
  operands: '[MODULE]',
  description:
    'Writes REFERENCE.md from the Puppet Strings comments of the module in that folder, or of the one around the working directory. ' +
    'Types and functions in Ruby appear with what can be read without running them.',
  options: {
    check: { help: 'Write nothing; exit 1 if the file is missing or out of date' },
    force: { help: 'Overwrite a file that tells more than the new one' },
    'output-file': { value: 'FILE', help: "Instead of the module's REFERENCE.md; - is standard output" },
    format: { value: 'NAME', choices: ['markdown', 'json'], help: 'json is printed, and writes no file. One of' },
    ...CONFIG_OPTIONS,
  },
  async run(values, [folder = '.', ...others]): Promise<ExitCode> {
    if (others.length > 0) throw new UserError('name one module');
    const output = values['output-file'];
    const isPrinted = values.format === 'json' || output === '-';
    if (isPrinted && values.check) throw new UserError('--check compares a Markdown file, so it cannot print');
    if (values.format === 'json' && output !== undefined && output !== '-') {
      throw new UserError('--format json prints to standard output, and takes no --output-file');
    }
    const { project, analysis } = await openSession(values, folder);
    const module = project.moduleOf(joinPath(existing(folder), 'manifests'));
    if (!module) throw new UserError(`${folder} is not in a module: name a module's folder`);

    const { entries, failures } = readModule(analysis, module);
    for (const { path, message } of failures) printError(`${shown(path)}: ${message}`);
    if (failures.length > 0) return 2;
    if (values.format === 'json') printJson(entries);
    else if (isPrinted) print(process.stdout.isTTY ? harmlessLines(toMarkdown(entries)) : toMarkdown(entries));
    if (isPrinted) return 0;
    if (output !== undefined) refuseAsReport(output);
    const path = output === undefined ? joinPath(module.directory, 'REFERENCE.md') : toAbsolute(output);
    return update(path, toMarkdown(entries), values);
  },
});
