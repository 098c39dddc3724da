import { enumValues, fits, printType } from '@pplint/analysis';
import type { Evaluation } from '../evaluation.ts';
import { ALWAYS, type Condition, NEVER, not, type Test, when } from '../logic/conditions.ts';
import { platformSpelling } from '../logic/platforms.ts';
import { expand, hasChoice, testOptions } from './choices.ts';
import { areEqual, compare, foldCase, isCaseMatch, isIn, isMatch } from './known.ts';
import { printValue } from './print.ts';
import { kindsOf, MAY, mayBe, mustBe, prefixOf, suffixOf, typeOf } from './types.ts';
import { Choice, DataType, DEFAULT, Hash, isKnown, List, numberOf, Regex, Text, Unknown, UNSURE } from './value.ts';
import type { Primitive, Value } from './value.ts';

// Puppet's comparisons on any values. Each gives the condition under which it holds.

const show = (value: Value): string => printValue(value, () => '…');

function decided(run: Evaluation, holds: boolean | undefined): Condition {
  return holds === undefined ? run.unsure() : when(holds);
}

/** A test on a function of a fact is a test on that fact. */
function ask(run: Evaluation, subject: Unknown, key: Primitive, create: () => Test): Condition {
  const { source } = subject;
  if (!source) return run.conditions.ask(subject, key, create);
  return run.conditions.ask(source.fact, `${subject.id} ${key}`, () => {
    const { equals, decide, hints, names = false, describe } = create();
    return {
      about: subject,
      names,
      describe,
      decide(fact) {
        const value = source.compute(fact);
        return value === UNSURE ? undefined : decide(value);
      },
      hints: () =>
        [...(equals ? [equals.value] : (hints?.() ?? [])), ...source.hints].flatMap<Primitive>((hint) =>
          typeof hint === 'number' ? [String(hint), hint] : [hint],
        ),
    };
  });
}

export function isTruthy(run: Evaluation, value: Value): Condition {
  if (typeof value !== 'object') return when(value !== undefined && value !== false);
  if (value instanceof Choice) return testOptions(run, value, (option) => isTruthy(run, option));
  if (!(value instanceof Unknown)) return ALWAYS;
  if (!mayBe(value, MAY.boolean)) return not(equals(run, value, undefined));
  return ask(run, value, '?', () => ({
    decide: (known) => known !== undefined && known !== false,
    hints: () => [true, false],
    describe: (holds) => (holds ? 'is true' : 'is false'),
  }));
}

/** The opposite of `empty()`. */
export function hasAnyItems(run: Evaluation, value: Unknown): Condition {
  if ('min' in value.type && value.type.min > 0) return ALWAYS;
  // What a collection holds is never assumed, so a test of it on a fact must prove nothing either.
  const subject = mustBe(value, MAY.string | MAY.undef) || !(value.fact || value.source) ? value : standIn(value);
  return ask(run, subject, 'has items', () => ({
    decide: (known) => (typeof known === 'object' ? undefined : known !== undefined && known !== ''),
    hints: () => [''],
    describe: (holds) => (holds ? 'is not empty' : 'is empty'),
  }));
}

function standIn(value: Unknown): Unknown {
  let other = (value.derived ??= new Map()).get(true) as Unknown | undefined;
  if (!other) value.derived.set(true, (other = new Unknown(value.label)));
  return other;
}

function equalsPrimitive(run: Evaluation, subject: Unknown, value: Primitive): Condition {
  if (typeof value === 'boolean' && kindsOf(subject.type) === MAY.boolean) {
    return value ? isTruthy(run, subject) : not(isTruthy(run, subject));
  }
  const kind = value === undefined ? MAY.undef : typeof value === 'number' ? MAY.other : MAY[typeof value as 'string'];
  if (!mayBe(subject, kind)) return NEVER;
  const spelled = subject.fact && typeof value === 'string' ? platformSpelling(subject.fact.name, value) : value;
  return ask(run, subject, typeof value === 'string' ? `=${foldCase(value)}` : value, () => ({
    equals: { value: spelled },
    names: true,
    decide: (known) => areEqual(known, value),
    describe: (holds) => `${holds ? 'is' : 'is not'} ${show(spelled)}`,
  }));
}

