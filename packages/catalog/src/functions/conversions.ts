import type { Evaluation } from '../evaluation.ts';
import { concatenate } from '../values/choices.ts';
import { applyPure, type Compute, forEachOption } from '../values/derive.ts';
import { flatType, MAY, mustBe } from '../values/types.ts';
import {
  DataType,
  Float,
  Hash,
  isVague,
  List,
  numberOf,
  Regex,
  Sensitive,
  Text,
  Unknown,
  UNSURE,
} from '../values/value.ts';
import type { Value } from '../values/value.ts';
import type { Call } from './call.ts';

const toNumber: Compute = (value, ...more) => {
  if (more.length > 0) return UNSURE;
  if (typeof value !== 'string') return numberOf(value) === undefined ? UNSURE : value;
  return /^-?(?:0|[1-9]\d{0,14})$/.test(value)
    ? Number(value)
    : /^-?\d+\.\d+$/.test(value)
      ? new Float(Number(value))
      : UNSURE;
};

const toHash: Compute = (value, ...more) => {
  if (value instanceof Hash) return value;
  if (!(value instanceof List) || more.length > 0) return UNSURE;
  const pairs = value.items.map((pair) => (pair instanceof List && pair.items.length === 2 ? pair.items : undefined));
  return pairs.includes(undefined) ? UNSURE : new Hash(new Map(pairs as [Value, Value][]));
};

const CONVERSIONS: Readonly<Record<string, Compute>> = {
  numeric: toNumber,
  integer(...values) {
    const number = toNumber(...values);
    if (!(number instanceof Float)) return number;
    return typeof values[0] === 'string' ? UNSURE : Math.trunc(number.value);
  },
  float(...values) {
    const number = toNumber(...values);
    return typeof number === 'number' ? new Float(number) : number;
  },
  string: (value, ...more) => (typeof value === 'object' || more.length > 0 ? UNSURE : String(value ?? '')),
  boolean(value) {
    if (typeof value !== 'string') return typeof value === 'boolean' ? value : UNSURE;
    return /^(?:true|yes|y)$/i.test(value) || (/^(?:false|no|n)$/i.test(value) ? false : UNSURE);
  },
  regexp: (value, ...more) => (typeof value === 'string' && more.length === 0 ? new Regex(value) : UNSURE),
};

/** `Integer('7')` and `Integer.new('7')`. */
export function construct(run: Evaluation, { values: [type, ...values], node }: Call): Value {
  if (!(type instanceof DataType) || node.lambda) return run.unknown();
  const name = type.name?.toLowerCase() ?? '';
  if (name === 'sensitive') return values[0] instanceof Sensitive ? values[0] : new Sensitive(values[0]);
  // A Deferred passes for the type that it will give.
  const unknownType = name === 'deferred' ? undefined : flatType(type.type);
  if (Object.hasOwn(CONVERSIONS, name) && !(name === 'string' && values[0] instanceof Text)) {
    return applyPure(run, type.name!, CONVERSIONS[name]!, values, unknownType);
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
