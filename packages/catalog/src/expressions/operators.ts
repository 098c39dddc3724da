import { matchRegex, types } from '@pplint/analysis';
import type { Binary, Expression, Unary } from '@pplint/grammar';
import type { Evaluation } from '../evaluation.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/conditions.ts';
import { bounded, fromCondition } from '../values/choices.ts';
import { applyPure, type Compute, forEachOption } from '../values/derive.ts';
import { areEqual } from '../values/known.ts';
import { equals, isLess, isMember, isTruthy, matches } from '../values/tests.ts';
import { MAY, mustBe } from '../values/types.ts';
import {
  type Computed,
  Float,
  Hash,
  isKnown,
  List,
  numberOf,
  Regex,
  Unknown,
  UNSURE,
  type Value,
} from '../values/value.ts';
import { evaluate } from './evaluate.ts';

function evaluateLogical(run: Evaluation, node: Binary): Condition {
  const { conditions, path } = run;
  const left = evaluateTest(run, node.left);
  const undecided = node.operator === 'and' ? left : not(left);
  if (undecided === NEVER) return left;
  if (undecided === ALWAYS) return evaluateTest(run, node.right);
  run.path = conditions.and(path, undecided);
  const right = run.isPossible(run.path) ? evaluateTest(run, node.right) : undefined;
  run.resume(path);
  if (right === undefined) return node.operator === 'and' ? NEVER : ALWAYS;
  return node.operator === 'and' ? conditions.and(left, right) : conditions.or(left, right);
}

function evaluateMatch(run: Evaluation, value: Value, pattern: Value): Condition {
  const source = pattern instanceof Regex ? pattern.pattern : pattern;
  const holds = matches(run, value, pattern);
  if (typeof source === 'string' && holds !== NEVER) {
    run.captures = (typeof value === 'string' && matchRegex(source, value)) || null;
  }
  return holds;
}

/** Undefined if the operator gives no Boolean. */
function evaluateComparison(run: Evaluation, node: Binary): Condition | undefined {
  const { operator } = node;
  if (operator === 'and' || operator === 'or') return evaluateLogical(run, node);
  if (Object.hasOwn(ARITHMETIC, operator)) return undefined;
  const left = evaluate(run, node.left);
  const right = evaluate(run, node.right);
  run.node = node;
  switch (operator) {
    case '==':
      return equals(run, left, right);
    case '!=':
      return not(equals(run, left, right));
    case '=~':
      return evaluateMatch(run, left, right);
    case '!~':
      return not(evaluateMatch(run, left, right));
    case 'in':
      if (left instanceof Regex) run.captures = null;
      return isMember(run, left, right);
    case '<':
      return isLess(run, left, right);
    case '>=':
      return not(isLess(run, left, right));
    case '>':
      return isLess(run, right, left);
    default:
      return not(isLess(run, right, left));
  }
}

/** The condition under which the expression is true. */
export function evaluateTest(run: Evaluation, node: Expression): Condition {
  if (node.type === 'Parenthesized') return evaluateTest(run, node.expression);
  if (node.type === 'Unary' && node.operator === '!') return not(evaluateTest(run, node.operand));
  return (node.type === 'Binary' ? evaluateComparison(run, node) : undefined) ?? isTruthy(run, evaluate(run, node));
}

/** Puppet takes a string of digits for a number. */
function operand(value: Value): Value {
  return typeof value === 'string' && /^(?:0|-?[1-9]\d*)$/.test(value) ? Number(value) : value;
}

const numeric =
  (onIntegers: (a: number, b: number) => number, onFloats?: (a: number, b: number) => number): Compute =>
  (...values) => {
    const [left, right] = values.map(operand);
    const [a, b] = [numberOf(left), numberOf(right)];
    if (a === undefined || b === undefined) return UNSURE;
    if (typeof left === 'number' && typeof right === 'number') {
      const result = onIntegers(a, b);
      return Number.isSafeInteger(result) ? result + 0 : UNSURE;
    }
    return onFloats && Number.isFinite(onFloats(a, b)) ? new Float(onFloats(a, b)) : UNSURE;
  };

const add = (a: number, b: number): number => a + b;
const subtract = (a: number, b: number): number => a - b;
const multiply = (a: number, b: number): number => a * b;

const ARITHMETIC: Readonly<Record<string, Compute>> = {
  '+': numeric(add, add),
  '-': numeric(subtract, subtract),
  '*': numeric(multiply, multiply),
  '/': numeric(
    (a, b) => Math.floor(a / b),
    (a, b) => a / b,
  ),
  '%': numeric((a, b) => ((a % b) + b) % b),
  '<<': numeric((a, b) => Math.floor(a * 2 ** b)),
  '>>': numeric((a, b) => Math.floor(a / 2 ** b)),
};

export function mergeHashes(hashes: readonly Hash[]): Hash {
  const entries = new Map<Value, Value>();
  for (const hash of hashes) for (const [key, value] of hash.entries) entries.set(key, value);
  if (!hashes.some((hash) => hash.origin)) return new Hash(entries);
  return new Hash(entries, (key) => hashes.findLast((hash) => hash.entries.has(key))?.origin?.(key));
}

export function without(collection: List | Hash, removed: readonly Value[]): Computed {
  if (!removed.every(isKnown)) return UNSURE;
  const plain = new Set(removed);
  const others = removed.filter((item) => typeof item === 'object');
  const isKept = (item: Value): boolean => !plain.has(item) && !others.some((other) => areEqual(item, other, true));
  if (collection instanceof List) return collection.known ? new List(collection.items.filter(isKept)) : UNSURE;
  if (!collection.plainKeys) return UNSURE;
  return new Hash(new Map([...collection.entries].filter(([key]) => isKept(key))), collection.origin);
}

function onCollection(operator: string, left: List | Hash, right: Value): Computed {
  if (operator === '<<') return left instanceof List ? new List([...left.items, right]) : UNSURE;
  if (right instanceof Unknown && !mustBe(right, MAY.string)) return UNSURE;
  if (operator === '-') {
    if (right instanceof Hash) return left instanceof Hash ? without(left, [...right.entries.keys()]) : UNSURE;
    return without(left, right instanceof List ? right.items : [right]);
  }
  if (operator !== '+') return UNSURE;
  if (left instanceof Hash) return right instanceof Hash ? mergeHashes([left, right]) : UNSURE;
  return right instanceof Hash ? UNSURE : new List([...left.items, ...(right instanceof List ? right.items : [right])]);
}

export function evaluateBinary(run: Evaluation, node: Binary): Value {
  const holds = evaluateComparison(run, node);
  if (holds !== undefined) return fromCondition(holds);
  const { operator } = node;
  const operands = [evaluate(run, node.left), evaluate(run, node.right)];
  run.node = node;
  return forEachOption(run, operands, (values) => {
    const [left, right] = values;
    if (!(left instanceof List || left instanceof Hash)) return applyPure(run, operator, ARITHMETIC[operator]!, values);
    run.spend(left.weight >> 2);
    const result = onCollection(operator, left, right);
    if (result !== UNSURE) return bounded(run, result);
    return run.unknown(left instanceof List ? types.arrayOf() : types.hashOf());
  });
}

export function evaluateUnary(run: Evaluation, node: Unary): Value {
  if (node.operator === '!') return fromCondition(evaluateTest(run, node));
  const value = evaluate(run, node.operand);
  if (node.operator === '-') return applyPure(run, '-', ARITHMETIC['-']!, [0, value]);
  return value instanceof List ? value : run.unknown();
}
