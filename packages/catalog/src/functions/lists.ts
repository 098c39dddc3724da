// Stdlib's functions that pick from an array, count it or pair it up.
import { types } from '@pplint/analysis';
import { BUDGETS } from '../budgets.ts';
import { itemsIn } from '../values/conversions.ts';
import { areEqual } from '../values/known.ts';
import { isNot } from '../values/sorts.ts';
import { leadingInteger, successor } from '../values/text.ts';
import { MAY } from '../values/types.ts';
import {
  EMPTY_HASH,
  flatten,
  Hash,
  isKnown,
  isVague,
  List,
  ensure,
  sure,
  UNSURE,
  type Value,
} from '../values/value.ts';
import { asCount, asEntries, asItems, asText, printed } from './arguments.ts';
import { legacy, type Models, pure, structural } from './call.ts';
import { toBoolean } from './numbers.ts';

const ARRAY = types.arrayOf();

const isSame = (a: Value, b: Value): boolean => sure(areEqual(a, b, true));

function count(list: Value, item: Value): number {
  const items = list instanceof Hash ? itemsIn(list) : asItems(list);
  const isCounted = (each: Value): boolean =>
    item === undefined || item === false ? each !== undefined && each !== '' : isSame(each, item);
  return items.filter(isCounted).length;
}

function numbersFrom(first: number, last: number, step: number): number[] {
  const length = Math.floor((last - first) / step) + 1;
  return Array.from({ length: sure(length <= BUDGETS.items ? length : undefined) }, (_, index) => first + index * step);
}

/** As Ruby counts in letters and digits, for ends of one length. */
function textsFrom(first: string, last: string): string[] {
  if (/^[ -~]{2}$/.test(first + last) && first.length === 1)
    return numbersFrom(first.charCodeAt(0), last.charCodeAt(0), 1).map((code) => String.fromCharCode(code));
  const texts = [sure(first.length <= last.length && first <= last ? first : undefined)];
  while (texts.at(-1) !== last) {
    const next = sure(successor(texts.at(-1)!));
    if (next.length > last.length) break;
    ensure(texts.push(next) <= BUDGETS.items);
  }
  return texts;
}

function range(...values: Value[]): Value {
  if (values.length === 1) {
    const [, first, dots, last] = sure(/^(\w+)(\.\.\.?|-)(\w+)$/.exec(asText(values[0])) ?? undefined);
    return new List(
      asItems(range(first, last)).filter((item) => dots !== '...' || (item !== last && item !== Number(last))),
    );
  }
  const [first, last, given = 1] = values;
  const step = sure(Math.abs(Number(leadingInteger(printed(given)))) || undefined);
  if (/^\d{1,15}$/.test(printed(first)))
    return new List(numbersFrom(Number(first), Number(leadingInteger(printed(last))), step));
  return new List(textsFrom(asText(first), asText(last)).filter((_, index) => index % step === 0));
}

function indexesOf(wanted: Value): number[] {
  const [, first, dots, last] = /^(\d+)(\.\.\.?|-)(\d+)$/.exec(printed(wanted)) ?? [];
  return dots ? numbersFrom(Number(first), Number(last) - Number(dots === '...'), 1) : [asCount(wanted)];
}

function valuesAt(list: Value, wanted: Value): Value {
  const items = asItems(list);
  const indexes = flatten([wanted]).flatMap(indexesOf);
  const picked = indexes.map((index) => items[sure(index >= 0 && index < items.length ? index : undefined)]);
  return new List(picked.filter((item) => item !== undefined));
}

function zip(first: Value, second: Value, isFlat: Value): Value {
  const pairs = asItems(first).map((item, index) => new List([item, asItems(second)[index]]));
  if (!toBoolean(isFlat ?? false)) return new List(pairs);
  return new List(flatten(sure(pairs.every(isKnown) ? pairs : undefined)));
}

function nestedValues(hash: Value): Value[] {
  const values = [...asEntries(hash).values()];
  ensure(values.every((value) => !isVague(value) || isNot(value, MAY.hash)));
  return values.flatMap((value) => (value instanceof Hash ? nestedValues(value) : [value]));
}

function dig44(data: Value, path: Value, fallback: Value): Value {
  let found = data;
  for (const key of asItems(path))
    found =
      found instanceof List
        ? found.items.at(asCount(key))
        : (found instanceof Hash ? found : EMPTY_HASH).entries.get(key);
  return found ?? fallback;
}

export const listFunctions = (): Models => ({
  count: legacy(count, types.integer()),
  range: legacy(range, ARRAY),
  delete_at: structural((list, index) => {
    const items = asItems(list);
    return asCount(index) < items.length
      ? new List(asCount(index) < -items.length ? items : items.toSpliced(asCount(index), 1))
      : UNSURE;
  }, ARRAY),
  delete_values: legacy(
    (hash, item) =>
      new Hash(new Map([...asEntries(hash)].filter(([, value]) => !isSame(value, item))), (hash as Hash).origin),
    types.hashOf(),
  ),
  values_at: pure(valuesAt, ARRAY),
  zip: structural(zip, ARRAY),
  nested_values: structural((hash) => new List(nestedValues(hash)), ARRAY),
  dig44: legacy(dig44),
});
