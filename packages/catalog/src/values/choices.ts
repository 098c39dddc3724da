import { BUDGETS } from '../budgets.ts';
import type { Evaluation } from '../evaluation.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/conditions.ts';
import { stringify } from './print.ts';
import { MAY, mustBe, typeOf } from './types.ts';
import { Choice, Hash, List, type Option, Text, Unknown, type Value, weightOf } from './value.ts';
import { types } from '@pplint/analysis';

/** One value out of several whose conditions exclude each other. */
export function choose(run: Evaluation, options: readonly Option[]): Value {
  if (options.length === 1) return options[0]!.value;
  const { conditions } = run;
  const merged: Option[] = [];
  const add = (when: Condition, value: Value): void => {
    if (when === NEVER) return;
    const index = merged.findIndex((option) => option.value === value);
    if (index === -1) merged.push({ when, value });
    else merged[index] = { when: conditions.or(merged[index]!.when, when), value };
  };
  for (const { when, value } of options) {
    if (!(value instanceof Choice)) add(when, value);
    else for (const inner of value.options) add(conditions.and(when, inner.when), inner.value);
    if (merged.length > BUDGETS.alternatives) return run.beyond('alternatives');
  }
  if (merged.length === 0) return run.unknown();
  return merged.length === 1 ? merged[0]!.value : bounded(run, new Choice(merged));
}

export function fromCondition(holds: Condition): Value {
  if (holds === ALWAYS || holds === NEVER) return holds === ALWAYS;
  return new Choice([
    { when: holds, value: true },
    { when: holds ^ 1, value: false },
  ]);
}

export function bounded(run: Evaluation, value: Value, budget: 'items' | 'dataItems' = 'items'): Value {
  if (typeof value === 'string' && budget === 'items')
    return value.length > BUDGETS.characters ? run.beyond('characters', types.string()) : value;
  return weightOf(value) > BUDGETS[budget] ? run.beyond(budget) : value;
}

/** The options of a choice that can occur on the current path. */
export function feasible(run: Evaluation, { options }: Choice): readonly Option[] {
  return run.path === ALWAYS ? options : options.filter(({ when }) => run.conditions.overlap(run.path, when));
}

/** Drops what cannot occur on the current path. */
export function narrow(run: Evaluation, value: Value): Value {
  if (!(value instanceof Choice) || run.path === ALWAYS) return value;
  const options = feasible(run, value);
  if (options.length === value.options.length) return value;
  return options.length === 0 ? run.unknown() : options.length === 1 ? options[0]!.value : new Choice(options);
}

/** Computes with each option in turn, on the path where it occurs. */
export function mapOptions(run: Evaluation, value: Value, compute: (value: Value) => Value): Value {
  if (!(value instanceof Choice)) return compute(value);
  return run.branches(feasible(run, value), compute);
}

/** The condition under which the value passes a test. */
export function testOptions(run: Evaluation, value: Choice, test: (value: Value) => Condition): Condition {
  const { conditions } = run;
  let passes = NEVER;
  let isUnanimous = true;
  for (const option of feasible(run, value)) {
    const holds = test(option.value);
    isUnanimous &&= holds === ALWAYS;
    passes = conditions.or(passes, conditions.and(option.when, holds));
  }
  return isUnanimous ? ALWAYS : passes;
}

export function concatenate(run: Evaluation, values: readonly Value[]): Value {
  const parts: Text['parts'][number][] = [];
  let text = '';
  const add = (value: Value): void => {
    if (value instanceof Text) return value.parts.forEach(add);
    const known = stringify(value);
    if (known !== undefined) return void (text += known);
    if (text !== '') parts.push(text);
    text = '';
    parts.push(value instanceof Unknown || value instanceof Choice ? value : run.unknown(types.string()));
  };
  for (const value of values) add(value);
  if (parts.length === 0) return bounded(run, text);
  if (text !== '') parts.push(text);
  if (parts.length === 1 && parts[0] instanceof Unknown && mustBe(parts[0], MAY.string)) return parts[0];
  return text.length > BUDGETS.characters ? run.beyond('characters', types.string()) : bounded(run, new Text(parts));
}

/** Each combination of the items' options, or undefined if there are too many. */
function combinations(run: Evaluation, items: readonly Value[], within: Condition): Option<Value[]>[] | undefined {
  let rows: Option<Value[]>[] = [{ when: ALWAYS, value: [] }];
  for (const item of items) {
    const options = hasChoice(item) ? expand(run, item, within) : undefined;
    if (!options) {
      for (const row of rows) row.value.push(item);
      continue;
    }
    const next: Option<Value[]>[] = [];
    for (const row of rows) {
      for (const option of options) {
        const when = run.conditions.and(row.when, option.when);
        if (run.conditions.overlap(when, within)) next.push({ when, value: [...row.value, option.value] });
      }
      if (next.length > BUDGETS.alternatives) return undefined;
    }
    run.spend(next.length * items.length);
    rows = next;
  }
  return rows;
}

export function hasChoice(value: Value): boolean {
  if (typeof value !== 'object') return false;
  if (value instanceof Text) return value.parts.some((part) => part instanceof Choice);
  if (value instanceof List) return !value.known && value.items.some(hasChoice);
  if (value instanceof Hash) return !value.known && [...value.entries.values()].some(hasChoice);
  return value instanceof Choice;
}

/** The values that it can be, none of which holds a choice. With too many, the value is unknown. */
export function expand(run: Evaluation, value: Value, within = run.path): readonly Option[] {
  if (!hasChoice(value)) return [{ when: ALWAYS, value }];
  const { conditions } = run;
  let options: Option[] | undefined;
  if (value instanceof Choice) {
    options = [];
    for (const outer of value.options) {
      if (!conditions.overlap(outer.when, within)) continue;
      for (const inner of expand(run, outer.value, within)) {
        const when = conditions.and(outer.when, inner.when);
        if (when !== NEVER) options.push({ when, value: inner.value });
      }
    }
  } else if (value instanceof Hash) {
    const keys = [...value.entries.keys()];
    options = combinations(run, [...value.entries.values()], within)?.map((row) => ({
      when: row.when,
      value: new Hash(new Map(keys.map((key, index) => [key, row.value[index]]))),
    }));
  } else {
    const isList = value instanceof List;
    options = combinations(run, isList ? value.items : (value as Text).parts, within)?.map((row) => ({
      when: row.when,
      value: isList ? new List(row.value) : concatenate(run, row.value),
    }));
  }
  if (options && options.length <= BUDGETS.alternatives) return options;
  if (!(value instanceof Text)) return [{ when: ALWAYS, value: run.beyond('alternatives', typeOf(value)) }];
  const parts = value.parts.map((part) => (part instanceof Choice ? run.beyond('alternatives') : part));
  return [{ when: ALWAYS, value: new Text(parts) }];
}

/** Every item of nested arrays and choices, with the condition under which it is there. */
export function itemsOf(run: Evaluation, value: Value, when = run.path, into: Option[] = []): Option[] {
  if (value instanceof List) {
    run.spend(value.items.length);
    for (const item of value.items) itemsOf(run, item, when, into);
  } else if (value instanceof Choice || (value instanceof Text && hasChoice(value))) {
    for (const option of value instanceof Choice ? value.options : expand(run, value, when)) {
      const both = run.conditions.and(when, option.when);
      if (run.isPossible(both)) itemsOf(run, option.value, both, into);
    }
  } else {
    into.push({ when, value });
  }
  return into;
}
