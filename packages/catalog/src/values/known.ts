import { fits, matchRegex } from '@pplint/analysis';
import { compareVersions, isInVersionRange, isRich } from './rich.ts';
import { typeOf } from './types.ts';
import { DataType, Default, Hash, isNumeric, List, Reference, Regex, Rich, type Value } from './value.ts';

// Puppet's comparisons on values that are wholly known. Undefined means that the answer is not modelled.

/** Puppet ignores the case of ASCII letters only. */
export const foldCase = (text: string): string =>
  /[\u0080-\uffff]/.test(text) ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : text.toLowerCase();

function every<Item>(items: Iterable<Item>, test: (item: Item) => boolean | undefined): boolean | undefined {
  let result: boolean | undefined = true;
  for (const item of items) {
    const holds = test(item);
    if (holds === false) return false;
    if (holds === undefined) result = undefined;
  }
  return result;
}

function some<Item>(items: Iterable<Item>, test: (item: Item) => boolean | undefined): boolean | undefined {
  return negate(every(items, (item) => negate(test(item))));
}

const negate = (holds: boolean | undefined): boolean | undefined => (holds === undefined ? holds : !holds);

/** `==`, or with `exact` Ruby's equality, which functions and `-` use. */
export function areEqual(a: Value, b: Value, exact = false): boolean | undefined {
  if (a === b) return true;
  if (typeof a === 'string' && typeof b === 'string') {
    return !exact && a.length === b.length && foldCase(a) === foldCase(b);
  }
  if (isNumeric(a)) return isNumeric(b) && compare(a, b) === 0;
  if (a instanceof List && b instanceof List) {
    if (a.items.length !== b.items.length) return false;
    return every(a.items.keys(), (index) => areEqual(a.items[index], b.items[index], exact));
  }
  if (a instanceof Hash && b instanceof Hash) {
    if (a.entries.size !== b.entries.size) return false;
    return every(a.entries, ([key, item]) => b.entries.has(key) && areEqual(item, b.entries.get(key), exact));
  }
  if (a instanceof Reference && b instanceof Reference) return a.type === b.type && a.title === b.title;
  if (isRich(a, 'SemVer') && isRich(b, 'SemVer')) return a.text === b.text;
  if (a instanceof Rich || b instanceof Rich) return undefined;
  if (a instanceof Regex && b instanceof Regex) return a.pattern === b.pattern;
  return typeof a === 'object' && typeof b === 'object' && a.constructor === b.constructor ? undefined : false;
}

/** Ruby's `eql?`, by which sets are made: 1 is not 1.0. */
export const isIdentical = (a: Value, b: Value): boolean => typeof a === typeof b && areEqual(a, b, true) === true;

/** `=~` */
export function isMatch(value: Value, pattern: Value): boolean | undefined {
  if (pattern instanceof DataType) {
    const { type } = pattern;
    const verdict =
      type.kind === 'type' && value instanceof DataType ? fits(type.type, value.type) : fits(type, typeOf(value));
    return verdict === 'maybe' ? undefined : verdict === 'always';
  }
  if (isRich(pattern, 'SemVerRange')) return isInVersionRange(value, pattern);
  const source = pattern instanceof Regex ? pattern.pattern : pattern;
  if (typeof source !== 'string' || typeof value !== 'string') return undefined;
  const match = matchRegex(source, value);
  return match === undefined ? undefined : match !== null;
}

/** An option of a `case` or selector. */
export function isCaseMatch(value: Value, label: Value): boolean | undefined {
  if (label instanceof Regex) return typeof value === 'string' && isMatch(value, label);
  if (label instanceof DataType || isRich(label, 'SemVerRange')) return isMatch(value, label);
  if (label instanceof Default) return true;
  if (label instanceof List && value instanceof List) {
    if (label.items.length !== value.items.length) return false;
    return every(label.items.keys(), (index) => isCaseMatch(value.items[index], label.items[index]));
  }
  if (label instanceof Hash && value instanceof Hash) {
    return every(label.entries, ([key, item]) => isCaseMatch(value.entries.get(key), item));
  }
  return areEqual(value, label);
}

/** `in` */
export function isIn(item: Value, collection: Value): boolean | undefined {
  if (isRich(collection, 'SemVerRange')) return isMatch(item, collection);
  if (item instanceof Rich || collection instanceof Rich) return undefined;
  if (typeof collection === 'string') {
    if (item instanceof Regex) return isMatch(collection, item);
    return typeof item === 'string' && foldCase(collection).includes(foldCase(item));
  }
  if (!(collection instanceof List || collection instanceof Hash)) return false;
  const isPattern = item instanceof Regex || item instanceof DataType;
  return some(collection instanceof List ? collection.items : collection.entries.keys(), (member) =>
    isPattern ? isCaseMatch(member, item) : areEqual(member, item),
  );
}

/** Negative if `a < b`. */
export function compare(a: Value, b: Value): number | undefined {
  if (typeof a === 'string' && typeof b === 'string') return order(foldCase(a), foldCase(b));
  if (isRich(a, 'SemVer') && isRich(b, 'SemVer')) return compareVersions(a, b);
  if (!isNumeric(a) || !isNumeric(b)) return undefined;
  return order(typeof a === 'number' ? a : a.value, typeof b === 'number' ? b : b.value);
}

export const order = <Item>(a: Item, b: Item): number => (a < b ? -1 : a > b ? 1 : 0);
