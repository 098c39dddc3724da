import type { Parsed, Range } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';

/** The lines on which code, and not only a comment, passes the width. */
export function longLinesOf({ text, comments }: Parsed, lineWidth: number): Range[] {
  const lines: Range[] = [];
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end === -1) end = text.length;
    if (end - start <= lineWidth) continue;
    const comment = comments[layout.indexAfter(comments, start + lineWidth)];
    if (comment?.kind !== 'line' || comment.start > start + lineWidth) lines.push({ start, end });
  }
  return lines;
}

/** Whether two layouts of the same code break their lines at the same tokens, and have the same long lines. */
export function hasSameLines(source: Parsed, result: Parsed, lineWidth: number): boolean {
  // A line break inside a comment would hide one that is added beside it.
  if (source.comments.some((comment) => comment.kind === 'block')) return false;
  const before = outlineOf(source, lineWidth);
  const after = outlineOf(result, lineWidth);
  return before.length === after.length && before.every((mark, index) => mark === after[index]);
}

/** The number of each token that starts a line, and minus that of each on a long line. Commas come and go, so they do not count. */
function outlineOf(parsed: Parsed, lineWidth: number): number[] {
  const longLines = longLinesOf(parsed, lineWidth);
  const marks: number[] = [];
  let count = 0;
  let end = 0;
  for (const token of parsed.tokens) {
    if (count > 0 && layout.hasLineBreak(parsed.text, end, token.start)) marks.push(count);
    end = token.end;
    if (token.kind === ',') continue;
    count++;
    if (longLines.length > 0 && layout.covers(longLines, token.start)) marks.push(-count);
  }
  return marks;
}
