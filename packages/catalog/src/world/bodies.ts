// Which class or defined type is evaluated when, and under which condition.
import { normalName } from '@pplint/grammar/names';
import { BUDGETS } from '../budgets.ts';
import type { Body } from '../definitions.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import { classState } from './classes.ts';
import { type ClassState, Container, type Resource } from './container.ts';
import type { World } from './world.ts';

/** Whether a define instance lies too deep among instances of its own type. */
function isRunaway(resource: Resource): boolean {
  let depth = 0;
  let unsureDepth = 0;
  let inner = resource;
  for (let outer = resource.declaredBy.resource; outer; outer = outer.declaredBy.resource) {
    if (++depth > BUDGETS.nesting) return true;
    if (outer.type.name !== resource.type.name) continue;
    if (outer.when !== inner.when || typeof inner.title !== 'string') unsureDepth++;
    inner = outer;
  }
  return unsureDepth > BUDGETS.unsureRecursion;
}

/** It is what an evaluation alone starts from. */
export const isEntry = (world: World, resource: Resource): boolean =>
  world.policy.isAlone && resource.declaredBy === world.top && resource.isOpen;

/** Runs the code of a class or defined type for one declaration of it. True if that always ends in `fail()`. */
function evaluateBody(world: World, body: Body, resource: Resource, when: Condition, inherits?: ClassState): boolean {
  const { kind, location } = body.signature;
  const isClass = kind === 'class';
  if (isClass ? world.depth > BUDGETS.nesting : isRunaway(resource)) {
    world.gap('budget', isClass ? 'nesting' : 'recursion', when, resource.at);
    return false;
  }
  const inherited = inherits?.instances.find((instance) => world.conditions.overlap(instance.when, when));
  const container = new Container(
    isClass ? 'class' : 'define',
    when,
    inherited ?? resource.container,
    location,
    body,
    resource,
  );
  container.inherits = inherits;
  container.isOpen = body.file.recovered || (inherits !== undefined && !inherited);
  resource.body = container;
  const invocation = { title: resource.title, when, settings: resource.settings, isEntry: isEntry(world, resource) };
  if (isClass) world.classes.get(body.name)!.instances.push(container);
  if (isClass && world.policy.isAlone && body.parameters.length > 0 && !invocation.isEntry) world.hasAssumed = true;

  world.depth++;
  const ending = world.bodies.run(world, container, body, invocation);
  world.depth--;
  container.variables = ending.variables;
  world.finish(container, ending);
  // What the parser guessed at proves nothing.
  if (body.file.recovered) world.gap('syntax', body.name, when, location);
  else if (!ending.hasFailed && world.isPossible(when)) world.reached.add(body);
  return ending.hasFailed && !world.passesOverFailure;
}

/** Evaluates what has been declared of the class and has not run yet. True if the code that runs under `path` ends there. */
export function evaluateClass(world: World, state: ClassState, path: Condition): boolean {
  let hasFailed = false;
  for (const resource of state.resources) {
    if (resource.evaluated === resource.when || !state.body) continue;
    const when = world.conditions.without(resource.when, resource.evaluated);
    resource.evaluated = resource.when;
    const { parent } = state.body.node;
    const inherits = parent && classState(world, normalName(parent.value));
    if (inherits && evaluateClass(world, inherits, path)) hasFailed = true;
    if (when !== NEVER && evaluateBody(world, state.body, resource, when, inherits) && when === path) hasFailed = true;
  }
  return hasFailed;
}

/** A duplicate is one fault, and not one more for each resource in its body. */
function isRepeat(world: World, resource: Resource, when: Condition): boolean {
  for (const holder of world.table.find(resource.type.name, resource.title)!.holders) {
    if (holder.resource === resource) return false;
    if (holder.isTitle && world.conditions.overlap(holder.when, when)) return true;
  }
  return false;
}

/** Runs the bodies that are waiting. False if there were none. */
export function evaluateQueue(world: World): boolean {
  const { queue } = world;
  world.queue = [];
  for (const resource of queue) {
    const { define } = resource.type;
    if (!define) {
      evaluateClass(world, classState(world, resource.title as string), NEVER);
      continue;
    }
    const when = world.conditions.without(resource.realized, resource.evaluated);
    resource.evaluated = resource.realized;
    if (world.isPossible(when) && !isRepeat(world, resource, when)) evaluateBody(world, define, resource, when);
  }
  return queue.length > 0;
}
