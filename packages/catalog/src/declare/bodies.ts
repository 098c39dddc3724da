import { types } from '@pplint/analysis';
import { BUDGETS } from '../budgets.ts';
import type { Body } from '../definitions.ts';
import type { Evaluation } from '../evaluation.ts';
import { evaluateAll } from '../expressions/evaluate.ts';
import { type Condition, NEVER } from '../logic/conditions.ts';
import { Container } from '../scope.ts';
import { mapOptions } from '../values/choices.ts';
import type { ClassState } from './classes.ts';
import { bind, bindParameters } from './parameters.ts';
import type { Resource } from './resource.ts';
import { isSkimmed, skim } from './skim.ts';

/** Whether a define instance lies too deep among instances of its own type. */
function isRunaway(resource: Resource): boolean {
  let depth = 0;
  let unsureDepth = 0;
  let inner = resource;
  for (let outer = resource.declaredBy.resource; outer; outer = outer.declaredBy.resource) {
    if (++depth > BUDGETS.nesting) return true;
    if (outer.type !== resource.type) continue;
    if (outer.when !== inner.when || typeof inner.title !== 'string') unsureDepth++;
    inner = outer;
  }
  return unsureDepth > BUDGETS.unsureRecursion;
}

function bindSpecials(run: Evaluation, body: Body, resource: Resource): void {
  const range = body.node.name;
  const { attributes, title, isOpen } = resource;
  const given = attributes.get('name')?.value;
  const name = given === undefined ? title : mapOptions(run, given, (value) => value ?? title);
  bind(run, 'title', title, range);
  bind(
    run,
    'name',
    isOpen && given === undefined && !isEntry(run, resource) ? run.unknown(types.string()) : name,
    range,
  );
  bind(run, 'module_name', body.moduleName, range);
  const caller = resource.container.variables.get('module_name');
  bind(run, 'caller_module_name', isEntry(run, resource) ? run.unknown() : caller?.value, range);
  // Metaparameters that are given become variables too.
  for (const [attribute, { value }] of attributes) {
    if (attribute !== 'name' && !body.signature.parameters.has(attribute)) bind(run, attribute, value, range);
  }
}

const isEntry = (run: Evaluation, resource: Resource): boolean =>
  run.start.isAlone === true && resource.declaredBy === run.top && resource.isOpen;

const isPassedByHand = (run: Evaluation, { declaredBy }: Resource): boolean =>
  run.start.isAlone ? declaredBy.name === run.start.entryPoint.name : declaredBy.kind !== 'define';

/** Runs the code of a class or defined type for one declaration of it. */
export function evaluateBody(
  run: Evaluation,
  body: Body,
  resource: Resource,
  when: Condition,
  inherits?: ClassState,
): void {
  const isClass = body.signature.kind === 'class';
  if (run.stack.length > BUDGETS.nesting || (!isClass && isRunaway(resource))) {
    return run.gap('budget', isClass ? 'nesting' : 'recursion', when, resource.at);
  }
  const size = isEntry(run, resource) ? 0 : body.node.end - body.node.start;
  const isAffordable = size <= run.code;
  if (isAffordable) run.code -= size;
  else run.gap('budget', run.start.isAlone ? 'aloneCode' : 'nodeCode', when, resource.at);
  // What a class or the entry point passes to a define is still worth checking.
  if (!isAffordable && (isClass || !isPassedByHand(run, resource))) return;
  const inherited = inherits?.instances.find((instance) => run.conditions.overlap(instance.when, when));
  const container = new Container({
    kind: isClass ? 'class' : 'define',
    name: body.name,
    when,
    resource,
    parent: inherited ?? resource.container,
    inherits,
    definedAt: body.signature.location,
  });
  resource.body = container;
  container.parameters = body.signature.parameters;
  container.isOpen = body.file.recovered || (inherits !== undefined && !inherited);
  if (isClass) run.classes.get(body.name)!.instances.push(container);
  if (isClass && run.start.isAlone && body.parameters.length > 0 && !isEntry(run, resource)) run.hasAssumed = true;

  run.stack.push({ name: body.name, path: when });
  run.enter(container, body.file, () => {
    run.node = body.node.name;
    if (isClass && isSkimmed(run, body, resource) && !body.file.recovered) {
      container.isOpen = true;
      return body.node.body.statements.forEach((statement) => skim(run, statement));
    }
    const { signature, parameters } = body;
    const { attributes, isOpen, at, declaredBy: caller } = resource;
    bindSpecials(run, body, resource);
    bindParameters(run, { signature, parameters, attributes, isOpen, at, caller });
    if (!isAffordable) return;
    // What the parser guessed at proves nothing.
    if (body.file.recovered) return run.gap('syntax', body.name, when, body.signature.location);
    evaluateAll(run, body.node.body.statements);
    const hasEnded = run.path !== NEVER || run.exits.returned !== NEVER;
    if (hasEnded && run.isPossible(when)) run.reached.add(`${container.kind} ${body.name}`);
  });
  run.stack.pop();
  container.isFinished = true;
}

/** Runs the bodies that are waiting. False if there were none. */
export function evaluateQueue(run: Evaluation, evaluateClass: (name: string) => void): boolean {
  const { queue } = run;
  run.queue = [];
  for (const resource of queue) {
    const { define } = resource.type;
    if (!define) {
      evaluateClass(resource.title as string);
      continue;
    }
    const when = run.conditions.without(resource.realized, resource.evaluated);
    resource.evaluated = resource.realized;
    if (run.isPossible(when) && !isRepeat(run, resource, when)) evaluateBody(run, define, resource, when);
  }
  return queue.length > 0;
}

/** A duplicate is one fault, and not one more for each resource in its body. */
function isRepeat(run: Evaluation, resource: Resource, when: Condition): boolean {
  const { holders } = run.table.find(resource.type.name, resource.title)!;
  for (const holder of holders) {
    if (holder.resource === resource) return false;
    if (holder.isTitle && run.conditions.overlap(holder.when, when)) return true;
  }
  return false;
}
