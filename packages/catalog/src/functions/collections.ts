import { types } from '@pplint/analysis';
import { not } from '../logic/condition.ts';
import { fromCondition, mapOptions } from '../values/choices.ts';
import { mergeHashes, without } from '../values/collections.ts';
import type { Context } from '../values/context.ts';
import type { Compute } from '../values/derive.ts';
import { areEqual, order } from '../values/known.ts';
import { hasAnyItems } from '../values/tests.ts';
import { MAY, mayBe } from '../values/types.ts';
import {
  Choice,
  type Computed,
  EMPTY_HASH,
  EMPTY_LIST,
  flatten,
  Hash,
  isKnown,
  isVague,
  List,
  numberOf,
  Text,
  Unknown,
  UNSURE,
  type Value,
} from '../values/value.ts';
import { type Model, type Models, pure, structural } from './call.ts';

const ARRAY = types.arrayOf();
const HASH = types.hashOf();
const BOOLEAN = types.boolean();

const mayBeArray = (value: Value): boolean =>
  value instanceof Choice
    ? value.options.some((option) => option.value instanceof List || mayBeArray(option.value))
    : value instanceof Unknown && mayBe(value, MAY.array);

const areLists = (values: readonly Value[]): values is List[] => values.every((value) => value instanceof List);

function distinct(items: readonly Value[]): Value[] {
  const objects: Value[] = [];
  return [...new Set(items)].filter((item) => {
    if (typeof item !== 'object') return true;
    return !objects.some((other) => areEqual(item, other, true)) && objects.push(item) > 0;
  });
}

function mergeDeeply(context: Context, lower: Hash, upper: Hash): Hash {
  const merged = new Map(lower.entries);
  for (const [key, value] of upper.entries) {
    const old = merged.get(key);
    let next: Computed = value;
    if (old instanceof Hash && value instanceof Hash) next = mergeDeeply(context, old, value);
    else if (old !== undefined && (isVague(old) || isVague(value))) next = UNSURE;
    merged.set(key, next === UNSURE ? context.unknown(undefined, 'a merged value') : next);
  }
  return new Hash(merged, mergeHashes([lower, upper]).origin);
}

const size: Compute = (value) => {
  if (value instanceof List) return value.items.length;
  if (value instanceof Hash) return value.plainKeys ? value.entries.size : UNSURE;
  return typeof value === 'string' ? [...value].length : UNSURE;
};

const merging = (merge: (hashes: Hash[], context: Context) => Hash): Model => ({
  call: (frame, call) =>
    structural((...values) => {
      const hashes = values.filter((value) => value !== undefined && value !== '');
      return hashes.every((hash) => hash instanceof Hash) ? merge(hashes, frame) : UNSURE;
    }, HASH).call(frame, call),
});

const extreme = (sign: number): Model =>
  pure((...values) => {
    const items = values.length === 1 ? flatten(values) : values;
    if (items.length === 0 || items.some((item) => numberOf(item) === undefined)) return UNSURE;
    return items.reduce((best, item) => (sign * (numberOf(item)! - numberOf(best)!) > 0 ? item : best));
  });

const has = (list: List, item: Value): boolean => list.items.some((other) => areEqual(other, item, true));

const remove: Compute = (collection, removed) => {
  if (collection instanceof List || collection instanceof Hash) return without(collection, flatten([removed]));
  return typeof collection === 'string' && typeof removed === 'string' ? collection.replaceAll(removed, '') : UNSURE;
};

