import { isInconvertible } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { checkValues } from '../body/refusals.ts';
import { newValue } from '../values/conversions.ts';
import { toScalar } from '../values/data.ts';
import { describe, isNot } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { DataType, List, type Value } from '../values/value.ts';
import type { Call } from './call.ts';

function refusalOf(name: string, value: Value): string | undefined {
  if (name === 'Hash') {
    const isFlat = value instanceof List && value.items.every((item) => isNot(item, MAY.array));
    return isFlat && value.items.length % 2 === 1
      ? 'Hash() needs keys and values in turn, and the last key has no value'
      : undefined;
  }
  const shape = value instanceof List ? { kind: 'list' as const, items: value.items } : toScalar(value);
  return shape && isInconvertible(shape, name) ? `${name}() cannot convert ${describe(value)}` : undefined;
}

/** `Integer('7')` and `Integer.new('7')`. */
export function construct(frame: Frame, { values: [type, ...values], node }: Call): Value {
  if (!(type instanceof DataType) || node.lambda) return frame.unknown();
  const { name } = type;
  if (name && values.length === 1) checkValues(frame, 'arguments', node, values, (value) => refusalOf(name, value));
  return newValue(frame, type, values);
}
