// Functions that are written in Puppet.
import { calledName, type FunctionSignature, types } from '@pplint/analysis';
import { type FunctionDefinition, walk } from '@pplint/grammar';
import type { SourceFile } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { typedAs } from '../body/parameters.ts';
import { BUDGETS } from '../budgets.ts';
import { NEVER } from '../logic/condition.ts';
import { choose } from '../values/choices.ts';
import { flatType } from '../values/types.ts';
import { List, type Value } from '../values/value.ts';
import { checkReturned } from './call.ts';
import { modelNamed } from './index.ts';

export interface PuppetFunction {
  readonly file: SourceFile;
  readonly node: FunctionDefinition;
}

/** Going by its own body, without the functions that it calls. */
function mayDeclare(definition: FunctionDefinition): boolean {
  let declares = false;
  walk(definition.body, (node) => {
    declares ||= node.type === 'Resource' || modelNamed(calledName(node) ?? '')?.hasEffects === true;
  });
  return declares;
}

export function isRunaway({ stack, path: now }: Frame, name: string): boolean {
  const calls = stack.filter((call) => call.name === name);
  const unsure = calls.filter(({ path }) => path !== now).length;
  return stack.length > BUDGETS.nesting || calls.length > BUDGETS.recursion || unsure > BUDGETS.unsureRecursion;
}

/** Binds the arguments and runs the function's body. The caller has given the frame a new scope. */
export function runFunction(frame: Frame, { node }: PuppetFunction, values: readonly Value[]): Value {
  const parameters = node.parameters ? frame.definitions.parametersOf(node.parameters) : [];
  parameters.forEach((parameter, index) => {
    const { rest, defaultValue, variable } = parameter.node;
    const given = index < values.length || !defaultValue ? values[index] : frame.evaluate(defaultValue);
    frame.node = variable;
    const others = (): Value =>
      index < values.length || !defaultValue
        ? new List(values.slice(index))
        : given instanceof List
          ? given
          : frame.unknown(types.arrayOf());
    frame.bind(parameter.name, rest ? others() : typedAs(frame, given, parameter), variable);
  });
  const value = frame.evaluateAll(node.body.statements, true);
  if (node.returnType) checkReturned(frame, `${node.name.value}()`, node.returnType, value);
  const { returns: options } = frame.exits;
  return choose(frame, frame.path === NEVER ? options : [...options, { when: frame.path, value }]);
}

/** Runs the function in the caller's frame, with no record of its own in the memo. */
export function callInline(frame: Frame, signature: FunctionSignature, values: readonly Value[]): Value {
  const source = signature.source as PuppetFunction;
  const name = `${signature.name}()`;
  if (source.file.recovered) frame.gap('syntax', name);
  else if (!isRunaway(frame, name))
    return frame.enter(name, source.file, frame.path, () => runFunction(frame, source, values));
  else if (mayDeclare(source.node)) frame.gap('budget', 'recursion');
  return frame.unknown(flatType(signature.overloads[0]!.returns));
}
