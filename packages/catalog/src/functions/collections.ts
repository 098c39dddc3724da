import { types } from '@pplint/analysis';
import { not } from '../logic/condition.ts';
import { fromCondition, mapOptions } from '../values/choices.ts';
import { distinct, mergeHashes, without } from '../values/collections.ts';
import type { Context } from '../values/context.ts';
import { hashOfAlternating } from '../values/conversions.ts';
import { type Compute, forEachOption } from '../values/derive.ts';
import { isIdentical } from '../values/known.ts';
import { isNot } from '../values/sorts.ts';
import { hasAnyItems } from '../values/tests.ts';
import { MAY, mayBe } from '../values/types.ts';
import {
  Choice,
  type Computed,
  EMPTY_HASH,
  EMPTY_LIST,
  ensure,
  flatten,
  Hash,
  isNumeric,
  isVague,
  List,
  Sensitive,
  Text,
  Unknown,
  UNSURE,
  type Value,
} from '../values/value.ts';
import { asItems, asText, onItems } from './arguments.ts';
import { legacy, type Model, type Models, pure, structural } from './call.ts';

const ARRAY = types.arrayOf();
const HASH = types.hashOf();
const BOOLEAN = types.boolean();

const mayBeArray = (value: Value): boolean =>
  value instanceof Choice
    ? value.options.some((option) => option.value instanceof List || mayBeArray(option.value))
    : value instanceof Unknown && mayBe(value, MAY.array);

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

const deepMerge: Model = {
  call: (frame, call) =>
    structural((...values) => {
      const hashes = values.filter((value) => value !== undefined && value !== '');
      return hashes.every((hash) => hash instanceof Hash)
        ? hashes.reduce((all, hash) => mergeDeeply(frame, all, hash), EMPTY_HASH)
        : UNSURE;
    }, HASH).call(frame, call),
};

/** The test of whether the array has an item. */
function isIn(list: Value): (item: Value) => boolean {
  const items = asItems(list);
  const plain = new Set(items);
  return (item) => plain.has(item) || (typeof item === 'object' && items.some((other) => isIdentical(other, item)));
}

const removeFrom: Compute = (collection, removed) => {
  const items = removed instanceof List ? removed.items : [removed ?? ''];
  ensure(!(removed instanceof Hash) && (collection instanceof List || collection instanceof Hash));
  return without(collection, items);
};

const removeText: Compute = (text, removed) =>
  flatten([removed]).reduce<string>((rest, each) => rest.replaceAll(asText(each), ''), asText(text));

const reverse: Compute = (value) => onItems(value, (items) => items.toReversed());

const remove: Model = {
  call: (frame, call) =>
    forEachOption(frame, call.values, (values) =>
      (typeof (values[0] ?? '') === 'string' ? legacy(removeText) : structural(removeFrom)).call(frame, {
        ...call,
        values,
      }),
    ),
};

const ofKnownMembers = legacy(
  (list, wanted) => (wanted instanceof List ? wanted.items : [wanted]).every(isIn(list)),
  BOOLEAN,
);

/** An empty array has no single value as a member, whichever that is. */
const member: Model = {
  call: (frame, call) =>
    mapOptions(frame, call.values[0], (list) => {
      const isEmpty = list instanceof List && list.items.length === 0 && isNot(call.values[1], MAY.array);
      return isEmpty ? false : ofKnownMembers.call(frame, { ...call, values: call.values.with(0, list) });
    }),
};

export const collectionFunctions = (): Models => ({
  empty: {
    call: (frame, { values }) =>
      mapOptions(frame, values[0] instanceof Sensitive ? values[0].value : values[0], (value) => {
        if (value instanceof Unknown) return fromCondition(not(hasAnyItems(frame, value)));
        if (value instanceof Text && value.parts.some((part) => typeof part === 'string')) return false;
        const count = value instanceof Hash ? value.entries.size : size(value);
        return value === undefined || (!isNumeric(value) && (count === UNSURE ? frame.unknown(BOOLEAN) : count === 0));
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
    return new List([first, ...values].flatMap((value) => (value instanceof List ? value.items : [value ?? ''])));
  }, ARRAY),
  any2array: structural((...values) => {
    const [only] = values;
    if (values.length !== 1) return new List(values.map((value) => value ?? ''));
    if (only instanceof Hash) return new List([...only.entries].flat());
    if (only instanceof List) return only;
    return only === '' || only === undefined ? EMPTY_LIST : only instanceof Unknown ? UNSURE : new List(values);
  }, ARRAY),
  deep_merge: deepMerge,
  hash: pure((list) => hashOfAlternating(flatten(asItems(list))), HASH),
  has_key: structural((hash, key) => {
    return hash instanceof Hash && hash.plainKeys && typeof key !== 'object' ? hash.entries.has(key ?? '') : UNSURE;
  }, BOOLEAN),
  delete: remove,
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
  reverse: {
    call: (frame, call) => (call.values[0] instanceof List ? structural : legacy)(reverse).call(frame, call),
  },
  member,
  union: pure((...lists) => new List(distinct(lists.flatMap(asItems))), ARRAY),
  difference: pure((a, b) => {
    const isInB = isIn(b);
    return new List(asItems(a).filter((item) => !isInB(item)));
  }, ARRAY),
  intersection: pure((a, b) => new List(distinct(asItems(a)).filter(isIn(b))), ARRAY),
});
