import { mayMatchStart, noteGiveUp, testRegex } from '@pplint/project';
import { ANY, STRING, types, UNDEF } from './build.ts';
import type { Bounds, PuppetType, TypeOfKind, Verdict } from './model.ts';
import { printType } from './print.ts';

/** Comparisons in one match. Recursive aliases end here at the latest. */
const MATCH_STEPS = 50_000;
/** More of them for each item of the value, so that a large one is matched to its end. */
const STEPS_PER_ITEM = 100;
const MATCH_DEPTH = 64;

type Text = TypeOfKind<'string' | 'enum' | 'pattern'>;
type List = TypeOfKind<'array' | 'tuple'>;
type Table = TypeOfKind<'hash' | 'struct'>;

const isText = (type: PuppetType): type is Text =>
  type.kind === 'string' || type.kind === 'enum' || type.kind === 'pattern';
export const isList = (type: PuppetType): type is List => type.kind === 'array' || type.kind === 'tuple';
export const isTable = (type: PuppetType): type is Table => type.kind === 'hash' || type.kind === 'struct';

const when = (condition: boolean): Verdict => (condition ? 'always' : 'never');
const unproven = (verdict: Verdict): Verdict => (verdict === 'never' ? 'maybe' : verdict);
const uncertain = (verdict: Verdict): Verdict => (verdict === 'always' ? 'maybe' : verdict);

function both(a: Verdict, b: Verdict): Verdict {
  if (a === 'never' || b === 'never') return 'never';
  return a === b ? a : 'maybe';
}

/** Every part must fit. */
function all<Item>(items: readonly Item[], verdictOf: (item: Item, index: number) => Verdict): Verdict {
  let verdict: Verdict = 'always';
  for (let index = 0; index < items.length && verdict !== 'never'; index++) {
    verdict = both(verdict, verdictOf(items[index]!, index));
  }
  return verdict;
}

/** One option that fits is enough. */
function some<Item>(items: readonly Item[], verdictOf: (item: Item) => Verdict): Verdict {
  let verdict: Verdict = 'never';
  for (const item of items) {
    const next = verdictOf(item);
    if (next === 'always') return next;
    if (next === 'maybe') verdict = next;
  }
  return verdict;
}

/** The value is one of these, and we do not know which. */
function whichever<Item>(items: readonly Item[], verdictOf: (item: Item) => Verdict): Verdict {
  let verdict: Verdict | undefined;
  for (const item of items) {
    const next = verdictOf(item);
    if (next === 'maybe' || (verdict && verdict !== next)) return 'maybe';
    verdict = next;
  }
  return verdict ?? 'maybe';
}

export function within(expected: Bounds, actual: Bounds): Verdict {
  if (actual.max < expected.min || actual.min > expected.max) return 'never';
  return actual.min >= expected.min && actual.max <= expected.max ? 'always' : 'maybe';
}

export function sizeOf(type: List | Table): Bounds {
  if (type.kind !== 'struct') return type;
  return { min: type.members.filter((member) => !member.optional).length, max: type.members.length };
}

export function elementAt(list: List, index: number): PuppetType {
  return list.kind === 'array' ? list.element : (list.elements[Math.min(index, list.elements.length - 1)] ?? ANY);
}

const positionsOf = (list: List): number => (list.kind === 'tuple' ? list.elements.length : 1);

function knownText(expected: Text, value: string): Verdict {
  if (expected.kind === 'pattern') {
    if (expected.patterns.length === 0) return 'always';
    return some(expected.patterns, (pattern) => {
      const matches = testRegex(pattern, value);
      return matches === undefined ? 'maybe' : when(matches);
    });
  }
  if (expected.kind === 'enum') {
    const fold = (text: string): string => (expected.ignoreCase ? text.toLowerCase() : text);
    // A bare `Enum` is a String to some of Puppet's checks and empty to others.
    return expected.values.length === 0 ? 'maybe' : when(expected.values.some((text) => fold(text) === fold(value)));
  }
  if (expected.value !== undefined) return when(expected.value === value);
  if (!value.startsWith(expected.prefix ?? '') || !value.endsWith(expected.suffix ?? '')) return 'never';
  return expected.min === 0 && expected.max === Infinity ? 'always' : within(expected, types.string(value) as Bounds);
}

