import type { FunctionSignature } from '@pplint/analysis';
import { withoutLeadingColons } from '@pplint/grammar/names';
import type { RoleFunction } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { branches } from '../values/choices.ts';
import { flatType } from '../values/types.ts';
import type { Value } from '../values/value.ts';
import { DO } from '../world/operations.ts';
import { argumentAt, type Call, callLambda } from './call.ts';

/** Functions of stdlib that are called as statements and declare nothing. */
const ONLY_CHECKS = /^(?:stdlib::)?(?:validate_\w+|deprecation|assert_private)$/;

/** For a Ruby function such as `role(web)`. The prefix is believed only if the class exists. */
function includeByPrefix(frame: Frame, call: Call, prefix: string): void {
  const [name] = call.values;
  if (typeof name !== 'string' || call.values.length > 1) return;
  if (frame.project.findClass(prefix + name).status !== 'found') return;
  frame.evaluateClass(frame.declareClass(prefix + name, 'include', frame.path, argumentAt(frame, call, 0)));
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
  frame.evaluateClass(frame.declareClass(prefix + name, 'include', frame.path, at));
  return true;
}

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
