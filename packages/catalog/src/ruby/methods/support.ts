import type { PuppetType } from '@pplint/analysis';
import { ALWAYS, type Condition, NEVER } from '../../logic/condition.ts';
import { choose, fromCondition } from '../../values/choices.ts';
import { applyPure, type Compute } from '../../values/derive.ts';
import { type Computed, Hash, isKnown, List, type Option, UNSURE, type Value } from '../../values/value.ts';
import { resultTypeOf } from '../method-names.ts';
import { exported, settled } from '../mutation.ts';
import { type IntegerRange, type Message, RubySymbol } from '../objects.ts';
import type { Method, Run } from '../run.ts';

/** Methods that need their receiver and arguments wholly known, and take no block. */
export type PureMethods<Self> = Readonly<Record<string, (self: Self, ...values: Value[]) => Computed>>;

/** Gives each entry under each of the names in its key. */
export const withAliases = <Entry>(table: Readonly<Record<string, Entry>>): Map<string, Entry> =>
  new Map(Object.entries(table).flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry] as const)));

/** Applies a function of known values to any. A function of a fact stays related to that fact. */
export const applyTo = (run: Run, name: string, compute: Compute, values: readonly Value[], type?: PuppetType): Value =>
  applyPure(
    run.frame,
    `Ruby's ${name}`,
    compute,
    values.map((value) => exported(run, value)),
    type,
  );

export const pure =
  (compute: Compute): Method<Value> =>
  (run, self, { name, values, block }) =>
    block ? UNSURE : applyTo(run, name, compute, [self, ...values], resultTypeOf(name));

/** A method that gives true or false. */
export const predicate =
  <Self>(holds: (run: Run, self: Self, message: Message) => Condition | typeof UNSURE): Method<Self> =>
  (run, self, message) => {
    const condition = holds(run, self, message);
    return condition === UNSURE ? UNSURE : fromCondition(condition);
  };

/** Keeps a method from being given arguments that it does not model. */
export const plain =
  <Self>(method: Method<Self>): Method<Self> =>
  (run, self, message, holder) =>
    message.values.length > 0 || message.block ? UNSURE : method(run, self, message, holder);

export const listOf = (items: readonly Value[] | typeof UNSURE): Computed =>
  items === UNSURE ? items : new List(items);

export const pairsOf = ({ entries }: Hash): List[] => Array.from(entries, (pair) => new List(pair));

/** Equal for values that `eql?` takes for equal. Undefined if the value is not wholly known. */
export function identityOf(run: Run, given: Value): string | undefined {
  const spell = (value: Value): unknown => {
    if (typeof value !== 'object') return value ?? null;
    if (value instanceof RubySymbol) return { symbol: value.name };
    if (value instanceof List) return value.items.map(spell);
    if (value instanceof Hash)
      return {
        pairs: pairsOf(value)
          .map((pair) => JSON.stringify(spell(pair)))
          .sort(),
      };
    isSure &&= isKnown(value) && 'value' in value && typeof value.value === 'number';
    return { float: isSure && (value as { value: number }).value };
  };
  let isSure = true;
  const identity = JSON.stringify(spell(settled(run, given)));
  return isSure ? identity : undefined;
}

/** The start and the count that an index with a length, or a range, stands for. Undefined where Ruby gives nil. */
export function spanOf(
  length: number,
  first: number | IntegerRange,
  count = 0,
): [start: number, count: number] | undefined {
  const from = typeof first === 'number' ? first : (first.first ?? 0);
  const start = from < 0 ? from + length : from;
  if (start < 0 || start > length || count < 0) return undefined;
  if (typeof first === 'number') return [start, count];
  const { last = -1 } = first;
  const end = (last < 0 ? last + length : last) + (first.excludesLast && first.last !== undefined ? 0 : 1);
  return [start, Math.max(end - start, 0)];
}

/** Tests each item where none before it has passed. Gives the index of the one that passes, or -1, under each condition. */
export function search(run: Run, items: readonly Value[], passes: (item: Value) => Condition): Option<number>[] {
  const { frame } = run;
  const { conditions, path } = frame;
  const found: Option<number>[] = [];
  let rest = ALWAYS;
  run.spend(items.length >> 2);
  for (let index = 0; index < items.length && frame.path !== NEVER; index++) {
    const holds = passes(items[index]);
    if (holds === NEVER || frame.path === NEVER) continue;
    found.push({ when: conditions.and(rest, holds), value: index });
    rest = conditions.without(rest, holds);
    frame.path = conditions.without(frame.path, holds);
  }
  frame.resume(path);
  return rest === NEVER ? found : [...found, { when: rest, value: -1 }];
}

/** The condition under which `search` found one. */
export const isFound = (found: readonly Option<number>[]): Condition =>
  found.at(-1)?.value === -1 ? found.at(-1)!.when ^ 1 : ALWAYS;

export const mapFound = (run: Run, found: readonly Option<number>[], convert: (index: number) => Value): Value =>
  choose(
    run.frame,
    found.map(({ when, value }) => ({ when, value: value === -1 ? undefined : convert(value) })),
  );
