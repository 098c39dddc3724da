// The methods of strings that take a regex, and those of regexes and matches.
import { types } from '@pplint/analysis';
import { matchAll, matchRegex } from '@pplint/project';
import { type Condition, NEVER, not } from '../../logic/condition.ts';
import { branches, either, expand, fromCondition, hasChoice } from '../../values/choices.ts';
import { toS } from '../../values/inspect.ts';
import { escapePattern, splitAt, substitute } from '../../values/patterns.ts';
import { isNot } from '../../values/sorts.ts';
import { matches } from '../../values/tests.ts';
import { lstrip } from '../../values/text.ts';
import { MAY } from '../../values/types.ts';
import { type Computed, Hash, List, Regex, UNSURE, type Value } from '../../values/value.ts';
import { truthOf } from '../compare.ts';
import { own } from '../mutation.ts';
import { IntegerRange, Match, type Message, RubyObject, RubySymbol } from '../objects.ts';
import { textOf } from '../print.ts';
import { LAST_MATCH, type Method, type Methods, type Run } from '../run.ts';
import { applyTo, listOf, plain, type PureMethods, spanOf } from './support.ts';

const sourceOf = (pattern: Value): string | undefined =>
  pattern instanceof Regex ? pattern.pattern : typeof pattern === 'string' ? escapePattern(pattern) : undefined;

function noteMatch(run: Run, match: Value): void {
  if (run.effects.readsMatch) run.instance.write(run.frame, LAST_MATCH, match);
}

const charactersBefore = ({ input, index }: RegExpExecArray): number => Array.from(input.slice(0, index)).length;

/** Gives what `found` makes of the match, or nil. Of a text that is not known, it knows only when there is one. */
function matched(run: Run, text: Value, pattern: Value, found: (match: RegExpExecArray) => Value): Computed {
  if (!(pattern instanceof Regex) || text instanceof RubyObject) return UNSURE;
  const { frame } = run;
  if (hasChoice(text))
    return branches(frame, expand(frame, text), (option) => matched(run, option, pattern, found) as Value);
  const match = typeof text === 'string' ? matchRegex(pattern.pattern, text) : undefined;
  if (match) return (noteMatch(run, new Match(match)), found(match));
  const holds: Condition = match === null || text === undefined ? NEVER : matches(frame, text, pattern, true);
  // Any type but undef and Boolean tells a test that the result is true.
  const unknownMatch = (): Value => (
    noteMatch(run, frame.unknown()),
    run.unknown({ kind: 'opaque', name: 'MatchData' })
  );
  return either(frame, holds, unknownMatch, () => void noteMatch(run, undefined));
}

const asRegex = (pattern: Value): Value => (typeof pattern === 'string' ? new Regex(pattern) : pattern);

function isMatched(run: Run, text: Value, pattern: Value, outcome = (holds: Condition): Condition => holds): Computed {
  const result = matched(run, text, pattern, () => true);
  return result === UNSURE ? result : fromCondition(outcome(truthOf(run, result)));
}

/** The same methods, whichever of the text and the regex is the receiver. */
function matching(textAndPattern: (self: Value, other: Value) => readonly [Value, Value]): Methods<Value> {
  const method =
    (apply: (run: Run, text: Value, pattern: Value) => Computed): Method<Value> =>
    (run, self, { values, block }) =>
      block || values.length !== 1 ? UNSURE : apply(run, ...textAndPattern(self, values[0]));
  return {
    '=~': method((run, text, pattern) => matched(run, text, pattern, charactersBefore)),
    '!~': method((run, text, pattern) => isMatched(run, text, pattern, not)),
    match: method((run, text, pattern) => matched(run, text, asRegex(pattern), (match) => new Match(match))),
    'match?': method((run, text, pattern) => isMatched(run, text, asRegex(pattern))),
  };
}

const replacing =
  (isGlobal: boolean): Method<Value> =>
  (run, self, { name, values, block }) => {
    if (!block && values.length < 2) return run.unknown();
    if (!block) {
      if (run.effects.readsMatch) noteMatch(run, run.frame.unknown());
      return applyTo(run, name, (...all) => replaced(all, isGlobal), [self, ...values], types.string());
    }
    const source = sourceOf(values[0]);
    if (typeof self !== 'string' || source === undefined || values.length !== 1 || !matchAll(source, self))
      return UNSURE;
    let isSure = true;
    // The block runs for every match, also after one for which its text is not known.
    const text = substitute(
      self,
      source,
      (match) => {
        noteMatch(run, new Match(match));
        const piece = textOf(run, block.call(own(run, match[0])));
        isSure &&= typeof piece === 'string';
        return typeof piece === 'string' ? piece : '';
      },
      isGlobal,
    );
    return isSure && text !== UNSURE ? run.frame.madeFrom([self], text) : run.unknown(types.string());
  };

