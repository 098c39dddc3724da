import { code } from './code.ts';
import type { Scanner } from './scanner.ts';
import { T } from './terminals.ts';

/** Reads an EPP template: text and tags in turn. */
export function template(scanner: Scanner): void {
  const { text } = scanner;
  for (let trims = false; templateText(scanner, trims);) {
    const start = scanner.at;
    const isOutput = text[start + 2] === '=';
    const opening = { start, end: start + (isOutput || text[start + 2] === '-' ? 3 : 2) };
    tag(scanner, isOutput ? T.OutputStart : T.EppTag, opening.end);
    if (!code(scanner)) {
      const swallowed = scanner.comments.find((comment) => comment.start > start && comment.text.includes('%>'));
      scanner.problems.guess(
        { start: text.length, end: text.length },
        'unclosed_tag',
        'the template ends inside a tag',
        {
          related: [{ ...opening, message: 'opened here' }],
          help: swallowed ? "a '#' comment hides the '%>' on its line: write '<%# … %>'" : "end it with '%>'",
        },
      );
      if (isOutput) scanner.piece(T.OutputEnd, text.length, text.length);
      return;
    }
    trims = text[scanner.at] === '-';
    tag(scanner, isOutput ? T.OutputEnd : T.EppTag, scanner.at + (trims ? 3 : 2));
  }
}

function tag(scanner: Scanner, type: typeof T.EppTag, end: number): void {
  if (type !== T.EppTag) return scanner.emit(type, end);
  scanner.aside(type, scanner.at, end);
  scanner.at = end;
  scanner.lineIsBlank = false;
}

const COMMENT_END = /[^%]%>/g;

/** Reads text, and the comments in it, up to the next tag. False at the end of the file. */
function templateText(scanner: Scanner, trimsFirst: boolean): boolean {
  const { text, at: start } = scanner;
  let trims = trimsFirst;
  // Trimming looks at `value` alone, so that it does not copy all the text again at each comment.
  let settled = '';
  let value = '';
  let tokenStart = start;
  const endToken = (end: number): void => {
    if (end > tokenStart) scanner.aside(T.EppText, tokenStart, end);
  };
  while (scanner.at < text.length) {
    const found = text.indexOf('<%', scanner.at);
    const stop = found === -1 ? text.length : found;
    let part = text.slice(scanner.at, stop);
    if (trims) part = part.replace(/^[ \t]*\r?\n?/, '');
    trims = false;
    if (/[^ \t]/.test(part)) [settled, value] = [settled + value, ''];
    value += part.replaceAll('%%>', '%>');
    scanner.at = stop;

    const marker = text[stop + 2];
    if (marker === '%') {
      value += '<%';
      scanner.at += 3;
      continue;
    }
    endToken(stop);
    if (marker === '-' || (marker === '#' && text[stop + 3] === '-')) value = withoutTrailingBlanks(value);
    if (marker !== '#') {
      value = settled + value;
      if (value !== '' || found === -1) scanner.piece(T.EppText, start, stop, value);
      return found !== -1;
    }
    COMMENT_END.lastIndex = stop + 2;
    const isClosed = COMMENT_END.test(text);
    if (!isClosed) {
      scanner.problems.guess({ start: stop, end: stop + 3 }, 'unclosed_comment', 'this comment is never closed', {
        help: "end it with '%>'",
      });
    }
    scanner.comment('block', isClosed ? COMMENT_END.lastIndex : text.length);
    trims = text[scanner.at - 3] === '-';
    tokenStart = scanner.at;
  }
  // Puppet drops the text before a comment or `<%%` that is the very end of the file.
  endToken(text.length);
  return false;
}

function withoutTrailingBlanks(value: string): string {
  let end = value.length;
  while (value[end - 1] === ' ' || value[end - 1] === '\t') end--;
  return value.slice(0, end);
}
