import type { Range } from '@pplint/grammar';
import type { TextFile } from '@pplint/project';
import { eastAsianWidth } from 'get-east-asian-width';
import { harmless } from '../terminal.ts';

/** A longer line is cut down to the part around the marker. */
const MAX_LENGTH = 200;
const CUT_LENGTH = 120;
const LEAD_IN = 60;

/** One line of source as a terminal shows it, and the terminal columns of the part to mark. */
export interface Excerpt {
  readonly text: string;
  readonly indent: number;
  readonly width: number;
}

const printable = (text: string): string => harmless(text.replaceAll('\t', '    '));

function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (/^[\p{Mn}\p{Me}\p{Cf}]+$/u.test(segment)) continue;
    width += /\p{Emoji_Presentation}|\ufe0f/u.test(segment) ? 2 : eastAsianWidth(segment.codePointAt(0)!);
  }
  return width;
}

/** The first line of the range. */
export function excerptOf({ text, lines }: TextFile, range: Range): Excerpt {
  const line = lines.rangeOf(lines.lineAt(range.start));
  const start = Math.min(range.start, line.end);
  const outsidePair = (at: number): number => ((text.charCodeAt(at) & 0xfc00) === 0xdc00 ? at - 1 : at);
  const length = line.end - line.start > MAX_LENGTH ? CUT_LENGTH : MAX_LENGTH;
  const from = outsidePair(Math.max(line.start, Math.min(start - LEAD_IN, line.end - length)));
  const to = outsidePair(Math.min(line.end, from + length));
  const end = Math.max(start, Math.min(range.end, to));

  const before = (from > line.start ? '…' : '') + printable(text.slice(from, start));
  const marked = printable(text.slice(start, end));
  const after = printable(text.slice(end, to)) + (to < line.end ? '…' : '');
  return { text: before + marked + after, indent: widthOf(before), width: Math.max(1, widthOf(marked)) };
}
