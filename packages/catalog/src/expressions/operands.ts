// Why Puppet refuses the operands of an operator.
import { notARegex, type WhyRefused } from '../body/refusals.ts';
import type { Refusal } from '../model.ts';
import { ARITHMETIC } from '../values/arithmetic.ts';
import { COLLECTION, describe, is, isNot, NUMBER } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { bigintOf, DataType, Hash, List, numberOf, Reference, Text, UNSURE, type Value } from '../values/value.ts';

/** The strings that Puppet takes for numbers. */
const NUMERAL = /^[ \t]*[-+]?[ \t]*(?:0x[\da-f]+|\d+(?:\.\d+)?(?:e-?\d+)?)[ \t]*$/i;
const PART_OF_NUMERAL = /^[-+ \t.x\da-f]*$/i;

const isType = (value: Value): boolean => value instanceof Reference || value instanceof DataType;

function isNoNumber(value: Value): boolean {
  if (typeof value === 'string') return !NUMERAL.test(value);
  if (value instanceof Text) return value.parts.some((part) => typeof part === 'string' && !PART_OF_NUMERAL.test(part));
  return isType(value) || isNot(value, NUMBER | MAY.string | MAY.other);
}

/** `what` is the user of the numbers, such as `'+'`. */
function notNumbers(what: string, values: readonly Value[], help?: string): Refusal | undefined {
  const wrong = values.findIndex(isNoNumber);
  if (wrong !== -1) return { message: `${what} needs a number, not ${describe(values[wrong])}`, help };
  const text = values.findIndex((value) => is(value, MAY.string));
  if (text === -1) return undefined;
  const message = `${what} needs a number, and Puppet 8 does not convert ${describe(values[text])} to one`;
  return { message, help: 'convert it with Integer() or Float()', isStrict: true };
}

function onHash(operator: string, right: Value): string | undefined {
  if (operator === '<<') return "'<<' appends to an Array, not to a Hash";
  if (operator !== '+') return undefined;
  if (isNot(right, COLLECTION)) return `'+' merges a Hash with another Hash, not with ${describe(right)}`;
  const isOdd =
    right instanceof List && right.items.length % 2 === 1 && right.items.every((it) => isNot(it, COLLECTION));
  return isOdd ? "'+' cannot make keys and values of an Array with an odd number of items" : undefined;
}

const HELP_ON_STRINGS: Readonly<Record<string, string>> = {
  '+': 'join strings by interpolation, as in "${a}${b}"',
  '<<': 'to append to it, make it an Array',
};

export const arithmetic =
  (operator: string): WhyRefused =>
  (left, right) => {
    const takesCollections = operator === '+' || operator === '-' || operator === '<<';
    if (takesCollections && !isNot(left, COLLECTION)) return is(left, MAY.hash) ? onHash(operator, right) : undefined;
    // A URI, a Binary or a time has operators of its own.
    if (!isNot(left, MAY.other) && !isType(left)) return undefined;
    const help = is(left, MAY.string)
      ? HELP_ON_STRINGS[operator]
      : left instanceof Reference
        ? 'put it in an Array first'
        : undefined;
    const refusal = notNumbers(`'${operator}'`, [left, right], help);
    if (refusal) return refusal;
    const isForIntegers = operator === '%' || operator === '<<' || operator === '>>';
    if (isForIntegers && (is(left, MAY.float) || (operator === '%' && is(right, MAY.float))))
      return `'${operator}' needs Integers, not a Float`;
    // A Float zero over zero gives NaN, which passes.
    const mayBeNaN = numberOf(left) === 0 && (left !== 0 || right !== 0);
    if ((operator === '/' || operator === '%') && numberOf(right) === 0 && !mayBeNaN)
      return `'${operator}' divides by zero`;
    const isOfIntegers = typeof right === 'number' && bigintOf(left) !== undefined;
    return isOfIntegers && ARITHMETIC[operator]!(left, right) === UNSURE && left !== 0
      ? `'${operator}' gives an Integer that is too large for 64 bits`
      : undefined;
  };

export const negation: WhyRefused = (value) => notNumbers("'-'", [value]);

export const ordering =
  (operator: string): WhyRefused =>
  (left, right) => {
    const mayCompare =
      (!isNot(left, MAY.other) && (isType(left) || !isNot(right, NUMBER | MAY.other))) ||
      (!isNot(left, MAY.string) && !isNot(right, MAY.string)) ||
      (!isNot(left, NUMBER) && !isNot(right, NUMBER | MAY.other));
    if (mayCompare) return undefined;
    const isMixed = [left, right].some((it) => is(it, MAY.string)) && [left, right].some((it) => is(it, NUMBER));
    const help = isMixed ? 'compare versions with versioncmp(), or convert the String with Integer()' : undefined;
    return { message: `'${operator}' cannot compare ${describe(left)} with ${describe(right)}`, help };
  };

export const matching =
  (operator: string): WhyRefused =>
  (value, pattern) => {
    if (isNot(pattern, MAY.string | MAY.regex | MAY.other))
      return `'${operator}' needs a regex, a String or a type on its right, not ${describe(pattern)}`;
    const refusal = notARegex(pattern);
    if (refusal) return refusal;
    if (!is(pattern, MAY.string | MAY.regex) || !isNot(value, MAY.string)) return undefined;
    const help = value === undefined ? "test first that it is set: 'and' stops at undef" : 'convert it with String()';
    return { message: `'${operator}' matches a regex against a String, not against ${describe(value)}`, help };
  };

export const indexing: WhyRefused = (target, ...keys) => {
  if (target instanceof Hash || target instanceof DataType || target instanceof Reference) return undefined;
  if (isNot(target, COLLECTION | MAY.string | MAY.other)) {
    const help = target === undefined ? 'dig() and get() give undef where a level is absent' : undefined;
    return { message: `'[]' cannot take an item from ${describe(target)}`, help };
  }
  const isText = is(target, MAY.string);
  // Puppet flattens the keys of these.
  if ((!isText && !is(target, MAY.array)) || !keys.every((key) => isNot(key, MAY.array))) return undefined;
  const what = `the index of ${isText ? 'a String' : 'an Array'}`;
  if (keys.length > 2) return `${what} is a position and at most a count`;
  if (keys.some((key) => is(key, MAY.float))) return `${what} needs an Integer, not a Float`;
  const refusal = notNumbers(what, keys, 'only a Hash has keys');
  return isText && refusal?.isStrict ? undefined : refusal;
};

export const asTypeName: WhyRefused = (name) =>
  isNot(name, MAY.string | MAY.other) ? `the type of a resource must be a name, not ${describe(name)}` : undefined;

/** `[$a, $b] = …`, with the names of those that are variables. */
export const unpacking =
  (names: readonly (string | undefined)[]): WhyRefused =>
  (value) => {
    if (value instanceof Hash) {
      const absent = value.plainKeys ? names.find((name) => name !== undefined && !value.entries.has(name)) : undefined;
      return absent === undefined ? undefined : `the Hash has no key '${absent}' to assign to $${absent}`;
    }
    const count = value instanceof List ? value.items.length : isNot(value, COLLECTION | MAY.other) ? 1 : names.length;
    return count === names.length ? undefined : `${names.length} variables are assigned, and the value has ${count}`;
  };
