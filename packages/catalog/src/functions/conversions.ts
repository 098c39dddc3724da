import { SCALAR_CONVERSIONS } from '@pplint/project';
import { fromScalar, toScalar } from '../data/values.ts';
import type { Evaluation } from '../evaluation.ts';
import { concatenate } from '../values/choices.ts';
import { applyPure, type Compute, forEachOption } from '../values/derive.ts';
import { flatType, MAY, mustBe } from '../values/types.ts';
import { DataType, Hash, isVague, List, Regex, Sensitive, Text, Unknown, UNSURE } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import type { Call } from './call.ts';

const toHash: Compute = (value, ...more) => {
  if (value instanceof Hash) return value;
  if (!(value instanceof List) || more.length > 0) return UNSURE;
  const pairs = value.items.map((pair) => (pair instanceof List && pair.items.length === 2 ? pair.items : undefined));
  return pairs.includes(undefined) ? UNSURE : new Hash(new Map(pairs as [Value, Value][]));
};

const toRegex: Compute = (value, ...more) =>
  typeof value === 'string' && more.length === 0 ? new Regex(value) : UNSURE;

function conversionTo(name: string): Compute | undefined {
  const convert = SCALAR_CONVERSIONS.get(name);
  if (!convert) return name === 'regexp' ? toRegex : undefined;
  return (value, ...more) => {
    const scalar = more.length === 0 ? toScalar(value) : undefined;
    const converted = scalar && convert(scalar);
    return converted ? fromScalar(converted) : UNSURE;
  };
}

/** `Integer('7')` and `Integer.new('7')`. */
export function construct(run: Evaluation, { values: [type, ...values], node }: Call): Value {
  return type instanceof DataType && !node.lambda ? newValue(run, type, values) : run.unknown();
}

export function newValue(run: Evaluation, type: DataType, values: readonly Value[]): Value {
  const name = type.name?.toLowerCase() ?? '';
  if (name === 'sensitive') return values[0] instanceof Sensitive ? values[0] : new Sensitive(values[0]);
  // A Deferred passes for the type that it will give.
  const unknownType = name === 'deferred' ? undefined : flatType(type.type);
  const conversion = conversionTo(name);
  if (conversion && !(name === 'string' && values[0] instanceof Text)) {
    return applyPure(run, type.name!, conversion, values, unknownType);
  }
  return forEachOption(run, values, ([value, ...more]) => {
    if (name === 'string' && more.length === 0) return concatenate(run, [value]);
    if (name === 'array' && value instanceof List) return value;
    const isScalar =
      !isVague(value) || value instanceof Text || (value instanceof Unknown && mustBe(value, MAY.string));
    if (name === 'array' && more[0] === true && isScalar && value !== undefined) return new List([value]);
    const hash = name === 'hash' ? toHash(value, ...more) : UNSURE;
    return hash === UNSURE ? run.unknown(unknownType) : hash;
  });
}
