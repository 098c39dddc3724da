// Whether a node can select any of some Hiera files. The answer is the same for most nodes, though their variables differ.
import { matchRegex, mayBeNode, mayFitNode, nameKindOf, type Wanted } from '@pplint/project';
import { ALWAYS } from '../logic/condition.ts';
import { Hash, Unknown, type Value } from '../values/value.ts';
import type { Container } from './container.ts';
import { childName } from './facts.ts';
import { layersAround, layersOf } from './variables.ts';
import type { World } from './world.ts';

export interface WantedIn {
  readonly wanted: Wanted;
  /** The variable is sought in the top scope alone. */
  readonly isAtTop: boolean;
}

/** Undefined where it takes more than one look. */
function plainValueOf(world: World, container: Container, { wanted, isAtTop }: WantedIn): Value {
  const { name, keys } = wanted.variable;
  const [layer] = isAtTop ? layersOf(world, `::${name}`) : layersAround(world, container, name);
  if (layer && (layer.within !== ALWAYS || layer.binding?.when !== ALWAYS)) return undefined;
  let value = layer ? layer.binding!.value : world.facts.variable(name);
  for (const key of keys) {
    if (value instanceof Unknown && value.fact) value = world.facts.at(childName(world.project, value.fact.name, key));
    else value = value instanceof Hash ? value.entries.get(key) : undefined;
  }
  return value;
}

export function rulesOut(world: World, container: Container, question: WantedIn): boolean {
  const { variable, values, patterns } = question.wanted;
  const value = plainValueOf(world, container, question);
  if (typeof value === 'string') return !values.has(value) && patterns.every((it) => matchRegex(it, value) === null);
  const kind = value instanceof Unknown ? nameKindOf(variable) : undefined;
  if (!kind) return false;
  const isFullName = kind !== 'hostname';
  for (const name of values)
    if (!world.otherThan?.has(name) && mayBeNode(world.start, { name, isFullName })) return false;
  return patterns.every((pattern) => isFullName && !mayFitNode(world.start, pattern));
}
