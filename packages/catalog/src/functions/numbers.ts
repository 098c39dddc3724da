// Functions of numbers, truth values and versions.
import { types } from '@pplint/analysis';
import { factAt } from '../body/items.ts';
import { either } from '../values/choices.ts';
import { applyPure } from '../values/derive.ts';
import { compare, foldCase, order } from '../values/known.ts';
import { equals } from '../values/tests.ts';
import { compareTexts, leadingInteger } from '../values/text.ts';
import {
  bigintOf,
  Float,
  flatten,
  integerOf,
  isNumeric,
  List,
  ensure,
  sure,
  UNSURE,
  type Value,
} from '../values/value.ts';
import { asCount, asText, printed } from './arguments.ts';
import { legacy, type Model, type Models, pure } from './call.ts';

const INTEGER = types.integer();
const BOOLEAN = types.boolean();
const DECIMAL = /^[-+]?\d+(?:\.\d+)?(?:e[-+]?\d\d?)?$/i;

/** Ruby's `Float()`, for the plain forms. */
const floatOf = (value: Value): number =>
  isNumeric(value)
    ? Number(typeof value === 'number' ? value : value.value)
    : Number(sure(DECIMAL.exec(asText(value))?.[0]));

const whole = (number: number): Value =>
  integerOf(BigInt(sure(Number.isFinite(number) ? Math.trunc(number) : undefined)));

const rounding = (round: (number: number) => number): Model =>
  pure((value) => (bigintOf(value) === undefined ? whole(round(floatOf(value))) : value), INTEGER);

function absolute(value: Value): Value {
  const integer = typeof value === 'string' && /^-?\d+$/.test(value) ? BigInt(value) : bigintOf(value);
  return integer === undefined ? new Float(Math.abs(floatOf(value))) : integerOf(integer < 0 ? -integer : integer);
}

/** As `min` and `max` order two values: as numbers if both look like one, and else as texts. */
function compareLoosely(a: Value, b: Value): number {
  const [left, right] = [printed(a), printed(b)];
  const areNumbers = [left, right].every((text) => /^-?\d+(?:[._e]\d+)?$/i.test(text));
  return areNumbers ? order(Number(left.replace('_', '')), Number(right.replace('_', ''))) : compareTexts(left, right);
}

/** The arguments of `min` and `max`. */
export const candidatesOf = (values: readonly Value[]): readonly Value[] =>
  values.length === 1 && values[0] instanceof List ? values[0].items : values;

export function extremeOf(items: readonly Value[], sign: number, compareBy?: (a: Value, b: Value) => number): Value {
  const comparing = compareBy ?? (items.every(isNumeric) ? compare : compareLoosely);
  ensure(items.length > 0);
  return items.reduce((best, item) => (sign * comparing(item, best)! > 0 ? item : best));
}

function withoutTrailingZeroes(version: string): string {
  return sure(
    version === ''
      ? undefined
      : version.replace(/(?<!-)-+$/, '').replace(/^[^-]*/, (first) => first.replace(/(?<![.0])[.0]+$/, '')),
  );
}

function versioncmp(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => version.match(/[-.]|\d+|[^-.\d]+/g) ?? []);
  for (let index = 0; index < left!.length && index < right!.length; index++) {
    const [x, y] = [left![index]!, right![index]!];
    if (x === y) continue;
    for (const separator of '-.') if (x === separator || y === separator) return x === separator ? -1 : 1;
    const areNumbers = /^[1-9]/.test(x) && /^[1-9]/.test(y);
    return areNumbers ? order(BigInt(x), BigInt(y)) : order(x.toUpperCase(), y.toUpperCase());
  }
  return order(a, b);
}

export function toBoolean(value: Value): boolean {
  if (typeof value === 'boolean') return value;
  if (/^(?:1|t|y|true|yes)$/i.test(asText(value))) return true;
  return sure(/^(?:|0|f|n|false|no|undef|undefined)$/i.test(asText(value)) ? false : undefined);
}

function anyToBoolean(value: Value): boolean {
  if (isNumeric(value) || (typeof value === 'string' && DECIMAL.test(value))) return floatOf(value) >= 1;
  return typeof value === 'object' || toBoolean(value);
}

function toBytes(size: Value): Value {
  if (isNumeric(size)) return size;
  const [, number, unit] = sure(
    /^(\d+(?:\.\d+)?(?:e[-+]?\d+)?)\s*(?:([kMGTPE])|[bB]|$)/.exec(asText(size)) ?? undefined,
  );
  return whole(Number(number) * 1024 ** (unit ? 'kMGTPE'.indexOf(unit) + 1 : 0));
}

export const numberFunctions = (): Models => ({
  abs: pure(absolute),
  floor: rounding(Math.floor),
  ceiling: rounding(Math.ceil),
  round: pure((value) => whole(floatOf(value) + (floatOf(value) > 0 ? 0.5 : -0.5)), INTEGER),
  clamp: legacy((...values) => {
    const numbers = flatten(values).map((value) =>
      value instanceof Float ? Math.trunc(value.value) + 0 : asCount(value),
    );
    return numbers.length === 3 ? numbers.sort(order)[1] : UNSURE;
  }, INTEGER),
  convert_base: legacy((number, base) => {
    const radix = asCount(base);
    return radix >= 2 && radix <= 36 ? leadingInteger(printed(number)).toString(radix) : UNSURE;
  }, types.string()),
  to_bytes: legacy(toBytes),
  compare: pure((a, b, ignoresCase) => {
    if (typeof a !== 'string') return compare(a, b) ?? UNSURE;
    return ignoresCase === false ? compareTexts(a, asText(b)) : compareTexts(foldCase(a), foldCase(asText(b)));
  }, INTEGER),
  versioncmp: pure((a, b, ignoresZeroes) => {
    const normal = (version: Value): string =>
      ignoresZeroes ? withoutTrailingZeroes(asText(version)) : asText(version);
    return versioncmp(normal(a), normal(b));
  }, INTEGER),
  os_version_gte: {
    call: (frame, { name, values: [system, version] }) =>
      either(
        frame,
        equals(frame, factAt(frame, 'os', 'name'), system),
        () =>
          applyPure(
            frame,
            name,
            (actual, wanted, major, least) => actual === wanted && versioncmp(asText(major), asText(least)) >= 0,
            [factAt(frame, 'os', 'name'), system, factAt(frame, 'os', 'release', 'major'), version],
            BOOLEAN,
          ),
        () => false,
      ),
  },
  str2bool: legacy(toBoolean, BOOLEAN),
  any2bool: legacy(anyToBoolean, BOOLEAN),
  num2bool: legacy((value) => floatOf(value) >= 1, BOOLEAN),
  bool2num: legacy((value) => Number(toBoolean(value)), INTEGER),
});