export const collectionFunctions = (): Models => ({
  empty: {
    call: (frame, { values }) =>
      mapOptions(frame, values[0], (value) => {
        if (value instanceof Unknown) return fromCondition(not(hasAnyItems(frame, value)));
        if (value instanceof Text && value.parts.some((part) => typeof part === 'string')) return false;
        const count = value instanceof Hash ? value.entries.size : size(value);
        return (
          value === undefined ||
          (numberOf(value) === undefined && (count === UNSURE ? frame.unknown(BOOLEAN) : count === 0))
        );
      }),
  },
  length: structural(size, types.integer()),
  size: structural(size, types.integer()),
  keys: structural((hash) => (hash instanceof Hash ? new List([...hash.entries.keys()]) : UNSURE), ARRAY),
  values: structural((hash) => (hash instanceof Hash ? new List([...hash.entries.values()]) : UNSURE), ARRAY),
  flatten: structural((...values) => {
    const items = flatten(values);
    return items.some(mayBeArray) ? UNSURE : new List(items);
  }, ARRAY),
  concat: structural((first, ...values) => {
    if (!(first instanceof List) || values.some(mayBeArray)) return UNSURE;
    return new List([first, ...values].flatMap((value) => (value instanceof List ? value.items : [value])));
  }, ARRAY),
  any2array: structural((...values) => {
    const [only] = values;
    if (values.length !== 1) return new List(values);
    if (only instanceof Hash) return new List([...only.entries].flat());
    if (only instanceof List) return only;
    // What undef gives has changed between releases.
    return only === '' ? EMPTY_LIST : only === undefined || only instanceof Unknown ? UNSURE : new List(values);
  }, ARRAY),
  merge: merging(mergeHashes),
  deep_merge: merging((hashes, context) => hashes.reduce((all, hash) => mergeDeeply(context, all, hash), EMPTY_HASH)),
  has_key: structural((hash, key) => {
    return hash instanceof Hash && hash.plainKeys && typeof key !== 'object' ? hash.entries.has(key) : UNSURE;
  }, BOOLEAN),
  delete: structural(remove),
  delete_undef_values: structural((collection) => {
    const mayBeUndef = (value: Value): boolean => isVague(value) && !(value instanceof Text);
    if (collection instanceof List) {
      return collection.items.some(mayBeUndef)
        ? UNSURE
        : new List(collection.items.filter((item) => item !== undefined));
    }
    if (!(collection instanceof Hash) || [...collection.entries.values()].some(mayBeUndef)) return UNSURE;
    return new Hash(new Map([...collection.entries].filter(([, value]) => value !== undefined)), collection.origin);
  }),
  reverse: structural((list) => (list instanceof List ? new List(list.items.toReversed()) : UNSURE)),
  member: pure(
    (list, items) => (list instanceof List ? flatten([items]).every((item) => has(list, item)) : UNSURE),
    BOOLEAN,
  ),
  unique: pure((list) => (list instanceof List ? new List(distinct(list.items)) : UNSURE)),
  union: pure(
    (...lists) => (areLists(lists) ? new List(distinct(lists.flatMap((list) => list.items))) : UNSURE),
    ARRAY,
  ),
  difference: pure((a, b) => (a instanceof List && b instanceof List ? without(a, b.items) : UNSURE), ARRAY),
  intersection: pure((a, b) => {
    return a instanceof List && b instanceof List ? new List(distinct(a.items).filter((item) => has(b, item))) : UNSURE;
  }, ARRAY),
  sort: pure((list) => {
    if (!(list instanceof List) || !list.items.every((item) => typeof item === typeof list.items[0] && isKnown(item)))
      return UNSURE;
    return typeof list.items[0] === 'object' ? UNSURE : new List(list.items.toSorted(order));
  }),
  min: extreme(-1),
  max: extreme(1),
  abs: pure((value) => (typeof value === 'number' ? Math.abs(value) : UNSURE)),
  floor: pure((value) => (numberOf(value) === undefined ? UNSURE : Math.floor(numberOf(value)!))),
  round: pure((value) => {
    const number = numberOf(value);
    return number === undefined ? UNSURE : Math.trunc(number + (number > 0 ? 0.5 : -0.5)) + 0;
  }),
  ceiling: pure((value) => (numberOf(value) === undefined ? UNSURE : Math.ceil(numberOf(value)!))),
});
