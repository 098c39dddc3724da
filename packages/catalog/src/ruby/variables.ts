// Reading and assigning variables and constants.
import { ERB_OUTPUT, type RubyNode } from '@pplint/project/ruby';
import { either, mapOptions, narrow } from '../values/choices.ts';
import { is } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { List, Unknown, type Value } from '../values/value.ts';
import { isCoreClass, isEqual, truthOf } from './compare.ts';
import type { Locals } from './locals.ts';
import { isKnownModule } from './methods/modules.ts';
import { current, own, startInstanceVariable } from './mutation.ts';
import { Match, RubySymbol } from './objects.ts';
import { GiveUp, LAST_MATCH, type Run } from './run.ts';

/** Neither a template's text so far is a value here, nor a variable around the part of a file that is run. */
function localsWith(run: Run, name: string, depth: number): Locals {
  const locals = run.locals.at(depth);
  if (!locals || name === ERB_OUTPUT || (run.host.isExact && locals === run.outermost)) throw new GiveUp();
  return locals;
}

export const readLocal = (run: Run, name: string, depth: number): Value =>
  localsWith(run, name, depth).read(run.frame, name);

export function readInstanceVariable(run: Run, name: string, node: RubyNode): Value {
  const { frame, instance, effects, host } = run;
  if (!effects.mutates && !effects.writes.has(name)) return host.readInstanceVariable(run, name.slice(1), node);
  startInstanceVariable(run, name, node);
  return instance.read(frame, name);
}

function writeInstanceVariable(run: Run, name: string, value: Value, node: RubyNode): void {
  if (run.frame.path !== run.when) startInstanceVariable(run, name, node);
  run.instance.write(run.frame, name, value);
}

/** `$1` and so on; `$&` is group 0. */
export const readGroup = (run: Run, group: number): Value =>
  mapOptions(run.frame, run.instance.read(run.frame, LAST_MATCH), (match) =>
    match === undefined ? undefined : own(run, match instanceof Match ? match.groups[group] : run.unknown()),
  );

export function readGlobal(run: Run, name: string): Value {
  if (name === LAST_MATCH) return run.instance.read(run.frame, name);
  // Ruby's own have capitals or marks in their names, but for the three streams.
  return /^\$(?!std)[a-z]\w*$/.test(name) ? undefined : run.unknown();
}

/** Such as `Digest::MD5`. Undefined where a part of it is computed. */
export function constantName(node: RubyNode | null): string | undefined {
  if (node?.type === 'ConstantRead') return node.name;
  if (node?.type !== 'ConstantPath') return undefined;
  const parent = node.parent && constantName(node.parent);
  return parent === undefined ? undefined : [parent, node.name].filter(Boolean).join('::');
}

export function readConstant(run: Run, node: RubyNode): Value {
  const name = constantName(node) ?? '';
  if (run.constants.has(name)) return run.evaluate(run.constants.get(name)!);
  return isCoreClass(name) || isKnownModule(name) ? run.constant(name) : run.unknown();
}

export interface Targets {
  readonly lefts: readonly RubyNode[];
  readonly rest: RubyNode | null;
  readonly rights: readonly RubyNode[];
}

/** `a, *b, c = value` */
export function unpack(run: Run, { lefts, rest, rights }: Targets, value: Value): void {
  mapOptions(run.frame, current(run, value), (whole) => {
    const isOpen = whole instanceof Unknown && !(whole instanceof RubySymbol) && !is(whole, MAY.string);
    const items = whole instanceof List ? whole.items : [narrow(run.frame, value)];
    const take = (target: RubyNode, item: Value): void => assign(run, target, own(run, isOpen ? run.unknown() : item));
    const restEnd = Math.max(lefts.length, items.length - rights.length);
    lefts.forEach((target, index) => take(target, items[index]));
    if (rest) take(rest, new List(items.slice(lefts.length, restEnd)));
    rights.forEach((target, index) => take(target, items[restEnd + index]));
    return undefined;
  });
}

export function assign(run: Run, target: RubyNode, value: Value): void {
  const { frame, locals } = run;
  switch (target.type) {
    case 'LocalVariableWrite':
    case 'LocalVariableTarget':
    case 'LocalVariableOrWrite':
    case 'LocalVariableAndWrite':
    case 'LocalVariableOperatorWrite':
      return localsWith(run, target.name, target.depth).write(frame, target.name, value);
    case 'RequiredParameter':
    case 'OptionalParameter':
    case 'RestParameter':
      return locals.write(frame, target.name ?? '', value);
    case 'InstanceVariableWrite':
    case 'InstanceVariableTarget':
    case 'InstanceVariableOrWrite':
    case 'InstanceVariableAndWrite':
    case 'InstanceVariableOperatorWrite':
      return writeInstanceVariable(run, target.name, value, target);
    case 'MultiTarget':
    case 'MultiWrite':
      return unpack(run, target, value);
    case 'Splat':
      return target.expression ? assign(run, target.expression, value) : undefined;
    case 'ImplicitRest':
      return undefined;
    default:
      throw new GiveUp();
  }
}

export type Update = RubyNode<`${'LocalVariable' | 'InstanceVariable' | 'Index'}${'Or' | 'And' | 'Operator'}Write`>;

/** What `||=`, `&&=` or `+=` acts on. */
function placeOf(run: Run, node: Update): { readonly old: Value; set(value: Value): void } {
  if ('receiver' in node) {
    const receiver = run.evaluate(node.receiver);
    const keys = node.arguments_?.arguments_.map((key) => run.evaluate(key)) ?? [];
    const set = (value: Value): void => void run.send({ node }, receiver, '[]=', [...keys, value]);
    return { old: run.send({ node }, receiver, '[]', keys), set };
  }
  const old = 'depth' in node ? readLocal(run, node.name, node.depth) : readInstanceVariable(run, node.name, node);
  return { old, set: (value) => assign(run, node, value) };
}

export function update(run: Run, node: Update): Value {
  const { old, set } = placeOf(run, node);
  const replace = (value: Value): Value => (set(value), value);
  if ('binaryOperator' in node)
    return replace(run.send({ node }, old, node.binaryOperator, [run.evaluate(node.value)]));
  const [keep, change] = [(): Value => narrow(run.frame, old), (): Value => replace(run.evaluate(node.value))];
  const holds = truthOf(run, old);
  return node.type.endsWith('OrWrite')
    ? either(run.frame, holds, keep, change)
    : either(run.frame, holds, change, keep);
}

/** Puppet gives a template no instance variable for an undef. */
export function evaluateDefined(run: Run, subject: RubyNode): Value {
  if (subject.type === 'Parentheses' && subject.body?.type === 'Statements' && subject.body.body.length === 1)
    return evaluateDefined(run, subject.body.body[0]!);
  if (subject.type === 'LocalVariableRead') return 'local-variable';
  if (subject.type !== 'InstanceVariableRead' || run.effects.writes.has(subject.name)) return run.unknown();
  const isUnset = isEqual(run, readInstanceVariable(run, subject.name, subject), undefined);
  return either(
    run.frame,
    isUnset,
    () => undefined,
    () => 'instance-variable',
  );
}
