import { UserError } from '@pplint/linter';
import { diskHost, isInside, joinPath, toAbsolute } from '@pplint/project';
import { editsLost, isReference, lossesBetween, readModule, sealed, toMarkdown, unsealed } from '@pplint/reference';
import { defineCommand, type ExitCode } from '../command.ts';
import { shown, workTreeOf } from '../files.ts';
import { CONFIG_OPTIONS, existing, openSession } from '../open.ts';
import { harmless, harmlessLines, print, printError, printJson, printLongNotice } from '../terminal.ts';
import { earlierText } from '../write/earlier-text.ts';
import { refuseOutside, writeFile } from '../write/write.ts';

const MAX_LOSSES_SHOWN = 12;
const MARKDOWN = /\.(md|markdown)$/i;

function lossLines(losses: readonly string[]): string[] {
  const more = losses.length - MAX_LOSSES_SHOWN;
  return [...losses.slice(0, MAX_LOSSES_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])].map((loss) => `  ${loss}`);
}

async function update(
  path: string,
  markdown: string,
  { check, force }: { check?: true; force?: true },
): Promise<ExitCode> {
  const name = harmless(shown(path));
  const before = earlierText(path, 'reference', (text) => isReference(text) || MARKDOWN.test(diskHost.realPath(path)));
  const isCurrent = unsealed(before) === unsealed(markdown);
  if (check && !isCurrent) {
    print(`${name} is ${diskHost.kind(path) ? 'out of date' : 'missing'}: run 'pplint docs'.\n`);
    return 1;
  }
  const text = before.includes('\r\n') ? markdown.replaceAll('\n', '\r\n') : markdown;
  if (check || before === text) {
    print(`${name} is up to date.\n`);
    return 0;
  }
  const edits = editsLost(before, markdown);
  if (edits.length > 0 && !force) {
    throw new UserError(
      `${name} is left as it is, since it would lose:`,
      ...lossLines(edits),
      'Use --force to overwrite it.',
    );
  }
  await writeFile(path, text);
  print(`Wrote ${name}.\n`);
  const losses = lossesBetween(before, text);
  if (losses.length > 0) printLongNotice(['it no longer has:', ...lossLines(losses)]);
  return 0;
}

export default defineCommand({
  operands: '[MODULE]',
  description:
    'Writes REFERENCE.md from the Puppet Strings comments of the module in that folder, or of the one around the working directory. ' +
    'Types and functions in Ruby appear with what can be read without running them.',
  options: {
    check: { help: 'Write nothing; exit 1 if the file is missing or out of date' },
    force: { help: 'Overwrite a file although what a person wrote in it would be lost' },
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
    const markdown = sealed(toMarkdown(entries));
    if (values.format === 'json') printJson(entries);
    else if (isPrinted) print(process.stdout.isTTY ? harmlessLines(markdown) : markdown);
    if (isPrinted) return 0;
    if (output !== undefined) return update(toAbsolute(output), markdown, values);
    const path = joinPath(module.directory, 'REFERENCE.md');
    refuseOutside(
      workTreeOf(module.directory) ?? (isInside(project.root, path) ? project.root : module.directory),
      path,
    );
    return update(path, markdown, values);
  },
});
