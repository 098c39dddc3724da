// Ruby's `format`.
import { integerFrom } from './arithmetic.ts';
import { inspect, toS } from './inspect.ts';
import { bigintOf, Float, Hash, unlessUnmodelled, ensure, sure, type UNSURE, type Value } from './value.ts';

export interface Directive {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
}

/** A number's text is its sign, its prefix and its digits. Padding with zeroes goes before the digits. */
type Figure = readonly [isNegative: boolean, prefix: string, digits: string];

const DIRECTIVE =
  /%(?<before>[-+ 0#]*)(?:(?<position>[1-9]\d?)\$|<(?<early>\w+)>)?(?<after>[-+ 0#]*)(?<width>\*|\d{0,4})(?:\.(?<precision>\*|\d{0,2}))?(?:\{(?<text>\w+)\}|(?:<(?<late>\w+)>)?(?<letter>.?))/gs;
const RADIXES: Readonly<Record<string, number>> = { d: 10, i: 10, u: 10, x: 16, X: 16, o: 8, b: 2, B: 2 };

/** JavaScript rounds a tie away from zero, and Ruby to the even digit. Near a tie, Ruby's releases differ. */
function rounded(print: (digits: number) => string, digits: number): string {
  ensure(digits <= 40);
  const [exact = '', exponent] = print(digits + 21).split(/(?=e)/);
  if (/[02468]\.?50{20}$/.test(exact)) return exact.slice(0, -21).replace(/\.$/, '') + (exponent ?? '');
  ensure(!/(?:49{3}|50{3})\d{17}$/.test(exact) || /50{20}$/.test(exact));
  return print(digits);
}

function floatDigits(size: number, letter: string, precision: number): string {
  ensure(letter !== 'f' || size < 1e21);
  if (letter === 'f') return rounded((digits) => size.toFixed(digits), precision);
  if (letter === 'e') return rounded((digits) => size.toExponential(digits), precision).replace(/(?<=e.)\d$/, '0$&');
  const digits = Math.max(precision, 1);
  const scientific = floatDigits(size, 'e', digits - 1);
  const exponent = Number(scientific.split('e')[1]);
  const text = exponent < -4 || exponent >= digits ? scientific : floatDigits(size, 'f', digits - 1 - exponent);
  return text.includes('.') ? text.replace(/\.?0*(?=e|$)/, '') : text;
}

function floatFigure(value: Value, { flags, precision = 6, letter }: Directive): Figure {
  const isDecimal = typeof value === 'string' && /^[-+]?\d+(?:\.\d+)?(?:e[-+]?\d\d?)?$/i.test(value);
  const number =
    value instanceof Float ? value.value : isDecimal || typeof value === 'number' ? Number(value) : undefined;
  ensure(!flags.includes('#'));
  const digits = floatDigits(Math.abs(sure(number)), letter.toLowerCase(), precision);
  return [number! < 0 || Object.is(number, -0), '', digits];
}

function integerFigure(value: Value, { flags, precision, letter }: Directive): Figure {
  const isInteger = typeof value === 'string' && /^[-+]?(?:0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i.test(value);
  const number = isInteger
    ? integerFrom(value)
    : value instanceof Float
      ? BigInt(Math.trunc(value.value))
      : sure(bigintOf(value));
  const radix = RADIXES[letter]!;
  // Without a sign, a negative number is written as its complement.
  ensure(number >= 0 || radix === 10 || /[+ ]/.test(flags));
  const size = number === 0n && precision === 0 ? '' : (number < 0 ? -number : number).toString(radix);
  const digits = size.padStart(precision ?? 0, '0');
  if (!flags.includes('#') || radix === 10 || (number === 0n && radix !== 8)) return [number < 0, '', digits];
  return [number < 0, radix !== 8 ? `0${letter}` : digits.startsWith('0') ? '' : '0', digits];
}

function padded(text: string, { flags, width }: Pick<Directive, 'flags' | 'width'>): string {
  const space = ' '.repeat(Math.max(width - [...text].length, 0));
  return flags.includes('-') ? text + space : space + text;
}

/** Throws Unmodelled. */
export function formatted(value: Value, directive: Directive): string {
  const { flags, width, precision, letter } = directive;
  if (letter === 's' || letter === 'p') {
    const text = sure(letter === 's' ? toS(value) : inspect(value));
    return padded([...text].slice(0, precision).join(''), directive);
  }
  if (letter === 'c') {
    const isAscii = typeof value === 'number' && value >= 0 && value < 128;
    return padded(
      isAscii ? String.fromCharCode(value) : sure(typeof value === 'string' ? /^.$/su.exec(value)?.[0] : undefined),
      directive,
    );
  }
  const isFloat = /[feEgG]/.test(letter);
  ensure(isFloat || letter in RADIXES);
  const [isNegative, prefix, digits] = (isFloat ? floatFigure : integerFigure)(value, directive);
  const start = (isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '') + prefix;
  const hasZeroes = flags.includes('0') && !flags.includes('-') && (isFloat || precision === undefined);
  const text = hasZeroes ? digits.padStart(width - start.length, '0') : digits;
  return padded(start + (/[XEG]/.test(letter) ? text.toUpperCase() : text), directive);
}

/** A name in the format is a String key of the one Hash. */
export function sprintf(format: Value, ...values: Value[]): string | typeof UNSURE {
  let used = 0;
  const at = (index: number): Value => (index < values.length ? values[index] : sure(undefined));
  const named = (name: string): Value =>
    values[0] instanceof Hash && values[0].entries.has(name) ? values[0].entries.get(name) : sure(undefined);
  const size = (written: string): number => {
    const given = written === '*' ? at(used++) : Number(written);
    return sure(typeof given === 'number' && Math.abs(given) < 10_000 ? given : undefined);
  };
  const replace = (whole: string, ...rest: unknown[]): string => {
    if (whole === '%%') return '%';
    const {
      before,
      after,
      position,
      early,
      late,
      text,
      letter = 's',
      ...sizes
    } = rest.at(-1) as Partial<Record<string, string>>;
    const width = size(sizes.width!);
    const precision = sizes.precision === undefined ? -1 : size(sizes.precision);
    const name = early ?? late ?? text;
    const value = name !== undefined ? named(name) : at(position === undefined ? used++ : Number(position) - 1);
    const flags = before! + after + (width < 0 ? '-' : '');
    return formatted(value, {
      flags,
      width: Math.abs(width),
      precision: precision < 0 ? undefined : precision,
      letter,
    });
  };
  return unlessUnmodelled(() => sure(typeof format === 'string' ? format : undefined).replaceAll(DIRECTIVE, replace));
}
