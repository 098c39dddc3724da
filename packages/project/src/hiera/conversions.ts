import type { Scalar, Shape } from './domain.ts';

const scalar = (value: Scalar['value'], isFloat = false): Scalar => ({ kind: 'scalar', value, isFloat });

/** As Ruby writes it. Undefined for a Float that is not finite. */
export function scalarText({ value, isFloat }: Pick<Scalar, 'value' | 'isFloat'>): string | undefined {
  if (!isFloat || typeof value !== 'number') return String(value ?? '');
  if (!Number.isFinite(value)) return undefined;
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (Number.isInteger(value) ? Math.abs(value) < 1e15 : Math.abs(value) >= 1e-4)
    return String(value).replace(/^-?\d+$/, '$&.0');
  return value
    .toExponential()
    .replace(/^(-?\d)e/, '$1.0e')
    .replace(/(?<=e[-+])\d$/, '0$&');
}

function toNumber(from: Scalar): Scalar | undefined {
  const { value } = from;
  if (typeof value !== 'string') return typeof value === 'number' ? from : undefined;
  if (/^-?(?:0|[1-9]\d{0,14})$/.test(value)) return scalar(Number(value));
  return /^-?\d+\.\d+$/.test(value) ? scalar(Number(value), true) : undefined;
}

/** `new` of the scalar types by their lower-case names, for the values where that is plain. */
export const SCALAR_CONVERSIONS: ReadonlyMap<string, (from: Scalar) => Scalar | undefined> = new Map(
  Object.entries({
    numeric: toNumber,
    integer(from: Scalar) {
      const number = toNumber(from);
      if (!number?.isFloat) return number;
      return typeof from.value === 'string' ? undefined : scalar(Math.trunc(Number(number.value)));
    },
    float(from: Scalar) {
      const number = toNumber(from);
      return number && scalar(number.value, true);
    },
    string: (from: Scalar) => (from.isFloat ? undefined : scalar(scalarText(from))),
    boolean(from: Scalar) {
      const { value } = from;
      if (typeof value !== 'string') return typeof value === 'boolean' ? from : undefined;
      return /^(?:true|yes|y|false|no|n)$/i.test(value) ? scalar(/^[ty]/i.test(value)) : undefined;
    },
  }),
);

/** `sensitive` for `Sensitive[String]`. The parameters only assert, and do not change the result. */
export const baseTypeOf = (type: string): string => type.split('[', 1)[0]!.trim().toLowerCase();

/** Wider than what Puppet takes, which differs between releases. */
const INTEGER_TEXT = /^\s*[-+]?\s*(?:\d+|0[xb][\da-f]+)\s*$/i;
const NUMBER_TEXT = /^\s*[-+]?\s*(?:\d*\.?\d+(?:e[-+]?\d+)?|0[xb][\da-f]+)\s*$/i;

/** Where it is certain that `new` of a number or Boolean refuses the value. */
export function isInconvertible(shape: Shape<unknown>, type: string): boolean {
  const name = baseTypeOf(type);
  if (name === 'string' || !SCALAR_CONVERSIONS.has(name)) return false;
  if (shape.kind !== 'scalar') return shape.kind === 'list';
  if (typeof shape.value !== 'string') return shape.value === undefined;
  if (name === 'boolean') return !SCALAR_CONVERSIONS.get(name)!(shape);
  return !(name === 'integer' ? INTEGER_TEXT : NUMBER_TEXT).test(shape.value);
}
