import { layout, type Parsed, perObject, type Range, type TokenKind } from '@pplint/linter/api';

/** The whitespace between two neighbours, each a token or a comment. */
export interface Gap extends Range {
  readonly before: layout.Piece;
  readonly after: layout.Piece;
  readonly text: string;
  readonly lineBreaks: number;
}

const SPACED = ['{', '}', '[', ']', '=>'] as const satisfies TokenKind[];
type Spaced = (typeof SPACED)[number];

/** Where each kind stands among the pieces. One pass over a file serves all the rules. */
const positionsOf = perObject((file: Parsed): ReadonlyMap<string, readonly number[]> => {
  const found = new Map<string, number[]>(SPACED.map((each) => [each, []]));
  layout.piecesOf(file).forEach((piece, index) => found.get(piece.kind)?.push(index));
  return found;
});

function gapBetween(file: Parsed, before: layout.Piece | undefined, after: layout.Piece | undefined): Gap | undefined {
  if (!before || !after) return undefined;
  const text = file.text.slice(before.end, after.start);
  let lineBreaks = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lineBreaks++;
  return { start: before.end, end: after.start, before, after, text, lineBreaks };
}

/** Visits the gap on one side of each token of a kind. */
export function forEachGap(file: Parsed, side: 'before' | 'after', kind: Spaced, visit: (gap: Gap) => void): void {
  const pieces = layout.piecesOf(file);
  const shift = side === 'before' ? -1 : 0;
  for (const index of positionsOf(file).get(kind)!) {
    const gap = gapBetween(file, pieces[index + shift], pieces[index + shift + 1]);
    if (gap) visit(gap);
  }
}

/** The gap that starts or ends at `offset`, which is the edge of a token. */
export function gapAt(file: Parsed, offset: number): Gap | undefined {
  const pieces = layout.piecesOf(file);
  const index = layout.indexAfter(pieces, offset);
  return gapBetween(file, pieces[index - 1], pieces[index]);
}

/** Whether the gap lies between two tokens that can share a line: it touches no comment and no heredoc text. */
export function isPlain({ before, after }: Gap): boolean {
  return isCode(before) && isCode(after);
}

function isCode(piece: layout.Piece): boolean {
  return !layout.isComment(piece) && piece.kind !== 'heredocBody';
}

/** The gap less its empty lines. */
export function oneLineBreak({ text }: Gap): string {
  return text.slice(text.lastIndexOf('\n'));
}
