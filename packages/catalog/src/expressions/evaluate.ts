import type { Expression } from '@pplint/grammar';
import { StepsSpent } from '../budgets.ts';
import { evaluateCollector } from '../declare/collectors.ts';
import type { Evaluation } from '../evaluation.ts';
import { NEVER } from '../logic/conditions.ts';
import { DataType, DEFAULT, Float, Regex, type Value } from '../values/value.ts';
import { evaluateAccess } from './access.ts';
import { evaluateCall } from './calls.ts';
import { evaluateCase, evaluateIf, evaluateSelector } from './conditionals.ts';
import { evaluateArray, evaluateHash, evaluateString } from './literals.ts';
import { evaluateBinary, evaluateUnary } from './operators.ts';
import { evaluateRelationship } from './relationships.ts';
import { evaluateDefaults, evaluateOverride, evaluateResource } from './resources.ts';
import { assign, readVariable } from './variables.ts';

export function evaluate(run: Evaluation, node: Expression): Value {
  if (--run.steps < 0) throw new StepsSpent();
  switch (node.type) {
    case 'String':
    case 'Name':
    case 'Boolean':
      return node.value;
    case 'Variable':
      return readVariable(run, node);
    case 'InterpolatedString':
    case 'Heredoc':
      return evaluateString(run, node.parts);
    case 'Call':
    case 'MethodCall':
      return evaluateCall(run, node);
    case 'Access':
      return evaluateAccess(run, node);
    case 'Assignment':
      return assign(run, node.left, evaluate(run, node.right));
    case 'Resource':
      return evaluateResource(run, node);
    case 'If':
    case 'Unless':
      return evaluateIf(run, node);
    case 'Undef':
      return undefined;
    case 'Array':
      return evaluateArray(run, node);
    case 'Hash':
      return evaluateHash(run, node);
    case 'Number':
      if (node.form === 'float') return new Float(node.value);
      return Number.isSafeInteger(node.value) ? node.value : run.unknown();
    case 'Binary':
      return evaluateBinary(run, node);
    case 'Selector':
      return evaluateSelector(run, node);
    case 'Case':
      return evaluateCase(run, node);
    case 'Parenthesized':
    case 'EppOutput':
      return evaluate(run, node.expression);
    case 'Unary':
      return evaluateUnary(run, node);
    case 'TypeName':
      return new DataType(run.analysis.resolveType(node), node.value);
    case 'Default':
      return DEFAULT;
    case 'Regex':
      return new Regex(node.pattern);
    case 'Relationship':
      return evaluateRelationship(run, node);
    case 'Collector':
      return evaluateCollector(run, node);
    case 'ResourceDefaults':
      return evaluateDefaults(run, node);
    case 'ResourceOverride':
      return evaluateOverride(run, node);
    case 'Missing':
    case 'Invalid':
    case 'Apply':
      return run.unknown();
    default:
      return undefined;
  }
}

/** Gives the value of the last statement, if `isValueUsed`. */
export function evaluateAll(run: Evaluation, statements: readonly Expression[], isValueUsed = false): Value {
  let value: Value;
  for (let index = 0; index < statements.length && run.path !== NEVER; index++) {
    run.discarded = isValueUsed && index === statements.length - 1 ? undefined : statements[index];
    value = evaluate(run, statements[index]!);
  }
  return value;
}
