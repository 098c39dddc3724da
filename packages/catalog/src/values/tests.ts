import { enumValues, fits, printType } from '@pplint/analysis';
import { ALWAYS, type Condition, NEVER, not, when } from '../logic/condition.ts';
import type { Test } from '../logic/conditions.ts';
import { platformSpelling } from '../logic/platforms.ts';
import { expand, hasChoice, testOptions } from './choices.ts';
import type { Context } from './context.ts';
import { areEqual, compare, foldCase, isCaseMatch, isIn, isMatch } from './known.ts';
import { printValue } from './print.ts';
import { isSameValue } from './same.ts';
import { derivedFrom } from './symbols.ts';
import { kindsOf, MAY, mayBe, mustBe, prefixOf, suffixOf, typeOf } from './types.ts';
import {
  Choice,
  DataType,
  DEFAULT,
  Hash,
  isKnown,
  List,
  numberOf,
  type Primitive,
  Regex,
  Text,
  Unknown,
  UNSURE,
  type Value,
} from './value.ts';

// Puppet's comparisons on any values. Each gives the condition under which it holds.

const show = (value: Value): string => printValue(value, () => '…');

function decided(context: Context, holds: boolean | undefined): Condition {
  return holds === undefined ? context.unsure() : when(holds);
}

/** A test on a function of a fact is a test on that fact. */
function ask(context: Context, subject: Unknown, key: Primitive, create: () => Test): Condition {
  const { source } = subject;
  if (!source) return context.conditions.ask(subject, key, create);
  const aboutFact = (): Test => {
    const { equals, decide, hints, names = false, describe, operand } = create();
    return {
      about: subject,
      operand,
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
  };
  return context.conditions.ask(source.fact, `${subject.id} ${key}`, aboutFact, `${key} ${subject.hash}`);
}

export function isTruthy(context: Context, value: Value): Condition {
  if (typeof value !== 'object') return when(value !== undefined && value !== false);
  if (value instanceof Choice) return testOptions(context, value, (option) => isTruthy(context, option));
  if (!(value instanceof Unknown)) return ALWAYS;
  if (!mayBe(value, MAY.boolean)) return not(equals(context, value, undefined));
  return ask(context, value, '?', () => ({
    decide: (known) => known !== undefined && known !== false,
    hints: () => [true, false],
    describe: (holds) => (holds ? 'is true' : 'is false'),
  }));
}

/** The opposite of `empty()`. */
export function hasAnyItems(context: Context, value: Unknown): Condition {
  if ('min' in value.type && value.type.min > 0) return ALWAYS;
  // What a collection holds is never assumed, so a test of it on a fact must prove nothing either.
  const subject =
    mustBe(value, MAY.string | MAY.undef) || !(value.fact || value.source)
      ? value
      : derivedFrom(value, true, value.label);
  return ask(context, subject, 'has items', () => ({
    decide: (known) => (typeof known === 'object' ? undefined : known !== undefined && known !== ''),
    hints: () => [''],
    describe: (holds) => (holds ? 'is not empty' : 'is empty'),
  }));
}

/** What is no undef, Boolean, String or collection. */
const ANY_OTHER = MAY.integer | MAY.float | MAY.regex | MAY.sensitive | MAY.other;

function equalsPrimitive(context: Context, subject: Unknown, value: Primitive): Condition {
  if (typeof value === 'boolean' && kindsOf(subject.type) === MAY.boolean) {
    return value ? isTruthy(context, subject) : not(isTruthy(context, subject));
  }
  const kind = value === undefined ? MAY.undef : typeof value === 'number' ? ANY_OTHER : MAY[typeof value as 'string'];
  if (!mayBe(subject, kind)) return NEVER;
  const spelled = subject.fact && typeof value === 'string' ? platformSpelling(subject.fact.name, value) : value;
  return ask(context, subject, typeof spelled === 'string' ? `=${spelled}` : value, () => ({
    equals: { value: spelled, folded: typeof value === 'string' ? foldCase(value) : value },
    names: true,
    decide: (known) => areEqual(known, value),
    describe: (holds) => `${holds ? 'is' : 'is not'} ${show(spelled)}`,
  }));
}

/** Takes the choices out of both values, and tests what remains. */
function forOptions(context: Context, a: Value, b: Value, test: typeof equals): Condition | undefined {
  const split = (value: Value): Choice => (value instanceof Choice ? value : new Choice(expand(context, value)));
  if (hasChoice(a)) return testOptions(context, split(a), (option) => test(context, option, b));
  return hasChoice(b) ? testOptions(context, split(b), (option) => test(context, a, option)) : undefined;
}

/** `==` */
export function equals(context: Context, a: Value, b: Value): Condition {
  if (typeof a !== 'object' && typeof b !== 'object') return decided(context, areEqual(a, b));
  if (isSameValue(a, b)) return ALWAYS;
  if (typeof a !== 'object') return equals(context, b, a);
  if (a instanceof Unknown && typeof b !== 'object') return equalsPrimitive(context, a, b);
  if (isKnown(a) && isKnown(b)) return decided(context, areEqual(a, b));
  if (typeof b !== 'object' && !(a instanceof Choice)) {
    if (!(a instanceof Text) || typeof b !== 'string') return NEVER;
    const text = foldCase(b);
    if (!text.startsWith(foldCase(prefixOf(a))) || !text.endsWith(foldCase(suffixOf(a)))) return NEVER;
    if (a.parts.length === 1 && a.parts[0] instanceof Unknown) {
      return ask(context, a.parts[0], `"${b}`, () => ({
        names: true,
        decide: (known) => (typeof known === 'object' ? undefined : foldCase(String(known ?? '')) === text),
        hints: () => [b],
        describe: (holds) => `${holds ? 'is' : 'is not'} ${show(b)}`,
      }));
    }
  }
  if (a instanceof List && b instanceof List && a.items.length !== b.items.length) return NEVER;
  return forOptions(context, a, b, equals) ?? context.unsure();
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

/** What facts look like, for a type such as `Stdlib::IP::Address`. */
const USUAL_TEXTS = ['192.0.2.1', '2001:db8::1', 'a.example.com', '00:00:5e:00:53:01', '/srv'];

/** A regex for a network gives only the start of an address. */
const asWholeAddress = (text: string): string =>
  /^(?:\d+\.){1,3}$/.test(text) ? `${text}1.1.1`.split('.').slice(0, 4).join('.') : text;

/** `=~`. With `orFalse`, what is not a string does not match, as in a `case`. */
export function matches(context: Context, value: Value, pattern: Value, orFalse = false): Condition {
  if (pattern instanceof DataType && !(value instanceof Choice)) {
    const verdict = fits(pattern.type, typeOf(value));
    if (verdict !== 'maybe') return when(verdict === 'always');
  }
  const test = orFalse ? isCaseMatch : isMatch;
  if (isKnown(value) && isKnown(pattern)) return decided(context, test(value, pattern));
  if (!(value instanceof Unknown) || !isKnown(pattern)) {
    return forOptions(context, value, pattern, (_, a, b) => matches(context, a, b, orFalse)) ?? context.unsure();
  }
  if (pattern instanceof DataType) {
    if (pattern.type.kind === 'undef') return equals(context, value, undefined);
    if (pattern.type.kind === 'unknown') return context.unsure();
    const name = printType(pattern.type);
    return ask(context, value, `:${name}`, () => ({
      operand: pattern,
      decide: (known) => isMatch(known, pattern),
      hints: () => [...enumValues(pattern.type), 1, ...USUAL_TEXTS],
      describe: (holds) => `${holds ? 'is' : 'is not'} of type ${name}`,
    }));
  }
  const source = pattern instanceof Regex ? pattern.pattern : pattern;
  if (typeof source !== 'string') return context.unsure();
  return ask(context, value, `/${source}`, () => ({
    names: true,
    decide: (known) => typeof known === 'string' && isMatch(known, pattern),
    hints: () => samplesOf(source).map(asWholeAddress),
    describe: (holds) => `${holds ? 'matches' : 'does not match'} /${source}/`,
  }));
}

/** An option of a `case` or selector. */
export function matchesLabel(context: Context, value: Value, label: Value): Condition {
  if (label instanceof Regex || label instanceof DataType) return matches(context, value, label, true);
  if (typeof label !== 'object') return equals(context, value, label);
  if (isKnown(value) && isKnown(label)) return decided(context, isCaseMatch(value, label));
  if (label instanceof List && value instanceof List) {
    if (label.items.length !== value.items.length) return NEVER;
    return label.items.reduce<Condition>(
      (all, item, index) => context.conditions.and(all, matchesLabel(context, value.items[index], item)),
      ALWAYS,
    );
  }
  return label === DEFAULT ? ALWAYS : (forOptions(context, value, label, matchesLabel) ?? context.unsure());
}

/** `in` */
export function isMember(context: Context, item: Value, collection: Value): Condition {
  if (isKnown(item) && isKnown(collection)) {
    context.spend(collection instanceof List ? collection.weight >> 3 : 0);
    return decided(context, isIn(item, collection));
  }
  if (collection instanceof Choice)
    return testOptions(context, collection, (option) => isMember(context, item, option));
  if (item instanceof Choice) return testOptions(context, item, (option) => isMember(context, option, collection));
  if (collection instanceof List || collection instanceof Hash) {
    const members = collection instanceof List ? collection.items : [...collection.entries.keys()];
    const isPattern = item instanceof Regex || item instanceof DataType;
    context.spend(members.length);
    return members.reduce<Condition>(
      (any, member) =>
        context.conditions.or(any, isPattern ? matchesLabel(context, member, item) : equals(context, item, member)),
      NEVER,
    );
  }
  if (!(collection instanceof Unknown) || typeof item !== 'string') return context.unsure();
  return ask(context, collection, `∋${item}`, () => ({
    decide: (known) => (mustBe(collection, MAY.string | MAY.undef) ? isIn(item, known) : undefined),
    hints: () => [item],
    describe: (holds) => `${holds ? 'has' : 'does not have'} ${show(item)}`,
  }));
}

/** `<`. The other orderings are this one, turned round or negated. */
export function isLess(context: Context, a: Value, b: Value): Condition {
  const less = (left: Value, right: Value): boolean | undefined => {
    const sign = compare(left, right);
    return sign === undefined ? undefined : sign < 0;
  };
  if (isKnown(a) && isKnown(b)) return decided(context, less(a, b));
  const [subject, limit] = a instanceof Unknown ? [a, b] : [b, a];
  if (!(subject instanceof Unknown) || !isKnown(limit)) return forOptions(context, a, b, isLess) ?? context.unsure();
  const words = subject === a ? ['is below', 'is at least'] : ['is above', 'is at most'];
  const number = numberOf(limit);
  return ask(context, subject, `${words[0]}${show(limit)}`, () => ({
    decide: (known) => (subject === a ? less(known, limit) : less(limit, known)),
    hints: () => (number === undefined ? [String(limit), `${String(limit)}0`, '0'] : [number, number + 1, number - 1]),
    describe: (holds) => `${words[holds ? 0 : 1]} ${show(limit)}`,
  }));
}
