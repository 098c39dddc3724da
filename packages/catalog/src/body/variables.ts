import { types } from '@pplint/analysis';
import type { Expression, Variable } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import { choose, mapOptions, narrow } from '../values/choices.ts';
import { placeOf } from '../values/settings.ts';
import { Hash, List, type Option, Unknown, type Value } from '../values/value.ts';
import { isKnownFactName } from '../world/facts.ts';
import { ASK, DO } from '../world/operations.ts';
import type { Layer } from '../world/variables.ts';
import { type Frame, NO_MATCH } from './frame.ts';
import { bindingsByName, suspectOutOfScope } from './out-of-scope.ts';
import type { RuntimeScope } from './scope.ts';

/** A look-up under way: what has been found, and under which nothing has. */
interface Search {
  readonly name: string;
  readonly found: Option[];
  rest: Condition;
}

function searchLayer(frame: Frame, search: Search, { within, binding, failures, openAs, changedTo }: Layer): void {
  const { conditions } = frame;
  const { name, found } = search;
  let rest = conditions.and(search.rest, within);
  if (rest === NEVER) return;
  if (binding) {
    const when = conditions.and(rest, binding.when);
    if (when !== NEVER) {
      const value = changedTo ? frame.standIn(new List([binding.value, ...changedTo])) : binding.value;
      found.push({ when: found.length === 0 ? conditions.and(within, binding.when) : when, value });
    }
    rest = conditions.without(rest, binding.when);
    for (const failure of failures ?? []) {
      if (rest === NEVER) break;
      // Only one that stands in for the assignment matters.
      if (!conditions.overlap(failure, binding.when)) rest = conditions.without(rest, failure);
    }
    if (!frame.isPossible(rest)) rest = NEVER;
  }
  if (rest !== NEVER && openAs !== undefined) {
    found.push({ when: rest, value: frame.universe.symbols.named(`$${openAs}::${name}`) });
    rest = NEVER;
  }
  search.rest = conditions.or(conditions.without(search.rest, within), rest);
}

/** `name` has its class, or is `::name`. */
function layersOf(frame: Frame, name: string): readonly Layer[] {
  if (frame.details.kind === 'main' || !name.startsWith('::')) frame.publish();
  return frame.ask(ASK.qualifiedVariable, name);
}

function searchLayers(frame: Frame, search: Search, layers: readonly Layer[]): Search {
  for (let index = 0; index < layers.length && search.rest !== NEVER; index++)
    searchLayer(frame, search, layers[index]!);
  return search;
}

function layersBeyond(frame: Frame, name: string): readonly Layer[] {
  const { scope, details } = frame;
  if (!scope.isAtTop) return frame.ask(ASK.variableAround, name);
  if (!scope.seesNode) return layersOf(frame, `::${name}`);
  if (details.kind === 'main' || details.kind === 'node') frame.publish();
  return frame.ask(ASK.variableOfNode, name);
}

/** Looks in the scope and those around it, and then beyond the body. */
function searchFrom(frame: Frame, name: string, from: RuntimeScope | undefined): Search {
  const search: Search = { name, found: [], rest: frame.path };
  for (let scope = from; scope && search.rest !== NEVER; scope = scope.outer) {
    const binding = scope.variables.get(name);
    if (binding) searchLayer(frame, search, { within: ALWAYS, binding, failures: scope.failures, openAs: undefined });
  }
  if (search.rest === NEVER) return search;
  return searchLayers(frame, search, layersBeyond(frame, name));
}

const searchQualified = (frame: Frame, className: string, name: string): Search =>
  searchLayers(frame, { name, found: [], rest: frame.path }, layersOf(frame, `${className}::${name}`));

function conclude(frame: Frame, { found, rest }: Search, fallback: () => Value): Value {
  if (rest !== NEVER || found.length === 0) found.push({ when: rest, value: fallback() });
  return narrow(frame, choose(frame, found));
}

/** `$facts`, for a reader that goes on to take these keys. */
export const factsAlong = (frame: Frame, keys: readonly (string | number)[]): Value =>
  frame.policy.hasFacts && keys.length > 0
    ? frame.ask(ASK.factsAlong, keys.join('\0'))
    : frame.ask(ASK.factVariable, 'facts');

/** Whether it can be told that a node lacks the fact. */
export const knowsOfFact = ({ policy, project }: Frame, name: string): boolean =>
  policy.hasFacts || project.isUnsentFact(name);

