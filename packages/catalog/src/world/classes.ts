import { normalName } from '@pplint/grammar/names';
import { BUDGETS } from '../budgets.ts';
import type { TypeInfo } from '../definitions.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import { NO_SETTINGS } from '../values/settings.ts';
import type { ClassState, Container } from './container.ts';
import { originOf } from './origins.ts';
import type { ClassDeclaration } from './records.ts';
import { addResource } from './resources.ts';
import type { World } from './world.ts';

const CLASS: TypeInfo = { name: 'class', status: 'found' };

export function classState(world: World, name: string): ClassState {
  let state = world.classes.get(name);
  if (!state) {
    const found = world.definitions.findClass(name);
    state = {
      name,
      body: found.status === 'found' ? found.value : undefined,
      isMissing: found.status === 'missing' && name !== 'settings',
      resources: [],
      included: [],
      instances: [],
      declared: NEVER,
      isWidened: false,
    };
    world.classes.set(name, state);
  }
  return state;
}

function inheritsItself({ definitions }: World, name: string): boolean {
  const line = new Set([name]);
  for (const current of line) {
    const found = definitions.findClass(current);
    const parent = found.status === 'found' ? found.value.node.parent : undefined;
    if (parent && normalName(parent.value) === name) return true;
    if (parent) line.add(normalName(parent.value));
  }
  return false;
}

function addClass(world: World, by: Container, state: ClassState, when: Condition, what: ClassDeclaration): void {
  const { conditions } = world;
  const { name: title, body } = state;
  const { at, settings, isAtTop } = what;
  if (what.made?.when !== when) {
    const own = settings ?? NO_SETTINGS;
    what.made = { type: CLASS, title, when, form: 'regular', settings: own, at, isAtTop, examined: undefined };
  }
  const resource = addResource(world, by, what.made, settings !== undefined);
  state.resources.push(resource);
  if (!settings) state.included.push(resource);
  const fresh = conditions.without(when, state.declared);
  // Where it is there twice, the first declaration stands.
  resource.evaluated = conditions.without(when, fresh);
  state.declared = conditions.or(state.declared, when);
  if (!body && title !== 'settings') {
    world.table.withoutCode.push(resource);
    const isOnDisk = !state.isMissing && world.project.module(title.split('::', 1)[0]!) !== undefined;
    world.gap(isOnDisk ? 'syntax' : 'absent', title, when, at);
  }
  if (body?.node.parent && fresh !== NEVER) {
    const { start, end, value: name } = body.node.parent;
    const parentAt = { path: body.file.path, start, end };
    if (inheritsItself(world, title)) {
      const detail = { kind: 'declaration', message: `class '${title}' inherits itself` } as const;
      world.suspect({ at: parentAt, detail, when: fresh, reach: fresh }, by);
    }
    declareClass(world, by, { name, how: 'inherits', when: fresh, at: parentAt, settings: undefined, isAtTop });
  }
}

/** Under which to evaluate a class that is included again, within the budget. */
function freshCondition(world: World, state: ClassState, when: Condition): Condition {
  const { conditions } = world;
  if (state.declared === NEVER) return when;
  if (state.declared === ALWAYS || (state.isWidened && when !== ALWAYS)) return NEVER;
  const fresh = conditions.without(when, state.declared);
  if (!world.isPossible(fresh)) return NEVER;
  const limit = conditions.isOnFacts(fresh) ? BUDGETS.classInstances : BUDGETS.unsureClassInstances;
  if (when === ALWAYS || state.resources.length + 1 < limit) return fresh;
  state.isWidened = true;
  return conditions.without(
    conditions.unsure(world.universe.symbols.named(`the inclusion of ${state.name}`)),
    state.declared,
  );
}

/** Puts the class in the catalog, without evaluating it yet. */
export function declareClass(world: World, by: Container, what: ClassDeclaration): ClassState {
  const { name, how, when, at, settings } = what;
  const state = classState(world, normalName(name));
  if (state.isMissing) {
    const origin = originOf(world, { value: name });
    const detail = { kind: 'unknownClass', name: state.name, usedAt: origin && at } as const;
    world.suspect({ at: origin ?? at, detail, when, reach: when, value: name }, by);
  }
  if (world.policy.isAlone && state.declared !== NEVER && state.name === world.start.entryPoint.name)
    world.isPart = true;
  if (how !== 'inherits') world.included.push({ what, by: what.isAtTop ? world.top : by, state });
  const fresh = settings ? when : freshCondition(world, state, when);
  if (fresh !== NEVER) addClass(world, by, state, fresh, what);
  return state;
}
