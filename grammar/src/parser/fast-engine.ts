// The one file that reaches into Chevrotain. It changes no result: grammar.test.ts holds it to Chevrotain's own engine,
// and so guards upgrades.
import type { DSLMethodOpts, IOrAlt, SubruleMethodOpts } from 'chevrotain';
import type { Lexeme } from '../lexer/terminals.ts';
import { NO_TOKEN } from './cursor.ts';
import { Grammar } from './grammar.ts';

/** A rule's lookahead functions, by the kind of the decision plus its occurrence. */
type Decisions = readonly ((alternatives?: IOrAlt<unknown>[]) => number | boolean)[];
const [OR, OPTION, MANY] = [256, 512, 768];

interface Rule {
  readonly ruleName: string;
  readonly originalGrammarAction: (first?: unknown, second?: unknown) => unknown;
  decisions?: Decisions;
}

type Body = (() => unknown) | Required<DSLMethodOpts<unknown>>;

/**
 * Behind each `CONSUME`, `SUBRULE`, `OPTION`, `MANY` and `OR`, Chevrotain makes about five calls, for recovery, concrete
 * trees and error messages that this grammar does not use. With them a parse takes a tenth longer.
 */
export class FastGrammar extends Grammar {
  declare private currIdx: number;
  declare private tokVector: readonly Lexeme[];
  declare private tokVectorLength: number;
  declare private currRuleLookaheadFuncs: Decisions;
  declare private lookAheadFuncsCache: Readonly<Record<number, Decisions>>;
  declare private fullRuleNameToShort: Readonly<Record<string, number>>;

  constructor() {
    super();
    // A field in place of the getter, since it is read several times for each token.
    Object.defineProperty(this, 'next', { value: NO_TOKEN, writable: true });
  }

  protected override start(tokens: Lexeme[]): void {
    super.start(tokens);
    (this as { next: Lexeme }).next = tokens[0]!;
  }

  override peek(distance: number): Lexeme {
    const index = this.currIdx + distance;
    return index >= 0 && index < this.tokVectorLength ? this.tokVector[index]! : NO_TOKEN;
  }

  override advance(): Lexeme {
    return this.consumeInternal();
  }

  /** A lookahead or the recovery has always seen the token first. */
  protected consumeInternal(): Lexeme {
    const token = this.next;
    (this as { next: Lexeme }).next = this.tokVector[++this.currIdx + 1]!;
    return token;
  }

  protected subruleInternal(rule: Rule, _: number, options?: SubruleMethodOpts<unknown[]>): unknown {
    const outer = this.currRuleLookaheadFuncs;
    this.currRuleLookaheadFuncs = rule.decisions ??=
      this.lookAheadFuncsCache[this.fullRuleNameToShort[rule.ruleName]!]!;
    const result = rule.originalGrammarAction(options?.ARGS![0], options?.ARGS![1]);
    this.currRuleLookaheadFuncs = outer;
    return result;
  }

  protected optionInternal(body: Body, occurrence: number): unknown {
    const isAhead = this.currRuleLookaheadFuncs[OPTION + occurrence]!;
    if (typeof body === 'function') return isAhead.call(this) ? body() : undefined;
    return body.GATE() && isAhead.call(this) ? body.DEF() : undefined;
  }

  protected manyInternal(occurrence: number, body: Body): void {
    const isAhead = this.currRuleLookaheadFuncs[MANY + occurrence]!;
    if (typeof body === 'function') while (isAhead.call(this)) body();
    else while (body.GATE() && isAhead.call(this)) body.DEF();
  }

  protected orInternal(alternatives: IOrAlt<unknown>[], occurrence: number): unknown {
    const choice = this.currRuleLookaheadFuncs[OR + occurrence]!.call(this, alternatives);
    return alternatives[choice as number]!.ALT();
  }
}
