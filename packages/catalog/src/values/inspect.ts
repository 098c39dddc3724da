// Ruby's `inspect` and `to_s`, as up to Ruby 3.3, which is what Puppet 8 has.
import { stringify } from './print.ts';
import { Hash, isNumeric, List, Sensitive, sure, unlessUnmodelled, type UNSURE, type Value } from './value.ts';

const ESCAPES: Readonly<Record<string, string>> = {
  '\n': '\\n',
  '\t': '\\t',
  '\r': '\\r',
  '\f': '\\f',
  '\v': '\\v',
  '\b': '\\b',
  '\x07': '\\a',
  '\x1b': '\\e',
};

/** Undefined if it has a character that Ruby writes one way or another, by the text's encoding. */
function quoted(text: string): string | undefined {
  const escaped = text.replaceAll(/["\\]|#(?=[{$@])/g, '\\$&').replaceAll(/\p{Cc}/gu, (it) => ESCAPES[it] ?? it);
  return /^[ \p{L}\p{M}\p{N}\p{P}\p{S}]*$/u.test(escaped) ? `"${escaped}"` : undefined;
}

/** Adds the pieces of its `inspect`. `other` gives the piece for whatever is no plain data. */
export function inspectInto(pieces: Value[], value: Value, other: (value: Value) => Value): Value[] {
  if (value instanceof List || value instanceof Hash) {
    const isList = value instanceof List;
    let count = 0;
    pieces.push(isList ? '[' : '{');
    for (const [key, item] of isList ? value.items.entries() : value.entries) {
      if (count++ > 0) pieces.push(', ');
      if (!isList) inspectInto(pieces, key, other).push('=>');
      inspectInto(pieces, item, other);
    }
    pieces.push(isList ? ']' : '}');
  } else if (typeof value === 'string') pieces.push(quoted(value) ?? other(value));
  else if (value === undefined) pieces.push('nil');
  else if (value instanceof Sensitive) pieces.push(`#<${stringify(value)}>`);
  else pieces.push(typeof value !== 'object' || isNumeric(value) ? stringify(value) : other(value));
  return pieces;
}

export const inspect = (value: Value): string | typeof UNSURE =>
  unlessUnmodelled(() => inspectInto([], value, () => sure(undefined)).join(''));

/** `to_s` */
export const toS = (value: Value): string | typeof UNSURE =>
  typeof value !== 'object' || value instanceof Sensitive ? stringify(value)! : inspect(value);