function matchText(expected: Text, actual: Text): Verdict {
  if (actual.kind === 'string' && actual.value !== undefined) return knownText(expected, actual.value);
  if (actual.kind === 'enum' && !actual.ignoreCase && actual.values.length > 0) {
    return whichever(actual.values, (value) => knownText(expected, value));
  }
  const known = actual.kind === 'string' ? actual : (STRING as TypeOfKind<'string'>);
  if (expected.kind === 'pattern') {
    if (actual.kind === 'pattern' && actual.patterns.length > 0) {
      return unproven(when(actual.patterns.every((pattern) => expected.patterns.includes(pattern))));
    }
    if (expected.patterns.length === 0) return 'always';
    return uncertain(when(expected.patterns.some((pattern) => mayMatchStart(pattern, known.prefix ?? ''))));
  }
  if (expected.kind === 'enum') {
    if (expected.ignoreCase || expected.values.length === 0) return 'maybe';
    return uncertain(some(expected.values, (value) => knownText(known, value)));
  }
  if (expected.value !== undefined) return uncertain(knownText(known, expected.value));
  const verdict = within(expected, known);
  return expected.prefix === undefined ? verdict : uncertain(verdict);
}

/** For types as values: `Type[Resource]` holds `File['/a']`. */
function matchResource(expected: TypeOfKind<'resource'>, actual: TypeOfKind<'resource'>): Verdict {
  if (expected.typeName === undefined) return when(actual.typeName !== 'class');
  if (actual.typeName === undefined) return 'maybe';
  if (actual.typeName !== expected.typeName) return 'never';
  if (expected.title === undefined) return 'always';
  return actual.title === undefined ? 'maybe' : unproven(when(actual.title === expected.title));
}

function itemsIn(type: PuppetType): number {
  if (type.kind === 'tuple') return type.elements.reduce((sum, element) => sum + itemsIn(element), 1);
  return type.kind === 'struct' ? type.members.reduce((sum, member) => sum + itemsIn(member.type), 1) : 1;
}

class Matcher {
  /** A limit was met in a value. Two recursive types meet one too, but leave nothing unseen. */
  hasGivenUp = false;
  #hasMetAlias = false;
  #steps = MATCH_STEPS;
  #depth = 0;
  /** The whole value, until its items have been counted, which few matches need. */
  #uncounted: PuppetType | undefined;

  constructor(actual: PuppetType) {
    this.#uncounted = actual;
  }

