import type { Linter } from '@pplint/linter';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { maskedText } from './check/secrets.ts';
import { shown } from './files.ts';
import { colorsFor, harmlessLines, print, printNotice } from './terminal.ts';

/** Finding the smallest diff is quadratic, so past this many changed lines the whole file is one hunk. */
const MAX_EDIT_LENGTH = 4000;

function wholeFilePatch(from: string, to: string, before: string, after: string): string {
  const side = (text: string, sign: string): { count: number; body: string } => {
    const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const ending = text === '' || text.endsWith('\n') ? '' : '\n\\ No newline at end of file\n';
    return { count: lines.length, body: lines.map((line) => sign + line).join('') + ending };
  };
  const [removed, added] = [side(before, '-'), side(after, '+')];
  const header = createTwoFilesPatch(from, to, '', '', undefined, undefined, { headerOptions: FILE_HEADERS_ONLY });
  return `${header}@@ -1,${removed.count} +1,${added.count} @@\n${removed.body}${added.body}`;
}

const HUNK = /^@@ -(\d+)\S* \+(\d+)/;

/** The same patch, with the lines of two other texts that have as many lines. */
function withLinesOf(patch: string, before: readonly string[], after: readonly string[]): string {
  let [old, next] = [-1, -1];
  const lines = patch.split('\n').map((line) => {
    const hunk = HUNK.exec(line);
    if (hunk) [old, next] = [Math.max(Number(hunk[1]) - 1, 0), Math.max(Number(hunk[2]) - 1, 0)];
    if (hunk || old === -1 || !/^[-+ ]/.test(line)) return line;
    if (line[0] === ' ') next++;
    return line[0]! + (line[0] === '+' ? after[next++] : before[old++]);
  });
  return lines.join('\n');
}

/** A unified diff. Unless it goes to a terminal or would show a secret it is exact, so that `git apply` takes it. */
export async function printDiff(linter: Linter, path: string, before: string, after: string): Promise<void> {
  const [from, to] = [`a/${shown(path)}`, `b/${shown(path)}`];
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MAX_EDIT_LENGTH };
  const exact =
    createTwoFilesPatch(from, to, before, after, undefined, undefined, options) ??
    wholeFilePatch(from, to, before, after);
  const { analysis } = await linter.session(path);
  const maskedLines = (text: string): string[] => maskedText(analysis, path, text).split('\n');
  const patch = withLinesOf(exact, maskedLines(before), maskedLines(after));
  const { red, green, cyan } = colorsFor(process.stdout);
  const paint = (line: string): string => (line[0] === '+' ? green : line[0] === '-' ? red : cyan)(line);
  print((process.stdout.isTTY ? harmlessLines(patch) : patch).replace(/^[-+@].*/gm, paint));
  if (patch !== exact) printNotice(`secrets are masked in the diff of ${shown(path)}, so it cannot be applied`);
}
