import { dialectOf, Lines, parse, toPn } from '@pplint/grammar';
import { UserError } from '@pplint/linter';
import { diskHost, toAbsolute } from '@pplint/project';
import { defineCommand, type ExitCode } from '../command.ts';
import { shown } from '../files.ts';
import { withProgress } from '../progress.ts';
import { readStandardInput, STDIN_OPTION } from '../stdin.ts';
import { harmless, harmlessLines, print, printError, toJson, writeTo } from '../terminal.ts';

export default defineCommand({
  operands: 'FILE...',
  description:
    "pn is Puppet's own notation, as 'puppet parser dump' prints it. json is the tree that rules see, with comments and errors, " +
    'and is printed for broken code too. Several files give one line each: the path, a tab and the tree.',
  options: {
    format: { value: 'NAME', choices: ['pn', 'json'], help: 'The notation, pn unless given:' },
    ...STDIN_OPTION,
  },
  async run(values, operands) {
    const input = await readStandardInput(values, operands);
    const paths = input ? [input.path] : operands.map((operand) => toAbsolute(operand));
    if (paths.length === 0) throw new UserError('name a file to parse, or - for standard input');

    let code: ExitCode = 0;
    for (const path of withProgress('Parsing', paths)) {
      const text = input?.text ?? diskHost.read(path);
      if (typeof text !== 'string') {
        printError(`${shown(path)}: ${text.message}`);
        code = 2;
        continue;
      }
      const parsed = parse(text, dialectOf(path));
      const { tree, comments, errors } = parsed;
      const name = harmless(shown(path));
      const prefix = paths.length > 1 ? `${name}\t` : '';
      if (values.format === 'json')
        print(prefix + toJson({ tree, comments, errors }, paths.length > 1 ? undefined : 2));
      else if (errors.length === 0)
        print(`${prefix}${process.stdout.isTTY ? harmlessLines(toPn(parsed)) : toPn(parsed)}\n`);

      if (errors.length === 0) continue;
      const lines = new Lines(text);
      for (const { start, message } of errors) {
        const { line, column } = lines.positionAt(start);
        writeTo(process.stderr, `${name}:${line}:${column}: error[syntax]: ${harmless(message)}\n`);
      }
      code ||= 1;
    }
    return code;
  },
});
