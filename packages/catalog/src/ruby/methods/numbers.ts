import { ARITHMETIC } from '../../values/arithmetic.ts';
import type { Compute } from '../../values/derive.ts';
import { type Computed, Float, isNumeric, numberOf, UNSURE, type Value } from '../../values/value.ts';
import type { PureMethods } from './support.ts';

const integer = (number: number): Computed => (Number.isSafeInteger(number) ? number + 0 : UNSURE);
const float = (number: number): Computed => (Number.isFinite(number) ? new Float(number) : UNSURE);

/** For numbers that a JavaScript number holds exactly. */
const onNumbers =
  (compute: (numbers: readonly number[], areIntegers: boolean) => Computed, count = 1) =>
  (...values: Value[]): Computed => {
    const numbers = values.map(numberOf);
    if (numbers.length !== count || numbers.includes(undefined)) return UNSURE;
    return compute(
      numbers as number[],
      values.every((value) => typeof value === 'number'),
    );
  };

/** The result has the class of the receiver. */
const keepingClass = (compute: (number: number) => number): Compute =>
  onNumbers(([number], isInteger) => (isInteger ? integer : float)(compute(number!)));

const bitwise = (compute: (a: bigint, b: bigint) => bigint): Compute =>
  onNumbers(([a, b], areIntegers) => (areIntegers ? integer(Number(compute(BigInt(a!), BigInt(b!)))) : UNSURE), 2);

const rounding =
  (round: (number: number) => number) =>
  (self: Value, digits: Value = 0): Computed => {
    const number = numberOf(self);
    if (number === undefined || typeof digits !== 'number' || digits < 0 || digits > 10) return UNSURE;
    if (digits === 0 || typeof self === 'number') return integer(round(number));
    // Ruby corrects for the error of scaling, in a way that matters only next to where the result changes.
    const scaled = number * 10 ** digits;
    return round(scaled - 1e-4) === round(scaled + 1e-4) && Math.abs(scaled) < 1e10
      ? float(round(scaled) / 10 ** digits)
      : UNSURE;
  };

const asPuppet =
  (operator: string) =>
  (self: Value, other: Value): Computed =>
    isNumeric(other) ? ARITHMETIC[operator]!(self, other) : UNSURE;

export const NUMBER: PureMethods<Value> = {
  ...Object.fromEntries(['+', '-', '*', '/', '%', '<<', '>>'].map((operator) => [operator, asPuppet(operator)])),
  modulo: asPuppet('%'),
  '** pow': onNumbers(
    ([a, b], areIntegers) => (areIntegers && b! >= 0 && b! < 64 ? integer(Number(BigInt(a!) ** BigInt(b!))) : UNSURE),
    2,
  ),
  div: onNumbers(([a, b]) => integer(Math.floor(a! / b!)), 2),
  fdiv: onNumbers(([a, b]) => float(a! / b!), 2),
  '&': bitwise((a, b) => a & b),
  '|': bitwise((a, b) => a | b),
  '^': bitwise((a, b) => a ^ b),
  '-@': keepingClass((number) => -number),
  abs: keepingClass(Math.abs),
  'succ next': keepingClass((number) => number + 1),
  pred: keepingClass((number) => number - 1),
  'to_i to_int': onNumbers(([number]) => integer(Math.trunc(number!))),
  to_f: onNumbers(([number]) => float(number!)),
  round: rounding((number) => Math.sign(number) * Math.round(Math.abs(number))),
  floor: rounding(Math.floor),
  ceil: rounding(Math.ceil),
  truncate: rounding(Math.trunc),
  'zero?': onNumbers(([number]) => number === 0),
  'positive?': onNumbers(([number]) => number! > 0),
  'negative?': onNumbers(([number]) => number! < 0),
  'even?': onNumbers(([number]) => number! % 2 === 0),
  'odd?': onNumbers(([number]) => number! % 2 !== 0),
  'between?': onNumbers(([number, low, high]) => low! <= number! && number! <= high!, 3),
  clamp: onNumbers(
    ([number, low, high], areIntegers) =>
      areIntegers && low! <= high! ? Math.min(Math.max(number!, low!), high!) : UNSURE,
    3,
  ),
  chr: onNumbers(([code]) => (code! >= 0 && code! < 128 ? String.fromCharCode(code!) : UNSURE)),
};
