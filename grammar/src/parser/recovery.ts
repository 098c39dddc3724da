import { EmbeddedActionsParser, type IToken } from 'chevrotain';
import type { Invalid, Missing, Range } from '../ast.ts';
import { lineEnd } from '../lexer/characters.ts';
import { Scanner } from '../lexer/scanner.ts';
import { T, lexeme, type Lexeme, type Terminal } from '../lexer/terminals.ts';
import type { SyntaxProblem } from '../parsed.ts';
import { MAX_NESTING, TooDeep, type Details } from '../problems.ts';
import { CLOSER_OF, countSurplus, findUnclosed } from './brackets.ts';
import { adviceOn, describe } from './messages.ts';

/** Ends a strict parse at the token where Puppet would stop. */
export class Stopped extends Error {
  readonly problem: SyntaxProblem;

  constructor(problem: SyntaxProblem) {
    super(problem.message);
    this.problem = problem;
  }
}

const NO_TOKEN = lexeme(T.End, 0, 0, '', '');

export function rangeOf({ start, end }: Range): Range {
  return { start, end };
}

/** V8 gives an array that has grown room for 17 items, and most lists in a tree have one or two. */
export function trimmed<Item>(items: Item[]): Item[] {
  return items.slice();
}

/**
 * The token cursor, brackets and lists. Chevrotain's own recovery is off because it drops whole subtrees: here a rule
 * always returns a node, and whatever may be absent is checked before it is consumed.
 */
export abstract class RecoveringParser extends EmbeddedActionsParser {
  protected scanner = new Scanner('', 'manifest', true);
  /** The token to be taken next. While Chevrotain records the rules, it stays the end of an empty file. */
  protected next = NO_TOKEN;
  /** Chevrotain's index of the last token taken. Its SKIP_TOKEN takes three calls to move it. */
  declare private currIdx: number;
  private unclosed: ReadonlyMap<Lexeme, number> = new Map();
  /** The brackets around the position. */
  private readonly openers: Lexeme[] = [];
  /** How many `}` have no `{`. */
  private spareBraces = 0;
  /** The token up to which the last unclosed bracket reaches. */
  private reached: Lexeme | undefined;
  private nesting = 0;
  /** Errors before this offset would only follow from the last one. */
  private quietUntil = -1;

  constructor() {
    super(Object.values(T), { maxLookahead: 1, skipValidations: true, recoveryEnabled: false });
  }

  protected begin(scanner: Scanner): void {
    this.scanner = scanner;
    this.unclosed = scanner.lenient ? findUnclosed(scanner.text, scanner.stream) : new Map();
    this.spareBraces = scanner.lenient ? -countSurplus(scanner.stream)['}']! : 0;
    this.openers.length = 0;
    this.nesting = 0;
    this.quietUntil = -1;
    this.input = scanner.stream as unknown as IToken[];
    this.next = scanner.stream[0]!;
  }

  /** `peek(0)` is the last token taken, and `peek(2)` the one after the next. */
  protected peek(distance: number): Lexeme {
    const token = this.LA(distance) as unknown as Lexeme;
    return token.kind === undefined ? NO_TOKEN : token;
  }

  protected at(type: Terminal): boolean {
    return this.next.tokenType === type;
  }

  protected take(type: Terminal): Lexeme {
    const token = this.CONSUME(type) as unknown as Lexeme;
    this.next = this.peek(1);
    return token;
  }

  /** Takes whatever comes next, which is cheaper than matching it again. */
  protected advance(): Lexeme {
    const token = this.next;
    if (token.tokenType === T.End) return this.take(T.End);
    this.next = this.scanner.stream[++this.currIdx + 1]!;
    return token;
  }

  protected accept(type: Terminal): boolean {
    if (this.next.tokenType !== type) return false;
    this.advance();
    return true;
  }

  /** The token, or an empty range in its place. `wanted` completes "expected …". */
  protected expect(type: Terminal, wanted: string): Range {
    if (this.at(type)) return rangeOf(this.advance());
    this.expected(wanted);
    return this.here();
  }

  /** The empty range after all that has been read. */
  protected here(): Range {
    const end = Math.max(this.peek(0).end, this.next === this.reached ? this.next.start : 0);
    return { start: end, end };
  }

  protected startsLine(token: Lexeme): boolean {
    return this.scanner.text.slice(this.peek(0).end, token.start).includes('\n');
  }

  protected deeper(): void {
    if (++this.nesting > MAX_NESTING) throw new TooDeep(this.next);
  }

  protected shallower(): void {
    this.nesting--;
  }

  /** Reports a syntax error, by default at the next token. */
  protected fail(code: string, message: string, details?: Details, where?: Range): void {
    const token = this.next;
    const { lenient, problems, text } = this.scanner;
    if (!lenient) throw new Stopped({ ...rangeOf(token), code, message, ...details });
    problems.recovered = true;
    if (token.start <= this.quietUntil) return;
    this.quietUntil = lineEnd(text, token.start);
    if (isExplained(token) || isExplained(this.peek(0))) return;
    problems.guess(where ?? (token.tokenType === T.End ? this.peek(0) : token), code, message, details);
  }

