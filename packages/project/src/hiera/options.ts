import type { Condition, Option } from './domain.ts';
import type { Merge } from './merge.ts';
import type { MergeStrategy } from './model.ts';
import type { Reading } from './reading.ts';
import { mergeStrategies } from './strategies.ts';

/** The `lookup_options` of one key. */
export interface KeyOptions<Value> {
  /** Undefined if it cannot be read. */
  readonly merge: Merge | undefined;
  /** The type, and the further arguments of its `new`. A type that cannot be read is undefined. */
  readonly convertTo?: { readonly type: string | undefined; readonly options: readonly Value[] } | undefined;
}

/** An entry of some file's `lookup_options` whose name fits the key. */
export interface OptionsEntry<Value> extends Option<Value> {
  readonly name: string;
  /** Counts the files, from the highest. */
  readonly rank: number;
}

export const FIRST: Merge = { strategy: 'first' };

/** The gem puts the prefix into a regex as it is. */
const LITERAL_PREFIX = /^[^\\^$.|?*+()[\]{}\n]+$/;

/** The first of a merge's keys that its strategy does not take. */
function foreignOption(strategy: string, keys: Iterable<unknown>): string | undefined {
  const taken = mergeStrategies.get(strategy);
  return taken && [...keys].map(String).find((name) => name !== 'strategy' && !taken.has(name));
}

/** A `merge` of `lookup_options` or of `lookup()`. Undefined if it is not known, or is one that Puppet refuses. */
export function readMerge<Value>({ domain }: Reading<Value>, value: Value): Merge | undefined {
  const shape = domain.shapeOf(value);
  if (shape.kind === 'scalar' && !shape.value && shape.value !== '') return FIRST;
  const fields = new Map<unknown, unknown>();
  for (const [name, field] of shape.kind === 'hash' ? shape.entries : [['strategy', value] as const]) {
    const inner = domain.shapeOf(field);
    if (inner.kind !== 'scalar') return undefined;
    fields.set(name, inner.value);
  }
  const name = fields.get('strategy') === 'default' ? 'first' : String(fields.get('strategy'));
  if (!mergeStrategies.get(name) || foreignOption(name, fields.keys()) !== undefined) return undefined;
  const knockoutPrefix = fields.get('knockout_prefix');
  if (knockoutPrefix !== undefined && (typeof knockoutPrefix !== 'string' || !LITERAL_PREFIX.test(knockoutPrefix)))
    return undefined;
  return {
    strategy: name as MergeStrategy,
    knockoutPrefix,
    sortsArrays: fields.get('sort_merged_arrays') === true,
    mergesHashArrays: fields.get('merge_hash_arrays') === true,
  };
}

/** Why Puppet refuses the `merge` of a `lookup()`, whether or not the key is set. */
export function mergeRefusal<Value>(reading: Reading<Value>, value: Value): string | undefined {
  const shape = reading.domain.shapeOf(value);
  const fields = shape.kind === 'hash' ? shape.entries : new Map([['strategy', value]]);
  if (!fields.has('strategy')) return "this merge has no 'strategy'";
  const strategy = reading.stringOf(fields.get('strategy')!);
  if (!strategy) return undefined;
  if (!mergeStrategies.has(strategy)) return `there is no merge strategy '${strategy}'`;
  const other = foreignOption(strategy, fields.keys());
  return other && `the ${strategy} merge has no option '${other}'`;
}

export const unreadableOptions = <Value>(): KeyOptions<Value> => ({
  merge: undefined,
  convertTo: { type: undefined, options: [] },
});

function readOptions<Value>(reading: Reading<Value>, value: Value): KeyOptions<Value> {
  const { domain } = reading;
  const shape = domain.shapeOf(value);
  if (shape.kind !== 'hash') return shape.kind === 'scalar' ? { merge: FIRST } : unreadableOptions();
  const field = (name: string): Value =>
    shape.entries.has(name) ? shape.entries.get(name)! : reading.scalar(undefined);
  const merge = readMerge(reading, field('merge'));
  const conversion = domain.shapeOf(field('convert_to'));
  if (conversion.kind === 'scalar' && conversion.value === undefined) return { merge };
  const [type = field('convert_to'), ...options] = conversion.kind === 'list' ? conversion.items : [];
  return { merge, convertTo: { type: reading.stringOf(type), options } };
}

/**
 * Which entry counts, under which condition. The files are joined by a hash merge, so the highest gives a name its
 * options and the lowest its place. The key's own name comes first, and then the first pattern.
 */
export function chooseOptions<Value>(
  reading: Reading<Value>,
  entries: readonly OptionsEntry<Value>[],
  key: string,
): Option<KeyOptions<Value>>[] {
  const { logic, domain } = reading;
  const chosen: Option<KeyOptions<Value>>[] = [];
  let rest = logic.always;
  const take = (name: string, within: Condition): void => {
    let open = logic.and(within, rest);
    for (const entry of entries) {
      const when = entry.name === name ? logic.and(open, entry.when) : logic.never;
      if (when === logic.never) continue;
      open = logic.without(open, when);
      const shape = domain.shapeOf(entry.value);
      // A key whose options are null is left to the patterns.
      if (name === key && shape.kind === 'scalar' && shape.value === undefined) continue;
      chosen.push({ when, value: readOptions(reading, entry.value) });
      rest = logic.without(rest, when);
    }
  };
  take(key, logic.always);
  for (const { name, when } of entries.toSorted((a, b) => b.rank - a.rank)) if (name !== key) take(name, when);
  return rest === logic.never ? chosen : [...chosen, { when: rest, value: { merge: FIRST } }];
}
