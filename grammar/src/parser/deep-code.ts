import type { ParserMethod } from 'chevrotain';
import type { Expression, Program } from '../ast.ts';
import type { Scanner } from '../lexer/scanner.ts';
import type { Lexeme } from '../lexer/terminals.ts';
import type { SyntaxProblem } from '../parsed.ts';
import { TooDeep } from '../problems.ts';
import { RecoveringParser, type Progress } from './recovery.ts';

/** These take a third of Node's stack at most. Real code stays far below. */
const LEVELS_PER_STACK = 40;

/** A few seconds of work. */
const MAX_TOKENS_READ_AGAIN = 10_000_000;

/** Empties the stack, so that the expression at the position can be read on it. */
class StackUsedUp {
  readonly wanted: string;
  readonly floor: number;

  constructor(wanted: string, floor: number) {
    this.wanted = wanted;
    this.floor = floor;
  }
}

/** An expression, and the state in which reading it leaves the parser. */
interface Reading {
  readonly expression: Expression;
  readonly next: Lexeme;
  readonly problems: readonly SyntaxProblem[];
  readonly progress: Progress;
}

/**
 * With Chevrotain's calls, Node's stack ends after 120 to 220 levels of nesting, which is less than `MAX_NESTING`. So an
 * expression that lies too deep is read by itself, on an empty stack. Then the file is read again from its start, and
 * takes that expression as it was found.
 */
export abstract class DeepCodeParser extends RecoveringParser {
  protected abstract readonly program: ParserMethod<[], Program>;
  protected abstract readonly expression: ParserMethod<[wanted?: string, floor?: number], Expression>;
  /** By the number of the expression, which is the same each time that the file is read. */
  private readonly readings = new Map<number, Reading>();
  private nestingAtBottom = 0;

  run(scanner: Scanner): Program {
    const { list: problems } = scanner.problems;
    const foundByLexer = problems.length;
    this.readings.clear();
    for (;;) {
      problems.length = foundByLexer;
      this.begin(scanner);
      const program = this.onEmptyStack(() => this.program());
      if (program) return program;
      if (this.readings.size * scanner.stream.length > MAX_TOKENS_READ_AGAIN) throw new TooDeep(this.peek(0));
    }
  }

  /** Enters an expression. If that has been read apart, it steps over it instead, and gives it. */
  protected beginExpression(wanted: string, floor: number): Expression | undefined {
    if (this.nesting - this.nestingAtBottom < LEVELS_PER_STACK) {
      this.progress.expressions++;
      this.deeper();
      return undefined;
    }
    const reading = this.readings.get(this.progress.expressions);
    if (!reading) throw new StackUsedUp(wanted, floor);
    while (this.next !== reading.next) this.advance();
    for (const problem of reading.problems) this.scanner.problems.list.push(problem);
    this.progress = { ...reading.progress };
    return reading.expression;
  }

  /** Undefined if a deeper expression had to be read first. */
  private onEmptyStack<Result>(read: () => Result): Result | undefined {
    this.nestingAtBottom = this.nesting;
    try {
      // A rule gives nothing if Chevrotain meets a token that recovery has not seen to.
      const result = read();
      if (!result) throw this.errors[0];
      return result;
    } catch (error) {
      if (!(error instanceof StackUsedUp)) throw error;
      this.readApart(error);
      return undefined;
    }
  }

  private readApart({ wanted, floor }: StackUsedUp): void {
    const number = this.progress.expressions;
    const { list } = this.scanner.problems;
    const foundBefore = list.length;
    const expression = this.onEmptyStack(() => this.expression(wanted, floor));
    if (!expression) return;
    this.readings.set(number, {
      expression,
      next: this.next,
      problems: list.slice(foundBefore),
      progress: this.progress,
    });
  }
}
