// Ruby's tests on any values. Each gives the condition under which it holds.
import { type PuppetType, types } from '@pplint/analysis';
import { ALWAYS, type Condition, NEVER, when } from '../logic/condition.ts';
import { platformSpelling } from '../logic/platforms.ts';
import { expand, hasChoice, testOptions } from '../values/choices.ts';
import { areEqual, order } from '../values/known.ts';
import { is, isNot } from '../values/sorts.ts';
import { equals, isTruthy, matches } from '../values/tests.ts';
import { compareTexts } from '../values/text.ts';
import { MAY } from '../values/types.ts';
import {
  Choice,
  DataType,
  Hash,
  isKnown,
  isVague,
  List,
  numberOf,
  Text,
  Unknown,
  type Value,
} from '../values/value.ts';
import { current, settled } from './mutation.ts';
import type { IntegerRange } from './objects.ts';
import { Constant, Match, RubyObject, RubySymbol } from './objects.ts';
import { hasPlainKeys } from './print.ts';
import type { Run } from './run.ts';

export function undecided(run: Run): Condition {
  run.doubt();
  return run.frame.unsure();
}

export function truthOf(run: Run, given: Value): Condition {
  const value = current(run, given);
  if (value instanceof RubyObject) return ALWAYS;
  if (value instanceof Choice) return testOptions(run.frame, value, (option) => truthOf(run, option));
  return isTruthy(run.frame, value);
}

export const allOf = (run: Run, tests: readonly Condition[]): Condition =>
  tests.reduce((all, test) => run.frame.conditions.and(all, test), ALWAYS);

export const anyOf = (run: Run, tests: readonly Condition[]): Condition =>
  tests.reduce((any, test) => run.frame.conditions.or(any, test), NEVER);

/** Symbols, constants and the like are equal only to themselves, and no value of Puppet's is one. */
function isEqualObject(run: Run, object: RubyObject, other: Value): Condition {
  const isUnique = object instanceof RubySymbol || object instanceof Constant;
  if (isUnique && (other instanceof RubyObject || !(other instanceof Unknown))) return NEVER;
  return object instanceof RubySymbol && object.name.startsWith('undef') ? NEVER : undecided(run);
}

function isEqualSettled(run: Run, a: Value, b: Value): Condition {
  const { frame } = run;
  if (a === b) return ALWAYS;
  if (isKnown(a) && isKnown(b)) {
    const holds = areEqual(a, b, true);
    return holds === undefined ? undecided(run) : when(holds);
  }
  const isSplit = (value: Value): boolean => value instanceof Choice || (value instanceof Text && hasChoice(value));
  if (isSplit(b) && !isSplit(a)) return isEqualSettled(run, b, a);
  if (isSplit(a))
    return testOptions(frame, a instanceof Choice ? a : new Choice(expand(frame, a)), (it) =>
      isEqualSettled(run, it, b),
    );
  if (a instanceof RubyObject) return isEqualObject(run, a, b);
  if (b instanceof RubyObject || (isVague(b) && !isVague(a))) return isEqualSettled(run, b, a);
  if (a instanceof List && b instanceof List) {
    if (a.items.length !== b.items.length) return NEVER;
    return allOf(
      run,
      a.items.map((item, index) => isEqualSettled(run, item, b.items[index])),
    );
  }
  if (a instanceof Hash && b instanceof Hash && hasPlainKeys(a) && hasPlainKeys(b)) {
    if (a.entries.size !== b.entries.size) return NEVER;
    return allOf(
      run,
      Array.from(a.entries, ([key, item]) =>
        b.entries.has(key) ? isEqualSettled(run, item, b.entries.get(key)) : NEVER,
      ),
    );
  }
  if (typeof b === 'object') return !isVague(a) && a?.constructor !== b.constructor ? NEVER : undecided(run);
  // Puppet's test ignores case, and takes a fact to be spelt as the code has it, unless Facter's spelling is known.
  const isMisspelt = a instanceof Unknown && a.fact && typeof b === 'string' && platformSpelling(a.fact.name, b) !== b;
  return isMisspelt ? NEVER : equals(frame, a, b);
}

