import fc from 'fast-check';

/** For a test whose later choices depend on what the earlier ones led to. */
export interface Dice {
  /** A whole number from 0 up to, and not including, the limit. */
  below(limit: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

/** The same throws on every run. */
export function diceOf(seed: number): Dice {
  const [draw] = fc.sample(fc.gen(), { seed, numRuns: 1, unbiased: true });
  const below = (limit: number) => draw!(fc.nat, Math.max(0, limit - 1));
  return { below, pick: (items) => items[below(items.length)]! };
}
