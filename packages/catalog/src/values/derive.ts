import type { PuppetType } from '@pplint/analysis';
import { BUDGETS } from '../budgets.ts';
import type { Evaluation } from '../evaluation.ts';
import { labeller } from '../faults.ts';
import { bounded, expand, hasChoice } from './choices.ts';
import { printValue } from './print.ts';
import {
  Choice,
  type Computed,
  isKnown,
  List,
  type Primitive,
  Text,
  Unknown,
  UNSURE,
  type Value,
  weightOf,
} from './value.ts';

export type Compute = (...values: Value[]) => Computed;

/** A version and the next, or a number and its neighbours: where a comparison with it changes. */
function hintsFrom(value: Value): Primitive[] {
  if (value instanceof List) return value.items.flatMap(hintsFrom);
  return typeof value === 'string' && /^\d/.test(value)
    ? [value, `${parseInt(value) + 1}`, '1']
    : typeof value === 'object'
      ? []
      : [value];
}

/** `"${fact}"` is as good as the fact. */
const unwrap = (value: Value): Value => (value instanceof Text && value.parts.length === 1 ? value.parts[0] : value);

/** The same function of the same unknown is the same unknown. */
function derive(run: Evaluation, name: string, compute: Compute, values: readonly Value[], type?: PuppetType): Value {
  const index = values.findIndex((value) => !isKnown(value));
  const subject = unwrap(values[index]);
  const isSimple = (value: Value, at: number): boolean => at === index || (isKnown(value) && weightOf(value) < 50);
  if (!(subject instanceof Unknown) || !values.every(isSimple)) return run.unknown(type);
  const key = `${name}(${values.map((value, at) => (at === index ? '' : printValue(value, String))).join()}`;
  let derived = (subject.derived ??= new Map()).get(key) as Unknown | undefined;
  if (derived) return derived;
  const label = (): string => {
    const texts = values.map((value) => printValue(value, labeller(run)));
    return /^\w/.test(name) ? `${name}(${texts.join(', ')})` : texts.join(` ${name} `);
  };
  subject.derived.set(key, (derived = new Unknown(label, type)));
  const fact = subject.fact ? subject : subject.source?.fact;
  if (!fact) return derived;
  derived.source = {
    fact,
    hints: [...values.flatMap((value, at) => (at === index ? [] : hintsFrom(value))), ...(subject.source?.hints ?? [])],
    compute(known) {
      const inner = subject.source ? subject.source.compute(known) : known;
      if (inner === UNSURE) return inner;
      return compute(...values.with(index, subject === values[index] ? inner : String(inner ?? '')));
    },
  };
  return derived;
}

/** Applies a function that needs wholly known values to any values. */
export function applyPure(
  run: Evaluation,
  name: string,
  compute: Compute,
  values: readonly Value[],
  type?: PuppetType,
): Value {
  if (values.every(isKnown)) {
    run.spend(values.reduce<number>((sum, value) => sum + weightOf(value), 0) >> 2);
    const result = compute(...values);
    return result === UNSURE ? run.unknown(type) : bounded(run, result);
  }
  if (!values.some(hasChoice)) return derive(run, name, compute, values, type);
  return run.branches(expand(run, new List(values)), (row) =>
    row instanceof List ? applyPure(run, name, compute, row.items, type) : run.unknown(type),
  );
}

/** Calls `compute` with each combination of the values' options. What they hold may still have choices. */
export function forEachOption(
  run: Evaluation,
  values: readonly Value[],
  compute: (values: readonly Value[]) => Value,
): Value {
  const index = values.findIndex((value) => value instanceof Choice);
  if (index === -1) return compute(values);
  const count = values.reduce<number>((all, value) => all * (value instanceof Choice ? value.options.length : 1), 1);
  if (count > 2 * BUDGETS.alternatives)
    return forEachOption(run, values.with(index, run.beyond('alternatives')), compute);
  return run.branches((values[index] as Choice).options, (option) =>
    forEachOption(run, values.with(index, option), compute),
  );
}
