import type { RubyNode } from '@pplint/project/ruby';
import { NEVER } from '../logic/condition.ts';
import { Float, type Value } from '../values/value.ts';
import { blockOf, leave } from './blocks.ts';
import { evaluateCall } from './calls.ts';
import { evaluateCase, evaluateFor, evaluateIf, evaluateLogical, evaluateWhile } from './control.ts';
import {
  evaluateArray,
  evaluateHash,
  evaluateInteger,
  evaluateRange,
  evaluateRegex,
  evaluateString,
  evaluateSymbol,
  interpolate,
} from './literals.ts';
import { own } from './mutation.ts';
import { evaluateRescue } from './rescue.ts';
import { GiveUp, type Machine, type Run } from './run.ts';
import { send } from './send.ts';
import {
  assign,
  evaluateDefined,
  readConstant,
  readGlobal,
  readGroup,
  readInstanceVariable,
  readLocal,
  update,
} from './variables.ts';

export function evaluateAll(run: Run, statements: readonly RubyNode[]): Value {
  let value: Value;
  for (let index = 0; index < statements.length && run.frame.path !== NEVER; index++)
    value = run.evaluate(statements[index]!);
  return value;
}

function evaluateNode(run: Run, node: RubyNode | null): Value {
  switch (node?.type) {
    case undefined:
    case 'Nil':
      return undefined;
    case 'Call':
      return evaluateCall(run, node);
    case 'Statements':
      return evaluateAll(run, node.body);
    case 'Parentheses':
      return run.evaluate(node.body);
    case 'Else':
    case 'EmbeddedStatements':
      return run.evaluate(node.statements);
    case 'EmbeddedVariable':
      return run.evaluate(node.variable);
    case 'InstanceVariableRead':
      return readInstanceVariable(run, node.name, node);
    case 'LocalVariableRead':
      return readLocal(run, node.name, node.depth);
    case 'GlobalVariableRead':
      return readGlobal(run, node.name);
    case 'NumberedReferenceRead':
      return readGroup(run, node.number);
    case 'BackReferenceRead':
      return node.name === '$&' ? readGroup(run, 0) : run.unknown();
    case 'ConstantRead':
    case 'ConstantPath':
      return readConstant(run, node);
    case 'True':
    case 'False':
      return node.type === 'True';
    case 'Integer':
      return evaluateInteger(run, node);
    case 'Float':
      return new Float(node.value);
    case 'String':
      return own(run, evaluateString(run, node));
    case 'InterpolatedString':
      return own(run, interpolate(run, node.parts));
    case 'Symbol':
    case 'InterpolatedSymbol':
      return evaluateSymbol(run, node);
    case 'RegularExpression':
    case 'InterpolatedRegularExpression':
      return evaluateRegex(run, node);
    case 'Array':
      return own(run, evaluateArray(run, node));
    case 'Hash':
    case 'KeywordHash':
      return own(run, evaluateHash(run, node));
    case 'Range':
      return evaluateRange(run, node);
    case 'Lambda':
      return blockOf(run, node, true);
    case 'If':
    case 'Unless':
      return evaluateIf(run, node);
    case 'And':
    case 'Or':
      return evaluateLogical(run, node);
    case 'Case':
      return evaluateCase(run, node);
    case 'While':
    case 'Until':
      return evaluateWhile(run, node);
    case 'For':
      return evaluateFor(run, node);
    case 'Begin':
    case 'RescueModifier':
      return evaluateRescue(run, node);
    case 'Next':
    case 'Break':
    case 'Return':
      return leave(run, node);
    case 'LocalVariableWrite':
    case 'InstanceVariableWrite':
    case 'MultiWrite': {
      const value = run.evaluate(node.value);
      if (run.frame.path !== NEVER) assign(run, node, value);
      return value;
    }
    case 'LocalVariableOrWrite':
    case 'LocalVariableAndWrite':
    case 'LocalVariableOperatorWrite':
    case 'InstanceVariableOrWrite':
    case 'InstanceVariableAndWrite':
    case 'InstanceVariableOperatorWrite':
    case 'IndexOrWrite':
    case 'IndexAndWrite':
    case 'IndexOperatorWrite':
      return update(run, node);
    case 'Defined':
      return evaluateDefined(run, node.value);
    case 'Def':
      if (node.receiver || (run.methods.has(node.name) && run.methods.get(node.name) !== node)) throw new GiveUp();
      run.methods.set(node.name, node);
      return run.symbol(node.name);
    case 'XString':
    case 'InterpolatedXString':
    case 'SourceFile':
    case 'SourceLine':
    case 'Rational':
      return run.unknown();
    default:
      run.host.moveTo(run, node!);
      throw new GiveUp();
  }
}

export const MACHINE: Machine = { evaluate: evaluateNode, send };
