import type { PuppetType } from '@pplint/analysis';
import { BUDGETS } from '../budgets.ts';
import { bounded, branches, expand, hasChoice } from './choices.ts';
import type { Context } from './context.ts';
import { printValue } from './print.ts';
import { derivedFrom } from './symbols.ts';
import {
  Choice,
  type Computed,
  isKnown,
  type Label,
  List,
  type Primitive,
  Sensitive,
  Text,
  Unknown,
  unlessUnmodelled,
  UNSURE,
  type Value,
  weightOf,
} from './value.ts';

/** It may throw Unmodelled for UNSURE. */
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
function derive(context: Context, name: string, compute: Compute, values: readonly Value[], type?: PuppetType): Value {
  const index = values.findIndex((value) => !isKnown(value));
  const subject = unwrap(values[index]);
  const isSimple = (value: Value, at: number): boolean =>
    at === index || (isKnown(value) && weightOf(value) < 50 && !(value instanceof Sensitive));
  if (!(subject instanceof Unknown) || !values.every(isSimple)) return context.unknown(type);
  const key = `${name}(${values.map((value, at) => (at === index ? (value === subject ? '' : '"') : printValue(value, String))).join()}`;
  const known = subject.derived?.get(key);
  if (known) return known;
  const label: Label = (labelOf) => {
    const texts = values.map((value) => printValue(value, labelOf));
    return /^\w/.test(name) ? `${name}(${texts.join(', ')})` : texts.join(` ${name} `);
  };
  const derived = derivedFrom(subject, key, label, type);
  const fact = subject.fact ? subject : subject.source?.fact;
  if (!fact) return derived;
  derived.source = {
    fact,
    hints: [...values.flatMap((value, at) => (at === index ? [] : hintsFrom(value))), ...(subject.source?.hints ?? [])],
    compute(given) {
      const inner = subject.source ? subject.source.compute(given) : given;
      if (inner === UNSURE) return inner;
      return unlessUnmodelled(() =>
        compute(...values.with(index, subject === values[index] ? inner : String(inner ?? ''))),
      );
    },
  };
  return derived;
}

/** Applies a function that needs wholly known values to any values. */
export function applyPure(
  context: Context,
  name: string,
  compute: Compute,
  values: readonly Value[],
  type?: PuppetType,
): Value {
  if (values.every(isKnown)) {
    context.spend(values.reduce<number>((sum, value) => sum + weightOf(value), 0) >> 2);
    const result = unlessUnmodelled(() => compute(...values));
    return result === UNSURE ? context.unknown(type) : context.madeFrom(values, bounded(context, result));
  }
  if (!values.some(hasChoice)) return derive(context, name, compute, values, type);
  return branches(context, expand(context, new List(values)), (row) =>
    row instanceof List ? applyPure(context, name, compute, row.items, type) : context.unknown(type),
  );
}

/** Calls `compute` with each combination of the values' options. What they hold may still have choices. */
export function forEachOption(
  context: Context,
  values: readonly Value[],
  compute: (values: readonly Value[]) => Value,
): Value {
  const index = values.findIndex((value) => value instanceof Choice);
  if (index === -1) return compute(values);
  const count = values.reduce<number>((all, value) => all * (value instanceof Choice ? value.options.length : 1), 1);
  if (count > 2 * BUDGETS.alternatives)
    return forEachOption(
      context,
      values.with(index, context.beyond('alternatives', undefined, values[index])),
      compute,
    );
  return branches(context, (values[index] as Choice).options, (option) =>
    forEachOption(context, values.with(index, option), compute),
  );
}