/** `==` */
export const isEqual = (run: Run, a: Value, b: Value): Condition =>
  typeof a !== 'object' && typeof b !== 'object'
    ? when(a === b)
    : isEqualSettled(run, settled(run, a), settled(run, b));

const ANY: PuppetType = { kind: 'any' };
const [ARRAY, HASH] = [types.arrayOf(ANY), types.hashOf(ANY, ANY)];

/** The classes of Ruby that Puppet's values have. */
const CLASSES: Readonly<Record<string, PuppetType>> = {
  Array: ARRAY,
  Hash: HASH,
  Enumerable: types.union([ARRAY, HASH]),
  String: types.string(),
  Integer: types.integer(),
  Float: types.float(),
  Numeric: types.union([types.integer(), types.float()]),
  TrueClass: types.boolean(true),
  FalseClass: types.boolean(false),
  NilClass: types.undef,
  Regexp: { kind: 'regexp' },
  Object: ANY,
  'Puppet::Pops::Types::PSensitiveType::Sensitive': types.sensitive(ANY),
};

export const isCoreClass = (name: string): boolean => Object.hasOwn(CLASSES, name) || name === 'Symbol';

const SORTS: readonly (readonly [sort: number, name: string])[] = [
  [MAY.string, 'String'],
  [MAY.undef, 'NilClass'],
  [MAY.array, 'Array'],
  [MAY.hash, 'Hash'],
  [MAY.integer, 'Integer'],
  [MAY.float, 'Float'],
  [MAY.regex, 'Regexp'],
  [MAY.sensitive, 'Puppet::Pops::Types::PSensitiveType::Sensitive'],
];

/** Undefined unless it is certain. */
export function classOf(value: Value): string | undefined {
  if (typeof value === 'string') return 'String';
  if (value instanceof List || value instanceof Hash) return value instanceof List ? 'Array' : 'Hash';
  if (typeof value === 'boolean') return value ? 'TrueClass' : 'FalseClass';
  if (value instanceof RubyObject) return value instanceof RubySymbol ? 'Symbol' : undefined;
  return SORTS.find(([sort]) => is(value, sort))?.[1];
}

/** `is_a?` */
export function isInstance(run: Run, given: Value, name: string): Condition {
  const value = current(run, given);
  if (value instanceof Choice) return testOptions(run.frame, value, (option) => isInstance(run, option, name));
  if (!isCoreClass(name)) return undecided(run);
  if (value instanceof RubySymbol || value instanceof Match) return when(name === 'Object' || name === classOf(value));
  if (value instanceof RubyObject) return undecided(run);
  if (name === 'Symbol') return value instanceof Unknown && !isNot(value, MAY.other) ? undecided(run) : NEVER;
  // The type of a large collection is costly, and its items do not matter.
  const sample = value instanceof List ? new List([]) : value instanceof Hash ? new Hash(new Map()) : value;
  return matches(run.frame, sample, new DataType(CLASSES[name]!));
}

export function isInRange({ first, last, excludesLast }: IntegerRange, number: number): boolean {
  return number >= (first ?? -Infinity) && (excludesLast ? number < (last ?? Infinity) : number <= (last ?? Infinity));
}

/** `<=>` on settled values. Null where Ruby cannot compare them, and undefined where that is not known. */
export function compare(a: Value, b: Value): number | null | undefined {
  if (typeof a === 'string' && typeof b === 'string') return compareTexts(a, b);
  if (a instanceof RubySymbol && b instanceof RubySymbol) return compareTexts(a.name, b.name);
  const [left, right] = [numberOf(a), numberOf(b)];
  if (left !== undefined && right !== undefined) return order(left, right);
  if (a instanceof List && b instanceof List) {
    for (let index = 0; index < a.items.length && index < b.items.length; index++) {
      const sign = compare(a.items[index], b.items[index]);
      if (sign !== 0) return sign;
    }
    return order(a.items.length, b.items.length);
  }
  if (a === b) return 0;
  if (!isKnown(a) || !isKnown(b)) return undefined;
  const isSame = areEqual(a, b, true);
  return isSame === undefined ? undefined : isSame ? 0 : null;
}
