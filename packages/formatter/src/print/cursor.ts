import type { Comment, Parsed, Range, Token, TokenKind } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import { commentText, type Doc, hardline, indent, line, lineSuffix, softline, verbatim } from './docs.ts';
import { type KeptLines, keptLinesOf } from './kept-lines.ts';

/** When a gap becomes a line break: `soft` with its group, `kept` if the author put one there. */
export type Breaking = 'never' | 'soft' | 'kept' | 'always';

/** Where a gap lies. An empty line is kept only `between` items, and next to a comment. */
export type Place = 'inline' | 'between' | 'opening' | 'closing' | 'empty';

const EMPTY_LINE = /\n[^\S\n]*\n/;

const startsBefore = (ranges: readonly Range[], index: number, offset: number): boolean =>
  index < ranges.length && ranges[index]!.start < offset;

/**
 * Hands out a file's tokens in order, and the gaps between them. A gap brings its comments and heredoc text along,
 * so whatever the printer does with it, they stay between the same two tokens.
 */
export class Cursor {
  readonly #text: string;
  readonly #tokens: Token[] = [];
  readonly #comments: readonly Comment[];
  readonly #heredocBodies: Token[] = [];
  /** For each token, how many of the gaps up to it hold a line break. */
  readonly #breaksUpTo: number[] = [];
  readonly #kept: KeptLines;
  readonly #unformatted: readonly Range[];

  #nextToken = 0;
  #nextComment = 0;
  #nextBody = 0;
  /** Runs ahead of `#nextBody` where a line with a heredoc's tag is split. */
  #writtenBodies = 0;
  /** Heredocs opened on the line being written, whose text must follow that line. */
  #openHeredocs = 0;
  #gapStart = 0;
  #gapEnd = 0;
  next: Token | undefined = undefined;

  constructor(parsed: Parsed) {
    this.#text = parsed.text;
    this.#comments = parsed.comments;
    this.#kept = keptLinesOf(parsed);
    this.#unformatted = layout.unformattedRanges(parsed);
    let end = 0;
    let breaks = 0;
    for (const token of parsed.tokens) {
      if (token.kind === 'heredocBody') {
        this.#heredocBodies.push(token);
        continue;
      }
      if (layout.hasLineBreak(parsed.text, end, token.start)) breaks++;
      this.#tokens.push(token);
      this.#breaksUpTo.push(breaks);
      end = token.end;
    }
    this.#moveTo(0);
  }

