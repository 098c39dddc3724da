// The methods of a known String that take no regex.
import { BUDGETS } from '../../budgets.ts';
import { shellEscape, shellSplit } from '../../values/shell.ts';
import { sprintf } from '../../values/sprintf.ts';
import {
  capitalize,
  chomp,
  chop,
  downcase,
  leadingInteger,
  lstrip,
  rstrip,
  squeeze,
  strip,
  successor,
  swapCase,
} from '../../values/text.ts';
import { type Computed, Float, integerOf, List, UNSURE, type Value } from '../../values/value.ts';
import { listOf, type PureMethods } from './support.ts';

const alone =
  (compute: (text: string) => Computed) =>
  (text: string, ...values: Value[]): Computed =>
    values.length === 0 ? compute(text) : UNSURE;

const withTexts =
  (compute: (text: string, ...others: string[]) => Computed) =>
  (text: string, ...values: Value[]): Computed =>
    values.length > 0 && values.every((value) => typeof value === 'string') ? compute(text, ...values) : UNSURE;

const justified =
  (shareOfLeft: number) =>
  (text: string, width: Value, filler: Value = ' '): Computed => {
    if (
      typeof width !== 'number' ||
      width > BUDGETS.characters ||
      typeof filler !== 'string' ||
      !/^[ -~]+$/.test(filler)
    )
      return UNSURE;
    const space = Math.max(width - [...text].length, 0);
    const left = Math.floor(space * shareOfLeft);
    return ''.padEnd(left, filler) + text + ''.padEnd(space - left, filler);
  };

/** The characters of a set such as `a-z_`, in order. */
function charactersOf(set: string): string[] | undefined {
  if (set.includes('\\') && set !== '\\') return undefined;
  const ranges = Array.from(
    set.matchAll(/(.)(?:-(.))?/gsu),
    ([, from, to = from]) => [from!.codePointAt(0)!, to!.codePointAt(0)!] as const,
  );
  if (ranges.some(([from, to]) => to < from || to - from > 255)) return undefined;
  return ranges.flatMap(([from, to]) =>
    Array.from({ length: to - from + 1 }, (_, at) => String.fromCodePoint(from + at)),
  );
}

function translate(text: string, from: string, to?: string): string | typeof UNSURE {
  const isNegated = from.length > 1 && from.startsWith('^');
  const [sources, targets] = [
    charactersOf(from.slice(Number(isNegated))),
    to === undefined ? undefined : charactersOf(to),
  ];
  if (!sources || !targets) return UNSURE;
  return text.replaceAll(/./gsu, (character) => {
    const index = sources.lastIndexOf(character);
    return (index === -1) === isNegated ? (targets[index] ?? targets.at(-1) ?? '') : character;
  });
}

const without = (text: string, set: string, ...more: string[]): string | typeof UNSURE =>
  more.length > 0 ? UNSURE : translate(text, set, '');

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function toInteger(text: string, radix: Value = 10): Computed {
  if (radix === 10) return integerOf(leadingInteger(text));
  const isPlain =
    typeof radix === 'number' && radix >= 2 && radix <= 36 && /^[\da-z]{1,10}$/i.test(text) && !/^0[box]/i.test(text);
  return isPlain ? parseInt(text, radix) || 0 : UNSURE;
}

function toFloat(text: string): Computed {
  if (/\d\.e|^\s*[-+]?0x|_/i.test(text)) return UNSURE;
  const number = Number(/^[\t-\r ]*([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)/i.exec(text)?.[1] ?? 0);
  return Number.isFinite(number) ? new Float(number) : UNSURE;
}

const partition = (find: 'indexOf' | 'lastIndexOf'): PureMethods<string>[string] =>
  withTexts((text, separator) => {
    const at = text[find](separator);
    if (at === -1) return new List(find === 'indexOf' ? [text, '', ''] : ['', '', text]);
    return new List([text.slice(0, at), separator, text.slice(at + separator.length)]);
  });

const withoutEnding = (text: string, ending: string): string =>
  ending && text.endsWith(ending) ? text.slice(0, -ending.length) : text;

export const STRING: PureMethods<string> = {
  'length size': alone((text) => [...text].length),
  bytesize: alone((text) => Buffer.byteLength(text)),
  'empty?': alone((text) => text === ''),
  upcase: alone((text) => text.toUpperCase()),
  downcase: alone(downcase),
  capitalize: alone(capitalize),
  swapcase: alone(swapCase),
  strip: alone(strip),
  lstrip: alone(lstrip),
  rstrip: alone(rstrip),
  chop: alone(chop),
  chomp: (text, ending = '\n') =>
    ending === '\n' ? chomp(text) : typeof ending === 'string' && ending ? withoutEnding(text, ending) : UNSURE,
  reverse: alone((text) => [...text].reverse().join('')),
  chars: alone((text) => new List([...text])),
  lines: alone((text) => new List(linesOf(text))),
  bytes: alone((text) => new List([...Buffer.from(text)])),
  ord: alone((text) => text.codePointAt(0) ?? UNSURE),
  'succ next': alone(successor),
  squeeze: (text, set, ...more) =>
    more.length === 0 && (set === undefined || typeof set === 'string') ? squeeze(text, set) : UNSURE,
  shellescape: alone(shellEscape),
  shellsplit: alone((text) => listOf(shellSplit(text))),
  to_i: toInteger,
  to_f: alone(toFloat),
  hex: alone((text) => toInteger(text, 16)),
  ljust: justified(0),
  rjust: justified(1),
  center: justified(0.5),
  '*': (text, count) =>
    typeof count === 'number' && count >= 0 && count * text.length <= BUDGETS.characters ? text.repeat(count) : UNSURE,
  '%': (text, values) => sprintf(text, ...(values instanceof List ? values.items : [values])),
  'include?': withTexts((text, part) => text.includes(part)),
  'start_with?': withTexts((text, ...starts) => starts.some((start) => text.startsWith(start))),
  'end_with?': withTexts((text, ...ends) => ends.some((end) => text.endsWith(end))),
  'casecmp?': withTexts((text, other) =>
    /^[\0-~]*$/.test(text + other) ? downcase(text) === downcase(other) : UNSURE,
  ),
  delete_prefix: withTexts((text, start) => (text.startsWith(start) ? text.slice(start.length) : text)),
  delete_suffix: withTexts(withoutEnding),
  tr: withTexts(translate),
  delete: withTexts(without),
  count: withTexts((text, ...sets) => {
    const rest = without(text, sets[0]!, ...sets.slice(1));
    return rest === UNSURE ? rest : [...text].length - [...rest].length;
  }),
  partition: partition('indexOf'),
  rpartition: partition('lastIndexOf'),
};
