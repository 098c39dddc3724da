import { argumentsOf, type FunctionSignature } from '@pplint/analysis';
import type { Call as CallNode, Expression, MethodCall, Range } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Frame } from '../body/frame.ts';
import { checkValues } from '../body/refusals.ts';
import type { Call } from '../functions/call.ts';
import { construct } from '../functions/conversions.ts';
import { guardNamed } from '../functions/guards.ts';
import { isStandard, modelNamed } from '../functions/index.ts';
import { callOpaque, callRuby } from '../functions/opaque.ts';
import { refusalsOf } from '../functions/refusals.ts';
import { ALWAYS, NEVER } from '../logic/condition.ts';
import { feasible } from '../values/choices.ts';
import { typeOf } from '../values/types.ts';
import { Choice, Rich, Unknown, type Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';
import { evaluateItems } from './literals.ts';

/** Checks each option of one argument at a time. False if no option can work. */
function checkArguments(frame: Frame, signature: FunctionSignature, { node, values }: Call): boolean {
  if (signature.open || signature.overloads.length === 0) return true;
  // The check of the file has seen the number of arguments.
  if (values.every((value) => value instanceof Unknown && value.type.kind === 'unknown')) return true;
  const known = values.map(typeOf);
  const index = values.findIndex((value) => value instanceof Choice);
  const options = index === -1 ? [{ when: ALWAYS, value: undefined }] : feasible(frame, values[index] as Choice);
  let mayWork = false;
  for (const { when, value } of options) {
    if (index !== -1) known[index] = typeOf(value);
    const fault = frame.analysis.checkCall(signature, known, node.lambda);
    mayWork ||= !fault;
    if (!fault) continue;
    const nodes = argumentsOf(node);
    const argument = nodes.length === values.length ? nodes[fault.argument ?? -1] : undefined;
    const at = frame.locate(argument ?? calleeOf(node));
    frame.suspect(at, { kind: 'arguments', ...fault }, frame.conditions.and(frame.path, when));
  }
  return mayWork;
}

const calleeOf = (node: CallNode | MethodCall): Expression => (node.type === 'Call' ? node.callee : node.name);

function callFunction(frame: Frame, call: Call, isCounted = true): Value {
  const { name, node } = call;
  const found = frame.analysis.findFunction(name);
  const signature = found.status === 'found' ? found.value : undefined;
  // A URI, a Deferred and other objects have attributes, which are read as methods.
  const mayBeAttribute =
    node.type === 'MethodCall' && (call.values[0] instanceof Unknown || call.values[0] instanceof Rich);
  if (found.status === 'missing' && !mayBeAttribute) {
    frame.suspect(frame.locate(calleeOf(node)), { kind: 'unknownFunction', name });
  }
  const [named, whyRefused] = [modelNamed(name), refusalsOf(name, node.lambda !== undefined)];
  const guard = guardNamed(name);
  const isKnown = (named || whyRefused || guard) && isStandard(frame.project, signature);
  const model = isKnown ? named : undefined;
  if (!isCounted) return callOpaque(frame, call, signature, model?.hasEffects ?? signature?.kind === 'puppet');
  if (
    signature &&
    (!model?.takesAnything || name.endsWith('ensure_packages')) &&
    !checkArguments(frame, signature, call)
  ) {
    return callOpaque(frame, call, signature, model?.hasEffects ?? signature.kind === 'puppet');
  }
  if (isKnown && whyRefused && checkValues(frame, 'arguments', calleeOf(node), call.values, whyRefused))
    return callOpaque(frame, call, signature, model?.hasEffects);
  if (isKnown) guard?.(frame, call);
  if (model) return model.call(frame, call);
  if (signature?.kind === 'puppet') return frame.interpreter.callFunction(frame, signature, call.values);
  return signature?.kind === 'ruby' ? callRuby(frame, call, signature) : callOpaque(frame, call, signature);
}

export function evaluateCall(frame: Frame, node: CallNode | MethodCall): Value {
  const isDiscarded = frame.discarded === node;
  const isArgument = frame.argument === node;
  frame.argument =
    node.type === 'MethodCall' ? node.receiver : node.callee.type === 'Name' ? node.arguments[0] : undefined;
  const values: Value[] = node.type === 'MethodCall' ? [evaluate(frame, node.receiver)] : [];
  const callee = calleeOf(node);
  if (callee.type !== 'Name') values.push(evaluate(frame, callee));
  const isCounted = evaluateItems(frame, node.arguments, values) !== undefined;
  frame.node = node;
  if (frame.path === NEVER) return undefined;
  const name = callee.type === 'Name' ? normalName(callee.value) : 'new';
  const call: Call = { name, node, values, isDiscarded, isArgument };
  if (name === 'call' && typeof values[0] === 'string') {
    return callFunction(frame, { ...call, name: normalName(values[0]), values: values.slice(1) }, isCounted);
  }
  if (name === 'call') frame.gap('function', name);
  if (name === 'new') return isCounted ? construct(frame, call) : frame.unknown();
  return callFunction(frame, call, isCounted);
}

export function callByName(frame: Frame, name: string, values: readonly Value[], { start, end }: Range): Value {
  const callee = { type: 'Name', value: name, start, end } as const;
  const node: CallNode = { type: 'Call', callee, arguments: [], parentheses: undefined, lambda: undefined, start, end };
  return callFunction(frame, { name, node, values, isDiscarded: false, isArgument: true });
}
