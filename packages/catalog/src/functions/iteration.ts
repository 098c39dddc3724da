import { types } from '@pplint/analysis';
import type { Lambda } from '@pplint/grammar';
import { BUDGETS } from '../budgets.ts';
import type { Evaluation } from '../evaluation.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/conditions.ts';
import { bounded, choose, fromCondition, mapOptions } from '../values/choices.ts';
import { hasAnyItems, isTruthy } from '../values/tests.ts';
import { flatType, itemType, keyType, MAY, mustBe, typeOf } from '../values/types.ts';
import { DataType, Hash, List, type Option, Unknown, type Value } from '../values/value.ts';
import { type Call, callLambda, type Model, type Models } from './call.ts';
import { either } from './control.ts';

/** An item with its index, or a key with its value. */
type Pair = readonly [key: Value, value: Value];

/** Undefined if they are not known. */
function pairsOf(run: Evaluation, collection: Value): Pair[] | undefined {
  if (collection instanceof List) return collection.items.map((item, index) => [index, item]);
  if (collection instanceof Hash) return [...collection.entries];
  const range = collection instanceof DataType && collection.type.kind === 'integer' ? collection.type : undefined;
  const [from, count] =
    typeof collection === 'number' ? [0, collection] : range ? [range.min, range.max - range.min + 1] : [];
  if (count === undefined) return undefined;
  if (!(count <= BUDGETS.items)) return void (Number.isFinite(count) && run.beyond('items'));
  return Array.from({ length: count }, (_, index) => [index, from! + index]);
}

function argumentsFor(lambda: Lambda, collection: Value, [key, value]: Pair): Value[] {
  if (lambda.parameters.items.length !== 1) return [key, value];
  return [collection instanceof Hash ? new List([key, value]) : value];
}

/** Runs the body for each pair until it breaks. False if it may have stopped early. */
function loop(run: Evaluation, pairs: readonly Pair[], body: (pair: Pair) => void): boolean {
  const { exits, path } = run;
  const { broken } = exits;
  for (let index = 0; index < pairs.length && run.path !== NEVER; index++) body(pairs[index]!);
  const hasBroken = exits.broken !== broken;
  exits.broken = broken;
  if (run.path !== NEVER || hasBroken) run.resume(path);
  return !hasBroken;
}

/** Runs the body once with unknown items, to stand for any number of times. */
function loopOverUnknown(run: Evaluation, lambda: Lambda, collection: Value, isReduce = false): void {
  const { items } = lambda.parameters;
  const type = typeOf(collection);
  const isPlain = items.length > 1 || (collection instanceof Unknown && mustBe(collection, MAY.array | MAY.undef));
  const values = run.definitions.parametersOf(lambda.parameters).map(({ name, valueType }, index) => {
    const inferred = isReduce || !isPlain ? types.unknown : index === items.length - 1 ? itemType(type) : keyType(type);
    return new Unknown(`$${name}`, valueType.kind === 'unknown' ? flatType(inferred) : valueType);
  });
  const hasItems = collection instanceof Unknown ? hasAnyItems(run, collection) : run.unsure();
  either(
    run,
    hasItems,
    () => void loop(run, [[0, 0]], () => callLambda(run, lambda, values)),
    () => undefined,
  );
}

type Iterate = (run: Evaluation, lambda: Lambda, collection: Value, pairs: readonly Pair[], call: Call) => Value;

const iterator = (iterate: Iterate, whenUnknown: (run: Evaluation, collection: Value) => Value): Model => ({
  call(run, call) {
    const { lambda } = call.node;
    if (!lambda) return run.unknown();
    return mapOptions(run, call.values[0], (collection) => {
      const pairs = pairsOf(run, collection);
      if (pairs) return iterate(run, lambda, collection, pairs, call);
      loopOverUnknown(run, lambda, collection, call.name === 'reduce');
      return whenUnknown(run, collection);
    });
  },
});

const each: Iterate = (run, lambda, collection, pairs) => {
  loop(run, pairs, (pair) => callLambda(run, lambda, argumentsFor(lambda, collection, pair)));
  return collection;
};

const map: Iterate = (run, lambda, collection, pairs) => {
  const items: Value[] = [];
  const isWhole = loop(run, pairs, (pair) =>
    items.push(callLambda(run, lambda, argumentsFor(lambda, collection, pair))),
  );
  return isWhole ? bounded(run, new List(items)) : run.unknown(types.arrayOf());
};

