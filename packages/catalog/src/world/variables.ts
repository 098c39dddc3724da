// The variables that a body can see beyond its own.
import type { Location } from '@pplint/project';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import { areSameItems, holds, isSameValue } from '../values/same.ts';
import type { Binding } from '../values/settings.ts';
import type { Value } from '../values/value.ts';
import { isBeyondUnseenCode } from './absent-modules.ts';
import { isEntry } from './bodies.ts';
import type { ClassState, Container } from './container.ts';
import type { World } from './world.ts';

/** What one scope has to say of a name. */
export interface Layer {
  /** Under which this scope is looked in. */
  readonly within: Condition;
  readonly binding: Pick<Binding, 'value' | 'when'> | undefined;
  /** Under which the scope's code ended in `fail()`. */
  readonly failures: readonly Condition[] | undefined;
  /** Set if the scope may have variables that were not seen being assigned: the name of its class. */
  readonly openAs: string | undefined;
  /** Set if Ruby has since changed, in place, what may be a part of the value: what those parts became. */
  readonly changedTo?: readonly Value[] | undefined;
}

const NO_LAYERS: readonly Layer[] = [];
const NO_VALUES: readonly Value[] = [];

export const areSameChanges = (a: readonly Value[] = NO_VALUES, b: readonly Value[] = NO_VALUES): boolean =>
  areSameItems(a, b, isSameValue);

function isSameLayer(a: Layer, b: Layer): boolean {
  if (a.within !== b.within || a.openAs !== b.openAs || !areSameItems(a.failures ?? [], b.failures ?? [], Object.is))
    return false;
  if (!a.binding || !b.binding) return a.binding === b.binding;
  if (!areSameChanges(a.changedTo, b.changedTo)) return false;
  return a.binding.when === b.binding.when && isSameValue(a.binding.value, b.binding.value);
}

export const areSameLayers = (a: readonly Layer[], b: readonly Layer[]): boolean => areSameItems(a, b, isSameLayer);

/** What the parts of the value that Ruby may have changed in place became. */
export function changesWithin({ changesInPlace }: World, whole: Value): readonly Value[] | undefined {
  if (changesInPlace.length === 0) return undefined;
  const values = changesInPlace.filter(({ original }) => holds(whole, original)).map(({ value }) => value);
  return values.length > 0 ? values : undefined;
}

/** Adds the container, and what it inherits. True if the search ends there. */
function addLayers(
  world: World,
  layers: Layer[],
  container: Container,
  name: string,
  within: Condition,
  isOwn = false,
): boolean {
  const binding = isOwn ? undefined : container.variables.get(name);
  const isWhole = binding?.when === container.when;
  const openAs = container.isOpen && !isWhole ? container.name : undefined;
  if (binding || openAs !== undefined) {
    const failures = binding && !isWhole ? container.failures : undefined;
    layers.push({ within, binding, failures, openAs, changedTo: binding && changesWithin(world, binding.value) });
  }
  if (isWhole || container.isOpen) return true;
  return container.inherits !== undefined && addClassLayers(world, layers, container.inherits, name, within);
}

function addClassLayers(
  world: World,
  layers: Layer[],
  { instances }: ClassState,
  name: string,
  within: Condition,
): boolean {
  for (const instance of instances) {
    const both = world.conditions.and(within, instance.when);
    if (both !== NEVER && addLayers(world, layers, instance, name, both) && both === within) return true;
  }
  return false;
}

/** It is looked up on demand, so that a body which does not read it is shared among all that declare it. */
function callerModule(world: World, { resource }: Container): Layer {
  const value = isEntry(world, resource!)
    ? world.universe.symbols.named('$caller_module_name')
    : (resource!.container.code?.moduleName ?? '');
  return { within: ALWAYS, binding: { value, when: ALWAYS }, failures: undefined, openAs: undefined };
}

/** For an unqualified name that the body has not assigned: its parent class, then the node and the top scope. */
export function layersAround(world: World, container: Container, name: string): readonly Layer[] {
  if (container.resource && name === 'caller_module_name') return [callerModule(world, container)];
  const layers: Layer[] = [];
  let scope: Container | undefined = container;
  while (scope && !addLayers(world, layers, scope, name, ALWAYS, scope === container && !container.isFinished))
    scope = scope.outer;
  return layers.length > 0 ? layers : NO_LAYERS;
}

/** For code that sees only the node's scope, if it runs within that, and the top scope. */
export function layersOfNode(world: World, container: Container, name: string): readonly Layer[] {
  const layers: Layer[] = [];
  let scope = container.resource ? container.outer : container;
  while (scope && !addLayers(world, layers, scope, name, ALWAYS)) scope = scope.outer;
  return layers.length > 0 ? layers : NO_LAYERS;
}

/** For `class::name`, or with an empty class for the top scope. */
export function layersOf(world: World, qualified: string): readonly Layer[] {
  const cut = qualified.lastIndexOf('::');
  const name = qualified.slice(cut + 2);
  const layers: Layer[] = [];
  const state = cut === 0 ? undefined : world.classes.get(qualified.slice(0, cut));
  if (state) addClassLayers(world, layers, state, name, ALWAYS);
  else if (cut === 0) addLayers(world, layers, world.top, name, ALWAYS);
  return layers.length > 0 ? layers : NO_LAYERS;
}

/** A class's variable that is read where it has no value. */
export interface UnsetRead {
  readonly className: string;
  readonly name: string;
  readonly when: Condition;
  readonly reach: Condition;
  readonly at: Location;
}

export function suspectUnset(
  world: World,
  within: Container,
  { className, name, when: unset, reach, at }: UnsetRead,
): void {
  const { conditions } = world;
  const instances = world.classes.get(className)?.instances;
  const evaluated = instances?.reduce((any, instance) => conditions.or(any, instance.when), NEVER) ?? NEVER;
  // A class that no node reaches may rely on a later part of one that includes it.
  const mayComeLater = world.policy.isAlone && !instances?.every((instance) => instance.isFinished);
  const unevaluated = conditions.without(unset, evaluated);
  const isBehindDefined = conditions.implies(reach, world.table.find('class', className)?.elsewhere ?? NEVER);
  const isOnlyLikely =
    unevaluated !== NEVER && world.open !== NEVER && !isBehindDefined && isBeyondUnseenCode(world, className);
  const cases = [
    ['classNotEvaluated', conditions.without(unevaluated, isOnlyLikely ? NEVER : world.open)],
    ['notAssigned', conditions.and(unset, evaluated)],
  ] as const;
  const elsewhere = (problem: (typeof cases)[number][0]): Location | undefined => {
    const state = world.classes.get(className);
    if (problem === 'classNotEvaluated') return state?.resources[0]?.at;
    const assigned = state?.instances.find((it) => it.variables.has(name))?.variables.get(name);
    return assigned && { path: assigned.path, start: assigned.range.start, end: assigned.range.end };
  };
  for (const [problem, when] of cases) {
    if (when === NEVER) continue;
    world.suspects.push({
      kind: 'unknownVariable',
      at,
      when,
      reach,
      within,
      proof: mayComeLater || (isOnlyLikely && problem === 'classNotEvaluated') ? 'doubtful' : undefined,
      detail: () => ({ kind: 'unknownVariable', name, className, problem, elsewhere: elsewhere(problem) }),
    });
  }
}
