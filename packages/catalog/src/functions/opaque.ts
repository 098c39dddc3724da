import type { FunctionSignature } from '@pplint/analysis';
import { withoutLeadingColons } from '@pplint/grammar/names';
import type { RoleFunction } from '@pplint/project';
import { evaluateClass } from '../body/declaring.ts';
import type { Frame } from '../body/frame.ts';
import { refuse } from '../body/refusals.ts';
import { Raised, runRubyFunction } from '../ruby/function.ts';
import { pluginIn } from '../ruby/plugin.ts';
import { branches } from '../values/choices.ts';
import { forEachOption } from '../values/derive.ts';
import { flatType } from '../values/types.ts';
import { Choice, isKnown, UNSURE, type Value } from '../values/value.ts';
import { DO } from '../world/operations.ts';
import { argumentAt, type Call, callLambda } from './call.ts';
import { isRunaway } from './in-puppet.ts';

/** Functions of stdlib that are called as statements and declare nothing. */
const ONLY_CHECKS = /^(?:stdlib::)?(?:validate_\w+|deprecation|assert_private)$/;

/** For a Ruby function such as `role(web)`. The prefix is believed only if the class exists. */
function includeByPrefix(frame: Frame, call: Call, prefix: string): void {
  const [name] = call.values;
  if (typeof name !== 'string' || call.values.length > 1) return;
  if (frame.project.findClass(prefix + name).status !== 'found') return;
  evaluateClass(frame, frame.declareClass(prefix + name, 'include', frame.path, argumentAt(frame, call, 0)));
}

/** Does all that the function does. False if the role is not known. */
function giveRole(frame: Frame, call: Call, { prefix, variable, separator }: RoleFunction): boolean {
  const [written, ...more] = call.values;
  if (typeof written !== 'string' || more.length > 0) return false;
  const name = withoutLeadingColons(written);
  const at = argumentAt(frame, call, 0);
  if (variable !== undefined) {
    const binding = { value: name.replaceAll('::', separator), when: frame.path, path: at.path, range: at };
    frame.publish();
    frame.ask(DO.assignAtTop, [variable, binding]);
  }
  evaluateClass(frame, frame.declareClass(prefix + name, 'include', frame.path, at));
  return true;
}

/** Runs a module's Ruby function for each combination of known arguments, if it only computes. */
export function callRuby(frame: Frame, call: Call, signature: FunctionSignature): Value {
  const { name, node, values } = call;
  const found = frame.project.findRubyFunction(name);
  const { effects, location, open } = found.status === 'found' ? found.value : {};
  const mayAct = !effects || effects.declaresResources || effects.includesClasses || effects.setsVariables;
  const mayRun = location && !open && !mayAct && !node.lambda && !ONLY_CHECKS.test(name) && !isRunaway(frame, name);
  if (!mayRun || !values.every(isKnownInEachCase)) return callOpaque(frame, call, signature);
  const plugin = pluginIn(frame.project.text(location.path)!);
  return forEachOption(frame, values, (row) => {
    const depth = frame.stack.push({ name, path: frame.path });
    const result = plugin && row.every(isKnown) ? runRubyFunction(frame, plugin, signature, row) : UNSURE;
    frame.stack.length = depth - 1;
    if (result instanceof Raised) refuse(frame, 'arguments', node, `${name}() raises an error: ${result.message}`, row);
    return result === UNSURE || result instanceof Raised ? callOpaque(frame, call, signature) : result;
  });
}

const isKnownInEachCase = (value: Value): boolean =>
  value instanceof Choice ? value.options.every((option) => isKnown(option.value)) : isKnown(value);

/** A call whose result is not known. What its text suggests that it may do becomes a gap. */
export function callOpaque(
  frame: Frame,
  call: Call,
  signature: FunctionSignature | undefined,
  hasEffects = false,
): Value {
  const { name, node } = call;
  const found =
    signature?.kind === 'ruby' && !ONLY_CHECKS.test(name) ? frame.project.findRubyFunction(name) : undefined;
  const { effects, classPrefix, givesRole } = found?.status === 'found' ? found.value : {};
  if (givesRole && giveRole(frame, call, givesRole)) return frame.unknown();
  if (effects?.setsVariables && frame.className !== '') frame.ask(DO.openScope, undefined);
  if (classPrefix) includeByPrefix(frame, call, classPrefix);
  frame.node = node;
  if (hasEffects || effects?.declaresResources || effects?.includesClasses) frame.gap('function', name);
  else if (!signature && call.isDiscarded && !ONLY_CHECKS.test(name)) frame.gap('absent', `${name}()`);

  const { lambda } = node;
  if (lambda) {
    const mayRun = frame.unsure();
    const values = lambda.parameters.items.map(() => frame.unknown());
    branches(
      frame,
      [
        { when: mayRun, value: true },
        { when: mayRun ^ 1, value: false },
      ],
      (runs) => runs && callLambda(frame, lambda, values),
    );
  }
  const returns = signature?.overloads.length === 1 ? signature.overloads[0]!.returns : undefined;
  return frame.unknown(returns && flatType(returns));
}
