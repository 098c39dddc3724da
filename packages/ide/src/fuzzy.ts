function hasInOrder(name: string, letters: string): boolean {
  let at = 0;
  for (const letter of letters) if ((at = name.indexOf(letter, at) + 1) === 0) return false;
  return true;
}

/** The same name first, then those that start with the query, contain it, or have its letters in order. Otherwise stable. */
export function bestMatches<Item extends { readonly name: string }>(
  items: readonly Item[],
  query: string,
  limit: number,
): Item[] {
  if (query === '') return items.slice(0, limit);
  const wanted = query.toLowerCase();
  const ranks: [Item[], Item[], Item[], Item[]] = [[], [], [], []];
  for (const item of items) {
    const name = item.name.toLowerCase();
    if (hasInOrder(name, wanted)) {
      ranks[name === wanted ? 0 : name.startsWith(wanted) ? 1 : name.includes(wanted) ? 2 : 3].push(item);
    }
  }
  return ranks.flat().slice(0, limit);
}
