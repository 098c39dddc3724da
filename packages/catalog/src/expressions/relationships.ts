import type { Expression, Relationship } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import type { Evaluation } from '../evaluation.ts';
import type { Condition } from '../logic/conditions.ts';
import type { Container } from '../scope.ts';
import { List, type Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';

/** One side of an arrow. */
export interface Operand {
  readonly value: Value;
  readonly at: Location;
  /** In `a -> b -> c`, what stands in for an empty `b`. */
  readonly previous: Operand | undefined;
}

/** One arrow. Its operands are resolved when the catalog is finished. */
export interface Chained {
  readonly left: Operand;
  readonly right: Operand;
  readonly operator: Relationship['operator'];
  readonly at: Location;
  readonly when: Condition;
  readonly by: Container;
}

function evaluateOperand(run: Evaluation, node: Expression): Operand {
  if (node.type !== 'Relationship') return { value: evaluate(run, node), at: run.locate(node), previous: undefined };
  const left = evaluateOperand(run, node.left);
  const right = { value: evaluate(run, node.right), at: run.locate(node.right), previous: left };
  const { operator } = node;
  run.chains.push({ left, right, operator, at: run.locate(node.operatorRange), when: run.path, by: run.within });
  return right.value instanceof List && right.value.items.length === 0 ? left : right;
}

export function evaluateRelationship(run: Evaluation, node: Relationship): Value {
  return evaluateOperand(run, node).value;
}
