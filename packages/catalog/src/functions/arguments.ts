// What a model expects of its arguments. Each throws Unmodelled at anything else.
import { toS } from '../values/inspect.ts';
import { Hash, List, Regex, sure, type Value } from '../values/value.ts';

export const asText = (value: Value): string => sure(typeof value === 'string' ? value : undefined);
export const asInteger = (value: Value): number => sure(typeof value === 'number' ? value : undefined);
export const asItems = (value: Value): readonly Value[] => sure(value instanceof List ? value.items : undefined);
export const asEntries = (value: Value): Hash['entries'] => sure(value instanceof Hash ? value.entries : undefined);
export const asPattern = (value: Value): string => (value instanceof Regex ? value.pattern : asText(value));

/** Ruby's `to_s`. */
export const printed = (value: Value): string => sure(toS(value));

/** An Integer, or a String of digits. */
export const asCount = (value: Value): number =>
  typeof value === 'string' && /^\d{1,15}$/.test(value) ? Number(value) : asInteger(value);

/** Applies a function of arrays to the characters of a text too. */
export const onItems = (value: Value, compute: (items: readonly Value[]) => readonly Value[]): Value =>
  typeof value === 'string' ? compute([...value]).join('') : new List(compute(asItems(value)));

/** Changes a text, or the texts in an array. */
export const onTexts = (value: Value, change: (text: string) => Value): Value =>
  value instanceof List
    ? new List(value.items.map((item) => (typeof item === 'string' ? change(item) : item)))
    : change(asText(value));
