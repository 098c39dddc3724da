import { counted } from '@pplint/base/wording';
import type { WhyRefused } from '../../body/refusals.ts';
import { describe, isNot, NUMBER } from '../../values/sorts.ts';
import { MAY } from '../../values/types.ts';
import { Hash, type Value } from '../../values/value.ts';
import { firstOf, needs } from './takes.ts';

const PLACEHOLDER = /%(?:[-+ #\d.*$]*\{(\w+)\}|[-+ #\d.*$]*(?:<(\w+)>)?[-+ #\d.]*([^]?))/g;
const LETTERS = /[aAbBcdeEfgGiopsuxX%\n\0]/;
/** As Ruby reads them, so a leading zero makes it octal. */
const INTEGER = /^\s*[-+]?(?:0[xbod][\da-f_]+|0[0-7_]*|[1-9][\d_]*)\s*$/i;
const FLOAT = /^\s*[-+]?(?:0x.+|[\d_]*\.?[\d_]+(?:e[-+]?\d+)?)\s*$/i;

function asNumber(letter: string, value: Value): string | undefined {
  const pattern = /[diuxXobB]/.test(letter) ? INTEGER : /[feEgG]/.test(letter) ? FLOAT : undefined;
  if (!pattern) return undefined;
  const isRefused = typeof value === 'string' ? !pattern.test(value) : isNot(value, NUMBER | MAY.string | MAY.other);
  return isRefused ? `needs a number for %${letter}, not ${describe(value)}` : undefined;
}

function byName(names: readonly string[], hash: Value): string | undefined {
  const absent = hash instanceof Hash && hash.plainKeys ? names.find((name) => !hash.entries.has(name)) : undefined;
  return absent ? `has no value for '${absent}' in its Hash` : needs(MAY.hash, hash, 'for the names in its format');
}

export const sprintf: WhyRefused = (format, ...values) => {
  if (typeof format !== 'string') return needs(MAY.string, format, 'as its format');
  const found = Array.from(format.matchAll(PLACEHOLDER), ([whole, inBraces, inAngles, letter = 's']) => ({
    whole,
    name: inBraces ?? inAngles,
    letter,
  }));
  const wrong = found.find(({ letter }) => !LETTERS.test(letter) && !/[<{*]/.test(letter));
  if (wrong) return { message: `has no placeholder ${wrong.whole}`, help: "write a per cent sign as '%%'" };
  const names = found.flatMap(({ name }) => name ?? []);
  if (names.length > 0) return byName(names, values[0]);
  // With positions or widths among them, the values are used in another order.
  if (found.some(({ whole }) => /[$*<{]/.test(whole))) return undefined;
  const letters = found.map(({ letter }) => letter).filter((letter) => /\w/.test(letter));
  if (letters.length > values.length)
    return `has ${counted(letters.length, 'placeholder')} in its format, and ${counted(values.length, 'value')}`;
  return firstOf(letters, (letter, index) => asNumber(letter, values[index]));
};
