import { matchRegex, types } from '@pplint/analysis';
import type { Binary, Expression, Unary } from '@pplint/grammar';
import type { Frame } from '../body/frame.ts';
import { checkValues } from '../body/refusals.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import { ARITHMETIC } from '../values/arithmetic.ts';
import { bounded, fromCondition } from '../values/choices.ts';
import { mergeHashes, without } from '../values/collections.ts';
import { itemsIn, toHash } from '../values/conversions.ts';
import { applyPure, forEachOption } from '../values/derive.ts';
import { equals, isLess, isMember, isTruthy, matches } from '../values/tests.ts';
import { MAY, mustBe } from '../values/types.ts';
import { type Computed, Float, Hash, isVague, List, Regex, Unknown, UNSURE, type Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';
import { arithmetic, matching, negation, ordering } from './operands.ts';

function evaluateLogical(frame: Frame, node: Binary): Condition {
  const { conditions, path } = frame;
  const left = evaluateTest(frame, node.left);
  const undecided = node.operator === 'and' ? left : not(left);
  if (undecided === NEVER) return left;
  if (undecided === ALWAYS) return evaluateTest(frame, node.right);
  frame.path = conditions.and(path, undecided);
  const right = frame.isPossible(frame.path) ? evaluateTest(frame, node.right) : undefined;
  frame.resume(path);
  if (right === undefined) return node.operator === 'and' ? NEVER : ALWAYS;
  return node.operator === 'and' ? conditions.and(left, right) : conditions.or(left, right);
}

function evaluateMatch(frame: Frame, value: Value, pattern: Value): Condition {
  const source = pattern instanceof Regex ? pattern.pattern : pattern;
  const holds = matches(frame, value, pattern);
  if (isVague(pattern)) frame.captures = null;
  else if (typeof source === 'string' && holds !== NEVER) {
    frame.captures = (typeof value === 'string' && matchRegex(source, value)) || null;
  }
  return holds;
}

/** Undefined if the operator gives no Boolean. */
function evaluateComparison(frame: Frame, node: Binary): Condition | undefined {
  const { operator } = node;
  if (operator === 'and' || operator === 'or') return evaluateLogical(frame, node);
  if (Object.hasOwn(ARITHMETIC, operator)) return undefined;
  const left = evaluate(frame, node.left);
  const right = evaluate(frame, node.right);
  frame.node = node;
  const whyRefused = operator.endsWith('~')
    ? matching
    : operator[0] === '<' || operator[0] === '>'
      ? ordering
      : undefined;
  if (whyRefused && checkValues(frame, 'operation', node, [left, right], whyRefused(operator))) return frame.unsure();
  switch (operator) {
    case '==':
      return equals(frame, left, right);
    case '!=':
      return not(equals(frame, left, right));
    case '=~':
      return evaluateMatch(frame, left, right);
    case '!~':
      return not(evaluateMatch(frame, left, right));
    case 'in':
      if (left instanceof Regex || isVague(left)) frame.captures = null;
      return isMember(frame, left, right);
    case '<':
      return isLess(frame, left, right);
    case '>=':
      return not(isLess(frame, left, right));
    case '>':
      return isLess(frame, right, left);
    default:
      return not(isLess(frame, right, left));
  }
}

/** The condition under which the expression is true. */
export function evaluateTest(frame: Frame, node: Expression): Condition {
  if (node.type === 'Parenthesized') return evaluateTest(frame, node.expression);
  if (node.type === 'Unary' && node.operator === '!') return not(evaluateTest(frame, node.operand));
  return (
    (node.type === 'Binary' ? evaluateComparison(frame, node) : undefined) ?? isTruthy(frame, evaluate(frame, node))
  );
}

function onCollection(operator: string, left: List | Hash, right: Value): Computed {
  if (operator === '<<') return left instanceof List ? new List([...left.items, right]) : UNSURE;
  if (right instanceof Unknown && !mustBe(right, MAY.string)) return UNSURE;
  if (left instanceof Hash && right instanceof Hash && operator === '-')
    return without(left, [...right.entries.keys()]);
  const items = right instanceof List || right instanceof Hash ? itemsIn(right) : [right];
  if (operator === '-') return without(left, items);
  if (operator !== '+') return UNSURE;
  if (left instanceof List) return new List([...left.items, ...items]);
  const other = toHash(right);
  return other instanceof Hash ? mergeHashes([left, other]) : UNSURE;
}

export function evaluateBinary(frame: Frame, node: Binary): Value {
  const holds = evaluateComparison(frame, node);
  if (holds !== undefined) return fromCondition(holds);
  const { operator } = node;
  const operands = [evaluate(frame, node.left), evaluate(frame, node.right)];
  frame.node = node;
  if (checkValues(frame, 'operation', node, operands, arithmetic(operator))) return frame.unknown();
  return forEachOption(frame, operands, (values) => {
    const [left, right] = values;
    if (!(left instanceof List || left instanceof Hash))
      return applyPure(frame, operator, ARITHMETIC[operator]!, values);
    frame.spend(left.weight >> 2);
    const result = onCollection(operator, left, right);
    if (result !== UNSURE) return bounded(frame, result);
    return frame.unknown(left instanceof List ? types.arrayOf() : types.hashOf());
  });
}

export function evaluateUnary(frame: Frame, node: Unary): Value {
  if (node.operator === '!') return fromCondition(evaluateTest(frame, node));
  const value = evaluate(frame, node.operand);
  if (node.operator !== '-') return value instanceof List ? value : frame.unknown();
  checkValues(frame, 'operation', node, [value], negation);
  return applyPure(frame, '-', ARITHMETIC['-']!, [value instanceof Float ? new Float(-0) : 0, value]);
}
