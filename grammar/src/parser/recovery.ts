import type { Invalid, Missing, Node, Range } from '../ast.ts';
import { lineEnd } from '../lexer/characters.ts';
import { Scanner } from '../lexer/scanner.ts';
import { T, lexeme, type Lexeme, type Terminal } from '../lexer/terminals.ts';
import type { SyntaxProblem } from '../parsed.ts';
import { MAX_NESTING, TooDeep, type Details } from '../problems.ts';
import { CLOSER_OF, countSurplus, findUnclosed } from './brackets.ts';
import { Cursor } from './cursor.ts';
import { adviceOn, describe } from './messages.ts';
import { rangeOf } from './nodes.ts';

/** Ends a strict parse at the token where Puppet would stop. */
export class Stopped extends Error {
  readonly problem: SyntaxProblem;

  constructor(problem: SyntaxProblem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** What reading code changes, apart from the position and the problems. */
export interface Progress {
  /** How many expressions have been begun. */
  expressions: number;
  /** How many `}` have no `{`. */
  spareBraces: number;
  /** The token up to which the last unclosed bracket reaches. */
  reached: Lexeme | undefined;
  /** Errors before this offset would only follow from the last one. */
  quietUntil: number;
}

/**
 * What the grammar needs in order to go on after a mistake: reports, skipping, and the brackets that are open.
 * Chevrotain's own recovery is off because it drops whole subtrees. Here a rule always returns a node, and whatever may
 * be absent is checked before it is consumed.
 */
export abstract class RecoveringParser extends Cursor {
  scanner = new Scanner('', 'manifest', false);
  protected progress: Progress = { expressions: 0, spareBraces: 0, reached: undefined, quietUntil: -1 };
  protected nesting = 0;
  private unclosed: ReadonlyMap<Lexeme, number> = new Map();
  /** The brackets around the position. */
  private readonly openers: Lexeme[] = [];

  /** Runs a rule of the grammar from the recovery, where it is not recorded. */
  abstract read(rule: 'assignment' | 'expression' | 'block', wanted?: string): Node;

  protected begin(scanner: Scanner): void {
    this.scanner = scanner;
    this.unclosed = scanner.lenient ? findUnclosed(scanner.text, scanner.stream) : new Map();
    const spareBraces = scanner.lenient ? -countSurplus(scanner.stream)['}']! : 0;
    this.progress = { expressions: 0, spareBraces, reached: undefined, quietUntil: -1 };
    this.openers.length = 0;
    this.nesting = 0;
    this.start(scanner.stream);
  }

  /** `CONSUME`, which gives an empty range if the token is absent. `wanted` completes "expected …". */
  protected expect(type: Terminal, wanted: string, occurrence = 0): Range {
    return rangeOf(this.lacks(type) ? this.missing(wanted) : this.consume(occurrence, type));
  }

  /** The empty range after all that has been read. */
  here(): Range {
    const end = Math.max(this.peek(0).end, this.next === this.progress.reached ? this.next.start : 0);
    return { start: end, end };
  }

  startsLine(token: Lexeme): boolean {
    return this.scanner.text.slice(this.peek(0).end, token.start).includes('\n');
  }

  deeper(): void {
    if (++this.nesting > MAX_NESTING) throw new TooDeep(this.next);
  }

  shallower(): void {
    this.nesting--;
  }

  /** Reports a syntax error, by default at the next token. */
  fail(code: string, message: string, details?: Details, where?: Range): void {
    const token = this.next;
    const { lenient, problems, text } = this.scanner;
    if (!lenient) throw new Stopped({ ...rangeOf(token), code, message, ...details });
    problems.recovered = true;
    if (token.start <= this.progress.quietUntil) return;
    this.progress.quietUntil = lineEnd(text, token.start);
    if (isExplained(token) || isExplained(this.peek(0))) return;
    problems.guess(where ?? (token.tokenType === T.End ? this.peek(0) : token), code, message, details);
  }

  expected(wanted: string, help = adviceOn(this.next, this.peek(0), this.peek(2))): void {
    this.fail('unexpected_token', `expected ${wanted}, but found ${describe(this.next)}`, help ? { help } : {});
  }

  missing(wanted: string): Missing {
    this.expected(wanted);
    return { type: 'Missing', ...this.here() };
  }

  /** Reports the next token and steps over it. */
  skip(wanted: string): Invalid {
    const token = this.next;
    if (token.kind === '}' || token.kind === ']' || token.kind === ')') {
      this.fail('unmatched_bracket', `this '${token.kind}' closes nothing`, {
        help: 'remove it, or look above for a missing opening bracket',
      });
    } else this.expected(wanted);
    this.advance();
    this.progress.quietUntil = Math.max(this.progress.quietUntil, this.next.start);
    return { type: 'Invalid', start: token.start, end: token.end };
  }

  /** Enters the bracket that was just taken. */
  open(opener: Lexeme): void {
    this.openers.push(opener);
  }

  /** Stands in for a missing `{`, if there is a `}` to spare for it. */
  spareBrace(): Lexeme | undefined {
    if (this.progress.spareBraces <= 0) return undefined;
    this.progress.spareBraces--;
    const { end } = this.here();
    return lexeme(T.LBrace, end, end, '{', '{');
  }

  /** The content of the innermost bracket is over at this token. */
  atStop(token = this.next): boolean {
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

  /** `CONSUME` of the innermost bracket's partner, which gives the range of both. An unclosed one reaches up to the next token. */
  protected close(closer: Terminal): Range {
    const opener = this.openers[this.openers.length - 1]!;
    const isUnclosed = this.scanner.lenient && this.unclosed.has(opener);
    const isClosed = !isUnclosed && (!this.lacks(closer) || this.skipTo(closer));
    this.openers.pop();
    if (isClosed) return { start: opener.start, end: this.CONSUME(closer).end };
    const missing = closer === T.OutputEnd ? '%>' : closer.kind;
    this.fail(
      'unclosed_bracket',
      `this '${opener.text}' is never closed`,
      { help: `add the missing '${missing}'` },
      opener,
    );
    this.progress.reached = this.next;
    return { start: opener.start, end: this.here().end };
  }

  private skipTo(closer: Terminal): boolean {
    const wanted = closer === T.InterpolationEnd ? "'}'" : closer === T.OutputEnd ? "'%>'" : `'${closer.kind}'`;
    while (!this.at(closer) && !this.atStop()) this.discard(wanted);
    return this.at(closer);
  }

  /** Reports what comes next and steps over it: a whole expression if one starts here, so that brackets stay paired. */
  discard(wanted: string): void {
    if (!this.next.tokenType.startsExpression) return void this.skip(wanted);
    this.expected(wanted);
    this.read('assignment');
    this.progress.quietUntil = Math.max(this.progress.quietUntil, this.next.start);
  }

  missingComma(): void {
    this.fail('missing_comma', `a comma is missing before ${describe(this.next)}`, {
      related: [{ ...rangeOf(this.peek(0)), message: 'add it after this' }],
    });
  }

  /** For the few lists that may not end in a comma. */
  rejectTrailingComma(where: string): void {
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
