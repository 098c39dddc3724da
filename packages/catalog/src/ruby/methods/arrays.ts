import { types } from '@pplint/analysis';
import { not } from '../../logic/condition.ts';
import { branches, concatenate, expand, mapOptions, narrow } from '../../values/choices.ts';
import { shellEscape } from '../../values/shell.ts';
import { isNot } from '../../values/sorts.ts';
import { MAY } from '../../values/types.ts';
import { Choice, type Computed, List, UNSURE, type Value } from '../../values/value.ts';
import { isEqual } from '../compare.ts';
import { current } from '../mutation.ts';
import { IntegerRange, type Message, RubySymbol } from '../objects.ts';
import { textOf } from '../print.ts';
import type { Method, Methods, Run } from '../run.ts';
import { type Items, keptItems, yielded } from './enumerable.ts';
import { isFound, plain, pure, search, spanOf } from './support.ts';

const mayBeList = (value: Value): boolean => !(value instanceof RubySymbol) && !isNot(value, MAY.array);

function flattened(run: Run, items: Items, depth: number): Value {
  const flat: Value[] = [];
  run.spend(items.length >> 2);
  for (const [index, given] of items.entries()) {
    const item = depth === 0 ? undefined : current(run, given);
    const inner = item instanceof List ? run.nested(() => flattened(run, item.items, depth - 1)) : item;
    if (inner instanceof Choice && mayBeList(inner)) {
      const rest = items.slice(index + 1);
      // Each option is flat already, so it takes one level more only at the top.
      const withOption = (option: Value): Value =>
        joinedLists(
          run,
          [...flat, ...(option instanceof List && item instanceof List ? option.items : [])],
          item instanceof List ? rest : [option, ...rest],
          depth,
        );
      return branches(run.frame, expand(run.frame, inner), withOption);
    }
    if (inner instanceof List) for (const part of inner.items) flat.push(part);
    else if (mayBeList(inner)) return run.unknown(types.arrayOf());
    else flat.push(given);
  }
  return new List(flat);
}

const joinedLists = (run: Run, flat: Items, rest: Items, depth: number): Value =>
  mapOptions(
    run.frame,
    run.nested(() => flattened(run, rest, depth)),
    (tail) => (tail instanceof List ? new List([...flat, ...tail.items]) : tail),
  );

function join(run: Run, { items }: List, separator: Value): Value {
  const textOfItem = (given: Value): Value =>
    mapOptions(run.frame, current(run, given), (item) => {
      if (item instanceof List) return run.nested(() => join(run, item, separator));
      return mayBeList(item) ? run.unknown(types.string()) : textOf(run, item);
    });
  run.spend(items.length);
  return concatenate(
    run.frame,
    items.flatMap((item, index) => (index > 0 ? [separator, textOfItem(item)] : [textOfItem(item)])),
  );
}

const at: Method<List> = (run, { items }, { values }) => {
  const [first, count] = values;
  if (typeof first === 'number' && values.length === 1) return narrow(run.frame, items.at(first));
  const isSpan =
    first instanceof IntegerRange ? values.length === 1 : typeof first === 'number' && typeof count === 'number';
  if (!isSpan) return UNSURE;
  const span = spanOf(items.length, first as number | IntegerRange, count as number | undefined);
  return span && new List(items.slice(span[0], span[0] + span[1]));
};

export const dig: Method<Value> = (run, self, message) => {
  const [key, ...rest] = message.values;
  const found = run.send(message, self, '[]', [key]);
  if (rest.length === 0) return found;
  return mapOptions(run.frame, found, (inner) => (inner === undefined ? inner : run.send(message, inner, 'dig', rest)));
};

/** What `fetch` gives for a key that is not there. */
export function fallbackOf(run: Run, { given, values, block, node }: Message, absence: string): Value {
  if (block) return block.call(values[0]);
  return given.length > 1 ? given[1] : run.refuse(node, { message: absence, help: 'give `fetch` a default' }, values);
}

const withOther =
  (combine: (run: Run, items: Items, other: Items, message: Message) => Computed): Method<List> =>
  (run, { items }, message) =>
    message.values.length === 1 && !message.block && message.values[0] instanceof List
      ? combine(run, items, message.values[0].items, message)
      : UNSURE;

const isAmong = (run: Run, other: Items) => (item: Value) =>
  isFound(search(run, other, (member) => isEqual(run, item, member)));

export const ARRAY: Methods<List> = {
  'length size': plain((_, { items }) => items.length),
  'empty?': plain((_, { items }) => items.length === 0),
  to_ary: (_, self) => self,
  '[] slice at': at,
  dig,
  fetch(run, { items }, message) {
    const [index] = message.values;
    if (typeof index !== 'number') return UNSURE;
    const isThere = index < items.length && index >= -items.length;
    return isThere ? items.at(index) : fallbackOf(run, message, `the Array has no item ${index}`);
  },
  last(_, { items }, { values: [count], given }) {
    if (given.length === 0) return items.at(-1);
    return typeof count === 'number' && count >= 0 ? new List(items.slice(Math.max(items.length - count, 0))) : UNSURE;
  },
  values_at: (_, { items }, { values }) =>
    values.every((index) => typeof index === 'number') ? new List(values.map((index) => items.at(index))) : UNSURE,
  each_index: (run, self, { block }) =>
    block ? (yielded(run, self.items, (_, index) => block.call(index)), self) : UNSURE,
  join: (run, self, { values: [separator = ''] }) => join(run, self, separator),
  flatten: (run, { items }, { values: [depth = -1] }) =>
    typeof depth === 'number' ? flattened(run, items, depth) : UNSURE,
  compact: plain((run, { items }) =>
    keptItems(
      run,
      items,
      items.map((item) => not(isEqual(run, item, undefined))),
    ),
  ),
  reverse: plain((_, { items }) => new List(items.toReversed())),
  rotate(_, { items }, { values: [count = 1] }) {
    if (typeof count !== 'number') return UNSURE;
    const cut = count % items.length || 0;
    return new List([...items.slice(cut), ...items.slice(0, cut)]);
  },
  '+': withOther(
    (run, items, other) => (run.spend((items.length + other.length) >> 2), new List([...items, ...other])),
  ),
  '- difference': withOther((run, items, other) => keptItems(run, items, items.map(isAmong(run, other)).map(not))),
  '& intersection': withOther((run, items, other, message) =>
    run.send(message, keptItems(run, items, items.map(isAmong(run, other))), 'uniq'),
  ),
  '| union': withOther((run, items, other, message) => run.send(message, new List([...items, ...other]), 'uniq')),
  '*'(run, self, { values: [factor] }) {
    if (typeof factor === 'string') return join(run, self, factor);
    if (typeof factor !== 'number' || factor < 0) return UNSURE;
    run.spend(factor * (self.items.length + 1));
    return new List(Array.from({ length: factor }, () => self.items).flat());
  },
  product: withOther((run, items, other) => {
    run.spend(items.length * other.length);
    return new List(items.flatMap((item) => other.map((second) => new List([item, second]))));
  }),
  transpose: plain((run, { items }) => {
    const rows = items.map((row) => current(run, row));
    if (!rows.every((row) => row instanceof List) || rows.some((row) => row.items.length !== rows[0]!.items.length))
      return UNSURE;
    return new List(rows[0]?.items.map((_, index) => new List(rows.map((row) => row.items[index]))) ?? []);
  }),
  shelljoin: pure((list) => {
    const { items } = list as List;
    return items.every((item) => typeof item === 'string') ? items.map(shellEscape).join(' ') : UNSURE;
  }),
};
