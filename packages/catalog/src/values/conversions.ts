import { SCALAR_CONVERSIONS } from '@pplint/project';
import { concatenate } from './choices.ts';
import type { Context } from './context.ts';
import { fromScalar, toScalar } from './data.ts';
import { applyPure, type Compute, forEachOption } from './derive.ts';
import { flatType, MAY, mustBe } from './types.ts';
import { type DataType, Hash, isVague, List, Regex, Sensitive, Text, Unknown, UNSURE, type Value } from './value.ts';

const toHash: Compute = (value, ...more) => {
  if (value instanceof Hash) return value;
  if (!(value instanceof List) || more.length > 0) return UNSURE;
  const pairs = value.items.map((pair) => (pair instanceof List && pair.items.length === 2 ? pair.items : undefined));
  return pairs.includes(undefined) ? UNSURE : new Hash(new Map(pairs as [Value, Value][]));
};

const toRegex: Compute = (value, ...more) =>
  typeof value === 'string' && more.length === 0 ? new Regex(value) : UNSURE;

const PREFIXED = /^(?:0x[\da-f]{1,12}|0b[01]{1,48})$/i;

/** From a text in another radix than ten, or with the radix given. Undefined for any other. */
function inRadix(text: Value, radix: Value): number | undefined {
  if (typeof text !== 'string') return undefined;
  if (radix === undefined)
    return PREFIXED.test(text) ? Number(text) : /^0[0-7]{1,15}$/.test(text) ? parseInt(text, 8) : undefined;
  return (radix === 10 && /^\d{1,15}$/.test(text)) || (radix === 8 && /^[0-7]{1,15}$/.test(text))
    ? parseInt(text, radix)
    : undefined;
}

function conversionTo(name: string): Compute | undefined {
  const convert = SCALAR_CONVERSIONS.get(name);
  if (!convert) return name === 'regexp' ? toRegex : undefined;
  return (value, ...more) => {
    const integer = name === 'integer' && more.length < 2 ? inRadix(value, more[0]) : undefined;
    if (integer !== undefined) return integer;
    const scalar = more.length === 0 ? toScalar(value) : undefined;
    const converted = scalar && convert(scalar);
    return converted ? fromScalar(converted) : UNSURE;
  };
}

export function newValue(context: Context, type: DataType, values: readonly Value[]): Value {
  const name = type.name?.toLowerCase() ?? '';
  if (name === 'sensitive') return values[0] instanceof Sensitive ? values[0] : new Sensitive(values[0]);
  // A Deferred passes for the type that it will give.
  const unknownType = name === 'deferred' ? undefined : flatType(type.type);
  const conversion = conversionTo(name);
  if (conversion && !(name === 'string' && values[0] instanceof Text)) {
    return applyPure(context, type.name!, conversion, values, unknownType);
  }
  return forEachOption(context, values, ([value, ...more]) => {
    if (name === 'string' && more.length === 0) return concatenate(context, [value]);
    if (name === 'array' && value instanceof List) return value;
    const isScalar =
      !isVague(value) || value instanceof Text || (value instanceof Unknown && mustBe(value, MAY.string));
    if (name === 'array' && more[0] === true && isScalar && value !== undefined) return new List([value]);
    const hash = name === 'hash' ? toHash(value, ...more) : UNSURE;
    return hash === UNSURE ? context.unknown(unknownType) : hash;
  });
}
