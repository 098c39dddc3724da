import type { Range } from '../ast.ts';
import type { Comment, Parsed, Token } from '../parsed.ts';

/** A token or a comment. Between two pieces there is only whitespace. */
export type Piece = Token | Comment;

const merged = new WeakMap<Parsed['tokens'], readonly Piece[]>();

/** Tokens and comments together, in source order. */
export function piecesOf({ tokens, comments }: Parsed): readonly Piece[] {
  const known = merged.get(tokens);
  if (known) return known;
  const pieces: Piece[] = [];
  let next = 0;
  for (const token of tokens) {
    while (next < comments.length && comments[next]!.start < token.start) pieces.push(comments[next++]!);
    pieces.push(token);
  }
  while (next < comments.length) pieces.push(comments[next++]!);
  merged.set(tokens, pieces);
  return pieces;
}

export function isComment(piece: Piece): piece is Comment {
  return piece.kind === 'line' || piece.kind === 'block';
}

/** The index of the first of the sorted, disjoint `ranges` that ends after `offset`; their count if none does. */
export function indexAfter(ranges: readonly Range[], offset: number): number {
  let low = 0;
  let high = ranges.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ranges[middle]!.end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Whether one of the sorted, disjoint `ranges` holds `offset`. */
export function covers(ranges: readonly Range[], offset: number): boolean {
  if (ranges.length === 0) return false;
  const index = indexAfter(ranges, offset);
  return index < ranges.length && ranges[index]!.start <= offset;
}

export function hasLineBreak(text: string, start: number, end: number): boolean {
  if (end - start > 24) return text.slice(start, end).includes('\n');
  for (let at = start; at < end; at++) if (text.charCodeAt(at) === 10) return true;
  return false;
}

const BLANK = /[^\S\n]/;

/** Where the blanks that end at `offset` start, within their line. */
export function blanksBefore(text: string, offset: number): number {
  let at = offset;
  for (; at > 0; at--) {
    const code = text.charCodeAt(at - 1);
    if (code !== 0x20 && (code === 0x0a || (code > 0x20 && code < 0x7f) || !BLANK.test(text[at - 1]!))) break;
  }
  return at;
}

/** How many spaces and tabs start the line that holds `offset`. */
export function indentAt(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  let end = start;
  while (text[end] === ' ' || text[end] === '\t') end++;
  return end - start;
}

/** Whether only blanks precede `offset` on its line. */
export function startsLine(text: string, offset: number): boolean {
  const at = blanksBefore(text, offset);
  return at === 0 || text[at - 1] === '\n';
}
