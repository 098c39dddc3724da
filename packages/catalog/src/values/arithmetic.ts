// Puppet's arithmetic on known numbers.
import type { Compute } from './derive.ts';
import { Big, bigintOf, Float, integerOf, numberOf, UNSURE, type Value } from './value.ts';

/** Puppet's Integers have 64 bits. */
export const isInRange = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

/** Puppet takes a string of digits for a number. */
function operand(value: Value): Value {
  if (typeof value !== 'string') return value;
  if (/^-?(?:0|[1-9]\d{0,18})\.\d+$/.test(value)) return new Float(Number(value));
  return /^(?:0|-?[1-9]\d{0,18})$/.test(value) ? integerOf(BigInt(value)) : value;
}

const floatOf = (value: Value): number | undefined => (value instanceof Big ? Number(value.value) : numberOf(value));

const numeric =
  (onIntegers: (a: bigint, b: bigint) => bigint | undefined, onFloats?: (a: number, b: number) => number): Compute =>
  (...values) => {
    const [left, right] = values.map(operand);
    const [a, b] = [bigintOf(left), bigintOf(right)];
    if (a !== undefined && b !== undefined) {
      const result = onIntegers(a, b);
      return result !== undefined && isInRange(result) ? integerOf(result) : UNSURE;
    }
    const result = onFloats?.(floatOf(left) ?? NaN, floatOf(right) ?? NaN);
    return Number.isFinite(result) ? new Float(result!) : UNSURE;
  };

/** With the sign of the divisor. */
const modulo = (a: bigint, b: bigint): bigint | undefined => (b === 0n ? undefined : ((a % b) + b) % b);
const shifted = (a: bigint, by: bigint): bigint | undefined => (by > 64n ? undefined : a << by);

export const ARITHMETIC: Readonly<Record<string, Compute>> = {
  '+': numeric(
    (a, b) => a + b,
    (a, b) => a + b,
  ),
  '-': numeric(
    (a, b) => a - b,
    (a, b) => a - b,
  ),
  '*': numeric(
    (a, b) => a * b,
    (a, b) => a * b,
  ),
  '/': numeric(
    (a, b) => (b === 0n ? undefined : (a - modulo(a, b)!) / b),
    (a, b) => a / b,
  ),
  '%': numeric(modulo),
  '<<': numeric(shifted),
  '>>': numeric((a, b) => shifted(a, -b)),
};

/** Digits with an optional sign and `0x`, `0b` or `0` before them, which must be valid. */
export function integerFrom(text: string): bigint {
  const size = BigInt(text.replace(/^[-+]/, '').replace(/^0(?=\d)/, '0o'));
  return text.startsWith('-') ? -size : size;
}
