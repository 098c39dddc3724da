import { argumentsOf, calledName, type FunctionSignature, types } from '@pplint/analysis';
import { type Call as CallNode, type FunctionDefinition, type MethodCall, walk } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/common';
import { BUDGETS } from '../budgets.ts';
import { bind } from '../declare/parameters.ts';
import type { Evaluation } from '../evaluation.ts';
import { suspect } from '../faults.ts';
import type { Call } from '../functions/call.ts';
import { construct } from '../functions/conversions.ts';
import { modelOf } from '../functions/index.ts';
import { callOpaque } from '../functions/opaque.ts';
import { ALWAYS, NEVER } from '../logic/conditions.ts';
import { Scope } from '../scope.ts';
import { choose, feasible, narrow } from '../values/choices.ts';
import { flatType, typeOf } from '../values/types.ts';
import { Choice, List, Unknown, type Value } from '../values/value.ts';
import { evaluate, evaluateAll } from './evaluate.ts';
import { evaluateItems } from './literals.ts';

/** Checks each option of one argument at a time. False if no option can work. */
function checkArguments(run: Evaluation, signature: FunctionSignature, { node, values }: Call): boolean {
  if (signature.open || signature.overloads.length === 0) return true;
  // The check of the file has seen the number of arguments.
  if (values.every((value) => value instanceof Unknown && value.type.kind === 'unknown')) return true;
  const known = values.map(typeOf);
  const index = values.findIndex((value) => value instanceof Choice);
  const options = index === -1 ? [{ when: ALWAYS, value: undefined }] : feasible(run, values[index] as Choice);
  let mayWork = false;
  for (const { when, value } of options) {
    if (index !== -1) known[index] = typeOf(value);
    const fault = run.analysis.checkCall(signature, known, node.lambda);
    mayWork ||= !fault;
    if (!fault) continue;
    const nodes = argumentsOf(node);
    const argument = nodes.length === values.length ? nodes[fault.argument ?? -1] : undefined;
    const at = run.locate(argument ?? (node.type === 'Call' ? node.callee : node.name));
    suspect(run, at, { kind: 'arguments', ...fault }, run.conditions.and(run.path, when));
  }
  return mayWork;
}

/** Going by its own body, without the functions that it calls. */
function mayDeclare(definition: FunctionDefinition): boolean {
  let declares = false;
  walk(definition.body, (node) => {
    declares ||= node.type === 'Resource' || modelOf(calledName(node) ?? '', undefined)?.hasEffects === true;
  });
  return declares;
}

function isRunaway(run: Evaluation, name: string): boolean {
  const calls = run.stack.filter((frame) => frame.name === name);
  const unsure = calls.filter(({ path }) => path !== run.path).length;
  return run.stack.length > BUDGETS.nesting || calls.length > BUDGETS.recursion || unsure > BUDGETS.unsureRecursion;
}

function callPuppetFunction(run: Evaluation, signature: FunctionSignature, { values }: Call): Value {
  const { file, node } = signature.source as NonNullable<FunctionSignature['source']> & { node: FunctionDefinition };
  const returns = signature.overloads[0]!.returns;
  const name = `${signature.name}()`;
  if (file.recovered) run.gap('syntax', name);
  else if (isRunaway(run, name) && mayDeclare(node)) run.gap('budget', 'recursion');
  if (file.recovered || isRunaway(run, name)) return run.unknown(flatType(returns));
  run.stack.push({ name, path: run.path });
  // A function sees the top scope, and what it declares belongs there.
  const result = run.enter(new Scope(run.path, run.top, run.top), file, () => {
    const parameters = node.parameters ? run.definitions.parametersOf(node.parameters) : [];
    parameters.forEach(({ name: parameter, node: { rest, defaultValue, variable }, valueType }, index) => {
      const given = index < values.length || !defaultValue ? values[index] : evaluate(run, defaultValue);
      const isBare = given instanceof Unknown && !given.fact && !given.source && given.type.kind === 'unknown';
      if (rest)
        bind(run, parameter, defaultValue ? run.unknown(types.arrayOf()) : new List(values.slice(index)), variable);
      else
        bind(
          run,
          parameter,
          isBare && valueType.kind !== 'unknown' ? new Unknown(given.label, valueType) : given,
          variable,
        );
    });
    const value = evaluateAll(run, node.body.statements, true);
    const { returns: options } = run.exits;
    return choose(run, run.path === NEVER ? options : [...options, { when: run.path, value }]);
  });
  run.stack.pop();
  return result;
}

/** Helpers that only ask about facts are called again and again with the same few arguments. */
function callRemembered(run: Evaluation, signature: FunctionSignature, call: Call): Value {
  if (call.values.some((value) => typeof value === 'object')) return callPuppetFunction(run, signature, call);
  const key = `${signature.name}${JSON.stringify(call.values)}`;
  const { path } = run;
  const earlier = run.calls.get(key);
  if (earlier && run.conditions.implies(path, earlier.when)) return narrow(run, earlier.value);
  const effects = (): number =>
    run.table.all.length + run.collectors.length + run.chains.length + run.realizations.length;
  const before = effects();
  const value = callPuppetFunction(run, signature, call);
  if (run.path === path && effects() === before) run.calls.set(key, { when: path, value });
  return value;
}

function callFunction(run: Evaluation, call: Call, isCounted = true): Value {
  const { name, node } = call;
  const found = run.analysis.findFunction(name);
  const signature = found.status === 'found' ? found.value : undefined;
  if (found.status === 'missing') {
    suspect(run, run.locate(node.type === 'Call' ? node.callee : node.name), { kind: 'unknownFunction', name });
  }
  const model = signature?.kind === 'puppet' ? undefined : modelOf(name, signature);
  if (!isCounted) return callOpaque(run, call, signature, model?.hasEffects ?? signature?.kind === 'puppet');
  if (signature && !model?.takesAnything && !checkArguments(run, signature, call)) {
    return callOpaque(run, call, signature, model?.hasEffects ?? signature.kind === 'puppet');
  }
  if (model) return model.call(run, call);
  return signature?.kind === 'puppet' ? callRemembered(run, signature, call) : callOpaque(run, call, signature);
}

export function evaluateCall(run: Evaluation, node: CallNode | MethodCall): Value {
  const isDiscarded = run.discarded === node;
  const values: Value[] = node.type === 'MethodCall' ? [evaluate(run, node.receiver)] : [];
  const callee = node.type === 'Call' ? node.callee : node.name;
  if (callee.type !== 'Name') values.push(evaluate(run, callee));
  const isCounted = evaluateItems(run, node.arguments, values) !== undefined;
  run.node = node;
  if (run.path === NEVER) return undefined;
  const name = callee.type === 'Name' ? normalName(callee.value) : 'new';
  const call: Call = { name, node, values, isDiscarded };
  if (name === 'call' && typeof values[0] === 'string') {
    return callFunction(run, { ...call, name: normalName(values[0]), values: values.slice(1) }, isCounted);
  }
  if (name === 'call') run.gap('function', name);
  if (name === 'new') return isCounted ? construct(run, call) : run.unknown();
  return callFunction(run, call, isCounted);
}
