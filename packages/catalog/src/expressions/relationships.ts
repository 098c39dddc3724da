import type { Expression, Relationship } from '@pplint/grammar';
import type { Frame } from '../body/frame.ts';
import { List, type Value } from '../values/value.ts';
import { DO } from '../world/operations.ts';
import type { Operand } from '../world/records.ts';
import { evaluate } from './evaluate.ts';

function evaluateOperand(frame: Frame, node: Expression): Operand {
  if (node.type !== 'Relationship')
    return { value: evaluate(frame, node), at: frame.locate(node), previous: undefined };
  const left = evaluateOperand(frame, node.left);
  const right = { value: evaluate(frame, node.right), at: frame.locate(node.right), previous: left };
  const { operator } = node;
  frame.ask(DO.relate, { left, right, operator, at: frame.locate(node.operatorRange), when: frame.path });
  return right.value instanceof List && right.value.items.length === 0 ? left : right;
}

export function evaluateRelationship(frame: Frame, node: Relationship): Value {
  return evaluateOperand(frame, node).value;
}