/** Whether nothing beside the code sets the top-scope variable, on a node with real facts. */
function lacksFact(frame: Frame, name: string): boolean {
  const absence = frame.ask(ASK.absenceOfFact, name);
  if (absence !== 'assumed') return absence === 'certain';
  if (frame.policy.unseen === 'assumed') frame.usage.assume('enc');
  return frame.policy.unseen !== 'doubted';
}

/** With `node`, it is a fault if there is none. */
function realFact(frame: Frame, { name, rest }: Search, node: Variable | undefined): Value {
  if (!frame.ask(ASK.absenceOfFact, name)) return frame.ask(ASK.factVariable, name);
  if (!lacksFact(frame, name)) return frame.ask(ASK.fact, name);
  if (!node) return undefined;
  const detail = { kind: 'unknownVariable', name, className: '', problem: 'notAFact', elsewhere: undefined } as const;
  frame.suspect(frame.locate(node), detail, rest);
  // Puppet stops here, so what undef would lead to is no fault of its own.
  return frame.universe.symbols.named(`$${name}`);
}

/** `isLocal` if the code may have meant a variable of its own. */
function orFact(frame: Frame, search: Search, isLocal: () => boolean, node?: Variable): Value {
  return conclude(frame, search, () => {
    const { name } = search;
    if (knowsOfFact(frame, name)) return realFact(frame, search, node);
    // Where a branch did not assign it, its author expects undef, though a fact of that name is conceivable.
    const isUnassigned = !isKnownFactName(frame.project, name) && (search.found.length > 0 || isLocal());
    if (node && !isKnownFactName(frame.project, name)) suspectOutOfScope(frame, node, name, search.rest);
    return frame.ask(isUnassigned ? ASK.unassignedVariable : ASK.factVariable, name);
  });
}

function isAssignedNearby(frame: Frame, node: Variable): boolean {
  if (frame.policy.isAlone || frame.hasParent) return true;
  return (frame.analysis.variables(frame.file).reads.get(node)?.bindings.length ?? 0) > 0;
}

function readName(frame: Frame, name: string, node: Variable | undefined): Value {
  let scope: RuntimeScope | undefined = frame.scope;
  for (; scope; scope = scope.outer) {
    const binding = scope.variables.get(name);
    if (binding?.when === scope.when) return narrow(frame, binding.value);
    if (binding) break;
  }
  return orFact(frame, searchFrom(frame, name, scope), () => !node || isAssignedNearby(frame, node), node);
}

/** As Hiera reads it: a name that the code has not assigned is a fact. */
export const readForHiera = (frame: Frame, name: string): Value =>
  name.includes('::')
    ? readByName(frame, name)
    : orFact(frame, searchFrom(frame, name, frame.scope), () => frame.policy.isAlone);

/**
 * `@name` in ERB. It is `unset` if no code has set it, though it may still be a custom fact or come from an ENC: only
 * `here`, where the caller's file sets it on other paths, or `everywhere`.
 */
export function readAsInstanceVariable(frame: Frame, name: string): { value: Value; unset?: 'here' | 'everywhere' } {
  const search = searchFrom(frame, name, frame.scope);
  const { project, policy } = frame;
  const mayBeInherited = policy.isAlone && frame.hasParent;
  if (search.rest === NEVER || mayBeInherited || isKnownFactName(project, name))
    return { value: orFact(frame, search, () => policy.isAlone) };
  const isOwn = search.found.length > 0 || bindingsByName(frame.analysis.variables(frame.file)).has(name);
  const unset = search.found.length > 0 ? undefined : isOwn ? 'here' : 'everywhere';
  // Setting a variable only on some paths is how a manifest switches a part of its template off.
  const isNil =
    isOwn &&
    !policy.isAlone &&
    !policy.hasFacts &&
    !project.findFact(name) &&
    !frame.ask(ASK.mayHaveUnseenEnc, undefined);
  return {
    value: isNil ? conclude(frame, search, () => undefined) : orFact(frame, search, () => policy.isAlone),
    ...(unset && { unset }),
  };
}

/** As the body would see the name if it had assigned nothing. */
export const readAround = (frame: Frame, name: string): Value =>
  orFact(frame, searchFrom(frame, name, undefined), () => true);

