// Functions that order, group or search a collection, with a block or without.
import { type PuppetType, types } from '@pplint/analysis';
import { matchRegex } from '@pplint/project';
import type { Lambda } from '@pplint/grammar';
import type { Frame } from '../body/frame.ts';
import { mapOptions } from '../values/choices.ts';
import { distinct, mergeHashes } from '../values/collections.ts';
import { itemOf, type Pair } from '../values/conversions.ts';
import { applyPure } from '../values/derive.ts';
import { areEqual, compare } from '../values/known.ts';
import { isSameValue } from '../values/same.ts';
import { compareTexts } from '../values/text.ts';
import {
  type Computed,
  EMPTY_HASH,
  Hash,
  isKnown,
  isVague,
  List,
  numberOf,
  Regex,
  ensure,
  sure,
  unlessUnmodelled,
  UNSURE,
  type Value,
} from '../values/value.ts';
import { asItems, asText, onItems } from './arguments.ts';
import { callLambda, type Model, type Models, pure, structural } from './call.ts';
import { iterator, map } from './iteration.ts';
import { candidatesOf, extremeOf } from './numbers.ts';

const withOrWithout = (withBlock: Model, without: Model): Model => ({
  call: (frame, call) => (call.node.lambda ? withBlock : without).call(frame, call),
});

/** Computes from what the block gives for each item. */
const byResults = (
  compute: (results: readonly Value[], collection: Value, pairs: readonly Pair[]) => Computed,
  type?: PuppetType,
): Model =>
  iterator(
    (frame, lambda, collection, pairs, call) => {
      const results = map(frame, lambda, collection, pairs, call);
      if (!(results instanceof List) || results.items.length < pairs.length) return frame.unknown(type);
      return applyPure(frame, call.name, (known) => compute(asItems(known), collection, pairs), [results], type);
    },
    (frame) => frame.unknown(type),
  );

/** Ruby's `<=>`. */
function natural(a: Value, b: Value): number {
  if (typeof a === 'string') return compareTexts(a, asText(b));
  if (!(a instanceof List)) return sure(compare(a, b));
  const others = asItems(b);
  for (let at = 0; at < a.items.length && at < others.length; at++) {
    const sign = isSameValue(a.items[at], others[at]) ? 0 : natural(a.items[at], others[at]);
    if (sign !== 0) return sign;
  }
  return a.items.length - others.length;
}

/** The items in the order of their keys. Ruby leaves that of equals open, so they must not differ. */
function sorted(items: readonly Value[], compareBy: (a: Value, b: Value) => number, keys = items): Value[] {
  const strictly = (a: number, b: number): number =>
    compareBy(keys[a], keys[b]) || sure(isSameValue(items[a], items[b]) ? 0 : undefined);
  return [...items.keys()].sort(strictly).map((at) => items[at]);
}

/** The block is given two items, and says which comes first. */
const comparing = (compute: (values: readonly Value[], compareBy: (a: Value, b: Value) => number) => Value): Model => ({
  call(frame, { values, node }) {
    const compareBy = (a: Value, b: Value): number => sure(numberOf(callLambda(frame, node.lambda!, [a, b])));
    const result = values.some(isVague) ? UNSURE : unlessUnmodelled(() => compute(values, compareBy));
    return result === UNSURE ? frame.unknown() : frame.madeFrom(values, result);
  },
});

const extreme = (sign: number): Model =>
  withOrWithout(
    comparing((values, compareBy) => extremeOf(candidatesOf(values), sign, compareBy)),
    pure((...values) => extremeOf(candidatesOf(values), sign)),
  );

const sortBy = byResults((keys, collection, pairs) => {
  const items = sorted(
    pairs.map((pair) => itemOf(collection, pair)),
    natural,
    keys,
  );
  if (collection instanceof Hash) return new Hash(new Map(items.map((pair) => asItems(pair) as Pair)));
  return typeof collection === 'string' ? items.join('') : new List(items);
});

