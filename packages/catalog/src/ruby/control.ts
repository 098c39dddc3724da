// Conditionals and loops.
import type { RubyNode } from '@pplint/project/ruby';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import { either, fromCondition, narrow } from '../values/choices.ts';
import type { Value } from '../values/value.ts';
import { breakable, round } from './blocks.ts';
import { truthOf } from './compare.ts';
import { Block } from './objects.ts';
import { GiveUp, type Run } from './run.ts';
import { assign } from './variables.ts';

/** Makes the second test only where the first has not settled the matter. */
function both(run: Run, first: Condition, second: () => Condition): Condition {
  if (first === NEVER || first === ALWAYS) return first === NEVER ? NEVER : second();
  const { frame } = run;
  const { conditions, path } = frame;
  frame.path = conditions.and(path, first);
  const holds = frame.isPossible(frame.path) ? second() : NEVER;
  frame.resume(path);
  return conditions.and(first, holds);
}

const eitherOf = (run: Run, first: Condition, second: () => Condition): Condition =>
  not(both(run, not(first), () => not(second())));

/** The condition under which the expression is true. */
export function test(run: Run, node: RubyNode): Condition {
  const inner = (part: RubyNode): Condition => run.nested(() => test(run, part));
  if (node.type === 'And') return both(run, inner(node.left), () => inner(node.right));
  if (node.type === 'Or') return eitherOf(run, inner(node.left), () => inner(node.right));
  if (node.type === 'Call' && node.name === '!' && node.receiver) return not(inner(node.receiver));
  if (node.type === 'Parentheses' && node.body?.type === 'Statements' && node.body.body.length === 1)
    return inner(node.body.body[0]!);
  return truthOf(run, run.evaluate(node));
}

/** Takes each branch on the path where it is taken. */
function branch(run: Run, holds: Condition, then: () => Value, otherwise: () => Value): Value {
  if (holds === ALWAYS || holds === NEVER) return holds === ALWAYS ? then() : otherwise();
  return either(run.frame, holds, then, otherwise);
}

export function evaluateIf(run: Run, node: RubyNode<'If' | 'Unless'>): Value {
  const holds = test(run, node.predicate);
  return branch(
    run,
    node.type === 'If' ? holds : not(holds),
    () => run.evaluate(node.statements),
    () => run.evaluate(node.type === 'If' ? node.subsequent : node.elseClause),
  );
}

export function evaluateLogical(run: Run, node: RubyNode<'And' | 'Or'>): Value {
  const left = run.evaluate(node.left);
  const holds = truthOf(run, left);
  return branch(
    run,
    node.type === 'And' ? holds : not(holds),
    () => run.evaluate(node.right),
    () => narrow(run.frame, left),
  );
}

export const evaluateNot = (run: Run, node: RubyNode): Value => fromCondition(test(run, node));

export function evaluateCase(run: Run, { predicate, conditions, elseClause }: RubyNode<'Case'>): Value {
  const subject = run.evaluate(predicate);
  const fits = (node: RubyNode): Condition => {
    if (!predicate) return test(run, node);
    if (node.type === 'Splat') throw new GiveUp();
    return truthOf(run, run.send({ node }, run.evaluate(node), '===', [narrow(run.frame, subject)]));
  };
  const from = (index: number): Value => {
    const option = conditions[index] as RubyNode<'When'> | undefined;
    if (!option) return run.evaluate(elseClause);
    const holds = option.conditions.reduce((any, label) => eitherOf(run, any, () => fits(label)), NEVER);
    return branch(
      run,
      holds,
      () => run.evaluate(option.statements),
      () => run.nested(() => from(index + 1)),
    );
  };
  return from(0);
}

export function evaluateWhile(run: Run, node: RubyNode<'While' | 'Until'>): Value {
  const { frame } = run;
  const goesOn = (): boolean => {
    const holds = node.type === 'While' ? test(run, node.predicate) : not(test(run, node.predicate));
    if (!frame.conditions.overlap(frame.path, holds)) return false;
    if (frame.conditions.implies(frame.path, holds)) return true;
    throw new GiveUp();
  };
  return breakable(run, () => {
    if (node.isBeginModifier()) round(run, () => run.evaluate(node.statements));
    while (frame.path !== NEVER && goesOn()) round(run, () => run.evaluate(node.statements));
    return undefined;
  });
}

/** Unlike a block, its body has no variables of its own. */
export function evaluateFor(run: Run, node: RubyNode<'For'>): Value {
  const collection = run.evaluate(node.collection);
  const body = (item: Value): Value => (assign(run, node.index, item), run.evaluate(node.statements));
  const block = new Block((item) => round(run, () => body(item)), { code: node, locals: run.locals });
  return breakable(run, () => run.send({ node: node.collection }, collection, 'each', [], block));
}
