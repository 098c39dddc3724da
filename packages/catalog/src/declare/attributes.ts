import type { Attribute as AttributeNode, Range } from '@pplint/grammar';
import type { Evaluation } from '../evaluation.ts';
import { evaluate } from '../expressions/evaluate.ts';
import { ALWAYS, type Condition, not } from '../logic/conditions.ts';
import { choose, feasible } from '../values/choices.ts';
import { Choice, Hash, type Value } from '../values/value.ts';
import type { Attribute, Attributes, Settings } from './resource.ts';

export const NO_SETTINGS: Settings = { attributes: new Map(), isOpen: false };
export const UNKNOWN_SETTINGS: Settings = { attributes: new Map(), isOpen: true };

/** `upper` where it is given, and `lower` elsewhere. */
export function overlay(run: Evaluation, upper: Attribute, lower: Attribute | undefined): Attribute {
  if (upper.when === ALWAYS || !lower) return upper;
  const value = choose(run, [
    { when: upper.when, value: upper.value },
    { when: not(upper.when), value: lower.value },
  ]);
  return { ...upper, value, when: run.conditions.or(upper.when, lower.when) };
}

/** The attribute, given only under the condition. */
export function onlyWhen(run: Evaluation, attribute: Attribute, when: Condition): Attribute {
  if (when === ALWAYS) return attribute;
  const value = choose(run, [
    { when, value: attribute.value },
    { when: not(when), value: undefined },
  ]);
  return { ...attribute, value, when: run.conditions.and(attribute.when, when) };
}

/** Fills in what `attributes` leaves out. Neither is changed. */
export function beneath(run: Evaluation, attributes: Attributes, defaults: Attributes): Attributes {
  if (defaults.size === 0) return attributes;
  const merged: Attributes = new Map();
  for (const [name, attribute] of attributes) merged.set(name, attribute);
  for (const [name, fallback] of defaults) {
    const given = attributes.get(name);
    merged.set(name, given ? overlay(run, given, fallback) : fallback);
  }
  return merged;
}

export function withFallback(run: Evaluation, settings: Settings, fallback: Settings): Settings {
  if (settings.isOpen) return settings;
  return { attributes: beneath(run, settings.attributes, fallback.attributes), isOpen: fallback.isOpen };
}

/** The attributes in a hash. They are blamed on `range`, unless the hash comes from data. */
export function spread(run: Evaluation, value: Value, range: Range, attributes: Attributes = new Map()): Settings {
  const options = value instanceof Choice ? feasible(run, value) : [{ when: ALWAYS, value }];
  const setBy = run.scope.container;
  let isOpen = false;
  for (const { when, value: hash } of options) {
    isOpen ||= hash !== undefined && !(hash instanceof Hash && hash.plainKeys);
    if (!(hash instanceof Hash)) continue;
    run.spend(hash.entries.size);
    for (const [name, item] of hash.entries) {
      if (typeof name !== 'string') continue;
      const origin = hash.origin?.(name);
      const attribute: Attribute = {
        value: item,
        when: ALWAYS,
        path: origin?.key.path ?? run.file.path,
        nameRange: origin?.key ?? range,
        valueRange: origin?.value ?? range,
        setBy,
        how: 'spread',
      };
      attributes.set(
        name,
        overlay(run, onlyWhen(run, attribute, options.length > 1 ? when : ALWAYS), attributes.get(name)),
      );
    }
  }
  return { attributes, isOpen };
}

export function evaluateAttributes(run: Evaluation, nodes: readonly AttributeNode[]): Settings {
  if (nodes.length === 0) return NO_SETTINGS;
  const attributes: Attributes = new Map();
  const setBy = run.scope.container;
  const { path } = run.file;
  let isOpen = false;
  for (const node of nodes) {
    const value = evaluate(run, node.value);
    const name = node.name.value;
    if (name === '*') isOpen = spread(run, value, node.value, attributes).isOpen || isOpen;
    else {
      attributes.set(name, {
        value,
        when: ALWAYS,
        path,
        nameRange: node.name,
        valueRange: node.value,
        setBy,
        how: node.operator,
      });
    }
  }
  return { attributes, isOpen };
}
