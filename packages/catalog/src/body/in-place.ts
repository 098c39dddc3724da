// Ruby can change a value in place. Values have no identity here, so every variable that holds an equal one may have
// changed with it, and becomes unknown.
import { choose } from '../values/choices.ts';
import { holds } from '../values/same.ts';
import { List, type Value } from '../values/value.ts';
import { ASK, DO } from '../world/operations.ts';
import type { Frame } from './frame.ts';
import type { RuntimeScope } from './scope.ts';

function replaceOnPath(frame: Frame, holder: RuntimeScope, name: string, value: Value): void {
  const { scope, path, conditions } = frame;
  const old = holder.variables.get(name)!;
  const options = [
    { when: path, value },
    { when: conditions.without(old.when, path), value: old.value },
  ];
  frame.scope = holder;
  frame.set(name, { ...old, value: choose(frame, options) });
  frame.scope = scope;
}

function scopesFrom(scope: RuntimeScope | undefined): RuntimeScope[] {
  return scope ? [scope, ...scopesFrom(scope.outer)] : [];
}

/** Also those of the code that has called a function or a template, which hands values on without a copy. */
const liveScopes = ({ scope, stack }: Frame): Set<RuntimeScope> =>
  new Set([scope, ...stack.map(({ caller }) => caller)].flatMap(scopesFrom));

export function changeInPlace(frame: Frame, name: string, original: Value, value: Value): void {
  const owner = scopesFrom(frame.scope).find(({ variables }) => variables.has(name));
  for (const holder of liveScopes(frame)) {
    for (const [each, binding] of holder.variables) {
      if (each === name && holder === owner) replaceOnPath(frame, holder, name, value);
      else if (holds(binding.value, original)) replaceOnPath(frame, holder, each, frame.unknown());
    }
  }
  frame.ask(DO.changeInPlace, { original, value });
}

/** For a body that goes on after a class which has changed something in place. */
export function followChangesInPlace(frame: Frame): void {
  for (const holder of liveScopes(frame)) {
    for (const [name, { value }] of holder.variables) {
      const changedTo = frame.ask(ASK.changesWithin, value);
      if (changedTo) replaceOnPath(frame, holder, name, frame.standIn(new List([value, ...changedTo])));
    }
  }
}
