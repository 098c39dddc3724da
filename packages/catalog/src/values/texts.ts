import { Choice, Hash, List, Rich, Sensitive, Text, type Value } from './value.ts';

/** Every string and number that the value holds or may hold, keys included. */
export function textsIn(value: Value): string[] {
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
  if (value instanceof Rich) return [value.text];
  if (value instanceof Sensitive) return textsIn(value.value);
  if (value instanceof Choice) return value.options.flatMap((option) => textsIn(option.value));
  if (value instanceof Hash) return [...value.entries].flat().flatMap(textsIn);
  return (value instanceof List ? value.items : value instanceof Text ? value.parts : []).flatMap(textsIn);
}
