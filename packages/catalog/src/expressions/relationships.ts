import type { Expression, Relationship } from '@pplint/grammar';
import type { Frame } from '../body/frame.ts';
import { checkItems, type WhyRefused } from '../body/refusals.ts';
import { describe, isNot } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { asReference, Collected, DataType, List, type Value } from '../values/value.ts';
import { DO } from '../world/operations.ts';
import type { Operand } from '../world/records.ts';
import { evaluate } from './evaluate.ts';

const operand: WhyRefused = (item) => {
  if (item instanceof Collected || asReference(item)) return undefined;
  if (typeof item === 'string') {
    const help = "write the type and the title, as in Class['ntp']";
    return /^[A-Z]/.test(item) ? undefined : { message: `an arrow needs a resource, not ${describe(item)}`, help };
  }
  if (item instanceof DataType) {
    const help = `write ${item.name}['title'], or for all of them ${item.name} <| |>`;
    return item.name === undefined
      ? undefined
      : { message: `an arrow needs a resource, and ${item.name} has no title`, help };
  }
  return isNot(item, MAY.string | MAY.array | MAY.other)
    ? `an arrow needs a resource, not ${describe(item)}`
    : undefined;
};

function evaluateSide(frame: Frame, node: Expression, previous: Operand | undefined): Operand {
  const value = evaluate(frame, node);
  checkItems(frame, 'declaration', node, value, operand);
  return { value, at: frame.locate(node), previous };
}

function evaluateOperand(frame: Frame, node: Expression): Operand {
  if (node.type !== 'Relationship') return evaluateSide(frame, node, undefined);
  const left = evaluateOperand(frame, node.left);
  const right = evaluateSide(frame, node.right, left);
  const { operator } = node;
  frame.ask(DO.relate, { left, right, operator, at: frame.locate(node.operatorRange), when: frame.path });
  return right.value instanceof List && right.value.items.length === 0 ? left : right;
}

export function evaluateRelationship(frame: Frame, node: Relationship): Value {
  return evaluateOperand(frame, node).value;
}
