import { ALWAYS, NEVER } from '../logic/condition.ts';
import { branches, choose, expand, hasChoice, narrow } from '../values/choices.ts';
import { applyPure, forEachOption } from '../values/derive.ts';
import { printValue } from '../values/print.ts';
import { isSameValue } from '../values/same.ts';
import { derivedFrom } from '../values/symbols.ts';
import { equals } from '../values/tests.ts';
import { type Computed, Hash, List, type Option, Unknown, UNSURE, type Value } from '../values/value.ts';
import { childName } from '../world/facts.ts';
import { ASK } from '../world/operations.ts';
import type { Frame } from './frame.ts';
import { factsAlong } from './variables.ts';

function slice<Item>(items: readonly Item[], start: number, count: number): Item[] {
  const from = start < 0 ? items.length + start : start;
  return items.slice(Math.max(from, 0), Math.max(count < 0 ? items.length + count + 1 : from + count, 0));
}

export function indexInto(target: Value, ...[key, count, ...more]: Value[]): Computed {
  if (typeof key !== 'number' || more.length > 0 || (count !== undefined && typeof count !== 'number')) return UNSURE;
  if (typeof target === 'string') return slice([...target], key, count ?? 1).join('');
  if (!(target instanceof List)) return UNSURE;
  return count === undefined ? target.items.at(key) : new List(slice(target.items, key, count));
}

/** A table that is indexed by a fact gives each of its values, under the condition that the fact is its key. */
function lookUpFact(frame: Frame, hash: Hash, key: Unknown): Value {
  const options: Option[] = [];
  let rest = ALWAYS;
  for (const [candidate, value] of hash.entries) {
    const when = frame.conditions.and(rest, equals(frame, key, candidate));
    rest = frame.conditions.without(rest, when);
    options.push({ when, value });
  }
  // Any other key gives undef, but the table may well list all that the fact can be.
  return narrow(frame, choose(frame, rest === NEVER ? options : [...options, { when: rest, value: frame.unknown() }]));
}

/** `target[key]`, where neither is a choice. */
export function itemAt(frame: Frame, target: Value, key: Value): Value {
  if (target instanceof Hash) {
    if (target.entries.has(key)) return narrow(frame, target.entries.get(key));
    const twin = target.plainKeys ? undefined : [...target.entries].find(([other]) => isSameValue(other, key));
    if (twin) return narrow(frame, twin[1]);
    if (typeof key !== 'object') return target.plainKeys ? undefined : frame.unknown();
    if (hasChoice(key)) return branches(frame, expand(frame, key), (option) => itemAt(frame, target, option));
    const isByFact = key instanceof Unknown && key.fact && target.plainKeys && target.entries.size < 12;
    return isByFact ? lookUpFact(frame, target, key) : frame.unknown();
  }
  if (target instanceof List && typeof key === 'number') return narrow(frame, target.items.at(key));
  if (!(target instanceof Unknown) || typeof key === 'object' || (target.source && typeof key === 'number')) {
    return applyPure(frame, '[]', indexInto, [target, key]);
  }
  if (target.fact && typeof key === 'string')
    return frame.ask(ASK.fact, childName(frame.project, target.fact.name, key));
  return (
    target.derived?.get(key) ?? derivedFrom(target, key, (labelOf) => `${labelOf(target)}[${printValue(key, String)}]`)
  );
}

export function dig(frame: Frame, value: Value, keys: readonly Value[]): Value {
  return keys.reduce<Value>(
    (found, key) =>
      forEachOption(frame, [found, key], ([whole, part]) => (whole === undefined ? whole : itemAt(frame, whole, part))),
    value,
  );
}

/** For a function that reads a fact without being given it. */
export function factAt(frame: Frame, ...keys: (string | number)[]): Value {
  const value = dig(frame, factsAlong(frame, keys), keys);
  frame.trail?.add(value);
  return value;
}