  #moveTo(index: number): void {
    this.#nextToken = index;
    this.next = index < this.#tokens.length ? this.#tokens[index] : undefined;
    this.#gapEnd = this.next?.start ?? this.#text.length;
  }

  isAt(kind: TokenKind): boolean {
    return this.next?.kind === kind;
  }

  /** Whether the author broke the line before the next token. */
  get isAtLineBreak(): boolean {
    return layout.hasLineBreak(this.#text, this.#gapStart, this.#gapEnd);
  }

  /** Whether the next token touches the one before it. */
  get isTouching(): boolean {
    return this.#gapEnd === this.#tokens[this.#nextToken - 1]?.end;
  }

  get isAtEmptyLine(): boolean {
    return EMPTY_LINE.test(this.#text.slice(this.#gapStart, this.#gapEnd));
  }

  /** Whether a comment or heredoc text comes before `offset`, or before the next token. */
  hasTrivia(offset = this.#gapEnd): boolean {
    return (
      startsBefore(this.#comments, this.#nextComment, offset) ||
      startsBefore(this.#heredocBodies, this.#nextBody, offset)
    );
  }

  /** Whether the next token must stay on the line of the one before it. */
  get isPinned(): boolean {
    return layout.covers(this.#kept.pinned, this.#gapStart) && !this.isAtLineBreak;
  }

  /** Whether the next token is after `# fmt: off`, so that what is printed there will be replaced. */
  get isUnformatted(): boolean {
    return layout.covers(this.#unformatted, this.#gapEnd);
  }

  canBreak(breaking: Breaking): boolean {
    if (breaking === 'kept') return this.isAtLineBreak;
    if (breaking === 'never' || this.isPinned) return false;
    return breaking !== 'soft' || (this.#openHeredocs === 0 && !layout.covers(this.#kept.wide, this.#gapStart));
  }

  /** Whether there is a line break between the tokens of a range. One inside a string does not count. */
  spansLines({ start, end }: Range): boolean {
    const first = layout.indexAfter(this.#tokens, start);
    return this.#breaksUpTo[first] !== this.#breaksUpTo[layout.indexAfter(this.#tokens, end - 1)];
  }

  /** The width of the widest token in a range. */
  widestToken({ start, end }: Range): number {
    let widest = 0;
    for (let at = layout.indexAfter(this.#tokens, start); (this.#tokens[at]?.start ?? end) < end; at++) {
      widest = Math.max(widest, this.#tokens[at]!.text.length);
    }
    return widest;
  }

  token(): Doc {
    const token = this.next!;
    this.#moveTo(this.#nextToken + 1);
    this.#gapStart = token.end;
    if (token.kind === 'heredoc' && !layout.covers(this.#kept.pinned, token.start)) this.#openHeredocs++;
    return verbatim(token.text);
  }

  /** Takes the next token out of its place, so that the gaps on both sides of it become one. */
  lift(): string {
    const { text } = this.next!;
    this.#moveTo(this.#nextToken + 1);
    return text;
  }

  /** Whether the next token can join the one before it, ahead of any comments, with no harm to what they say. */
  get canLift(): boolean {
    const start = this.#gapEnd;
    if (start === this.#gapStart) return true;
    if (!this.isAtLineBreak) return !this.hasTrivia();
    if (layout.covers(this.#kept.pinned, start)) return false;
    return !this.isUnformatted && !layout.covers(this.#unformatted, this.#gapStart);
  }

  space(): Doc {
    return this.hasTrivia() ? this.gap(' ', 'never') : ' ';
  }

  tight(): Doc {
    return this.hasTrivia() ? this.gap('', 'never') : '';
  }

  /** The gap before the next token, which is `flat` unless it breaks. */
  gap(flat: '' | ' ', breaking: Breaking, place: Place = 'inline'): Doc {
    if (this.hasTrivia()) return this.#gapWithTrivia(flat, breaking, place);
    return this.#whitespace(flat, breaking, place === 'between', this.#gapStart);
  }

  #whitespace(flat: '' | ' ', breaking: Breaking, keepsEmptyLine: boolean, start: number): Doc {
    if (!this.canBreak(breaking)) return flat;
    if (breaking === 'soft') return flat === '' ? softline : line;
    if (breaking === 'kept' && !layout.hasLineBreak(this.#text, start, this.#gapEnd)) return flat;
    return this.#lineBreak(keepsEmptyLine, start, this.#gapEnd);
  }

  /** Ends the line, whose source is followed by the whitespace from `start` to `end`. */
  #lineBreak(keepsEmptyLine: boolean, start: number, end: number): Doc {
    const bodies = this.#heredocBodies;
    let blanksStart = start;
    while (startsBefore(bodies, this.#nextBody, end)) blanksStart = bodies[this.#nextBody++]!.end;

    const parts: Doc[] = [];
    const due = Math.max(this.#nextBody, this.#writtenBodies + this.#openHeredocs);
    while (this.#writtenBodies < due) parts.push(verbatim(`\n${bodies[this.#writtenBodies++]!.text}`));
    this.#openHeredocs = 0;
    if (keepsEmptyLine && EMPTY_LINE.test(this.#text.slice(blanksStart, end))) parts.push(hardline);
    return parts.length === 0 ? hardline : [parts, hardline];
  }

  #gapWithTrivia(flat: '' | ' ', breaking: Breaking, place: Place): Doc {
    const text = this.#text;
    const end = this.#gapEnd;
    const parts: Doc[] = [];
    let at = this.#gapStart;
    let hasBroken = false;
    for (let comment; (comment = this.#comments[this.#nextComment]) && comment.start < end; this.#nextComment++) {
      const isFirst = parts.length === 0;
      const written = commentText(comment.text);
      if (isFirst && this.#nextToken === 0) {
        parts.push(written);
        hasBroken = true;
      } else if (layout.hasLineBreak(text, at, comment.start)) {
        parts.push(this.#lineBreak(!isFirst || (place !== 'opening' && place !== 'empty'), at, comment.start), written);
        hasBroken = true;
      } else if (comment.kind === 'line') {
        const spaces = comment.start - layout.blanksBefore(text, comment.start);
        parts.push(lineSuffix([' '.repeat(Math.max(spaces, 1)), written]));
      } else parts.push(isFirst && '(['.includes(text[at - 1]!) ? '' : ' ', written);
      at = comment.end;
    }

    const closes = place === 'closing' || place === 'empty';
    const comments = closes && this.next ? indent(parts) : parts;
    if (layout.hasLineBreak(text, at, end) || !this.next) {
      const keepsEmptyLine = !closes && this.next !== undefined && (place === 'between' || parts.length > 0);
      return [comments, this.#lineBreak(keepsEmptyLine, at, end)];
    }
    // A blank after a comment can matter: `$a /* c */[1]` is an index.
    const spacing = flat === '' && at === end ? '' : ' ';
    const staysBeside = hasBroken && !closes;
    return [comments, staysBeside ? spacing : this.#whitespace(spacing, breaking, false, at)];
  }
}
