import type { Attribute, Entry, Range } from '../ast.ts';
import { blanksBefore, hasLineBreak } from './pieces.ts';

/** An attribute, or an entry of a hash or selector. */
export type Pair = Attribute | Entry;

/** Columns count code points, as Puppet's do. */
export function widthOf(text: string): number {
  if (!/[\udc00-\udfff]/.test(text)) return text.length;
  let width = text.length;
  for (let at = 0; at < text.length; at++) if ((text.charCodeAt(at) & 0xfc00) === 0xdc00) width--;
  return width;
}

/** The width of what precedes `offset` on its line. */
export function columnOf(text: string, offset: number): number {
  return offset === 0 ? 0 : widthOf(text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset));
}

export function keyOf(pair: Pair): Range {
  return pair.type === 'Entry' ? pair.key : pair.name;
}

export function followsComment(text: string, pair: Pair): boolean {
  return text.endsWith('*/', blanksBefore(text, pair.start));
}

/** A key that spans lines, or has a comment beside it, takes no part in alignment. */
export function isAlignable(text: string, pair: Pair): boolean {
  const key = keyOf(pair);
  if (followsComment(text, pair)) return false;
  return !hasLineBreak(text, key.start, pair.arrow.start) && text.slice(key.end, pair.arrow.start).trim() === '';
}

/** Arrows stand one space past the key that reaches furthest. */
export function arrowColumn(keyEnds: readonly number[]): number {
  return keyEnds.reduce((furthest, end) => Math.max(furthest, end), 0) + 1;
}