/** Takes the choices out of both values, and tests what remains. */
function forOptions(run: Evaluation, a: Value, b: Value, test: typeof equals): Condition | undefined {
  const split = (value: Value): Choice => (value instanceof Choice ? value : new Choice(expand(run, value)));
  if (hasChoice(a)) return testOptions(run, split(a), (option) => test(run, option, b));
  return hasChoice(b) ? testOptions(run, split(b), (option) => test(run, a, option)) : undefined;
}

/** `==` */
export function equals(run: Evaluation, a: Value, b: Value): Condition {
  if (a === b) return ALWAYS;
  if (typeof a !== 'object' && typeof b === 'object') return equals(run, b, a);
  if (a instanceof Unknown && typeof b !== 'object') return equalsPrimitive(run, a, b);
  if (isKnown(a) && isKnown(b)) return decided(run, areEqual(a, b));
  if (typeof b !== 'object' && !(a instanceof Choice)) {
    if (!(a instanceof Text) || typeof b !== 'string') return NEVER;
    const text = foldCase(b);
    if (!text.startsWith(foldCase(prefixOf(a))) || !text.endsWith(foldCase(suffixOf(a)))) return NEVER;
    if (a.parts.length === 1 && a.parts[0] instanceof Unknown) {
      return ask(run, a.parts[0], `"${text}`, () => ({
        names: true,
        decide: (known) => (typeof known === 'object' ? undefined : foldCase(String(known ?? '')) === text),
        hints: () => [b],
        describe: (holds) => `${holds ? 'is' : 'is not'} ${show(b)}`,
      }));
    }
  }
  if (a instanceof List && b instanceof List && a.items.length !== b.items.length) return NEVER;
  return forOptions(run, a, b, equals) ?? run.unsure();
}

/** Texts that a simple pattern may match. Whoever uses them checks that it does. */
function samplesOf(pattern: string): string[] {
  const plain = pattern
    .replace(/\(\?[imx]+\)|\\[AzZb]|^\^|(?<!\\)[$^](?![^[]*\])/g, '')
    .replace(/\[(\\?.)[^\]]*\]/g, '$1')
    .replace(/(?:\\.|[^)\\])[*?]|(?<!\\)\+|\{[\d,]+\}/g, (match) => (match.startsWith('(') ? match : ''))
    .replace(/\(\?[imx]*:/g, '(');
  const group = /\(([^()]*)\)/.exec(plain);
  const texts = group ? group[1]!.split('|').map((option) => plain.replace(group[0], () => option)) : plain.split('|');
  return texts.map((text) =>
    text
      .replace(/\(([^()|]*)[^()]*\)/g, '$1')
      .replace(/\\(.)/g, (_, letter: string) => (letter === 'd' ? '1' : letter)),
  );
}

/** `=~`. With `orFalse`, what is not a string does not match, as in a `case`. */
export function matches(run: Evaluation, value: Value, pattern: Value, orFalse = false): Condition {
  if (pattern instanceof DataType && !(value instanceof Choice)) {
    const verdict = fits(pattern.type, typeOf(value));
    if (verdict !== 'maybe') return when(verdict === 'always');
  }
  const test = orFalse ? isCaseMatch : isMatch;
  if (isKnown(value) && isKnown(pattern)) return decided(run, test(value, pattern));
  if (!(value instanceof Unknown) || !isKnown(pattern)) {
    return forOptions(run, value, pattern, (_, a, b) => matches(run, a, b, orFalse)) ?? run.unsure();
  }
  if (pattern instanceof DataType) {
    if (pattern.type.kind === 'undef') return equals(run, value, undefined);
    if (pattern.type.kind === 'unknown') return run.unsure();
    const name = printType(pattern.type);
    return ask(run, value, `:${name}`, () => ({
      decide: (known) => isMatch(known, pattern),
      hints: () => [...enumValues(pattern.type), 1],
      describe: (holds) => `${holds ? 'is' : 'is not'} of type ${name}`,
    }));
  }
  const source = pattern instanceof Regex ? pattern.pattern : pattern;
  if (typeof source !== 'string') return run.unsure();
  return ask(run, value, `/${source}`, () => ({
    names: true,
    decide: (known) => typeof known === 'string' && isMatch(known, pattern),
    hints: () => samplesOf(source),
    describe: (holds) => `${holds ? 'matches' : 'does not match'} /${source}/`,
  }));
}

