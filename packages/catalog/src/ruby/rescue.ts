// `rescue`, as far as it is certain whether the code before it raises an error. Otherwise all that both do is unknown.
import { type RubyNode, rubyNodesIn } from '@pplint/project/ruby';
import type { Value } from '../values/value.ts';
import { effectsOf } from './effects.ts';
import { blurEffects } from './mutation.ts';
import { GiveUp, Rescued, type Run } from './run.ts';
import { assign, constantName } from './variables.ts';

type Rescue = RubyNode<'Begin' | 'RescueModifier'>;

const isExit = ({ type }: RubyNode): boolean => type === 'Return' || type === 'Next' || type === 'Break';

/** Whether its first clause is certain to take an error of that class, which is some StandardError. */
function catches(node: Rescue, className: string | undefined): boolean {
  const names = node.type === 'Begin' ? node.rescueClause!.exceptions.map(constantName) : [];
  return names.length === 0 || names.some((name) => name && [className, 'StandardError', 'Exception'].includes(name));
}

/** Gives its value, or the error that it is certain to raise. */
function attempt(run: Run, node: Rescue): Value | Rescued {
  const { frame, guard, locals, breaks, depth, doubts } = run;
  const { exits, path } = frame;
  const [before, calls] = [{ ...exits }, run.stack.length];
  run.guard = { path, doubts, catches: (className) => catches(node, className) };
  try {
    return run.evaluate(node.type === 'Begin' ? node.statements : node.expression);
  } catch (error) {
    if (!(error instanceof Rescued)) throw error;
    frame.exits = Object.assign(exits, before);
    Object.assign(run, { locals, breaks, depth });
    run.stack.length = calls;
    return error;
  } finally {
    run.guard = guard;
  }
}

function recover(run: Run, node: Rescue): Value {
  if (node.type === 'RescueModifier') return run.evaluate(node.rescueExpression);
  const { reference, statements } = node.rescueClause!;
  if (reference) assign(run, reference, run.frame.unknown());
  return run.evaluate(statements);
}

export function evaluateRescue(run: Run, node: Rescue): Value {
  const isBlock = node.type === 'Begin';
  if (isBlock && node.ensureClause) throw new GiveUp();
  if (isBlock && !node.rescueClause) return run.evaluate(node.statements);
  const { doubts, output } = run;
  const length = output?.length ?? 0;
  const result = attempt(run, node);
  if (result instanceof Rescued) return recover(run, node);
  if (run.doubts === doubts) return isBlock && node.elseClause ? run.evaluate(node.elseClause) : result;
  if (rubyNodesIn(node).some(isExit)) throw new GiveUp();
  blurEffects(run, node, run.locals);
  if (effectsOf(node).prints) output?.blurFrom(length);
  return run.unknown();
}
