import { type PuppetType, types } from '@pplint/analysis';
import type { Evaluation } from '../evaluation.ts';
import { itemAt } from '../expressions/access.ts';
import { readByName } from '../expressions/variables.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/conditions.ts';
import { choose, concatenate, fromCondition, mapOptions } from '../values/choices.ts';
import { forEachOption } from '../values/derive.ts';
import { equals, isTruthy, matches } from '../values/tests.ts';
import { flatType, MAY, mayBe } from '../values/types.ts';
import { DataType, flatten, type Option, Sensitive, Unknown, type Value } from '../values/value.ts';
import { type Call, callLambda, type Handler, type Model, type Models } from './call.ts';

const anything = (call: Handler): Model => ({ call, takesAnything: true });
const nothing = anything(() => undefined);

export function either(run: Evaluation, holds: Condition, then: () => Value, otherwise: () => Value): Value {
  return run.branches(
    [
      { when: holds, value: then },
      { when: not(holds), value: otherwise },
    ],
    (compute) => compute(),
  );
}

function block(run: Evaluation, { node }: Call, ...values: Value[]): Value {
  return node.lambda ? callLambda(run, node.lambda, values) : run.unknown();
}

const exit = (how: 'returned' | 'skipped' | 'broken'): Model =>
  anything((run, { values }) => {
    const { exits, path } = run;
    // Outside a lambda, `next` leaves the function or class.
    const kind = how === 'skipped' && exits.lambdas === 0 ? 'returned' : how;
    exits[kind] = run.conditions.or(exits[kind], path);
    if (kind !== 'broken') exits[kind === 'returned' ? 'returns' : 'skips'].push({ when: path, value: values[0] });
    run.path = NEVER;
    return undefined;
  });

/** The first value that is neither undef nor empty text. */
function pick(run: Evaluation, values: readonly Value[], fallback: Option | undefined): Value {
  const { conditions } = run;
  const options: Option[] = [];
  let rest = ALWAYS;
  for (const value of values) {
    // Whether such an unknown is blank can never be proven, so there is nothing to gain from keeping both cases.
    if (value instanceof Unknown && !value.fact && mayBe(value, MAY.undef | MAY.string)) {
      return choose(run, [...options, { when: rest, value: run.unknown() }]);
    }
    const isBlank = conditions.or(equals(run, value, undefined), equals(run, value, ''));
    options.push({ when: conditions.without(rest, isBlank), value });
    rest = conditions.and(rest, isBlank);
    if (rest === NEVER)
      return choose(
        run,
        options.filter(({ when }) => when !== NEVER),
      );
  }
  if (fallback) options.push({ when: rest, value: fallback.value });
  else run.fail(conditions.and(run.path, rest));
  return choose(
    run,
    options.filter(({ when }) => when !== NEVER),
  );
}

export function dig(run: Evaluation, value: Value, keys: readonly Value[]): Value {
  return keys.reduce<Value>(
    (found, key) =>
      forEachOption(run, [found, key], ([whole, part]) => (whole === undefined ? whole : itemAt(run, whole, part))),
    value,
  );
}

/** `a.b.0`; undefined if it has quotes. */
export function splitPath(path: Value): (string | number)[] | undefined {
  if (typeof path !== 'string' || /['"]/.test(path)) return undefined;
  return path === '' ? [] : path.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key));
}

function get(run: Evaluation, value: Value, keys: readonly Value[] | undefined, fallback: Value): Value {
  if (!keys) return run.unknown();
  const found = dig(run, value, keys);
  if (fallback === undefined) return found;
  return either(
    run,
    equals(run, found, undefined),
    () => fallback,
    () => found,
  );
}

function assertType(run: Evaluation, call: Call): Value {
  const [type, value] = call.values;
  if (!(type instanceof DataType)) return run.unknown();
  const holds = matches(run, value, type);
  const typed = (): Value => (value instanceof Unknown && !value.fact ? run.unknown(flatType(type.type)) : value);
  return either(run, holds, typed, () => {
    if (call.node.lambda) return block(run, call, type, run.unknown());
    run.fail(run.path, concatenate(run, [value, ' does not have the asserted type']));
    return void (run.path = NEVER);
  });
}

/** stdlib's `is_array` and the like. */
const isOfType = (type: PuppetType): Model =>
  anything((run, { values }) => fromCondition(matches(run, values[0], new DataType(type))));

export const controlFunctions = (): Models => ({
  fail: anything((run, { values }) => {
    run.fail(run.path, concatenate(run, values));
    return void (run.path = NEVER);
  }),
  return: exit('returned'),
  next: exit('skipped'),
  break: exit('broken'),
  ...Object.fromEntries('debug info notice warning err alert crit emerg'.split(' ').map((name) => [name, nothing])),
  with: anything((run, call) => block(run, call, ...call.values)),
  // oxlint-disable-next-line unicorn/no-thenable -- it is Puppet's name, and the table is never awaited
  then: anything((run, call) =>
    either(
      run,
      equals(run, call.values[0], undefined),
      () => undefined,
      () => block(run, call, call.values[0]),
    ),
  ),
  lest: anything((run, call) =>
    either(
      run,
      equals(run, call.values[0], undefined),
      () => block(run, call),
      () => call.values[0],
    ),
  ),
  assert_type: { call: assertType },
  pick: anything((run, { values }) => pick(run, values, undefined)),
  pick_default: anything((run, { values }) => pick(run, values.slice(0, -1), { when: ALWAYS, value: values.at(-1) })),
  dig: { call: (run, { values }) => dig(run, values[0], values.slice(1)) },
  get: { call: (run, { values }) => get(run, values[0], splitPath(values[1]), values[2]) },
  fact: { call: (run, { values }) => get(run, run.facts.variable('facts'), splitPath(values[0]), undefined) },
  getvar: {
    call(run, { values }) {
      const [name, ...keys] = splitPath(values[0]) ?? [];
      return typeof name === 'string' ? get(run, readByName(run, name), keys, values[1]) : run.unknown();
    },
  },
  unwrap: anything((run, call) =>
    mapOptions(run, call.values[0], (value) => {
      const plain = value instanceof Sensitive ? value.value : value instanceof Unknown ? run.unknown() : value;
      return call.node.lambda ? block(run, call, plain) : plain;
    }),
  ),
  bool2str: {
    call(run, { values }) {
      const [value, yes = 'true', no = 'false'] = values;
      return either(
        run,
        isTruthy(run, value),
        () => yes,
        () => no,
      );
    },
  },
  tag: anything((run, { values }) => {
    const { resource } = run.scope.container;
    if (resource) resource.extraTags = [...(resource.extraTags ?? []), ...flatten(values)];
    return undefined;
  }),
  is_array: isOfType(types.arrayOf({ kind: 'any' })),
  is_hash: isOfType(types.hashOf({ kind: 'any' }, { kind: 'any' })),
  is_bool: isOfType(types.boolean()),
});
