// What arrays, hashes and ranges have in common. Each method is given the items, which for a hash are its pairs.
import { types } from '@pplint/analysis';
import { ALWAYS, type Condition, NEVER, not } from '../../logic/condition.ts';
import { either, fromCondition } from '../../values/choices.ts';
import { type Computed, Hash, List, UNSURE, type Value } from '../../values/value.ts';
import { compare, isEqual, truthOf } from '../compare.ts';
import { current, own, settled } from '../mutation.ts';
import { Block, Enumerator, type Message, RubySymbol } from '../objects.ts';
import { isPlainKey } from '../print.ts';
import { describeInRuby } from '../refusals.ts';
import { GiveUp, type Run } from '../run.ts';
import { identityOf, isFound, mapFound, search } from './support.ts';

export type Items = readonly Value[];
export type OnItems = (run: Run, items: Items, message: Message, self: Value) => Computed;

/** A choice of more lists than these tests make is not worth having. */
const MAX_OPEN_TESTS = 3;

/** What the block gives for each item. It has fewer where the block has left for good. */
export function yielded(run: Run, items: Items, call: (item: Value, index: number) => Value): Value[] {
  const results: Value[] = [];
  for (let index = 0; index < items.length && run.frame.path !== NEVER; index++)
    results.push(call(items[index], index));
  return results;
}

/** Without its block, such a method gives an enumerator. */
export const withBlock =
  (method: (run: Run, items: Items, block: Block, message: Message, self: Value) => Computed): OnItems =>
  (run, items, message, self) => {
    if (message.block) return method(run, items, message.block, message, self);
    return message.values.length === 0 ? new Enumerator(new List(items), message.name) : UNSURE;
  };

const through = (run: Run, items: Items, { call }: Block): Value[] => yielded(run, items, (item) => call(item));

/** Builds something of the items that pass their tests, for each way in which the tests can come out. */
export function kept(
  run: Run,
  tests: readonly Condition[],
  build: (isKept: (index: number) => boolean) => Value,
): Value {
  const { conditions, path } = run.frame;
  const decided = tests.map((test) =>
    conditions.implies(path, test) ? ALWAYS : conditions.overlap(path, test) ? test : NEVER,
  );
  const open = new Set(decided.filter((test) => test !== ALWAYS && test !== NEVER));
  if (open.size === 0) return build((index) => decided[index] === ALWAYS);
  if (open.size > MAX_OPEN_TESTS)
    return run.unknown(build(() => false) instanceof Hash ? types.hashOf() : types.arrayOf());
  const [first] = open;
  const given = (answer: Condition) => (): Value =>
    kept(
      run,
      decided.map((test) => (test === first ? answer : test)),
      build,
    );
  return either(run.frame, first!, given(ALWAYS), given(NEVER));
}

export const keptItems = (run: Run, items: Items, tests: readonly Condition[]): Value =>
  kept(run, tests, (isKept) => new List(items.filter((_, index) => isKept(index))));

export const testsOf = (run: Run, items: Items, call: (item: Value) => Value): Condition[] =>
  yielded(run, items, (item) => truthOf(run, call(item))) as Condition[];

/** The test that `any?` and its like make: the block, the pattern, or else the item itself. */
function testFor(run: Run, message: Message): (item: Value) => Condition {
  const { block, values } = message;
  if (values.length > 0) return (item) => truthOf(run, run.send(message, values[0], '===', [item]));
  return (item) => truthOf(run, block ? block.call(item) : item);
}

const equalTo =
  (run: Run, { block, values }: Message) =>
  (item: Value): Condition =>
    values.length > 0 ? isEqual(run, item, values[0]) : block ? truthOf(run, block.call(item)) : ALWAYS;

/** The items in the order of their keys. Ruby leaves the order of equal ones open, so those must be alike. */
function sorted(run: Run, items: Items, keys: Items, { node }: Message, order = compare): Value {
  const rows = keys.map((key, index) => ({ key: settled(run, key), item: items[index] }));
  let clash: Items | undefined;
  let isSure = true;
  run.spend(rows.length * 2);
  rows.sort((a, b) => {
    const sign = isSure ? order(a.key, b.key) : 0;
    if (sign === null) clash ??= [a.key, b.key];
    isSure &&= typeof sign === 'number' && (sign !== 0 || a.item === b.item || isEqual(run, a.item, b.item) === ALWAYS);
    return sign ?? 0;
  });
  if (clash)
    return run.refuse(node, `Ruby cannot sort ${clash.toReversed().map(describeInRuby).join(' with ')}`, clash);
  return isSure ? new List(rows.map(({ item }) => item)) : run.unknown(types.arrayOf());
}