/** `$class::name`. With `node`, it is a fault if the variable is not set. */
function readQualified(frame: Frame, className: string, name: string, node?: Variable): Value {
  const unknown = (): Value => frame.universe.symbols.named(`$${className}::${name}`);
  if (className === 'settings') return unknown();
  const search = searchQualified(frame, className, name);
  if (search.rest !== NEVER && node && frame.definitions.findClass(className).status === 'found') {
    frame.ask(DO.suspectUnset, { className, name, when: search.rest, reach: frame.path, at: frame.locate(node) });
  }
  return conclude(frame, search, unknown);
}

function split(written: string): readonly [className: string, name: string] {
  const at = written.lastIndexOf('::');
  return [normalName(written.slice(0, at)), written.slice(at + 2)];
}

/** By its name as written, without the `$`. */
export function readByName(frame: Frame, written: string, node?: Variable): Value {
  if (!written.includes('::')) return readName(frame, written, node);
  const [className, name] = split(written);
  if (className !== '') return readQualified(frame, className, name, node);
  return orFact(frame, searchQualified(frame, '', name), () => false, node);
}

/** A class sees a match of the top scope or of the node, such as that of the node's own regex. */
function mayInheritMatch({ details, policy, project }: Frame): boolean {
  if (details.kind === 'main') return false;
  const matches = (path: string): boolean =>
    project.source(path)?.tokens.some(({ kind, text }) => kind === 'regex' || text === '=~' || text === '!~') ?? true;
  return policy.isAlone || project.mainManifests().some(matches);
}

export function readVariable(frame: Frame, node: Variable): Value {
  const { name } = node;
  const { scope } = frame;
  const binding = scope.variables.get(name);
  if (binding !== undefined && (binding.when === scope.when || binding.when === frame.path))
    return narrow(frame, binding.value);
  frame.node = node;
  if (name.charCodeAt(0) > 57) return readByName(frame, name, node);
  const { captures } = frame;
  const isKnown = captures && (captures !== NO_MATCH || !mayInheritMatch(frame));
  if (!isKnown) return frame.unknown(types.union([types.string(), types.undef]));
  return frame.madeFrom([captures.input], captures[Number(name)]);
}

/** Whether a variable is set, as `defined('$name')` asks. */
export function isAssigned(frame: Frame, written: string): Condition {
  const [className, name] = written.includes('::') ? split(written) : [undefined, written];
  const { rest } =
    className === undefined ? searchFrom(frame, name, frame.scope) : searchQualified(frame, className, name);
  if (rest !== NEVER && !className && knowsOfFact(frame, name)) {
    if (lacksFact(frame, name)) return not(rest);
    if (!(realFact(frame, { name, found: [], rest }, undefined) instanceof Unknown)) return ALWAYS;
  }
  const mayBeSet = rest !== NEVER && (!className || className === 'settings' || frame.ask(ASK.isOpen, undefined));
  return mayBeSet ? frame.conditions.or(not(rest), frame.unsure()) : not(rest);
}

function assignVariable(frame: Frame, node: Variable, value: Value): void {
  const { conditions, path } = frame;
  const { name } = node;
  const old = frame.scope.variables.get(name);
  if (path === NEVER) return;
  frame.journal?.assigned(name, value, node);
  if (!old) return frame.set(name, { value, when: path, path: frame.filePath, range: node });
  const clash = conditions.and(old.when, path);
  if (clash !== NEVER)
    frame.suspect(frame.locate(node), { kind: 'reassignment', name, first: placeOf(old, old.range) }, clash);
  const options = [
    { when: old.when, value: old.value },
    { when: conditions.without(path, old.when), value },
  ];
  frame.set(name, {
    value: choose(frame, options),
    when: conditions.or(old.when, path),
    path: old.path,
    range: old.range,
  });
}

export function assign(frame: Frame, target: Expression, value: Value): Value {
  if (target.type === 'Variable') {
    frame.node = target;
    // However the main manifest works out a role, it comes to the one that is being evaluated.
    const mayBeRole = (frame.details.kind === 'main' || frame.details.kind === 'node') && frame.scope === frame.root;
    assignVariable(frame, target, (mayBeRole && frame.ask(ASK.variableOfRole, target.name)) || value);
  } else if (target.type === 'Array') {
    target.elements.forEach((element, index) => {
      const item = mapOptions(frame, value, (whole) => {
        if (whole instanceof List && index < whole.items.length) return whole.items[index];
        const key = element.type === 'Variable' ? element.name : undefined;
        return whole instanceof Hash && whole.entries.has(key) ? whole.entries.get(key) : frame.unknown();
      });
      assign(frame, element, item);
    });
  } else {
    frame.evaluate(target);
  }
  return value;
}
