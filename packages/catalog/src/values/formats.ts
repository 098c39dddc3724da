// `String(value, format)`, for one format. A hash of formats by type is not modelled.
import { stringify } from './print.ts';
import { isRich, textOfBinary } from './rich.ts';
import { type Directive, formatted } from './sprintf.ts';
import { capitalize, downcase, strip } from './text.ts';
import { Float, Hash, isNumeric, List, Regex, Rich, Sensitive, ensure, sure, type Value } from './value.ts';

const FORMAT = /^%([ [+#0{<(|-]*)([1-9]\d{0,3})?(?:\.(\d\d?))?([a-zA-Z])$/;
const BRACKETS: Readonly<Record<string, string>> = { '[': ']', '{': '}', '(': ')', '<': '>', '|': '|' };
const ESCAPES: Readonly<Record<string, string>> = { '\t': 't', '\n': 'n', '\r': 'r', '"': '"', $: '$', '\\': '\\' };

/** What each letter makes of a text, and of undef with and without `#`. */
const TEXT_FORMS: Readonly<Record<string, (text: string) => string>> = {
  c: capitalize,
  C: (text) =>
    text
      .replace(/(?<!:)(?:::)+$/, '')
      .split('::')
      .map(capitalize)
      .join('::'),
  u: (text) => text.toUpperCase(),
  d: downcase,
  t: strip,
};
const UNDEF_FORMS: Readonly<Record<string, readonly string[]>> = {
  n: ['nil', 'null'],
  u: ['undef', 'undefined'],
  v: ['n/a', 'n/a'],
  V: ['N/A', 'N/A'],
  s: ['', '""'],
  p: ['undef', '"undef"'],
};

/** As Puppet writes a string for itself, which is not how it reads one. */
function quoted(text: string, isDouble = false): string {
  if (!isDouble && !/[^ -\u{10ffff}]/u.test(text))
    return `'${text.replace(/\\.|'/gs, (part) => (part === "'" ? "\\'" : part))}'`;
  const escape = (sign: string): string =>
    `\\${ESCAPES[sign] ?? `u{${sign.charCodeAt(0).toString(16).toUpperCase()}}`}`;
  return `"${text.replace(/["$\\]|[^ -\u{10ffff}]/gu, escape)}"`;
}

function itemText(value: Value): string {
  if (typeof value === 'string') return quoted(value);
  if (value instanceof List || value instanceof Hash) return collectionText(value, '');
  return value === undefined
    ? 'undef'
    : sure(value instanceof Sensitive || value instanceof Rich ? undefined : stringify(value));
}

function collectionText(value: List | Hash, flags: string): string {
  const isList = value instanceof List;
  const items = isList ? value.items : [...value.entries].flat();
  // Indenting, and how inner collections take the brackets, are not modelled.
  ensure(flags === '' || (!flags.includes('#') && !items.some((item) => item instanceof List || item instanceof Hash)));
  const open = /[[{(<|]/.exec(flags)?.[0] ?? (flags.includes(' ') ? '' : isList ? '[' : '{');
  const texts = isList ? items.map(itemText) : Array.from(value.entries, (pair) => pair.map(itemText).join(' => '));
  return open + texts.join(', ') + (BRACKETS[open] ?? '');
}

function wordFor(value: string | boolean | undefined, letter: string, isAlternate: boolean): string {
  if (value === undefined)
    return /[dxXobBeEfgGaA]/.test(letter) ? 'NaN' : sure(UNDEF_FORMS[letter])[Number(isAlternate)]!;
  if (typeof value === 'string') {
    if (letter === 'p' || letter === 's') return letter === 's' ? value : quoted(value, isAlternate);
    const text = sure(TEXT_FORMS[letter])(value);
    return isAlternate ? quoted(text) : text;
  }
  if (letter === 's' || letter === 'p') return String(value);
  const word = /y/i.test(letter) ? (value ? 'yes' : 'no') : String(sure(/t/i.test(letter) ? value : undefined));
  return (/[TY]/.test(letter) ? capitalize(word) : word).slice(0, isAlternate ? 1 : undefined);
}

function withDirective(value: Value, directive: Directive): string {
  const { flags, letter } = directive;
  const isAlternate = flags.includes('#');
  if (value instanceof List || value instanceof Hash)
    return collectionText(value, sure((value instanceof List ? 'asp' : 'hsp').includes(letter) ? flags : undefined));
  const number = typeof value === 'boolean' && !/[tysp]/i.test(letter) ? Number(value) : value;
  if (isNumeric(number)) {
    ensure(!isAlternate || !/[scp]/.test(letter));
    return formatted(number, directive);
  }
  const word = typeof number === 'object' ? sure(undefined) : wordFor(number, letter, isAlternate);
  return formatted(word, { ...directive, letter: 's' });
}

/** Throws Unmodelled. */
export function formatAs(value: Value, format: string | undefined): string {
  if (format === undefined) {
    if (value instanceof Float) return formatAs(value, '%f');
    if (value instanceof Regex) return sure(value.pattern.includes('/') ? undefined : value.pattern);
    return value instanceof List || value instanceof Hash ? collectionText(value, '') : sure(stringify(value));
  }
  if (format === '%s' && isRich(value, 'Binary')) return textOfBinary(value);
  const [, flags, width, precision, letter] = sure(FORMAT.exec(format) ?? undefined);
  return withDirective(value, {
    flags: flags!,
    width: Number(width ?? 0),
    precision: precision === undefined ? precision : Number(precision),
    letter: letter!,
  });
}
