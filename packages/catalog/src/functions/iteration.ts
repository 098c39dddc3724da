import { types } from '@pplint/analysis';
import type { Lambda } from '@pplint/grammar';
import type { Frame } from '../body/frame.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import { bounded, choose, either, fromCondition, mapOptions } from '../values/choices.ts';
import { itemOf, type Pair, pairsIn } from '../values/conversions.ts';
import { hasAnyItems, isTruthy } from '../values/tests.ts';
import { flatType, itemType, keyType, MAY, mustBe, typeOf } from '../values/types.ts';
import { EMPTY_LIST, Hash, List, type Option, Unknown, type Value } from '../values/value.ts';
import { type Call, callLambda, type Model, type Models } from './call.ts';

/** Undefined if they are not known. */
function pairsOf(frame: Frame, collection: Value): Pair[] | undefined {
  const pairs = pairsIn(collection);
  if (pairs === null) frame.beyond('items');
  return pairs ?? undefined;
}

const argumentsFor = ({ parameters: { items } }: Lambda, collection: Value, pair: Pair): readonly Value[] =>
  items.length === 1 && !items[0]!.rest ? [itemOf(collection, pair)] : pair;

/** Runs the body for each pair until it breaks. False if it may have stopped early. */
function loop(frame: Frame, pairs: readonly Pair[], body: (pair: Pair) => void): boolean {
  const { exits, path } = frame;
  const { broken } = exits;
  for (let index = 0; index < pairs.length && frame.path !== NEVER; index++) body(pairs[index]!);
  const hasBroken = exits.broken !== broken;
  exits.broken = broken;
  if (frame.path !== NEVER || hasBroken) frame.resume(path);
  return !hasBroken;
}

/** Runs the body once with unknown items, to stand for any number of times. */
function loopOverUnknown(frame: Frame, lambda: Lambda, collection: Value, isReduce = false): void {
  const { items } = lambda.parameters;
  const type = typeOf(collection);
  const isPlain = items.length > 1 || (collection instanceof Unknown && mustBe(collection, MAY.array | MAY.undef));
  const values = frame.definitions.parametersOf(lambda.parameters).map(({ name, valueType }, index) => {
    const inferred = isReduce || !isPlain ? types.unknown : index === items.length - 1 ? itemType(type) : keyType(type);
    return frame.unknown(valueType.kind === 'unknown' ? flatType(inferred) : valueType, `$${name}`);
  });
  const hasItems = collection instanceof Unknown ? hasAnyItems(frame, collection) : frame.unsure();
  either(
    frame,
    hasItems,
    () => void loop(frame, [[0, 0]], () => callLambda(frame, lambda, values)),
    () => undefined,
  );
}

export type Iterate = (frame: Frame, lambda: Lambda, collection: Value, pairs: readonly Pair[], call: Call) => Value;

export const iterator = (iterate: Iterate, whenUnknown: (frame: Frame, collection: Value) => Value): Model => ({
  call(frame, call) {
    const { lambda } = call.node;
    if (!lambda) return frame.unknown();
    return mapOptions(frame, call.values[0], (collection) => {
      const pairs = pairsOf(frame, collection);
      if (pairs) return iterate(frame, lambda, collection, pairs, call);
      loopOverUnknown(frame, lambda, collection, call.name === 'reduce' || call.name.endsWith('merge'));
      return whenUnknown(frame, collection);
    });
  },
});

const each: Iterate = (frame, lambda, collection, pairs) => {
  loop(frame, pairs, (pair) => callLambda(frame, lambda, argumentsFor(lambda, collection, pair)));
  return collection;
};

export const map: Iterate = (frame, lambda, collection, pairs) => {
  const items: Value[] = [];
  const { path, exits } = frame;
  let hasEnded = false;
  const isWhole = loop(frame, pairs, (pair) => {
    const isAlwaysReached = frame.path === path;
    const value = callLambda(frame, lambda, argumentsFor(lambda, collection, pair));
    // It breaks at this item on every path, so the items so far are all.
    hasEnded = isAlwaysReached && frame.path === NEVER && frame.conditions.implies(path, exits.broken);
    if (!hasEnded) items.push(value);
  });
  return isWhole || hasEnded ? bounded(frame, new List(items)) : frame.unknown(types.arrayOf());
};

/** Under which the block is true for each pair; undefined if the loop may have stopped early. */
function tests(frame: Frame, lambda: Lambda, collection: Value, pairs: readonly Pair[]): Condition[] | undefined {
  const holds: Condition[] = [];
  const { conditions, path } = frame;
  const isWhole = loop(frame, pairs, (pair) => {
    const test = isTruthy(frame, callLambda(frame, lambda, argumentsFor(lambda, collection, pair)));
    holds.push(conditions.implies(path, test) ? ALWAYS : conditions.overlap(path, test) ? test : NEVER);
  });
  return isWhole && holds.length === pairs.length ? holds : undefined;
}

