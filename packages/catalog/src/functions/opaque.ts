import type { FunctionSignature } from '@pplint/analysis';
import { declareClass, evaluateClass } from '../declare/classes.ts';
import type { Evaluation } from '../evaluation.ts';
import { flatType } from '../values/types.ts';
import type { Value } from '../values/value.ts';
import { argumentAt, type Call, callLambda } from './call.ts';

/** Functions of stdlib that are called as statements and declare nothing. */
const ONLY_CHECKS = /^(?:stdlib::)?(?:validate_\w+|deprecation|assert_private)$/;

/**
 * A Ruby function such as `role(web)` that includes a class by a fixed prefix and its argument. The prefix is read from
 * its text, and is believed only if the class exists.
 */
function includeByPrefix(run: Evaluation, call: Call, path: string): void {
  const prefix = /['"](?:::)?((?:\w+::)+)(?:['"]\s*\+|#\{)/.exec(run.project.text(path)?.text ?? '')?.[1];
  const [name] = call.values;
  if (!prefix || typeof name !== 'string' || call.values.length > 1) return;
  if (run.project.findClass(prefix + name).status !== 'found') return;
  evaluateClass(run, declareClass(run, prefix + name, 'include', run.path, argumentAt(run, call, 0)));
}

/** A call whose result is not known. What its text suggests that it may do becomes a gap. */
export function callOpaque(
  run: Evaluation,
  call: Call,
  signature: FunctionSignature | undefined,
  hasEffects = false,
): Value {
  const { name, node } = call;
  const ruby = signature?.kind === 'ruby' && !ONLY_CHECKS.test(name) ? run.project.findRubyFunction(name) : undefined;
  const effects = ruby?.status === 'found' ? ruby.value.effects : undefined;
  if (effects?.setsVariables) run.scope.container.isOpen ||= run.scope.container.kind === 'class';
  if (effects?.includesClasses) includeByPrefix(run, call, signature!.location!.path);
  run.node = node;
  if (hasEffects || effects?.declaresResources || effects?.includesClasses) run.gap('function', name);
  else if (!signature && call.isDiscarded && !ONLY_CHECKS.test(name)) run.gap('absent', `${name}()`);

  const { lambda } = node;
  if (lambda) {
    const mayRun = run.unsure();
    const values = lambda.parameters.items.map(() => run.unknown());
    run.branches(
      [
        { when: mayRun, value: true },
        { when: mayRun ^ 1, value: false },
      ],
      (runs) => runs && callLambda(run, lambda, values),
    );
  }
  const returns = signature?.overloads.length === 1 ? signature.overloads[0]!.returns : undefined;
  return run.unknown(returns && flatType(returns));
}
