import { text } from 'node:stream/consumers';
import { UserError } from '@pplint/linter';
import { toAbsolute } from '@pplint/project';

const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/**
 * Git puts a name with unusual characters in quotes, with its bytes escaped as in C. Our own calls of git use `-z`, but this
 * is the user's pipe, and without `-z` a changed `é.pp` would reach no node.
 */
function unquoted(line: string): string {
  if (!/^".*"$/.test(line)) return line;
  const bytes = Buffer.from(line.slice(1, -1))
    .toString('latin1')
    .replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

async function namesOnStandardInput(): Promise<string[]> {
  const input = await text(process.stdin);
  return input.includes('\0') ? input.split('\0') : input.split(/\r?\n/).map(unquoted);
}

/** The operands as absolute paths. A `-`, or none at all, stands for the names on standard input. */
export async function changedFiles(operands: readonly string[]): Promise<string[]> {
  if (operands.length === 0 && process.stdin.isTTY)
    throw new UserError('affected takes files, as in: git diff --name-only --relative | pplint affected');
  const piped = operands.length === 0 || operands.includes('-') ? await namesOnStandardInput() : [];
  const names = [...operands.filter((name) => name !== '-'), ...piped].filter(Boolean);
  return [...new Set(names.map((name) => toAbsolute(name)))];
}
