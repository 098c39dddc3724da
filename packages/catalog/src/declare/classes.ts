import type { ClassDefinition } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/common';
import type { Location } from '@pplint/project';
import { BUDGETS } from '../budgets.ts';
import { originOf } from '../data/hiera.ts';
import type { Body, TypeInfo } from '../definitions.ts';
import type { Evaluation } from '../evaluation.ts';
import { labeller, suspect } from '../faults.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/conditions.ts';
import type { Inclusion } from '../model.ts';
import type { Container } from '../scope.ts';
import { itemsOf } from '../values/choices.ts';
import { printTitle } from '../values/print.ts';
import { type Option, Reference, Text, Unknown, type Value } from '../values/value.ts';
import { NO_SETTINGS } from './attributes.ts';
import { evaluateBody } from './bodies.ts';
import { resolveName } from './computed-names.ts';
import type { Resource, Settings } from './resource.ts';
import { addResource, withDefaults } from './resources.ts';

const CLASS: TypeInfo = { name: 'class', status: 'found' };

/** One class in one catalog. Under conditions that exclude each other it is evaluated more than once. */
export interface ClassState {
  readonly name: string;
  /** Undefined if it is missing, or is not on disk. */
  readonly body: Body<ClassDefinition> | undefined;
  readonly isMissing: boolean;
  readonly resources: Resource[];
  /** Those of the resources that no resource-like declaration made. */
  readonly included: Set<Resource>;
  readonly instances: Container[];
  declared: Condition;
  /** It has been evaluated once for all further conditions that cannot be decided. */
  isWidened: boolean;
}

export interface Included {
  readonly by: Container;
  readonly state: ClassState;
  readonly how: Inclusion['how'];
  readonly when: Condition;
  readonly at: Location;
}

export function classState(run: Evaluation, name: string): ClassState {
  let state = run.classes.get(name);
  if (!state) {
    const found = run.definitions.findClass(name);
    state = {
      name,
      body: found.status === 'found' ? found.value : undefined,
      isMissing: found.status === 'missing' && name !== 'settings',
      resources: [],
      included: new Set(),
      instances: [],
      declared: NEVER,
      isWidened: false,
    };
    run.classes.set(name, state);
  }
  return state;
}

/** The names of classes in a value. What is not known becomes a gap. */
export function classNames(run: Evaluation, value: Value, at: Location, when = run.path): Option<string>[] {
  if (typeof value === 'string') return [{ when, value }];
  return itemsOf(run, value, when).flatMap((item) => {
    const name = item.value instanceof Reference ? item.value.title : item.value;
    if (typeof name === 'string') return [{ when: item.when, value: name }];
    if (!(name instanceof Text || name instanceof Unknown)) return [];
    const { names, rest } = resolveName(run, name, item.when);
    if (run.isPossible(rest)) run.gap('name', printTitle(name, labeller(run)), rest, at);
    const listed = name instanceof Unknown ? (name.includes ?? []) : [];
    return [...names, ...listed.flatMap((it) => classNames(run, it.value, at, run.conditions.and(item.when, it.when)))];
  });
}

function addClass(run: Evaluation, state: ClassState, when: Condition, at: Location, settings?: Settings): Resource {
  const resource = addResource(run, {
    type: CLASS,
    title: state.name,
    when,
    form: 'regular',
    settings: settings ? withDefaults(run, 'class', settings) : NO_SETTINGS,
    at,
  });
  state.resources.push(resource);
  if (!settings) state.included.add(resource);
  const fresh = run.conditions.without(when, state.declared);
  // Where it is there twice, the first declaration stands.
  resource.evaluated = run.conditions.without(when, fresh);
  state.declared = run.conditions.or(state.declared, when);
  const { body } = state;
  if (!body && state.name !== 'settings') {
    const isOnDisk = !state.isMissing && run.project.module(state.name.split('::', 1)[0]!) !== undefined;
    run.gap(isOnDisk ? 'syntax' : 'absent', state.name, when, at);
  }
  if (body?.node.parent && fresh !== NEVER) {
    const { start, end, value } = body.node.parent;
    declareClass(run, value, 'inherits', fresh, { path: body.file.path, start, end });
  }
  return resource;
}

/** Under which to evaluate a class that is included again, within the budget. */
function freshCondition(run: Evaluation, state: ClassState, when: Condition): Condition {
  const { conditions } = run;
  if (state.declared === NEVER) return when;
  if (state.declared === ALWAYS || (state.isWidened && when !== ALWAYS)) return NEVER;
  const fresh = conditions.without(when, state.declared);
  if (!run.isPossible(fresh)) return NEVER;
  const limit = conditions.isOnFacts(fresh) ? BUDGETS.classInstances : BUDGETS.unsureClassInstances;
  if (when === ALWAYS || state.resources.length + 1 < limit) return fresh;
  state.isWidened = true;
  return conditions.without(conditions.unsure(`the inclusion of ${state.name}`), state.declared);
}

/** Puts the class in the catalog, without evaluating it yet. With `settings`, the declaration is resource-like. */
export function declareClass(
  run: Evaluation,
  written: string,
  how: Inclusion['how'],
  when: Condition,
  at: Location,
  settings?: Settings,
): ClassState {
  const state = classState(run, normalName(written));
  if (state.isMissing) {
    const origin = originOf(run, written);
    suspect(run, origin ?? at, { kind: 'unknownClass', name: state.name, usedAt: origin && at }, when);
  }
  if (run.start.isAlone && state.declared !== NEVER && state.name === run.start.entryPoint.name) run.isPart = true;
  if (how !== 'inherits') run.included.push({ by: run.scope.container, state, how, when, at });
  const fresh = settings ? when : freshCondition(run, state, when);
  if (fresh !== NEVER) addClass(run, state, fresh, at, settings);
  return state;
}

/** Evaluates what has been declared of the class and has not run yet. */
export function evaluateClass(run: Evaluation, state: ClassState): void {
  for (const resource of state.resources) {
    if (resource.evaluated === resource.when || !state.body) continue;
    const when = run.conditions.without(resource.when, resource.evaluated);
    resource.evaluated = resource.when;
    const { parent } = state.body.node;
    const inherits = parent && classState(run, normalName(parent.value));
    if (inherits) evaluateClass(run, inherits);
    if (when !== NEVER) evaluateBody(run, state.body, resource, when, inherits);
  }
}
