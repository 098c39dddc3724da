import type { Range } from '../ast.ts';
import type { Parsed } from '../parsed.ts';
import { type Continuation, continuationsOf } from './continuations.ts';
import { blanksBefore, hasLineBreak, isComment, type Piece, piecesOf, startsLine } from './pieces.ts';

/** The blanks before the first token or comment of a line, and how deep they should be. */
export interface Indent extends Range {
  /** In levels: what the formatter writes. */
  readonly level: number;
  /** Set inside an expression that is continued over lines, where any indent of this level or more is acceptable. */
  readonly minimum: number | undefined;
}

interface Line {
  readonly first: Piece;
  lastToken: Piece | undefined;
  /** Levels that end on this line, and levels that start after it. */
  closes: number;
  opens: number;
}

interface Bracket {
  readonly piece: Piece;
  readonly line: Line;
  /** Whether the colon of a title inside it holds a level. */
  colon: boolean;
}

/** Splits the pieces into lines, where a string that spans lines counts as one, and counts the levels on each. */
function linesOf(parsed: Parsed, ignored: ReadonlySet<number>, pluginVersion: number | undefined): Line[] {
  const bracketsShareLevel = pluginVersion === undefined || pluginVersion >= 4;
  const semicolonLinesUpWithTitle = pluginVersion !== undefined && pluginVersion >= 4;
  const lines: Line[] = [];
  const open: Bracket[] = [];
  let line: Line | undefined;
  let codeLine: Line | undefined;
  let counted: { from: Line; to: Line } | undefined;
  let end = 0;
  const pieces = piecesOf(parsed);
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index]!;
    if (piece.kind === 'heredocBody') {
      end = piece.end;
      continue;
    }
    if (!line || hasLineBreak(parsed.text, end, piece.start)) {
      line = { first: piece, lastToken: undefined, closes: 0, opens: 0 };
      lines.push(line);
    }
    end = piece.end;
    if (isComment(piece)) continue;

    const inner = open.length > 0 ? open[open.length - 1] : undefined;
    if (codeLine && codeLine !== line) {
      const endsTitle = codeLine.lastToken?.kind === ':' && piece.kind !== '{';
      if (endsTitle && inner && inner.line !== codeLine && !inner.colon) {
        inner.colon = true;
        codeLine.opens++;
      }
    }
    codeLine = line;
    line.lastToken = piece;

    if (piece.kind === '{' || piece.kind === '[' || piece.kind === '(') open.push({ piece, line, colon: false });
    else if (piece.kind === ';' && inner?.colon) {
      inner.colon = false;
      if (semicolonLinesUpWithTitle && line.first === piece) line.closes++;
      else line.opens--;
    } else if (inner && (piece.kind === '}' || piece.kind === ']' || piece.kind === ')')) {
      open.pop();
      if (inner.colon) line.closes++;
      const sharesLevel = bracketsShareLevel && counted?.from === inner.line && counted.to === line;
      if (inner.line === line || sharesLevel || ignored.has(inner.piece.start)) continue;
      counted = { from: inner.line, to: line };
      inner.line.opens++;
      line.closes++;
    }
  }
  return lines;
}

/**
 * The indent of every line that starts with code or a comment. Brackets that open and close on the same pair of lines
 * make one level. So does a line that ends in a title's colon, and an expression that is continued.
 *
 * With a `pluginVersion`, it is the layout that this version of puppet-lint's strict_indent plugin demands. The plugin
 * gives a continued expression no level, and before version 4 it gave one to each bracket.
 */
export function indentationOf(parsed: Parsed, pluginVersion?: number): Indent[] {
  const { spans, inlineParentheses } = continuationsOf(parsed);
  const indents: Indent[] = [];
  let active: Continuation[] = [];
  let nextSpan = 0;
  let depth = 0;
  let awaitsValue = false;
  for (const line of linesOf(parsed, pluginVersion ? new Set() : inlineParentheses, pluginVersion)) {
    const end = line.first.start;
    while (nextSpan < spans.length && spans[nextSpan]!.start <= end) active.push(spans[nextSpan++]!);
    if (active.length > 0) active = active.filter((span) => span.end > end);

    depth -= line.closes;
    const level = depth + (pluginVersion ? Number(awaitsValue) : active.reduce((sum, span) => sum + span.levels, 0));
    if (startsLine(parsed.text, end)) {
      indents.push({
        start: blanksBefore(parsed.text, end),
        end,
        level,
        minimum: active.length > 0 ? depth : undefined,
      });
    }
    depth += line.opens;
    awaitsValue = line.lastToken?.kind === '=' || line.lastToken?.kind === '=>';
  }
  return indents;
}
