import { segmentsOf } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { dig, factAt } from '../body/items.ts';
import { readByName } from '../body/variables.ts';
import { ALWAYS, NEVER } from '../logic/condition.ts';
import { choose, concatenate, either, mapOptions } from '../values/choices.ts';
import { equals, isTruthy, matches } from '../values/tests.ts';
import { flatType, MAY, mayBe } from '../values/types.ts';
import { DataType, flatten, type Option, Sensitive, Unknown, type Value } from '../values/value.ts';
import { DO } from '../world/operations.ts';
import { type Call, callLambda, type Handler, type Model, type Models } from './call.ts';
import { convert } from './conversions.ts';

const anything = (call: Handler): Model => ({ call, takesAnything: true });
const nothing = anything(() => undefined);

function block(frame: Frame, { node }: Call, ...values: Value[]): Value {
  return node.lambda ? callLambda(frame, node.lambda, values) : frame.unknown();
}

const exit = (how: 'returned' | 'skipped' | 'broken'): Model =>
  anything((frame, { values }) => {
    const { exits, path } = frame;
    // Outside a lambda, `next` leaves the function or class.
    const kind = how === 'skipped' && exits.lambdas === 0 ? 'returned' : how;
    exits[kind] = frame.conditions.or(exits[kind], path);
    if (kind !== 'broken') exits[kind === 'returned' ? 'returns' : 'skips'].push({ when: path, value: values[0] });
    frame.path = NEVER;
    return undefined;
  });

/** The first value that is neither undef nor empty text. */
function pick(frame: Frame, values: readonly Value[], fallback: Option | undefined): Value {
  const { conditions } = frame;
  const options: Option[] = [];
  let rest = ALWAYS;
  for (const value of values) {
    // Whether such an unknown is blank can never be proven, so there is nothing to gain from keeping both cases.
    if (value instanceof Unknown && !value.fact && mayBe(value, MAY.undef | MAY.string)) {
      return choose(frame, [...options, { when: rest, value: frame.unknown() }]);
    }
    const isBlank = conditions.or(equals(frame, value, undefined), equals(frame, value, ''));
    options.push({ when: conditions.without(rest, isBlank), value });
    rest = conditions.and(rest, isBlank);
    if (rest === NEVER)
      return choose(
        frame,
        options.filter(({ when }) => when !== NEVER),
      );
  }
  if (fallback) options.push({ when: rest, value: fallback.value });
  else frame.fail(conditions.and(frame.path, rest));
  return choose(
    frame,
    options.filter(({ when }) => when !== NEVER),
  );
}

/** `a."b.c".0` */
export function splitPath(path: Value): (string | number)[] | undefined {
  if (typeof path !== 'string') return undefined;
  return path === '' ? [] : segmentsOf(`x.${path}`)?.slice(1);
}

function get(frame: Frame, value: Value, keys: readonly Value[] | undefined, fallback: Value): Value {
  if (!keys) return frame.unknown();
  const found = dig(frame, value, keys);
  if (fallback === undefined) return found;
  return either(
    frame,
    equals(frame, found, undefined),
    () => fallback,
    () => found,
  );
}

function assertType(frame: Frame, call: Call): Value {
  const [type, value] = call.values;
  if (!(type instanceof DataType)) return frame.unknown();
  const holds = matches(frame, value, type);
  const typed = (): Value => (value instanceof Unknown && !value.fact ? frame.unknown(flatType(type.type)) : value);
  return either(frame, holds, typed, () => {
    if (call.node.lambda) return block(frame, call, type, frame.unknown());
    frame.fail(frame.path, concatenate(frame, [value, ' does not have the asserted type']));
    return void (frame.path = NEVER);
  });
}

export const controlFunctions = (): Models => ({
  fail: anything((frame, { values }) => {
    frame.fail(frame.path, concatenate(frame, values));
    return void (frame.path = NEVER);
  }),
  return: exit('returned'),
  next: exit('skipped'),
  break: exit('broken'),
  ...Object.fromEntries('debug info notice warning err alert crit emerg'.split(' ').map((name) => [name, nothing])),
  with: anything((frame, call) => block(frame, call, ...call.values)),
  // oxlint-disable-next-line unicorn/no-thenable -- it is Puppet's name, and the table is never awaited
  then: anything((frame, call) =>
    either(
      frame,
      equals(frame, call.values[0], undefined),
      () => undefined,
      () => block(frame, call, call.values[0]),
    ),
  ),
  lest: anything((frame, call) =>
    either(
      frame,
      equals(frame, call.values[0], undefined),
      () => block(frame, call),
      () => call.values[0],
    ),
  ),
  assert_type: { call: assertType },
  pick: anything((frame, { values }) => pick(frame, values, undefined)),
  pick_default: anything((frame, { values }) =>
    pick(frame, values.slice(0, -1), { when: ALWAYS, value: mapOptions(frame, values.at(-1), (last) => last ?? '') }),
  ),
  dig: { call: (frame, { values }) => dig(frame, values[0], values.slice(1)) },
  get: { call: (frame, { values }) => get(frame, values[0], splitPath(values[1]), values[2]) },
  fact: {
    call: (frame, { values }) =>
      mapOptions(frame, values[0], (path) => {
        const keys = splitPath(path);
        return keys ? factAt(frame, ...keys) : frame.unknown();
      }),
  },
  convert_to: {
    call(frame, call) {
      const [value, type, ...more] = call.values;
      const result = type instanceof DataType ? convert(frame, call.node, type, [value, ...more]) : frame.unknown();
      return call.node.lambda ? block(frame, call, result) : result;
    },
  },
  getvar: {
    call(frame, { values }) {
      const [name, ...keys] = splitPath(values[0]) ?? [];
      return typeof name === 'string' ? get(frame, readByName(frame, name), keys, values[1]) : frame.unknown();
    },
  },
  unwrap: anything((frame, call) =>
    mapOptions(frame, call.values[0], (value) => {
      const plain =
        value instanceof Sensitive
          ? frame.madeFrom([value], value.value)
          : value instanceof Unknown
            ? frame.unknown()
            : value;
      return call.node.lambda ? block(frame, call, plain) : plain;
    }),
  ),
  bool2str: {
    call(frame, { values }) {
      const [value, yes = 'true', no = 'false'] = values;
      return either(
        frame,
        isTruthy(frame, value),
        () => yes,
        () => no,
      );
    },
  },
  tag: anything((frame, { values }) => {
    if (!frame.scope.isAtTop) frame.ask(DO.tag, flatten(values));
    return undefined;
  }),
});
