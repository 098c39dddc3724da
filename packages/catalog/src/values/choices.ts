import { types } from '@pplint/analysis';
import { BUDGETS } from '../budgets.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import type { Conditions } from '../logic/conditions.ts';
import type { Context } from './context.ts';
import { stringify } from './print.ts';
import { isSameValue } from './same.ts';
import { MAY, mustBe, typeOf } from './types.ts';
import { Choice, Hash, List, type Option, Text, Unknown, type Value, weightOf } from './value.ts';

function merge(conditions: Conditions, merged: Option[], option: Option): void {
  const { when, value } = option;
  if (when === NEVER) return;
  let index = 0;
  while (index < merged.length && !isSameValue(merged[index]!.value, value)) index++;
  merged[index] = index === merged.length ? option : { when: conditions.or(merged[index]!.when, when), value };
}

/** One value out of several whose conditions exclude each other. */
export function choose(context: Context, options: readonly Option[]): Value {
  if (options.length === 1) return options[0]!.value;
  const { conditions } = context;
  const merged: Option[] = [];
  for (const option of options) {
    const { when, value } = option;
    if (!(value instanceof Choice)) merge(conditions, merged, option);
    else
      for (const inner of value.options)
        merge(conditions, merged, { when: conditions.and(when, inner.when), value: inner.value });
    if (merged.length > BUDGETS.alternatives) return context.beyond('alternatives', undefined, new Choice(options));
  }
  if (merged.length === 0) return context.unknown();
  return merged.length === 1 ? merged[0]!.value : bounded(context, new Choice(merged));
}

/** Evaluates each branch on its own path, and joins the values. Their conditions must exclude each other. */
export function branches<Item>(
  context: Context,
  options: Iterable<Option<Item>>,
  compute: (item: Item) => Value,
): Value {
  const entry = context.path;
  const results: Option[] = [];
  for (const { when, value: item } of options) {
    context.path = context.conditions.and(entry, when);
    if (when !== ALWAYS && !context.isPossible(context.path)) continue;
    const value = compute(item);
    if (context.path !== NEVER) results.push({ when, value });
  }
  if (results.length === 0) context.path = NEVER;
  else context.resume(entry);
  return choose(context, results);
}

export function either(context: Context, holds: Condition, then: () => Value, otherwise: () => Value): Value {
  return branches(
    context,
    [
      { when: holds, value: then },
      { when: not(holds), value: otherwise },
    ],
    (compute) => compute(),
  );
}

export function fromCondition(holds: Condition): Value {
  if (holds === ALWAYS || holds === NEVER) return holds === ALWAYS;
  return new Choice([
    { when: holds, value: true },
    { when: holds ^ 1, value: false },
  ]);
}

export function bounded(context: Context, value: Value, budget: 'items' | 'dataItems' = 'items'): Value {
  if (typeof value === 'string' && budget === 'items')
    return value.length > BUDGETS.characters ? context.beyond('characters', types.string(), value) : value;
  return weightOf(value) > BUDGETS[budget] ? context.beyond(budget, undefined, value) : value;
}

/** The options of a choice that can occur on the current path. */
export function feasible(context: Context, { options }: Choice): readonly Option[] {
  const { conditions, path } = context;
  if (path === ALWAYS) return options;
  let some: Option[] | undefined;
  for (let index = 0; index < options.length; index++) {
    if (conditions.overlap(path, options[index]!.when)) some?.push(options[index]!);
    else some ??= options.slice(0, index);
  }
  return some ?? options;
}

/** Drops what cannot occur on the current path. */
export function narrow(context: Context, value: Value): Value {
  if (!(value instanceof Choice) || context.path === ALWAYS) return value;
  const options = feasible(context, value);
  if (options.length === value.options.length) return value;
  return options.length === 0 ? context.unknown() : options.length === 1 ? options[0]!.value : new Choice(options);
}

/** Computes with each option in turn, on the path where it occurs. */
export function mapOptions(context: Context, value: Value, compute: (value: Value) => Value): Value {
  if (!(value instanceof Choice)) return compute(value);
  return branches(context, feasible(context, value), compute);
}

/** The condition under which the value passes a test. */
export function testOptions(context: Context, value: Choice, test: (value: Value) => Condition): Condition {
  const { conditions } = context;
  let passes = NEVER;
  let isUnanimous = true;
  for (const option of feasible(context, value)) {
    const holds = test(option.value);
    isUnanimous &&= holds === ALWAYS;
    passes = conditions.or(passes, conditions.and(option.when, holds));
  }
  return isUnanimous ? ALWAYS : passes;
}

