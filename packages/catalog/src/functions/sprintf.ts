import type { Compute } from '../values/derive.ts';
import { stringify } from '../values/print.ts';
import { Float, numberOf, UNSURE, type Value } from '../values/value.ts';

const PLACEHOLDER = /%([-+0]*)(\d{0,2})(?:\.(\d{1,2}))?(.?)/gs;
const RADIXES: Readonly<Record<string, number>> = { d: 10, i: 10, x: 16, X: 16, o: 8, b: 2 };

/** Undefined near a tie, unless it is an exact one: there Ruby rounds to the even digit, and JavaScript does not. */
function fixed(number: number, digits: number): string | undefined {
  if (digits > 10) return undefined;
  const exact = number.toFixed(digits + 21);
  if (/[02468]\.?50{20}$/.test(exact)) return exact.slice(0, -21).replace(/\.$/, '');
  return /(?:49{3}|50{3})\d{17}$/.test(exact) && !/50{20}$/.test(exact) ? undefined : number.toFixed(digits);
}

/** Without its sign. Undefined where that is not modelled. */
function digitsOf(
  value: Value,
  letter: string,
  precision: string | undefined,
): [digits: string, isNegative: boolean] | undefined {
  const number = typeof value === 'string' && /^(?:0|-?[1-9]\d{0,14})$/.test(value) ? Number(value) : numberOf(value);
  if (number === undefined || Math.abs(number) >= 1e15) return undefined;
  if (letter === 'f') {
    const digits = fixed(Math.abs(number), Number(precision ?? 6));
    return digits === undefined ? undefined : [digits, number < 0];
  }
  const radix = RADIXES[letter];
  if (!radix || value instanceof Float || (number < 0 && radix !== 10)) return undefined;
  const digits = Math.abs(number)
    .toString(radix)
    .padStart(Number(precision ?? 0), '0');
  return [letter === 'X' ? digits.toUpperCase() : digits, number < 0];
}

function format(
  value: Value,
  flags: string,
  width: number,
  precision: string | undefined,
  letter: string,
): string | undefined {
  const pad = (text: string): string => {
    const space = ' '.repeat(Math.max(width - [...text].length, 0));
    return flags.includes('-') ? text + space : space + text;
  };
  if (letter === 's') {
    const text = typeof value === 'object' && !(value instanceof Float) ? undefined : stringify(value);
    return text === undefined
      ? text
      : pad(precision === undefined ? text : [...text].slice(0, Number(precision)).join(''));
  }
  const [digits, isNegative] = digitsOf(value, letter, precision) ?? [];
  if (digits === undefined) return undefined;
  const sign = isNegative ? '-' : flags.includes('+') ? '+' : '';
  const hasZeroes = flags.includes('0') && !flags.includes('-') && (letter === 'f' || precision === undefined);
  return pad(sign + (hasZeroes ? digits.padStart(width - sign.length, '0') : digits));
}

export const sprintf: Compute = (template, ...values) => {
  if (typeof template !== 'string') return UNSURE;
  let isSure = true;
  const text = template.replaceAll(
    PLACEHOLDER,
    (whole, flags: string, width: string, precision: string | undefined, letter: string) => {
      if (whole === '%%') return '%';
      const piece = values.length > 0 ? format(values.shift(), flags, Number(width), precision, letter) : undefined;
      isSure &&= piece !== undefined;
      return piece ?? '';
    },
  );
  return isSure ? text : UNSURE;
};