function replaced([text, pattern, replacement, ...more]: readonly Value[], isGlobal: boolean): Computed {
  const source = sourceOf(pattern);
  if (typeof text !== 'string' || source === undefined || more.length > 0) return UNSURE;
  if (typeof replacement === 'string') return substitute(text, source, replacement, isGlobal);
  if (!(replacement instanceof Hash)) return UNSURE;
  return substitute(text, source, ([found]) => toS(replacement.entries.get(found)), isGlobal);
}

function sliceOf(text: Value, first: Value, count?: Value): Computed {
  if (typeof text !== 'string') return UNSURE;
  if (typeof first === 'string') return text.includes(first) ? first : undefined;
  if (first instanceof Regex && (count === undefined || typeof count === 'number')) {
    const match = matchRegex(first.pattern, text);
    return match === undefined ? UNSURE : match?.at(count ?? 0);
  }
  const characters = [...text];
  if (typeof first === 'number' && count === undefined) return characters.at(first);
  if (!(first instanceof IntegerRange) && (typeof first !== 'number' || typeof count !== 'number')) return UNSURE;
  const span = spanOf(characters.length, first, count as number | undefined);
  return span && characters.slice(span[0], span[0] + span[1]).join('');
}

const slice: Method<Value> = (run, self, { values }) => {
  const [range] = values;
  if (range instanceof Regex && run.effects.readsMatch) noteMatch(run, run.frame.unknown());
  if (!(range instanceof IntegerRange)) return applyTo(run, 'slice', sliceOf, [self, ...values]);
  const name = `slice ${range.first ?? ''}..${range.excludesLast ? '.' : ''}${range.last ?? ''}`;
  return applyTo(run, name, (text) => sliceOf(text, range), [self]);
};

/** For any string, known or not. */
export const STRING_PATTERNS: Methods<Value> = {
  ...matching((self, other) => [self, other]),
  sub: replacing(false),
  gsub: replacing(true),
  '[] slice': slice,
};

export const PURE_PATTERNS: PureMethods<string> = {
  split(text, pattern = ' ', limit = 0) {
    const source = pattern === ' ' ? '\\s+' : sourceOf(pattern);
    if (source === undefined || typeof limit !== 'number' || (pattern === ' ' && (limit === 1 || text.includes('\0'))))
      return UNSURE;
    return listOf(splitAt(pattern === ' ' ? lstrip(text) : text, source, limit));
  },
  scan(text, pattern) {
    const source = sourceOf(pattern);
    const found = source === undefined ? undefined : matchAll(source, text);
    return found ? new List(found.map((match) => (match.length > 1 ? new List(match.slice(1)) : match[0]))) : UNSURE;
  },
  index(text, pattern, from) {
    const source = from === undefined ? sourceOf(pattern) : undefined;
    const match = source === undefined ? undefined : matchRegex(source, text);
    return match ? charactersBefore(match) : match === null ? undefined : UNSURE;
  },
};

export const REGEX: Methods<Value> = {
  ...matching((self, other) => [other, self]),
  '===': (run, self, { values: [text] }) => (isNot(text, MAY.string) ? false : isMatched(run, text, self)),
  source: plain((_, self) => ((self as Regex).pattern.startsWith('(?') ? UNSURE : (self as Regex).pattern)),
};

const groupOf = ({ groups }: Match, key: Value): Computed => {
  const name = key instanceof RubySymbol ? key.name : key;
  if (typeof name === 'number') return groups.at(name);
  return typeof name === 'string' && groups.groups && name in groups.groups ? groups.groups[name] : UNSURE;
};

/** Each gives parts of the text, which may be a secret. */
const ofMatch =
  (compute: (match: Match, message: Message) => Computed): Method<Match> =>
  (run, self, message) => {
    const result = compute(self, message);
    return result === UNSURE ? result : run.frame.madeFrom([self.groups.input], result);
  };

export const MATCH: Methods<Match> = {
  '[]': ofMatch((match, { values }) => (values.length === 1 ? groupOf(match, values[0]) : UNSURE)),
  captures: ofMatch(({ groups }) => new List(groups.slice(1))),
  to_a: ofMatch(({ groups }) => new List([...groups])),
  pre_match: ofMatch(({ groups: { input, index } }) => input.slice(0, index)),
  post_match: ofMatch(({ groups }) => groups.input.slice(groups.index + groups[0].length)),
};
