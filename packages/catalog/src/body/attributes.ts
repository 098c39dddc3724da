import type { Attribute as AttributeNode, Range } from '@pplint/grammar';
import { ALWAYS } from '../logic/condition.ts';
import { feasible } from '../values/choices.ts';
import { placesOfEntry } from '../values/data.ts';
import {
  type Attribute,
  type Attributes,
  NO_SETTINGS,
  onlyWhen,
  overlay,
  Settings,
  UNSEEN_MARK,
} from '../values/settings.ts';
import { describe, isNot } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { Choice, Hash, type Value } from '../values/value.ts';
import type { Frame } from './frame.ts';
import { checkValues, refuse } from './refusals.ts';

/** The attributes in a hash. They are blamed on `range`, unless the hash comes from data. */
export function spread(frame: Frame, value: Value, range: Range, attributes: Attributes = new Map()): Settings {
  const options = value instanceof Choice ? feasible(frame, value) : [{ when: ALWAYS, value }];
  const setBy = frame.className;
  let isOpen = false;
  for (const { when, value: hash } of options) {
    isOpen ||= hash !== undefined && !(hash instanceof Hash && hash.plainKeys);
    if (!(hash instanceof Hash)) continue;
    frame.spend(hash.entries.size);
    for (const [name, item] of hash.entries) {
      if (typeof name !== 'string') continue;
      const origin = placesOfEntry(hash, name);
      const attribute: Attribute = {
        value: item,
        when: ALWAYS,
        path: origin?.key.path ?? frame.filePath,
        nameRange: origin?.key ?? range,
        valueRange: origin?.value ?? range,
        setBy,
        how: 'spread',
      };
      attributes.set(
        name,
        overlay(frame, onlyWhen(frame, attribute, options.length > 1 ? when : ALWAYS), attributes.get(name)),
      );
    }
  }
  if (isOpen && frame.trail) {
    const places = { path: frame.filePath, nameRange: range, valueRange: range };
    attributes.set(UNSEEN_MARK, { ...places, value, when: ALWAYS, setBy, how: 'spread' });
  }
  return new Settings(attributes, isOpen);
}

const setTwice = (name: string): string => `the attribute '${name}' is set twice`;

function splatRefusal(hash: Value, earlier: Attributes): string | undefined {
  if (isNot(hash, MAY.hash)) return `'* =>' needs a Hash of attributes, not ${describe(hash)}`;
  const names = hash instanceof Hash && earlier.size > 0 ? [...hash.entries.keys()] : [];
  const twice = names.find((name) => typeof name === 'string' && earlier.get(name)?.when === ALWAYS);
  return twice === undefined ? undefined : setTwice(twice as string);
}

/** With `mayRepeat`, as for a collector, an attribute that is set twice fails only once it is applied. */
export function evaluateAttributes(frame: Frame, nodes: readonly AttributeNode[], mayRepeat = false): Settings {
  if (nodes.length === 0) return NO_SETTINGS;
  const attributes: Attributes = new Map();
  const setBy = frame.className;
  const path = frame.filePath;
  let isOpen = false;
  for (const node of nodes) {
    const name = node.name.value;
    if (name === 'source') frame.argument = node.value;
    const value = frame.evaluate(node.value);
    if (name === '*') {
      checkValues(frame, 'declaration', node.value, [value], (hash) =>
        splatRefusal(hash, mayRepeat ? new Map() : attributes),
      );
      isOpen = spread(frame, value, node.value, attributes).isOpen || isOpen;
    } else {
      const earlier = attributes.get(name);
      if (earlier && !mayRepeat && node.operator === '=>' && earlier.how !== '+>')
        refuse(frame, 'declaration', node.name, setTwice(name), [], [earlier.when]);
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
  return new Settings(attributes, isOpen);
}
