import {
  Alternation,
  LLkLookaheadStrategy,
  NonTerminal,
  Option,
  Repetition,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
  RepetitionWithSeparator,
  Terminal,
  type ILookaheadStrategy,
  type IOrAlt,
  type IProduction,
  type LookaheadProductionType,
  type Rule,
} from 'chevrotain';
import type { Cursor } from './cursor.ts';

type Sequence = readonly IProduction[];

const PRODUCTIONS = {
  Alternation,
  Option,
  Repetition,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
  RepetitionWithSeparator,
};

/**
 * Chevrotain's lookahead of one token, with the first tokens of each rule worked out only once. Its own strategy works
 * them out anew for every decision, which adds about 30 ms to each start.
 *
 * For the sake of recovery an `OR` never fails. Only its first alternative may have a `GATE`, which alone decides on it.
 * Where no alternative fits, the last is taken and reports what it lacks.
 */
export class FirstTokenLookahead implements ILookaheadStrategy {
  private readonly firstOfRule = new Map<Rule, First>();

  validate: ILookaheadStrategy['validate'] = (options) =>
    new LLkLookaheadStrategy({ maxLookahead: 1 }).validate(options);

  buildLookaheadForOptional: ILookaheadStrategy['buildLookaheadForOptional'] = ({ rule, prodType, prodOccurrence }) => {
    const starts = tableOf([this.first(contentOf(rule.definition, prodType, prodOccurrence)!)]);
    return function (this: Cursor): boolean {
      return starts[this.next.tokenTypeIdx] === 0;
    };
  };

  buildLookaheadForAlternation: ILookaheadStrategy['buildLookaheadForAlternation'] = (options) => {
    const alternatives = contentOf(options.rule.definition, 'Alternation', options.prodOccurrence)!;
    const choices = tableOf(alternatives.map((alternative) => this.first([alternative])));
    const last = alternatives.length - 1;
    return function (this: Cursor, given?: IOrAlt<unknown>[]): number {
      const choice = Math.min(choices[this.next.tokenTypeIdx] ?? last, last);
      if (!options.hasPredicates) return choice;
      return given![0]!.GATE!() ? 0 : choice === 0 ? last : choice;
    };
  };

  private first(sequence: Sequence): First {
    const types: number[] = [];
    for (const production of sequence) {
      const first = this.firstOfProduction(production);
      types.push(...first.types);
      if (!first.mayBeEmpty) return { types, mayBeEmpty: false };
    }
    return { types, mayBeEmpty: true };
  }

  private firstOfProduction(production: IProduction): First {
    if (production instanceof Terminal) {
      const { tokenTypeIdx, categoryMatches } = production.terminalType;
      return { types: [tokenTypeIdx!, ...categoryMatches!], mayBeEmpty: false };
    }
    if (production instanceof NonTerminal) {
      const rule = production.referencedRule;
      if (!this.firstOfRule.has(rule)) this.firstOfRule.set(rule, this.first(rule.definition));
      return this.firstOfRule.get(rule)!;
    }
    if (production instanceof Alternation) {
      const all = childrenOf(production).map((alternative) => this.first([alternative]));
      return { types: all.flatMap(({ types }) => types), mayBeEmpty: all.some(({ mayBeEmpty }) => mayBeEmpty) };
    }
    const { types, mayBeEmpty } = this.first(childrenOf(production));
    const isOptional = [Option, Repetition, RepetitionWithSeparator].some((type) => production instanceof type);
    return { types, mayBeEmpty: mayBeEmpty || isOptional };
  }
}

/** The token types with which some code can start. */
interface First {
  readonly types: readonly number[];
  readonly mayBeEmpty: boolean;
}

const NO_ALTERNATIVE = 255;

/** For each token type, the earliest alternative that it can start. */
function tableOf(alternatives: readonly First[]): Uint8Array {
  const table = new Uint8Array(256).fill(NO_ALTERNATIVE);
  for (let index = alternatives.length - 1; index >= 0; index--) {
    for (const type of alternatives[index]!.types) table[type] = index;
  }
  return table;
}

function childrenOf(production: IProduction): Sequence {
  return production instanceof Terminal || production instanceof NonTerminal ? [] : (production as Rule).definition;
}

/** What a rule's `OPTION2`, say, holds. */
function contentOf(sequence: Sequence, type: LookaheadProductionType, occurrence: number): Sequence | undefined {
  for (const production of sequence) {
    const children = childrenOf(production);
    if (production instanceof PRODUCTIONS[type] && production.idx === occurrence) return children;
    const found = contentOf(children, type, occurrence);
    if (found) return found;
  }
  return undefined;
}