/** `variables` has, at the index of a value, the variable that it was read from. */
export function concatenate(
  context: Context,
  values: readonly Value[],
  variables?: readonly (string | undefined)[],
): Value {
  const parts: Text['parts'][number][] = [];
  let names: (string | undefined)[] | undefined;
  let text = '';
  for (let index = 0; index < values.length; index++) {
    const whole = values[index];
    const isText = whole instanceof Text;
    for (let at = 0; at < (isText ? whole.parts.length : 1); at++) {
      const value = isText ? whole.parts[at] : whole;
      const known = stringify(value);
      if (known !== undefined) {
        text += known;
        continue;
      }
      if (text !== '') parts.push(text);
      text = '';
      const name = isText ? whole.names[at] : variables?.[index];
      if (name !== undefined) (names ??= [])[parts.length] = name;
      parts.push(
        value instanceof Unknown || value instanceof Choice
          ? value
          : context.standIn(new List([value]), types.string()),
      );
    }
  }
  if (parts.length === 0) return bounded(context, text);
  if (text !== '') parts.push(text);
  if (parts.length === 1 && parts[0] instanceof Unknown && mustBe(parts[0], MAY.string)) return parts[0];
  return text.length > BUDGETS.characters
    ? context.beyond('characters', types.string(), new Text(parts))
    : bounded(context, new Text(parts, names));
}

/** Each combination of the items' options, or undefined if there are too many. */
function combinations(context: Context, items: readonly Value[], within: Condition): Option<Value[]>[] | undefined {
  let rows: Option<Value[]>[] = [{ when: ALWAYS, value: [] }];
  for (const item of items) {
    const options = hasChoice(item) ? expand(context, item, within) : undefined;
    if (!options) {
      for (const row of rows) row.value.push(item);
      continue;
    }
    const next: Option<Value[]>[] = [];
    for (const row of rows) {
      for (const option of options) {
        const when = context.conditions.and(row.when, option.when);
        if (context.conditions.overlap(when, within)) next.push({ when, value: [...row.value, option.value] });
      }
      if (next.length > BUDGETS.alternatives) return undefined;
    }
    context.spend(next.length * items.length);
    rows = next;
  }
  return rows;
}

const isChoice = (value: Value): boolean => value instanceof Choice;

export function hasChoice(value: Value): boolean {
  if (typeof value !== 'object') return false;
  if (value instanceof Text) return value.parts.some(isChoice);
  if (value instanceof List) return !value.known && value.items.some(hasChoice);
  if (value instanceof Hash) return !value.known && [...value.entries.values()].some(hasChoice);
  return value instanceof Choice;
}

/** The values that it can be, none of which holds a choice. With too many, the value is unknown. */
export function expand(context: Context, value: Value, within = context.path): readonly Option[] {
  if (!hasChoice(value)) return [{ when: ALWAYS, value }];
  const { conditions } = context;
  let options: Option[] | undefined;
  if (value instanceof Choice) {
    options = [];
    for (const outer of value.options) {
      if (!conditions.overlap(outer.when, within)) continue;
      for (const inner of expand(context, outer.value, within)) {
        const when = conditions.and(outer.when, inner.when);
        if (when !== NEVER) options.push({ when, value: inner.value });
      }
    }
  } else if (value instanceof Hash) {
    const keys = [...value.entries.keys()];
    options = combinations(context, [...value.entries.values()], within)?.map((row) => ({
      when: row.when,
      value: new Hash(new Map(keys.map((key, index) => [key, row.value[index]]))),
    }));
  } else {
    const isList = value instanceof List;
    options = combinations(context, isList ? value.items : (value as Text).parts, within)?.map((row) => ({
      when: row.when,
      value: isList ? new List(row.value) : concatenate(context, row.value, (value as Text).names),
    }));
  }
  if (options && options.length <= BUDGETS.alternatives) return options;
  if (!(value instanceof Text)) return [{ when: ALWAYS, value: context.beyond('alternatives', typeOf(value), value) }];
  const parts = value.parts.map((part) =>
    part instanceof Choice ? context.beyond('alternatives', undefined, part) : part,
  );
  return [{ when: ALWAYS, value: new Text(parts, value.names) }];
}

/** Every item of nested arrays and choices, with the condition under which it is there. */
export function itemsOf(context: Context, value: Value, when = context.path, into: Option[] = []): Option[] {
  if (value instanceof List) {
    context.spend(value.items.length);
    for (const item of value.items) itemsOf(context, item, when, into);
  } else if (value instanceof Choice || (value instanceof Text && hasChoice(value))) {
    for (const option of value instanceof Choice ? value.options : expand(context, value, when)) {
      const both = context.conditions.and(when, option.when);
      if (context.isPossible(both)) itemsOf(context, option.value, both, into);
    }
  } else {
    into.push({ when, value });
  }
  return into;
}

const NO_CONDITIONS: readonly Condition[] = [];

/** As `itemsOf`, for a check that wants few of the conditions, and so joins them itself. It takes no text apart. */
export function forEachItem(
  value: Value,
  visit: (item: Value, conditions: readonly Condition[]) => void,
  conditions = NO_CONDITIONS,
): void {
  if (value instanceof List) for (const item of value.items) forEachItem(item, visit, conditions);
  else if (!(value instanceof Choice)) visit(value, conditions);
  else for (const option of value.options) forEachItem(option.value, visit, [...conditions, option.when]);
}
