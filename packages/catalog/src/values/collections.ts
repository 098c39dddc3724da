import { originOfMerged } from './data.ts';
import { areEqual } from './known.ts';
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
  const isKept = (item: Value): boolean => !plain.has(item) && !others.some((other) => areEqual(item, other, true));
  if (collection instanceof List) return collection.known ? new List(collection.items.filter(isKept)) : UNSURE;
  if (!collection.plainKeys) return UNSURE;
  return new Hash(new Map([...collection.entries].filter(([key]) => isKept(key))), collection.origin);
}
