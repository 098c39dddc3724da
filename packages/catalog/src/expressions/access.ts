import type { Access } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/common';
import { isTitle } from '../declare/resources.ts';
import type { Evaluation } from '../evaluation.ts';
import { labeller } from '../faults.ts';
import { ALWAYS, NEVER } from '../logic/conditions.ts';
import { choose, expand, hasChoice, mapOptions, narrow } from '../values/choices.ts';
import { applyPure, forEachOption } from '../values/derive.ts';
import { printValue } from '../values/print.ts';
import { equals } from '../values/tests.ts';
import { typeOf } from '../values/types.ts';
import { Choice, type Computed, DataType, Hash, isKnown, List, Reference, Unknown, UNSURE } from '../values/value.ts';
import type { Option, Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';
import { evaluateItems } from './literals.ts';

/** `File['/a']` is a reference, and with several titles an array of them. */
function references(run: Evaluation, type: string, titles: Value, node: Access): Value {
  if (titles instanceof List) return new List(titles.items.map((title) => references(run, type, title, node)));
  if (hasChoice(titles)) {
    const options = titles instanceof Choice ? titles.options : expand(run, titles);
    return choose(
      run,
      options.map(({ when, value }) => ({ when, value: references(run, type, value, node) })),
    );
  }
  const title = isTitle(titles) ? titles : run.unknown();
  return new Reference(
    type,
    type === 'class' && typeof title === 'string' ? normalName(title) : title,
    run.locate(node),
  );
}

export function typeNameOf(value: Value): string | undefined {
  if (typeof value === 'string') return normalName(value);
  if (!(value instanceof DataType)) return undefined;
  return value.type.kind === 'resource' && value.type.typeName
    ? value.type.typeName
    : value.name && normalName(value.name);
}

function accessType(run: Evaluation, name: string, keys: readonly Value[], node: Access): Value {
  const titles = (from: number): Value => (keys.length === from + 1 ? keys[from] : new List(keys.slice(from)));
  if (name === 'resource') {
    return mapOptions(run, keys[0], (key) => {
      const typeName = typeNameOf(key);
      if (typeName === undefined) return run.unknown();
      return keys.length === 1
        ? new DataType({ kind: 'resource', typeName })
        : references(run, typeName, titles(1), node);
    });
  }
  if (name === 'class' || !run.project.builtins().dataTypes.has(name)) return references(run, name, titles(0), node);
  return keys.every(isKnown) ? new DataType(run.analysis.namedType(name, keys.map(typeOf))) : run.unknown();
}

function slice<Item>(items: readonly Item[], start: number, count: number): Item[] {
  const from = start < 0 ? items.length + start : start;
  return items.slice(Math.max(from, 0), Math.max(count < 0 ? items.length + count + 1 : from + count, 0));
}

function indexInto(target: Value, ...[key, count, ...more]: Value[]): Computed {
  if (typeof key !== 'number' || more.length > 0 || (count !== undefined && typeof count !== 'number')) return UNSURE;
  if (typeof target === 'string') return slice([...target], key, count ?? 1).join('');
  if (!(target instanceof List)) return UNSURE;
  return count === undefined ? target.items.at(key) : new List(slice(target.items, key, count));
}

/** A table that is indexed by a fact gives each of its values, under the condition that the fact is its key. */
function lookUpFact(run: Evaluation, hash: Hash, key: Unknown): Value {
  const options: Option[] = [];
  let rest = ALWAYS;
  for (const [candidate, value] of hash.entries) {
    const when = run.conditions.and(rest, equals(run, key, candidate));
    rest = run.conditions.without(rest, when);
    options.push({ when, value });
  }
  // Any other key gives undef, but the table may well list all that the fact can be.
  return narrow(run, choose(run, rest === NEVER ? options : [...options, { when: rest, value: run.unknown() }]));
}

/** `target[key]`, where neither is a choice. */
export function itemAt(run: Evaluation, target: Value, key: Value): Value {
  if (target instanceof Hash) {
    if (target.entries.has(key)) return narrow(run, target.entries.get(key));
    if (typeof key !== 'object') return target.plainKeys ? undefined : run.unknown();
    if (hasChoice(key)) return run.branches(expand(run, key), (option) => itemAt(run, target, option));
    const isByFact = key instanceof Unknown && key.fact && target.plainKeys && target.entries.size < 12;
    return isByFact ? lookUpFact(run, target, key) : run.unknown();
  }
  if (target instanceof List && typeof key === 'number') return narrow(run, target.items.at(key));
  if (!(target instanceof Unknown) || typeof key === 'object' || (target.source && typeof key === 'number')) {
    return applyPure(run, '[]', indexInto, [target, key]);
  }
  if (target.fact && typeof key === 'string') return run.facts.child(target, key);
  let item = (target.derived ??= new Map()).get(key);
  if (!item) {
    item = new Unknown(() => `${printValue(target, labeller(run))}[${printValue(key, String)}]`);
    target.derived.set(key, item);
  }
  return item;
}

export function evaluateAccess(run: Evaluation, node: Access): Value {
  const isType = node.target.type === 'TypeName';
  const target = isType ? undefined : evaluate(run, node.target);
  const keys = evaluateItems(run, node.keys);
  run.node = node;
  if (!keys) return run.unknown();
  if (node.target.type === 'TypeName') return accessType(run, normalName(node.target.value), keys, node);
  return forEachOption(run, [target, ...keys], ([whole, ...parts]) => {
    if (whole instanceof DataType) {
      const name = typeNameOf(whole);
      return name === undefined ? run.unknown() : accessType(run, name, parts, node);
    }
    if (parts.length === 1) return itemAt(run, whole, parts[0]);
    const result = whole instanceof Hash ? UNSURE : indexInto(whole, ...parts);
    return result === UNSURE ? run.unknown() : result;
  });
}
