// Stdlib's functions that pick from an array, count it or pair it up.
import { types } from '@pplint/analysis';
import { testRegex } from '@pplint/project';
import { BUDGETS } from '../budgets.ts';
import type { Compute } from '../values/derive.ts';
import { areEqual } from '../values/known.ts';
import { type Computed, flatten, Hash, List, UNSURE, type Value } from '../values/value.ts';
import { type Models, pure, structural } from './call.ts';

const ARRAY = types.arrayOf();

const isPlain = (value: Value): value is string | number | boolean => typeof value !== 'object' && value !== undefined;
const isIndex = (value: Value): value is number => typeof value === 'number' && value >= 0;

/** Releases of Puppet hand an undef inside an argument to these functions in different forms. */
const plainItems = (list: Value): readonly Value[] | undefined =>
  list instanceof List && !list.items.includes(undefined) ? list.items : undefined;

const matching =
  (isKept: boolean): Compute =>
  (list, pattern) => {
    const items = plainItems(list);
    if (!items || typeof pattern !== 'string') return UNSURE;
    const matches = items.map((item) => typeof item === 'string' && testRegex(pattern, item));
    return matches.includes(undefined) ? UNSURE : new List(items.filter((_, index) => matches[index] === isKept));
  };

const count: Compute = (list, ...[item, ...more]) => {
  if (!(list instanceof List) || more.length > 0) return UNSURE;
  if (item === undefined) return list.items.filter((it) => it !== undefined && it !== '').length;
  return isPlain(item) && item !== false ? list.items.filter((it) => it === item).length : UNSURE;
};

const joinKeysToValues: Compute = (hash, separator) => {
  if (!(hash instanceof Hash) || typeof separator !== 'string') return UNSURE;
  const pairs = [...hash.entries].flatMap(([key, value]) =>
    (value instanceof List ? value.items : [value]).map((item) => [key, item] as const),
  );
  const isSure = pairs.every(([key, item]) => isPlain(key) && isPlain(item) && item !== 'undef');
  return isSure ? new List(pairs.map(([key, item]) => `${key}${separator}${item}`)) : UNSURE;
};

function numbered(first: string, last: string): Computed {
  const [from, to] = [first, last].map((end) => /^([a-z][a-z_-]*[a-z]|[a-z])(\d+)$/i.exec(end));
  if (!from || !to || from[1] !== to[1] || first.length !== last.length) return UNSURE;
  const length = Number(to[2]) - Number(from[2]) + 1;
  const name = (index: number): string => from[1] + String(Number(from[2]) + index).padStart(from[2]!.length, '0');
  return length > BUDGETS.items ? UNSURE : new List(Array.from({ length }, (_, index) => name(index)));
}

const range: Compute = (first, last, step = 1) => {
  const isNumber = (end: Value): boolean =>
    typeof end === 'number' || (typeof end === 'string' && /^\d{1,15}$/.test(end));
  if (!isNumber(first) || !isNumber(last))
    return typeof first === 'string' && typeof last === 'string' && step === 1 ? numbered(first, last) : UNSURE;
  if (typeof step !== 'number' || step < 1 || Number(first) < 0) return UNSURE;
  const length = Math.floor((Number(last) - Number(first)) / step) + 1;
  return length > BUDGETS.items ? UNSURE : new List(Array.from({ length }, (_, index) => Number(first) + index * step));
};

export const listFunctions = (): Models => ({
  count: pure(count, types.integer()),
  grep: pure(matching(true), ARRAY),
  reject: pure(matching(false), ARRAY),
  join_keys_to_values: pure(joinKeysToValues, types.arrayOf(types.string())),
  range: pure(range, ARRAY),
  delete_at: structural((list, index) => {
    const items = plainItems(list);
    return items && isIndex(index) && index < items.length ? new List(items.toSpliced(index, 1)) : UNSURE;
  }, ARRAY),
  delete_values: pure((hash, item) => {
    if (!(hash instanceof Hash) || !isPlain(item)) return UNSURE;
    return new Hash(new Map([...hash.entries].filter(([, value]) => !areEqual(value, item, true))), hash.origin);
  }, types.hashOf()),
  values_at: pure((list, wanted) => {
    const [items, indexes] = [plainItems(list), flatten([wanted])];
    const picked = indexes.map((index) => (isIndex(index) ? items?.[index] : undefined));
    return picked.includes(undefined) ? UNSURE : new List(picked);
  }, ARRAY),
  zip: structural((first, second, ...more) => {
    const [a, b] = [plainItems(first), plainItems(second)];
    return a && b && a.length <= b.length && more.length === 0
      ? new List(a.map((it, at) => new List([it, b[at]])))
      : UNSURE;
  }, ARRAY),
});