const filter: Iterate = (frame, lambda, collection, pairs) => {
  const holds = tests(frame, lambda, collection, pairs);
  const isHash = collection instanceof Hash;
  const open = holds?.filter((test) => test !== ALWAYS && test !== NEVER) ?? [];
  if (!holds || open.length > 2 || !open.every((test) => frame.conditions.isOnFacts(test))) {
    return frame.unknown(isHash ? types.hashOf() : types.arrayOf());
  }
  let rows: Option<Pair[]>[] = [{ when: ALWAYS, value: [] }];
  holds.forEach((test, index) => {
    if (test === NEVER) return;
    const left =
      test === ALWAYS
        ? []
        : rows.map(({ when, value }) => ({ when: frame.conditions.without(when, test), value: [...value] }));
    rows = rows.map(
      ({ when, value }) => (value.push(pairs[index]!), { when: frame.conditions.and(when, test), value }),
    );
    rows.push(...left);
  });
  const collect = (kept: Pair[]): Value =>
    isHash ? new Hash(new Map(kept), collection.origin) : new List(kept.map(([, item]) => item));
  return choose(
    frame,
    rows.map(({ when, value }) => ({ when, value: collect(value) })),
  );
};

const reduce: Iterate = (frame, lambda, collection, pairs, { values }) => {
  const hasStart = values.length > 1;
  let memo = hasStart ? values[1] : pairs[0] && itemOf(collection, pairs[0]);
  const isWhole = loop(
    frame,
    hasStart ? pairs : pairs.slice(1),
    (pair) => (memo = callLambda(frame, lambda, [memo, itemOf(collection, pair)])),
  );
  return isWhole ? memo : frame.unknown();
};

const quantifier =
  (join: 'and' | 'or'): Iterate =>
  (frame, lambda, collection, pairs) => {
    // Puppet stops at the first item that settles it, so the later ones run only where none has.
    let settled = NEVER;
    for (const pair of pairs) {
      const test = (): Value => callLambda(frame, lambda, argumentsFor(lambda, collection, pair));
      const holds = isTruthy(
        frame,
        either(frame, settled, () => join === 'or', test),
      );
      settled = frame.conditions.or(settled, join === 'or' ? holds : not(holds));
      if (settled === ALWAYS || frame.path === NEVER) break;
    }
    return fromCondition(join === 'or' ? settled : not(settled));
  };

const sameKind = (frame: Frame, collection: Value): Value => {
  const type = typeOf(collection);
  return frame.unknown(type.kind === 'array' || type.kind === 'hash' ? { ...type, min: 0 } : undefined);
};

const slice: Model = {
  call: (frame, { values: [whole, size], node: { lambda } }) =>
    mapOptions(frame, whole, (collection) => {
      const pairs = pairsOf(frame, collection);
      if (!pairs || typeof size !== 'number' || size < 1) {
        if (lambda) loopOverUnknown(frame, lambda, frame.unknown(), true);
        return lambda ? collection : frame.unknown(types.arrayOf());
      }
      const isHash = collection instanceof Hash;
      const items = pairs.map((pair) => itemOf(collection, pair));
      const slices = Array.from(
        { length: Math.ceil(items.length / size) },
        (_, at) => new List(items.slice(at * size, (at + 1) * size)),
      );
      if (!lambda) return bounded(frame, new List(slices));
      const parameters = lambda.parameters.items;
      const spread = ({ items: own }: List): Value[] =>
        parameters.map((_, at) => (at < own.length || !isHash ? own[at] : EMPTY_LIST));
      const isSpread = parameters.length > 1;
      if (parameters.some(({ rest }) => rest)) loopOverUnknown(frame, lambda, frame.unknown(), true);
      else
        loop(
          frame,
          slices.map((it, at) => [at, it]),
          ([, it]) => callLambda(frame, lambda, isSpread ? spread(it as List) : [it]),
        );
      return collection;
    }),
};

/** Without a block it gives an iterator, for which an array stands. */
const rearranging = (arrange: (items: Value[], argument: Value) => Value[] | undefined): Model => ({
  call: (frame, { values: [whole, argument], node: { lambda } }) =>
    mapOptions(frame, whole, (collection) => {
      const pairs = collection instanceof Hash && !lambda ? undefined : pairsOf(frame, collection);
      const items =
        pairs &&
        arrange(
          pairs.map((pair) => itemOf(collection, pair)),
          argument,
        );
      if (!lambda) return items ? new List(items) : frame.unknown();
      if (items) loop(frame, [...items.entries()], ([, item]) => callLambda(frame, lambda, [item]));
      else loopOverUnknown(frame, lambda, frame.unknown());
      return undefined;
    }),
});

export const iterationFunctions = (): Models => ({
  each: iterator(each, (_, collection) => collection),
  map: iterator(map, (frame) => frame.unknown(types.arrayOf())),
  filter: iterator(filter, sameKind),
  reduce: iterator(reduce, (frame) => frame.unknown()),
  any: iterator(quantifier('or'), (frame) => frame.unknown(types.boolean())),
  all: iterator(quantifier('and'), (frame) => frame.unknown(types.boolean())),
  slice,
  reverse_each: rearranging((items) => items.toReversed()),
  step: rearranging((items, step) => (typeof step === 'number' ? items.filter((_, at) => at % step === 0) : undefined)),
});
