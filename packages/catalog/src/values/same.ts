// Whether two values are the same in every way that an evaluation or a report could notice. This is not Puppet's `==`.
import type { PuppetType } from '@pplint/analysis';
import type { Location } from '@pplint/project';
import {
  Big,
  Choice,
  Collected,
  DataType,
  Float,
  Hash,
  List,
  type Option,
  type Origin,
  Reference,
  Regex,
  Rich,
  Sensitive,
  Text,
  type Value,
} from './value.ts';

export function areSameItems<Item>(
  a: readonly Item[],
  b: readonly Item[],
  isSame: (a: Item, b: Item) => boolean,
): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++)
    if (a[index] !== b[index] && !isSame(a[index]!, b[index]!)) return false;
  return true;
}

export const isSamePlace = (a: Location | undefined, b: Location | undefined): boolean =>
  a === b || (a !== undefined && b !== undefined && a.start === b.start && a.end === b.end && a.path === b.path);

/** Types are plain data, but for an alias, which its name tells apart. */
function isSameData(a: unknown, b: unknown): boolean {
  if (a === b || typeof a === 'function') return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const keys = Object.keys(a) as (keyof object)[];
  return keys.length === Object.keys(b).length && keys.every((key) => isSameData(a[key], b[key]));
}

export const isSameType = (a: PuppetType, b: PuppetType): boolean => a === b || (a.kind === b.kind && isSameData(a, b));

export const isSameOption = (a: Option, b: Option): boolean => a.when === b.when && isSameValue(a.value, b.value);

function isSameOrigin(a: Origin | undefined, b: Origin | undefined): boolean {
  if (!a || !b) return a === b;
  return a.node === b.node && areSameItems(a.merged ?? [], b.merged ?? [], isSameValue);
}

function isSameHash(a: Hash, b: Hash): boolean {
  if (a.entries.size !== b.entries.size || !isSameOrigin(a.origin, b.origin)) return false;
  const others = b.entries.entries();
  for (const [key, value] of a.entries) {
    const other = others.next().value!;
    if (!isSameValue(key, other[0]) || !isSameValue(value, other[1])) return false;
  }
  return true;
}

export function isSameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a.constructor !== b.constructor) return false;
  if (a instanceof Text) {
    const { parts, names } = b as Text;
    return areSameItems(a.parts, parts, isSameValue) && areSameItems(a.names, names, Object.is);
  }
  if (a instanceof Choice) return areSameItems(a.options, (b as Choice).options, isSameOption);
  if (a instanceof List)
    return a.weight === (b as List).weight && areSameItems(a.items, (b as List).items, isSameValue);
  if (a instanceof Hash) return a.weight === (b as Hash).weight && isSameHash(a, b as Hash);
  if (a instanceof Reference) {
    const { type, title, at } = b as Reference;
    return a.type === type && isSameValue(a.title, title) && isSamePlace(a.at, at);
  }
  if (a instanceof Sensitive) return isSameValue(a.value, (b as Sensitive).value);
  if (a instanceof Float || a instanceof Big) return a.value === (b as Float).value;
  if (a instanceof Rich) return a.kind === (b as Rich).kind && a.text === (b as Rich).text;
  if (a instanceof Regex) return a.pattern === (b as Regex).pattern;
  if (a instanceof DataType) return a.name === (b as DataType).name && isSameType(a.type, (b as DataType).type);
  return a instanceof Collected && a.collector === (b as Collected).collector;
}

/** Whether the part is the whole, or lies at any depth of it. */
export function holds(whole: Value, part: Value): boolean {
  if (isSameValue(whole, part)) return true;
  if (whole instanceof List) return whole.items.some((item) => holds(item, part));
  if (whole instanceof Hash) return [...whole.entries.values()].some((item) => holds(item, part));
  return whole instanceof Choice && whole.options.some(({ value }) => holds(value, part));
}