/** Under which the block is true for each pair; undefined if the loop may have stopped early. */
function tests(run: Evaluation, lambda: Lambda, collection: Value, pairs: readonly Pair[]): Condition[] | undefined {
  const holds: Condition[] = [];
  const { conditions, path } = run;
  const isWhole = loop(run, pairs, (pair) => {
    const test = isTruthy(run, callLambda(run, lambda, argumentsFor(lambda, collection, pair)));
    holds.push(conditions.implies(path, test) ? ALWAYS : conditions.overlap(path, test) ? test : NEVER);
  });
  return isWhole && holds.length === pairs.length ? holds : undefined;
}

const filter: Iterate = (run, lambda, collection, pairs) => {
  const holds = tests(run, lambda, collection, pairs);
  const isHash = collection instanceof Hash;
  const open = holds?.filter((test) => test !== ALWAYS && test !== NEVER) ?? [];
  if (!holds || open.length > 2 || !open.every((test) => run.conditions.isOnFacts(test))) {
    return run.unknown(isHash ? types.hashOf() : types.arrayOf());
  }
  let rows: Option<Pair[]>[] = [{ when: ALWAYS, value: [] }];
  holds.forEach((test, index) => {
    if (test === NEVER) return;
    const left =
      test === ALWAYS
        ? []
        : rows.map(({ when, value }) => ({ when: run.conditions.without(when, test), value: [...value] }));
    rows = rows.map(({ when, value }) => (value.push(pairs[index]!), { when: run.conditions.and(when, test), value }));
    rows.push(...left);
  });
  const collect = (kept: Pair[]): Value =>
    isHash ? new Hash(new Map(kept), collection.origin) : new List(kept.map(([, item]) => item));
  return choose(
    run,
    rows.map(({ when, value }) => ({ when, value: collect(value) })),
  );
};

const reduce: Iterate = (run, lambda, collection, pairs, { values }) => {
  const itemOf = ([key, value]: Pair): Value => (collection instanceof Hash ? new List([key, value]) : value);
  const hasStart = values.length > 1;
  let memo = hasStart ? values[1] : pairs[0] && itemOf(pairs[0]);
  const isWhole = loop(
    run,
    hasStart ? pairs : pairs.slice(1),
    (pair) => (memo = callLambda(run, lambda, [memo, itemOf(pair)])),
  );
  return isWhole ? memo : run.unknown();
};

const quantifier =
  (join: 'and' | 'or'): Iterate =>
  (run, lambda, collection, pairs) => {
    // Puppet stops at the first item that settles it, so the later ones run only where none has.
    let settled = NEVER;
    for (const pair of pairs) {
      const test = (): Value => callLambda(run, lambda, argumentsFor(lambda, collection, pair));
      const holds = isTruthy(
        run,
        either(run, settled, () => join === 'or', test),
      );
      settled = run.conditions.or(settled, join === 'or' ? holds : not(holds));
      if (settled === ALWAYS || run.path === NEVER) break;
    }
    return fromCondition(join === 'or' ? settled : not(settled));
  };

const sameKind = (run: Evaluation, collection: Value): Value => {
  const type = typeOf(collection);
  return run.unknown(type.kind === 'array' || type.kind === 'hash' ? { ...type, min: 0 } : undefined);
};

export const iterationFunctions = (): Models => ({
  each: iterator(each, (_, collection) => collection),
  map: iterator(map, (run) => run.unknown(types.arrayOf())),
  filter: iterator(filter, sameKind),
  reduce: iterator(reduce, (run) => run.unknown()),
  any: iterator(quantifier('or'), (run) => run.unknown(types.boolean())),
  all: iterator(quantifier('and'), (run) => run.unknown(types.boolean())),
  reverse_each: {
    call: (run, { values, node: { lambda } }) =>
      mapOptions(run, values[0], (collection) => {
        const reversed = collection instanceof List ? new List(collection.items.toReversed()) : run.unknown();
        if (!lambda) return reversed;
        if (reversed instanceof List) loop(run, pairsOf(run, reversed)!, ([, item]) => callLambda(run, lambda, [item]));
        else loopOverUnknown(run, lambda, reversed);
        return undefined;
      }),
  },
});