const groupBy = byResults((keys, collection, pairs) => {
  const groups = new Map<Value, Value[]>();
  keys.forEach((key, at) => {
    ensure(typeof key !== 'object');
    const item = itemOf(collection, pairs[at]!);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  });
  return new Hash(new Map(Array.from(groups, ([key, items]) => [key, new List(items)])));
}, types.hashOf());

const isTrue = (value: Value): boolean => value !== false && value !== undefined;

const partition = byResults((results, collection, pairs) => {
  const side = (wanted: boolean): List =>
    new List(pairs.filter((_, at) => isTrue(results[at]) === wanted).map((pair) => itemOf(collection, pair)));
  return new List([side(true), side(false)]);
}, types.arrayOf());

const uniqueBy = byResults((keys, collection, pairs) => {
  if (collection instanceof Hash) return UNSURE;
  const fresh = new Set(distinct(keys));
  const items = pairs.filter((_, at) => fresh.delete(keys[at])).map(([, item]) => item);
  return typeof collection === 'string' ? items.join('') : new List(items);
});

function indexOf(collection: Value, wanted: Value): Value {
  if (typeof collection === 'string') {
    const at =
      wanted instanceof Regex
        ? (sure(matchRegex(wanted.pattern, collection))?.index ?? -1)
        : collection.indexOf(asText(wanted));
    return at === -1 ? undefined : Array.from(collection.slice(0, at)).length;
  }
  const pairs = collection instanceof Hash ? [...collection.entries] : [...asItems(collection).entries()];
  return pairs.find(([, item]) => sure(areEqual(item, wanted, true)))?.[0];
}

/** Puppet stops at the first item for which the block is true. */
const indexBy = iterator(
  (frame, lambda, _collection, pairs) => {
    for (const [key, item] of pairs) {
      const holds = callLambda(frame, lambda, lambda.parameters.items.length === 1 ? [item] : [key, item]);
      if (isVague(holds)) return frame.unknown();
      if (isTrue(holds)) return key;
    }
    return undefined;
  },
  (frame) => frame.unknown(),
);

function mergeInto(frame: Frame, lambda: Lambda, merged: Value, given: readonly Value[]): Value {
  return mapOptions(frame, merged, (lower) =>
    mapOptions(frame, callLambda(frame, lambda, [lower, ...given]), (upper) => {
      if (!(lower instanceof Hash) || (!(upper instanceof Hash) && !isKnown(upper)))
        return frame.unknown(types.hashOf());
      frame.spend(lower.entries.size >> 2);
      return upper instanceof Hash ? mergeHashes([lower, upper]) : lower;
    }),
  );
}

const mergeBy = iterator(
  (frame, lambda, collection, pairs) =>
    pairs.reduce<Value>(
      (merged, pair) =>
        mergeInto(frame, lambda, merged, lambda.parameters.items.length > 2 ? pair : [itemOf(collection, pair)]),
      EMPTY_HASH,
    ),
  (frame) => frame.unknown(types.hashOf()),
);

const merge = structural((...values) => {
  const hashes = values.filter((value) => value !== undefined && value !== '');
  return hashes.every((hash) => hash instanceof Hash) ? mergeHashes(hashes) : UNSURE;
}, types.hashOf());

export const blockFunctions = (): Models => ({
  sort: withOrWithout(
    comparing(([value], compareBy) => onItems(value, (items) => sorted(items, compareBy))),
    pure((value) => onItems(value, (items) => sorted(items, natural))),
  ),
  sort_by: sortBy,
  min: extreme(-1),
  max: extreme(1),
  unique: withOrWithout(
    uniqueBy,
    pure((value) => onItems(value, distinct)),
  ),
  group_by: groupBy,
  partition,
  index: withOrWithout(indexBy, pure(indexOf)),
  merge: withOrWithout(mergeBy, merge),
});
