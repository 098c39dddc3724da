import { types } from '@pplint/analysis';
import type { Expression, Variable } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/common';
import { isBeyondAbsentModules } from '../absent-modules.ts';
import type { ClassState } from '../declare/classes.ts';
import type { Evaluation } from '../evaluation.ts';
import { suspect } from '../faults.ts';
import { type Condition, NEVER, not } from '../logic/conditions.ts';
import { Container, type Scope } from '../scope.ts';
import { choose, mapOptions, narrow } from '../values/choices.ts';
import { Choice, Hash, List, type Option, Unknown, type Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';

/** A look-up under way: what has been found, and under which nothing has. */
interface Search {
  readonly name: string;
  readonly found: Option[];
  rest: Condition;
}

function searchScope(run: Evaluation, search: Search, scope: Scope): void {
  const { conditions } = run;
  const binding = scope.variables.get(search.name);
  if (binding) {
    const when = conditions.and(search.rest, binding.when);
    if (when !== NEVER)
      search.found.push({ when: search.found.length === 0 ? binding.when : when, value: binding.value });
    search.rest = conditions.without(search.rest, binding.when);
    for (const failure of scope.failures ?? []) {
      if (search.rest === NEVER) break;
      // Only one that stands in for the assignment matters.
      if (!conditions.overlap(failure, binding.when)) search.rest = conditions.without(search.rest, failure);
    }
    if (!run.isPossible(search.rest)) search.rest = NEVER;
  }
  if (search.rest === NEVER || !(scope instanceof Container)) return;
  if (scope.isOpen) {
    search.found.push({
      when: conditions.and(search.rest, scope.when),
      value: run.named(`$${scope.name}::${search.name}`),
    });
    search.rest = conditions.without(search.rest, scope.when);
  } else if (scope.inherits) {
    searchClass(run, search, scope.inherits);
  }
}

function searchClass(run: Evaluation, search: Search, state: ClassState): void {
  for (const instance of state.instances) {
    if (!run.conditions.overlap(search.rest, instance.when)) continue;
    const inner: Search = { name: search.name, found: [], rest: run.conditions.and(search.rest, instance.when) };
    searchScope(run, inner, instance);
    const isSole = state.instances.length === 1 && search.found.length === 0;
    for (const { when, value } of inner.found) {
      search.found.push({
        when: isSole ? when : run.conditions.and(when, run.conditions.and(search.rest, instance.when)),
        value,
      });
    }
    search.rest = run.conditions.or(run.conditions.without(search.rest, instance.when), inner.rest);
  }
}

function conclude(run: Evaluation, { found, rest }: Search, fallback: () => Value): Value {
  if (rest !== NEVER || found.length === 0) found.push({ when: rest, value: fallback() });
  return narrow(run, choose(run, found));
}

/** Looks in the scope and those around it. `isLocal` if the code may have meant a variable of its own. */
function readName(run: Evaluation, name: string, from: Scope, isLocal: () => boolean): Value {
  let scope: Scope | undefined = from;
  for (; scope; scope = scope.outer) {
    const binding = scope.variables.get(name);
    if (binding?.when === scope.when) return narrow(run, binding.value);
    if (binding || (scope instanceof Container && (scope.inherits || scope.isOpen))) break;
  }
  const search: Search = { name, found: [], rest: run.path };
  for (; scope && search.rest !== NEVER; scope = scope.outer) searchScope(run, search, scope);
  return conclude(run, search, () => {
    if (run.facts.isKnownName(name)) return run.facts.variable(name);
    // Where a branch did not assign it, its author expects undef, though a fact of that name is conceivable.
    return search.found.length > 0 || isLocal() ? run.facts.unassigned(name) : run.facts.variable(name);
  });
}

function suspectUnset(run: Evaluation, node: Variable, search: Search, className: string, state?: ClassState): void {
  const { conditions } = run;
  const evaluated = state?.instances.reduce((any, instance) => conditions.or(any, instance.when), NEVER) ?? NEVER;
  const finished = state?.instances.every((instance) => instance.isFinished);
  const isOnlyLikely = run.open !== NEVER && isBeyondAbsentModules(run, className);
  const cases = [
    [
      'classNotEvaluated',
      conditions.without(conditions.without(search.rest, evaluated), isOnlyLikely ? NEVER : run.open),
    ],
    ['notAssigned', conditions.and(search.rest, evaluated)],
  ] as const;
  for (const [problem, when] of cases) {
    if (when === NEVER) continue;
    const binding = (): ReturnType<Scope['variables']['get']> =>
      run.classes
        .get(className)
        ?.instances.find((it) => it.variables.has(search.name))
        ?.variables.get(search.name);
    run.suspects.push({
      kind: 'unknownVariable',
      at: run.locate(node),
      when,
      reach: run.path,
      within: run.within,
      // A class that no node reaches may rely on a later part of one that includes it.
      proof:
        (run.start.isAlone && !finished) || (isOnlyLikely && problem === 'classNotEvaluated') ? 'doubtful' : undefined,
      detail() {
        const assigned = binding();
        const declared = run.classes.get(className)?.resources[0]?.at;
        const elsewhere = assigned && { path: assigned.path, start: assigned.range.start, end: assigned.range.end };
        return {
          kind: 'unknownVariable',
          name: search.name,
          className,
          problem,
          elsewhere: problem === 'classNotEvaluated' ? declared : elsewhere,
        };
      },
    });
  }
}

/** `$class::name`. With `node`, it is a fault if the variable is not set. */
function readQualified(run: Evaluation, className: string, name: string, node?: Variable): Value {
  if (className === 'settings') return run.named(`$settings::${name}`);
  const state = run.classes.get(className);
  const first = state?.instances[0];
  const binding = first?.variables.get(name);
  if (binding && state!.instances.length === 1 && run.conditions.implies(run.path, binding.when)) {
    return narrow(run, binding.value);
  }
  const search: Search = { name, found: [], rest: run.path };
  if (state) searchClass(run, search, state);
  if (search.rest !== NEVER && node && run.definitions.findClass(className).status === 'found') {
    suspectUnset(run, node, search, className, state);
  }
  return conclude(run, search, () => run.named(`$${className}::${name}`));
}

const splitNames = new Map<string, readonly [className: string, name: string]>();

/** By its name as written, without the `$`. */
export function readByName(run: Evaluation, written: string, node?: Variable): Value {
  if (!written.includes('::')) {
    return readName(run, written, run.scope, () => !node || isAssignedNearby(run, node));
  }
  let split = splitNames.get(written);
  if (!split) {
    const at = written.lastIndexOf('::');
    splitNames.set(written, (split = [normalName(written.slice(0, at)), written.slice(at + 2)]));
  }
  return split[0] === '' ? readName(run, split[1], run.top, () => false) : readQualified(run, split[0], split[1], node);
}

function isAssignedNearby(run: Evaluation, node: Variable): boolean {
  if (run.start.isAlone || run.scope.container.inherits) return true;
  return (run.analysis.variables(run.project.source(run.file.path)!).reads.get(node)?.bindings.length ?? 0) > 0;
}

export function readVariable(run: Evaluation, node: Variable): Value {
  const { name } = node;
  const { scope } = run;
  const binding = scope.variables.get(name);
  if (binding !== undefined && (binding.when === scope.when || binding.when === run.path))
    return narrow(run, binding.value);
  run.node = node;
  if (name.charCodeAt(0) > 57) return readByName(run, name, node);
  return run.captures ? run.captures[Number(name)] : run.unknown(types.union([types.string(), types.undef]));
}

/** Whether a variable is set, as `defined('$name')` asks. */
export function isAssigned(run: Evaluation, written: string): Condition {
  const at = written.lastIndexOf('::');
  const className = normalName(written.slice(0, Math.max(at, 0)));
  const search: Search = { name: at === -1 ? written : written.slice(at + 2), found: [], rest: run.path };
  const state = run.classes.get(className);
  if (state) searchClass(run, search, state);
  for (let scope: Scope | undefined = at === -1 ? run.scope : run.top; scope && className === ''; scope = scope.outer) {
    searchScope(run, search, scope);
  }
  const mayBeSet = className === '' || className === 'settings' || run.open !== NEVER;
  return search.rest !== NEVER && mayBeSet ? run.conditions.or(not(search.rest), run.unsure()) : not(search.rest);
}

function assignVariable(run: Evaluation, node: Variable, value: Value): void {
  const { conditions, path, scope } = run;
  const { name } = node;
  const old = scope.variables.get(name);
  if (path === NEVER) return;
  if (typeof value === 'object' && (value instanceof Unknown || value instanceof Choice)) value.variable ??= name;
  if (!old) return void scope.variables.set(name, { value, when: path, path: run.file.path, range: node });
  const clash = conditions.and(old.when, path);
  if (clash !== NEVER) {
    const first = { path: old.path, start: old.range.start, end: old.range.end };
    suspect(run, run.locate(node), { kind: 'reassignment', name, first }, clash);
  }
  const options = [
    { when: old.when, value: old.value },
    { when: conditions.without(path, old.when), value },
  ];
  scope.variables.set(name, {
    value: choose(run, options),
    when: conditions.or(old.when, path),
    path: old.path,
    range: old.range,
  });
}

export function assign(run: Evaluation, target: Expression, value: Value): Value {
  if (target.type === 'Variable') {
    run.node = target;
    assignVariable(run, target, value);
  } else if (target.type === 'Array') {
    target.elements.forEach((element, index) => {
      const item = mapOptions(run, value, (whole) => {
        if (whole instanceof List && index < whole.items.length) return whole.items[index];
        const key = element.type === 'Variable' ? element.name : undefined;
        return whole instanceof Hash && whole.entries.has(key) ? whole.entries.get(key) : run.unknown();
      });
      assign(run, element, item);
    });
  } else {
    evaluate(run, target);
  }
  return value;
}