  protected expected(wanted: string, help = adviceOn(this.next, this.peek(0), this.peek(2))): void {
    this.fail('unexpected_token', `expected ${wanted}, but found ${describe(this.next)}`, help ? { help } : {});
  }

  protected missing(wanted: string): Missing {
    this.expected(wanted);
    return { type: 'Missing', ...this.here() };
  }

  /** Reports the next token and steps over it. */
  protected skip(wanted: string): Invalid {
    const token = this.next;
    if (token.kind === '}' || token.kind === ']' || token.kind === ')') {
      this.fail('unmatched_bracket', `this '${token.kind}' closes nothing`, {
        help: 'remove it, or look above for a missing opening bracket',
      });
    } else this.expected(wanted);
    this.advance();
    this.quietUntil = Math.max(this.quietUntil, this.next.start);
    return { type: 'Invalid', start: token.start, end: token.end };
  }

  /** Enters the bracket that was just taken. */
  protected open(opener: Lexeme): Lexeme {
    this.openers.push(opener);
    return opener;
  }

  /** Enters a block whose `{` is missing, if there is a `}` to spare for it. */
  protected openWithoutBrace(): boolean {
    if (this.spareBraces <= 0) return false;
    this.spareBraces--;
    const { end } = this.here();
    this.open(lexeme(T.LBrace, end, end, '{', '{'));
    return true;
  }

  /** The content of the innermost bracket is over. */
  protected atStop(): boolean {
    const token = this.next;
    const { tokenType: type } = token;
    if (type === T.End || type === T.InterpolationEnd) return true;
    if (!this.scanner.lenient)
      return (type === T.RBrace || type === T.RBracket || type === T.RParen) && this.openers.length > 0;
    for (let index = this.openers.length - 1; index >= 0; index--) {
      const opener = this.openers[index]!;
      const stop = this.unclosed.get(opener);
      if (stop === undefined ? closes(opener, token) : token.start >= stop) return true;
      if (opener.tokenType === T.InterpolationStart) break;
    }
    return false;
  }

  /** Leaves the innermost bracket, and returns its range. An unclosed one reaches up to the next token. */
  protected close(closer: Terminal): Range {
    const opener = this.openers[this.openers.length - 1]!;
    const isUnclosed = this.scanner.lenient && this.unclosed.has(opener);
    if (!this.at(closer) && !isUnclosed) this.skipTo(closer);
    this.openers.pop();
    if (this.at(closer) && !isUnclosed) return { start: opener.start, end: this.advance().end };
    const missing = closer === T.OutputEnd ? '%>' : closer.kind;
    this.fail(
      'unclosed_bracket',
      `this '${opener.text}' is never closed`,
      { help: `add the missing '${missing}'` },
      opener,
    );
    this.reached = this.next;
    return { start: opener.start, end: this.here().end };
  }

  private skipTo(closer: Terminal): void {
    const wanted = closer === T.InterpolationEnd ? "'}'" : closer === T.OutputEnd ? "'%>'" : `'${closer.kind}'`;
    while (!this.at(closer) && !this.atStop()) this.discard(wanted);
  }

  /** Reports what comes next and steps over it: a whole expression if one starts here, so that brackets stay paired. */
  protected discard(wanted: string): void {
    if (!this.next.tokenType.startsExpression) return void this.skip(wanted);
    this.expected(wanted);
    this.discardExpression();
    this.quietUntil = Math.max(this.quietUntil, this.next.start);
  }

  protected abstract discardExpression(): void;

  /**
   * Calls `item` for each element of a comma-separated list in the innermost bracket, up to `closer`.
   * `wanted` names an element.
   */
  protected list(closer: Terminal, wanted: string, startsItem: (token: Lexeme) => boolean, item: () => void): void {
    while (!this.at(closer) && !this.atStop()) {
      const first = this.next;
      if (startsItem(first)) item();
      if (this.next === first) {
        this.discard(wanted);
        continue;
      }
      if (this.accept(T.Comma) || this.at(closer) || this.atStop()) continue;
      if (startsItem(this.next)) this.missingComma();
      else this.discard(closer === T.Semicolon ? "',' or '}'" : `',' or '${closer.kind}'`);
    }
  }

  protected missingComma(): void {
    this.fail('missing_comma', `a comma is missing before ${describe(this.next)}`, {
      related: [{ ...rangeOf(this.peek(0)), message: 'add it after this' }],
    });
  }

  /** For the few lists that may not end in a comma. */
  protected rejectTrailingComma(where: string): void {
    const comma = this.peek(0);
    if (comma.tokenType !== T.Comma || this.unclosed.has(this.openers.at(-1)!)) return;
    this.fail('trailing_comma', `Puppet allows no trailing comma ${where}`, {
      related: [{ ...rangeOf(comma), message: 'remove this comma' }],
    });
  }
}

/** The lexer has reported this token: it is invalid, or a string without its closing quote. */
function isExplained({ tokenType: type, text }: Lexeme): boolean {
  return type === T.Invalid || (type === T.String && (text.length === 1 || text.at(-1) !== text[0]));
}

function closes(opener: Lexeme, token: Lexeme): boolean {
  return opener.tokenType === T.OutputStart ? token.tokenType === T.OutputEnd : CLOSER_OF[opener.kind] === token.kind;
}