const sort: OnItems = (run, items, message) => {
  const { block } = message;
  if (!block) return sorted(run, items, items, message);
  return sorted(run, items, items, message, (a, b) => {
    // With a block that contradicts itself or leaves early, the result depends on how Ruby sorts.
    const { path } = run.frame;
    const [sign, opposite] = [block.call(a, b), block.call(b, a)];
    if (run.frame.path !== path) throw new GiveUp();
    return typeof sign === 'number' && typeof opposite === 'number' && Math.sign(sign) === -Math.sign(opposite)
      ? sign
      : undefined;
  });
};

const sortBy = withBlock((run, items, block, message) => sorted(run, items, through(run, items, block), message));

const extreme =
  (order: OnItems, end: 'first' | 'last'): OnItems =>
  (run, items, message, self) => {
    const all =
      message.values.length === 0 && (order === sort || message.block) ? order(run, items, message, self) : UNSURE;
    return all === UNSURE ? all : run.send(message, all, end);
  };

/** The items under each key, with the first such key. Undefined if a key is not known. */
function grouped(run: Run, items: Items, keys: Items): { key: Value; members: Value[] }[] | undefined {
  const groups = new Map<string, { key: Value; members: Value[] }>();
  for (const [index, key] of keys.entries()) {
    const identity = identityOf(run, key);
    if (identity === undefined) return undefined;
    if (!groups.get(identity)?.members.push(items[index]))
      groups.set(identity, { key: settled(run, key), members: [items[index]] });
  }
  return [...groups.values()];
}

/** Unknown unless each key is plain. */
export function hashOf(run: Run, pairs: readonly (readonly Value[])[] | undefined): Value {
  const entries = pairs?.map(([key, value]) => [settled(run, key), value] as const);
  return entries?.every(([key]) => isPlainKey(key)) ? new Hash(new Map(entries)) : run.unknown(types.hashOf());
}

export function hashOfPairs(run: Run, items: Items): Value {
  const pairs = items.map((item) => current(run, item));
  const arePairs = pairs.every((pair) => pair instanceof List && pair.items.length === 2);
  return hashOf(run, arePairs ? (pairs as List[]).map((pair) => pair.items) : undefined);
}

const inject: OnItems = (run, items, message) => {
  const { block, values } = message;
  const operator = block ? undefined : values.at(-1);
  if (!block && !(operator instanceof RubySymbol)) return UNSURE;
  const all = values.length > (block ? 0 : 1) ? [message.given[0], ...items] : items;
  let [total] = all;
  const add = (item: Value): Value =>
    block ? block.call(total, item) : run.send(message, total, (operator as RubySymbol).name, [item]);
  yielded(run, all.slice(1), (item) => (total = add(item)));
  return total;
};

/** Methods that give the items in lists of a size, or pass those to a block. */
const windows =
  (step: (size: number) => number, hasRest: boolean): OnItems =>
  (run, items, { values: [size], block }) => {
    if (typeof size !== 'number' || size < 1) return UNSURE;
    const lists: Value[] = [];
    for (let at = 0; at + (hasRest ? 1 : size) <= items.length; at += step(size)) {
      run.spend(size);
      lists.push(own(run, new List(items.slice(at, at + size))));
    }
    // What it gives with a block depends on the release of Ruby.
    return block ? (through(run, lists, block), run.frame.unknown()) : new Enumerator(new List(lists), 'each');
  };

const sliced =
  (slice: (items: Items, count: number) => Items): OnItems =>
  (_, items, { values: [count] }) =>
    typeof count === 'number' && count >= 0 ? new List(slice(items, count)) : UNSURE;

const take = sliced((items, count) => items.slice(0, count));

const whileTrue = (slice: (items: Items, end: number) => Items): OnItems =>
  withBlock((run, items, block) => {
    const found = search(run, [...items, END], (item) => (item === END ? ALWAYS : not(truthOf(run, block.call(item)))));
    return mapFound(run, found, (end) => new List(slice(items, end)));
  });

const END = new List([]);

const grep =
  (outcome: (holds: Condition) => Condition): OnItems =>
  (run, items, message) =>
    message.block || message.values.length !== 1
      ? UNSURE
      : keptItems(run, items, items.map(testFor(run, message)).map(outcome));

