// Reports the values for which Puppet stops.
import { optionsOf } from '@pplint/analysis';
import { type Range, regexFault } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { Refusal } from '../model.ts';
import { feasible, forEachItem } from '../values/choices.ts';
import { describe } from '../values/sorts.ts';
import { Choice, Unknown, type Value } from '../values/value.ts';
import { DO } from '../world/operations.ts';
import type { Frame } from './frame.ts';

type Kind = 'operation' | 'declaration' | 'arguments' | 'ruby';

/** Says why Puppet refuses the values, none of which is a choice. Undefined if it may take them. */
export type WhyRefused = (...values: Value[]) => Refusal | string | undefined;

export function notARegex(pattern: Value): Refusal | undefined {
  const fault = typeof pattern === 'string' ? regexFault(pattern) : undefined;
  if (fault === undefined) return undefined;
  const help = /^\*./.test(pattern as string)
    ? "for any text, write '.*' and not '*'"
    : 'put a backslash before a special character that is meant as itself';
  return { message: `${describe(pattern)} is no regular expression: ${fault}`, help };
}

/** Values with more combinations of options than this are taken as unknown. */
const MAX_COMBINATIONS = 64;
const MAX_TYPES = 4;

export function refuse(
  frame: Frame,
  kind: Kind,
  at: Range | Location,
  refusal: Refusal | string,
  values: readonly Value[],
  conditions: readonly Condition[] = [],
): void {
  const when = conditions.reduce((all, it) => frame.conditions.and(all, it), frame.path);
  if (when === NEVER) return;
  const detail = typeof refusal === 'string' ? { kind, message: refusal } : { kind, ...refusal };
  // A value is mostly left undef just where what uses it is switched off, and a guess may lead where no run goes. Then
  // only facts can show that it happens.
  const reach = values.includes(undefined) || frame.conditions.hasGuess(when) ? ALWAYS : frame.path;
  frame.ask(DO.suspect, { at: 'path' in at ? at : frame.locate(at), detail, when, reach, value: values[0] });
}

const isOfSeveralTypes = (value: Value): boolean => value instanceof Unknown && value.type.kind === 'variant';

/** An unknown such as an `Optional[String]` is refused if each of its types is, though for reasons that differ. */
function refusalOf(values: readonly Value[], whyRefused: WhyRefused): ReturnType<WhyRefused> {
  const index = values.findIndex(isOfSeveralTypes);
  if (index === -1) return whyRefused(...values);
  const { label, type, rank, hash } = values[index] as Unknown;
  const options = optionsOf(type);
  const refusals: ReturnType<WhyRefused>[] = [];
  if (options.length > MAX_TYPES) return whyRefused(...values);
  for (const option of options) {
    const value = option.kind === 'undef' ? undefined : new Unknown(label, option, rank, hash);
    const refusal = refusalOf(values.with(index, value), whyRefused);
    if (refusal === undefined) return undefined;
    refusals.push(refusal);
  }
  return refusals.find((it) => !isFinal(it)) ?? refusals[0];
}

/** Reports each combination of the values' options that is refused. True if Puppet can take none. */
export function checkValues(
  frame: Frame,
  kind: Kind,
  at: Range,
  values: readonly Value[],
  whyRefused: WhyRefused,
): boolean {
  if (values.some(isChoice)) return checkOptions(frame, kind, at, values, whyRefused);
  const refusal = refusalOf(values, whyRefused);
  if (refusal === undefined) return false;
  refuse(frame, kind, at, refusal, values);
  return isFinal(refusal);
}

/** Every release of Puppet refuses it. */
const isFinal = (refusal: ReturnType<WhyRefused>): boolean =>
  typeof refusal === 'string' || (!!refusal && !refusal.isStrict);

const isChoice = (value: Value): boolean => value instanceof Choice;

function checkOptions(frame: Frame, kind: Kind, at: Range, values: readonly Value[], whyRefused: WhyRefused): boolean {
  let isAlwaysRefused: boolean | undefined;
  /** The conditions are joined only for a fault, since most combinations have none. */
  const visit = (row: readonly Value[], conditions: readonly Condition[]): void => {
    const index = row.findIndex(isChoice);
    if (index !== -1) {
      for (const { when, value } of feasible(frame, row[index] as Choice))
        visit(row.with(index, value), [...conditions, when]);
      return;
    }
    const refusal = refusalOf(row, whyRefused);
    isAlwaysRefused = isAlwaysRefused !== false && isFinal(refusal);
    if (refusal !== undefined) refuse(frame, kind, at, refusal, row, conditions);
  };
  const combinations = values.reduce<number>((all, it) => all * (it instanceof Choice ? it.options.length : 1), 1);
  if (combinations > MAX_COMBINATIONS) return false;
  visit(values, []);
  return isAlwaysRefused ?? false;
}

/** Reports each item of nested arrays that is refused. */
export function checkItems(frame: Frame, kind: Kind, at: Range, value: Value, whyRefused: WhyRefused): void {
  forEachItem(value, (item, conditions) => {
    const refusal = whyRefused(item);
    if (refusal !== undefined) refuse(frame, kind, at, refusal, [item], conditions);
  });
}