  #isSpent(): boolean {
    if (--this.#steps < 0 && this.#uncounted) {
      this.#steps += itemsIn(this.#uncounted) * STEPS_PER_ITEM;
      this.#uncounted = undefined;
    }
    return this.#steps < 0;
  }

  match(expected: PuppetType, actual: PuppetType): Verdict {
    if (expected.kind === 'any') return 'always';
    if (expected.kind === 'unknown' || actual.kind === 'unknown') return 'maybe';
    if (expected.kind === 'alias' && actual.kind === 'alias' && expected.name === actual.name) return 'always';
    if (this.#isSpent() || this.#depth === MATCH_DEPTH) {
      this.hasGivenUp ||= !this.#hasMetAlias;
      return 'maybe';
    }
    this.#depth++;
    const verdict = this.#matchEach(expected, actual);
    this.#depth--;
    return verdict;
  }

  #matchEach(expected: PuppetType, actual: PuppetType): Verdict {
    switch (actual.kind) {
      case 'any':
        return 'maybe';
      case 'alias':
        this.#hasMetAlias = true;
        return this.match(expected, actual.target());
      case 'variant':
        return this.#matchWhichever(expected, actual.options);
      case 'optional':
        return this.#matchWhichever(expected, [UNDEF, actual.type]);
      case 'notUndef':
        return expected.kind === 'undef' ? 'never' : this.match(expected, actual.type);
      default:
        return this.#matchOne(expected, actual);
    }
  }

  // These two are apart from their callers, which would otherwise make room for a closure on every call.
  #matchWhichever(expected: PuppetType, options: readonly PuppetType[]): Verdict {
    return whichever(options, (option) => this.match(expected, option));
  }

  #matchSome(options: readonly PuppetType[], actual: PuppetType): Verdict {
    return some(options, (option) => this.match(option, actual));
  }

  #matchOne(expected: PuppetType, actual: PuppetType): Verdict {
    switch (expected.kind) {
      case 'alias':
        return this.match(expected.target(), actual);
      case 'variant':
        return this.#matchSome(expected.options, actual);
      case 'optional':
        return actual.kind === 'undef' ? 'always' : this.match(expected.type, actual);
      case 'notUndef':
        return actual.kind === 'undef' ? 'never' : this.match(expected.type, actual);
      case 'boolean':
        if (actual.kind !== 'boolean') return 'never';
        if (expected.value === undefined) return 'always';
        return actual.value === undefined ? 'maybe' : when(actual.value === expected.value);
      case 'integer':
      case 'float':
        return actual.kind === expected.kind ? within(expected, actual) : 'never';
      case 'string':
      case 'enum':
      case 'pattern':
        return isText(actual) ? matchText(expected, actual) : 'never';
      case 'regexp':
        if (actual.kind !== 'regexp') return 'never';
        return unproven(when(expected.pattern === undefined || expected.pattern === actual.pattern));
      case 'array':
      case 'tuple':
        return isList(actual) ? this.#matchList(expected, actual) : 'never';
      case 'hash':
        return isTable(actual) ? this.#matchHash(expected, actual) : 'never';
      case 'struct':
        return isTable(actual) ? this.#matchStruct(expected, actual) : 'never';
      case 'sensitive':
        return actual.kind === 'sensitive' ? this.match(expected.type, actual.type) : 'never';
      case 'type': {
        if (actual.kind !== 'type') return 'never';
        const verdict = this.match(expected.type, actual.type);
        return actual.type.kind === 'resource' ? verdict : unproven(verdict);
      }
      case 'resource':
        // Puppet is lenient here in places, so a reference given for `Resource` or `File` proves nothing.
        if (actual.kind === 'type') return 'maybe';
        return actual.kind === 'resource' ? matchResource(expected, actual) : 'never';
      case 'opaque':
        if (actual.kind !== 'opaque') return 'never';
        // Nothing but itself stands for a Deferred.
        return actual.name === 'Deferred'
          ? when(expected.name === actual.name)
          : unproven(when(expected.name === actual.name));
      default:
        return when(actual.kind === expected.kind);
    }
  }

  #matchList(expected: List, actual: List): Verdict {
    const positions = Math.min(actual.max, Math.max(positionsOf(expected), positionsOf(actual)));
    let verdict = within(expected, actual);
    for (let index = 0; index < positions && verdict !== 'never'; index++) {
      const element = this.match(elementAt(expected, index), elementAt(actual, index));
      verdict = both(verdict, index < actual.min ? element : unproven(element));
    }
    return verdict;
  }

  #matchHash(expected: TypeOfKind<'hash'>, actual: Table): Verdict {
    const entry = (key: PuppetType, value: PuppetType, isPresent: boolean): Verdict => {
      const verdict = both(this.match(expected.key, key), this.match(expected.value, value));
      return isPresent ? verdict : unproven(verdict);
    };
    return both(
      within(expected, sizeOf(actual)),
      actual.kind === 'hash'
        ? entry(actual.key, actual.value, actual.min > 0)
        : all(actual.members, ({ key, type, optional }) => entry(types.string(key), type, !optional)),
    );
  }

  #matchStruct(expected: TypeOfKind<'struct'>, actual: Table): Verdict {
    if (actual.kind === 'hash') return uncertain(within(sizeOf(expected), actual));
    const given = new Map(actual.members.map((member) => [member.key, member]));
    const wanted = new Map(expected.members.map((member) => [member.key, member]));
    return both(
      all(expected.members, ({ key, optional }) => {
        if (optional) return 'always';
        return given.get(key)?.optional ? 'maybe' : when(given.has(key));
      }),
      all(actual.members, ({ key, type, optional }) => {
        const member = wanted.get(key);
        const verdict = member ? this.match(member.type, type) : 'never';
        return optional ? unproven(verdict) : verdict;
      }),
    );
  }
}

/** Whether a value of type `actual` is an instance of `expected`. */
export function fits(expected: PuppetType, actual: PuppetType): Verdict {
  if (expected.kind === 'any') return 'always';
  const matcher = new Matcher(actual);
  const verdict = matcher.match(expected, actual);
  if (verdict === 'maybe' && matcher.hasGivenUp)
    noteGiveUp({
      subject: `the type ${printType(expected)}`,
      what: "is not checked in full against a value that is past pplint's limit for one match",
      help: 'nest the value less deeply, or give the type fewer options',
    });
  return verdict;
}

/** The options of a type, with aliases, variants and `Optional` taken apart. */
export function optionsOf(type: PuppetType): PuppetType[] {
  const options: PuppetType[] = [];
  const seen = new Set<string>();
  const add = (option: PuppetType): void => {
    if (option.kind === 'variant') option.options.forEach(add);
    else if (option.kind === 'optional') [option.type, UNDEF].forEach(add);
    else if (option.kind === 'notUndef') add(option.type);
    else if (option.kind !== 'alias') options.push(option);
    else if (!seen.has(option.name)) {
      seen.add(option.name);
      add(option.target());
    }
  };
  add(type);
  return options;
}

/** Whether it takes a Sensitive, and no plain text in its place. */
export function wantsSensitive(type: PuppetType): boolean {
  const kinds = optionsOf(type).map(({ kind }) => kind);
  return kinds.includes('sensitive') && !kinds.includes('string') && !kinds.includes('any');
}