/** An option of a `case` or selector. */
export function matchesLabel(run: Evaluation, value: Value, label: Value): Condition {
  if (label instanceof Regex || label instanceof DataType) return matches(run, value, label, true);
  if (typeof label !== 'object') return equals(run, value, label);
  if (isKnown(value) && isKnown(label)) return decided(run, isCaseMatch(value, label));
  if (label instanceof List && value instanceof List) {
    if (label.items.length !== value.items.length) return NEVER;
    return label.items.reduce<Condition>(
      (all, item, index) => run.conditions.and(all, matchesLabel(run, value.items[index], item)),
      ALWAYS,
    );
  }
  return label === DEFAULT ? ALWAYS : (forOptions(run, value, label, matchesLabel) ?? run.unsure());
}

/** `in` */
export function isMember(run: Evaluation, item: Value, collection: Value): Condition {
  if (isKnown(item) && isKnown(collection)) {
    run.spend(collection instanceof List ? collection.weight >> 3 : 0);
    return decided(run, isIn(item, collection));
  }
  if (collection instanceof Choice) return testOptions(run, collection, (option) => isMember(run, item, option));
  if (item instanceof Choice) return testOptions(run, item, (option) => isMember(run, option, collection));
  if (collection instanceof List || collection instanceof Hash) {
    const members = collection instanceof List ? collection.items : [...collection.entries.keys()];
    const isPattern = item instanceof Regex || item instanceof DataType;
    run.spend(members.length);
    return members.reduce<Condition>(
      (any, member) => run.conditions.or(any, isPattern ? matchesLabel(run, member, item) : equals(run, item, member)),
      NEVER,
    );
  }
  if (!(collection instanceof Unknown) || typeof item !== 'string') return run.unsure();
  return ask(run, collection, `∋${item}`, () => ({
    decide: (known) => (mustBe(collection, MAY.string | MAY.undef) ? isIn(item, known) : undefined),
    hints: () => [item],
    describe: (holds) => `${holds ? 'has' : 'does not have'} ${show(item)}`,
  }));
}

/** `<`. The other orderings are this one, turned round or negated. */
export function isLess(run: Evaluation, a: Value, b: Value): Condition {
  const less = (left: Value, right: Value): boolean | undefined => {
    const sign = compare(left, right);
    return sign === undefined ? undefined : sign < 0;
  };
  if (isKnown(a) && isKnown(b)) return decided(run, less(a, b));
  const [subject, limit] = a instanceof Unknown ? [a, b] : [b, a];
  if (!(subject instanceof Unknown) || !isKnown(limit)) return forOptions(run, a, b, isLess) ?? run.unsure();
  const words = subject === a ? ['is below', 'is at least'] : ['is above', 'is at most'];
  const number = numberOf(limit);
  return ask(run, subject, `${words[0]}${show(limit)}`, () => ({
    decide: (known) => (subject === a ? less(known, limit) : less(limit, known)),
    hints: () => (number === undefined ? [String(limit), `${String(limit)}0`, '0'] : [number, number + 1, number - 1]),
    describe: (holds) => `${words[holds ? 0 : 1]} ${show(limit)}`,
  }));
}
