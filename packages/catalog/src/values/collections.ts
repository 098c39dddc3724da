import { originOfMerged } from './data.ts';
import { areEqual, isIdentical } from './known.ts';
import { type Computed, Hash, isKnown, List, UNSURE, type Value } from './value.ts';

export function mergeHashes(hashes: readonly Hash[]): Hash {
  const entries = new Map<Value, Value>();
  for (const hash of hashes) for (const [key, value] of hash.entries) entries.set(key, value);
  return new Hash(entries, originOfMerged(hashes.toReversed()));
}

export function without(collection: List | Hash, removed: readonly Value[]): Computed {
  if (!removed.every(isKnown)) return UNSURE;
  const plain = new Set(removed);
  const others = removed.filter((item) => typeof item === 'object');
  const isKept = (item: Value): boolean =>
    !plain.has(item) && !(typeof item === 'object' ? removed : others).some((other) => areEqual(item, other, true));
  if (collection instanceof List) return collection.known ? new List(collection.items.filter(isKept)) : UNSURE;
  if (!collection.plainKeys) return UNSURE;
  return new Hash(new Map([...collection.entries].filter(([key]) => !plain.has(key))), collection.origin);
}

/** The first of each that are alike. */
export function distinct(items: readonly Value[]): Value[] {
  const objects: Value[] = [];
  return [...new Set(items)].filter(
    (item) =>
      typeof item !== 'object' || (!objects.some((other) => isIdentical(item, other)) && objects.push(item) > 0),
  );
}
