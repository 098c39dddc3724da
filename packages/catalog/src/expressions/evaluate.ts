import type { Assignment, Expression } from '@pplint/grammar';
import type { Frame } from '../body/frame.ts';
import { checkValues } from '../body/refusals.ts';
import { assign, readVariable } from '../body/variables.ts';
import { NEVER } from '../logic/condition.ts';
import { integerFrom } from '../values/arithmetic.ts';
import { DataType, DEFAULT, Float, integerOf, Regex, type Value } from '../values/value.ts';
import { evaluateAccess } from './access.ts';
import { evaluateCall } from './calls.ts';
import { evaluateCase, evaluateIf, evaluateSelector } from './conditionals.ts';
import { evaluateArray, evaluateHash, evaluateString } from './literals.ts';
import { unpacking } from './operands.ts';
import { evaluateBinary, evaluateUnary } from './operators.ts';
import { evaluateRelationship } from './relationships.ts';
import { evaluateCollector, evaluateDefaults, evaluateOverride, evaluateResource } from './resources.ts';

function evaluateAssignment(frame: Frame, { left, right }: Assignment): Value {
  const value = evaluate(frame, right);
  if (left.type === 'Array') {
    const names = left.elements.map((element) => (element.type === 'Variable' ? element.name : undefined));
    checkValues(frame, 'operation', left, [value], unpacking(names));
  }
  return assign(frame, left, value);
}

export function evaluate(frame: Frame, node: Expression): Value {
  if (frame.trail?.wants(node)) return frame.trail.follow(node);
  if (--frame.steps < 0) frame.giveUp();
  switch (node.type) {
    case 'String':
    case 'Name':
    case 'Boolean':
      return node.value;
    case 'Variable':
      return readVariable(frame, node);
    case 'InterpolatedString':
    case 'Heredoc':
      return evaluateString(frame, node.parts);
    case 'Call':
    case 'MethodCall':
      return evaluateCall(frame, node);
    case 'Access':
      return evaluateAccess(frame, node);
    case 'Assignment':
      return evaluateAssignment(frame, node);
    case 'Resource':
      return evaluateResource(frame, node);
    case 'If':
    case 'Unless':
      return evaluateIf(frame, node);
    case 'Undef':
      return undefined;
    case 'Array':
      return evaluateArray(frame, node);
    case 'Hash':
      return evaluateHash(frame, node);
    case 'Number':
      if (node.form === 'float') return new Float(node.value);
      return Number.isSafeInteger(node.value) ? node.value : integerOf(integerFrom(node.raw));
    case 'Binary':
      return evaluateBinary(frame, node);
    case 'Selector':
      return evaluateSelector(frame, node);
    case 'Case':
      return evaluateCase(frame, node);
    case 'Parenthesized':
      return evaluate(frame, node.expression);
    case 'EppText':
      return void frame.output?.add(node.value);
    case 'EppOutput': {
      const value = node.block ? evaluateAll(frame, node.block.statements, true) : evaluate(frame, node.expression);
      frame.node = node.expression;
      return void frame.output?.print(value);
    }
    case 'Unary':
      return evaluateUnary(frame, node);
    case 'TypeName':
      return new DataType(frame.analysis.resolveType(node), node.value);
    case 'Default':
      return DEFAULT;
    case 'Regex':
      return new Regex(node.pattern);
    case 'Relationship':
      return evaluateRelationship(frame, node);
    case 'Collector':
      return evaluateCollector(frame, node);
    case 'ResourceDefaults':
      return evaluateDefaults(frame, node);
    case 'ResourceOverride':
      return evaluateOverride(frame, node);
    case 'Missing':
    case 'Invalid':
    case 'Apply':
      return frame.unknown();
    default:
      return undefined;
  }
}

/** Gives the value of the last statement, if `isValueUsed`. */
export function evaluateAll(frame: Frame, statements: readonly Expression[], isValueUsed = false): Value {
  let value: Value;
  for (let index = 0; index < statements.length && frame.path !== NEVER; index++) {
    frame.discarded = isValueUsed && index === statements.length - 1 ? undefined : statements[index];
    value = evaluate(frame, statements[index]!);
  }
  return value;
}