export const ENUMERABLE: Readonly<Record<string, OnItems>> = {
  'each each_entry': withBlock((run, items, block, _, self) => (through(run, items, block), self)),
  reverse_each: (run, items, { block }, self) =>
    block ? (through(run, items.toReversed(), block), self) : new Enumerator(new List(items.toReversed()), 'each'),
  each_with_index: (run, items, { block }, self) =>
    block
      ? (yielded(run, items, (item, index) => block.call(item, index)), self)
      : new Enumerator(new List(items.map((item, index) => new List([item, index]))), 'each'),
  each_with_object: withBlock(
    (run, items, { call }, { given: [memo] }) => (yielded(run, items, (item) => call(item, memo)), memo),
  ),
  each_slice: windows((size) => size, true),
  each_cons: windows(() => 1, false),
  'map collect': withBlock((run, items, block) => new List(through(run, items, block))),
  'flat_map collect_concat': withBlock((run, items, block, message) =>
    run.send(message, new List(through(run, items, block)), 'flatten', [1]),
  ),
  'select filter find_all': withBlock((run, items, { call }) => keptItems(run, items, testsOf(run, items, call))),
  reject: withBlock((run, items, { call }) => keptItems(run, items, testsOf(run, items, call).map(not))),
  filter_map: withBlock((run, items, block) => {
    const results = through(run, items, block);
    return keptItems(
      run,
      results,
      results.map((result) => truthOf(run, result)),
    );
  }),
  partition: withBlock((run, items, { call }) => {
    const tests = testsOf(run, items, call);
    return new List([keptItems(run, items, tests), keptItems(run, items, tests.map(not))]);
  }),
  grep: grep((holds) => holds),
  grep_v: grep(not),
  'find detect': withBlock((run, items, { call }) =>
    mapFound(
      run,
      search(run, items, (item) => truthOf(run, call(item))),
      (index) => items[index],
    ),
  ),
  'find_index index': (run, items, message) =>
    message.block || message.values.length > 0
      ? mapFound(run, search(run, items, equalTo(run, message)), (index) => index)
      : UNSURE,
  'include? member?': (run, items, message) => fromCondition(isFound(search(run, items, equalTo(run, message)))),
  'any?': (run, items, message) => fromCondition(isFound(search(run, items, testFor(run, message)))),
  'none?': (run, items, message) => fromCondition(not(isFound(search(run, items, testFor(run, message))))),
  'all?': (run, items, message) =>
    fromCondition(not(isFound(search(run, items, (item) => not(testFor(run, message)(item)))))),
  count: (run, items, message) =>
    run.send(message, keptItems(run, items, yielded(run, items, equalTo(run, message)) as Condition[]), 'length'),
  'inject reduce': inject,
  sum(run, items, message) {
    const terms = message.block ? through(run, items, message.block) : items;
    // Ruby adds floats with a correction of its own.
    if (terms.some((term) => typeof term === 'object' && 'value' in term)) return run.unknown();
    return terms.reduce((total, term) => run.send(message, total, '+', [term]), message.values[0] ?? 0);
  },
  sort,
  sort_by: sortBy,
  min: extreme(sort, 'first'),
  max: extreme(sort, 'last'),
  min_by: extreme(sortBy, 'first'),
  max_by: extreme(sortBy, 'last'),
  uniq(run, items, { block }) {
    const groups = items.length < 2 ? [] : grouped(run, items, block ? through(run, items, block) : items);
    return groups
      ? new List(items.length < 2 ? items : groups.map(({ members }) => members[0]))
      : run.unknown(types.arrayOf());
  },
  group_by: withBlock((run, items, block) =>
    hashOf(
      run,
      grouped(run, items, through(run, items, block))?.map(({ key, members }) => [key, new List(members)]),
    ),
  ),
  tally: (run, items) =>
    hashOf(
      run,
      grouped(run, items, items)?.map(({ key, members }) => [key, members.length]),
    ),
  'to_a entries': (_, items, _message, self) => (self instanceof List ? self : new List(items)),
  to_h: (run, items, { block }) => hashOfPairs(run, block ? through(run, items, block) : items),
  first: (run, items, message, self) => (message.values.length === 0 ? items[0] : take(run, items, message, self)),
  take,
  drop: sliced((items, count) => items.slice(count)),
  take_while: whileTrue((items, end) => items.slice(0, end)),
  drop_while: whileTrue((items, end) => items.slice(end)),
  zip(run, items, { values, block }) {
    if (!values.every((other) => other instanceof List)) return UNSURE;
    const rows = items.map((item, index) => own(run, new List([item, ...values.map((other) => other.items[index])])));
    return block ? void through(run, rows, block) : new List(rows);
  },
};

/** `each.with_index(1)`, `map.with_index` and the like. */
export function withIndex(run: Run, { items, method }: Enumerator, message: Message): Computed {
  const {
    block,
    values: [first = 0],
  } = message;
  if (typeof first !== 'number') return UNSURE;
  if (!block)
    return method === 'each'
      ? new Enumerator(new List(items.items.map((item, at) => new List([item, first + at]))), method)
      : UNSURE;
  let index = first;
  return run.send(message, items, method, [], new Block((item) => block.call(item, index++), block.written));
}
