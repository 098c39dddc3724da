/** In order of first appearance, after any `keys`, which get a group even if it stays empty. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  keys: readonly Key[] = [],
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const key of keys) groups.set(key, []);
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Caches what depends on one object alone, such as a file or a node. */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) cache.set(key, (value = compute(key)));
    return value as Value;
  };
}
