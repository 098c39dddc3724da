import type { Frame } from '../body/frame.ts';
import { newValue } from '../values/conversions.ts';
import { DataType, type Value } from '../values/value.ts';
import type { Call } from './call.ts';

/** `Integer('7')` and `Integer.new('7')`. */
export function construct(frame: Frame, { values: [type, ...values], node }: Call): Value {
  return type instanceof DataType && !node.lambda ? newValue(frame, type, values) : frame.unknown();
}
