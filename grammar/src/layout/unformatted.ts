import type { Range } from '../ast.ts';
import type { Parsed } from '../parsed.ts';
import { blanksBefore } from './pieces.ts';

const SWITCH = /^#\s*fmt:\s*(off|on)\b/;

/** The text between each `# fmt: off` and the next `# fmt: on`, or the end of the file. */
export function unformattedRanges({ text, comments }: Parsed): Range[] {
  const ranges: Range[] = [];
  if (!text.includes('fmt:')) return ranges;
  let start: number | undefined;
  for (const comment of comments) {
    const state = SWITCH.exec(comment.text)?.[1];
    if (state === 'off') start ??= comment.end;
    if (state !== 'on' || start === undefined) continue;
    ranges.push({ start, end: blanksBefore(text, comment.start) });
    start = undefined;
  }
  if (start !== undefined) ranges.push({ start, end: text.length });
  return ranges;
}
