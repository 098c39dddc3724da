import type { Dialect } from '../parsed.ts';
import { code } from './code.ts';
import { Scanner } from './scanner.ts';
import { template } from './templates.ts';
import { T } from './terminals.ts';

export function lex(text: string, dialect: Dialect, lenient: boolean): Scanner {
  const scanner = new Scanner(text, dialect, lenient);
  if (text.startsWith('\uFEFF')) {
    const range = { start: 0, end: 1 };
    scanner.problems.flag(
      range,
      'byte_order_mark',
      'the file starts with a byte order mark (BOM), which Puppet rejects',
      {
        help: 'save it as UTF-8 without a BOM',
        fix: [{ ...range, text: '' }],
      },
    );
    scanner.at = 1;
  }
  if (dialect === 'epp') template(scanner);
  else code(scanner);
  scanner.piece(T.End, text.length, text.length);
  return scanner;
}
