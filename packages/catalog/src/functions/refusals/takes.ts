// How a function says what it takes. Each message is what follows the function's name.
import { counted, listed } from '@pplint/base/wording';
import { notARegex, type WhyRefused } from '../../body/refusals.ts';
import { describe, isNot } from '../../values/sorts.ts';
import { MAY } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';

export type Refusals = Readonly<Record<string, WhyRefused>>;

export const MANY = Infinity;

const WORDS = [
  [MAY.string, 'a String'],
  [MAY.integer, 'an Integer'],
  [MAY.boolean, 'a Boolean'],
  [MAY.array, 'an Array'],
  [MAY.hash, 'a Hash'],
  [MAY.regex, 'a regex'],
] as const;

/** A function of Puppet's old interface is given a String for undef, a regex, a time, a version or a Binary. */
const orConverted = (sort: number): number => (sort & MAY.string ? sort | MAY.undef | MAY.regex | MAY.other : sort);

export function needs(sort: number, value: Value, where: string): string | undefined {
  if (!isNot(value, orConverted(sort))) return undefined;
  const wanted = listed(WORDS.flatMap(([one, words]) => (sort & one ? [words] : [])));
  return `needs ${wanted} ${where}, not ${describe(value)}`;
}

export function firstOf<Item, Refusal>(
  items: readonly Item[],
  whyRefused: (item: Item, index: number) => Refusal | undefined,
): Refusal | undefined {
  for (let index = 0; index < items.length; index++) {
    const refusal = whyRefused(items[index]!, index);
    if (refusal !== undefined) return refusal;
  }
  return undefined;
}

/** The fewest and most arguments, the sorts of the first ones, and what else it refuses. */
export const takes =
  (min: number, max: number, sorts: readonly number[] = [], more?: WhyRefused): WhyRefused =>
  (...values) => {
    const { length } = values;
    if (length < min || length > max) {
      const limit = min === max ? '' : length < min ? 'at least ' : 'at most ';
      return `takes ${limit}${counted(length < min ? min : max, 'argument')}, not ${length}`;
    }
    const ofSort = firstOf(sorts, (sort, at) =>
      at < length ? needs(sort, values[at], `as argument ${at + 1}`) : undefined,
    );
    return ofSort ?? more?.(...values);
  };

/** For a String that is known, and does not match. */
export const needsText = (value: Value, pattern: RegExp, wanted: string): string | undefined =>
  typeof value === 'string' && !pattern.test(value) ? `needs ${wanted}, not ${describe(value)}` : undefined;

/** For a function whose second argument is a pattern. */
export const takesPattern: WhyRefused = (_subject, pattern) => {
  const refusal = notARegex(pattern);
  return refusal && { ...refusal, message: `needs a pattern, and ${refusal.message}` };
};

const naming =
  (name: string, whyRefused: WhyRefused): WhyRefused =>
  (...values) => {
    const refusal = whyRefused(...values);
    if (typeof refusal !== 'object') return refusal && `${name}() ${refusal}`;
    return { ...refusal, message: `${name}() ${refusal.message}` };
  };

/** With the function's name before each message. */
export const byName = (...tables: Refusals[]): ReadonlyMap<string, WhyRefused> =>
  new Map(
    tables.flatMap((table) => Object.entries(table)).map(([name, whyRefused]) => [name, naming(name, whyRefused)]),
  );
