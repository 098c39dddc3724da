// Ruby's methods of String and File, on known texts.
import { UNSURE } from './value.ts';

export const lstrip = (text: string): string => text.replace(/^[\0\t-\r ]+/, '');
export const rstrip = (text: string): string => text.replace(/(?<![\0\t-\r ])[\0\t-\r ]+$/, '');
export const strip = (text: string): string => lstrip(rstrip(text));
export const chomp = (text: string): string => text.replace(/\r?\n$|\r$/, '');
export const chop = (text: string): string => text.replace(/(?:\r\n|.)$/su, '');

/** Ruby has no other form for a sigma at the end of a word. */
export const downcase = (text: string): string => text.replaceAll('Σ', 'σ').toLowerCase();

export const capitalize = (text: string): string =>
  downcase(text).replace(/^./su, (first) => first.toUpperCase().replace(/(?<=.).+/u, downcase));

export const swapCase = (text: string): string =>
  text.replace(/\p{L}/gu, (letter) => (letter === letter.toUpperCase() ? downcase(letter) : letter.toUpperCase()));

/** The test for a set as `tr` takes it, such as `a-z` or `^0-9`. */
function setOf(set: string): ((character: string) => boolean) | undefined {
  if (set.includes('\\')) return undefined;
  const isNegated = set.length > 1 && set.startsWith('^');
  const ranges = Array.from(set.slice(Number(isNegated)).matchAll(/(.)(?:-(.))?/gsu), ([, from, to]) => [
    from!,
    to ?? from!,
  ]);
  return (character) => ranges.some(([from, to]) => from! <= character && character <= to!) !== isNegated;
}

export function squeeze(text: string, set?: string): string | typeof UNSURE {
  const isInSet = set === undefined ? () => true : setOf(set);
  return isInSet ? text.replace(/(.)\1+/gsu, (run, one: string) => (isInSet(one) ? one : run)) : UNSURE;
}

const LONGEST_COUNTED = 255;
const WRAPS: Readonly<Record<string, string>> = { 9: '10', z: 'aa', Z: 'AA' };

/** `succ`, where the text ends in a letter or digit and nothing is carried over another sign. */
export function successor(text: string): string | typeof UNSURE {
  if (text.length > LONGEST_COUNTED) return UNSURE;
  const [, head, step = '', carried = ''] = /^(.*?)([\da-z]?)([9z]*)$/is.exec(text)!;
  if (step + carried === '' || (head !== '' && (step === '' || step in WRAPS))) return UNSURE;
  const next = WRAPS[step] ?? String.fromCharCode(step.charCodeAt(0) + 1);
  return head + next + carried.replace(/./g, (last) => WRAPS[last]![1]!);
}

const withoutEndSlashes = (path: string): string => path.replace(/(?<=[^/])\/+$/, '');

/** The extension `.*` stands for any. */
export function basename(path: string, extension = ''): string {
  const name = /^\/+$/.test(path) ? '/' : withoutEndSlashes(path).replace(/^.*\//s, '');
  const ending = extension === '.*' ? extname(name) : extension;
  return name !== ending && name.endsWith(ending) ? name.slice(0, name.length - ending.length) : name;
}

export function dirname(path: string): string {
  const trimmed = withoutEndSlashes(path).replace(/^\/+/, '/');
  return trimmed.includes('/') ? withoutEndSlashes(trimmed.slice(0, trimmed.lastIndexOf('/') + 1)) : '.';
}

export const extname = (path: string): string => /\.[^.]*$/.exec(basename(path).replace(/^\.+/, ''))?.[0] ?? '';

/** As Ruby orders texts: by their bytes. */
export const compareTexts = (a: string, b: string): number =>
  /[\ud800-\udfff]/.test(a + b) ? Buffer.compare(Buffer.from(a), Buffer.from(b)) : a < b ? -1 : a > b ? 1 : 0;

/** `to_i`, which reads as far as it can. */
export const leadingInteger = (text: string): bigint =>
  BigInt(/^[\t-\r ]*([-+]?\d+(?:_\d+)*)/.exec(text)?.[1]!.replaceAll('_', '') ?? 0);
