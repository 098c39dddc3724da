import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { shown } from './files.ts';
import { colorsFor, harmlessLines, print } from './terminal.ts';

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

/** A unified diff. Unless it goes to a terminal it is exact, so that `git apply` takes it. */
export function printDiff(path: string, before: string, after: string): void {
  const [from, to] = [`a/${shown(path)}`, `b/${shown(path)}`];
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MAX_EDIT_LENGTH };
  const patch =
    createTwoFilesPatch(from, to, before, after, undefined, undefined, options) ??
    wholeFilePatch(from, to, before, after);
  const { red, green, cyan } = colorsFor(process.stdout);
  const paint = (line: string): string => (line[0] === '+' ? green : line[0] === '-' ? red : cyan)(line);
  print((process.stdout.isTTY ? harmlessLines(patch) : patch).replace(/^[-+@].*/gm, paint));
}
