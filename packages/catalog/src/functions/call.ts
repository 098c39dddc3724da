import { argumentsOf, matchType, type PuppetType } from '@pplint/analysis';
import type { Call as CallNode, Expression, Lambda, MethodCall, Parameter } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { checkValues, refuse } from '../body/refusals.ts';
import { RuntimeScope } from '../body/scope.ts';
import { NEVER } from '../logic/condition.ts';
import { bounded, choose } from '../values/choices.ts';
import { applyPure, type Compute, forEachOption } from '../values/derive.ts';
import { typeOf } from '../values/types.ts';
import { List, unlessUnmodelled, UNSURE, type Value } from '../values/value.ts';

export interface Call {
  readonly name: string;
  readonly node: CallNode | MethodCall;
  /** A method call's receiver comes first. */
  readonly values: readonly Value[];
  /** It stands as a statement, so it is called for what it does. */
  readonly isDiscarded: boolean;
  /** A function or a template goes on to compute with its value. */
  readonly isArgument: boolean;
}

export type Handler = (frame: Frame, call: Call) => Value;

/** What is known of a function that is written in Ruby. */
export interface Model {
  readonly call: Handler;
  /** It adds to the catalog. */
  readonly hasEffects?: boolean;
  /** Its signature refuses nothing worth looking for. */
  readonly takesAnything?: boolean;
}

export type Models = Readonly<Record<string, Model>>;

/** A function of wholly known values. */
export const pure = (compute: Compute, type?: PuppetType): Model => ({
  call: (frame, { name, values, node }) =>
    node.lambda ? frame.unknown(type) : applyPure(frame, name, compute, values, type),
});

/** The same for a function of Puppet's old interface, which is given an empty String for undef. */
export const legacy = (compute: Compute, type?: PuppetType): Model =>
  pure((...values) => compute(...values.map((value) => value ?? '')), type);

/** A function that needs only the outer shape of its arguments, so that what they hold may be unknown. */
export const structural = (compute: Compute, type?: PuppetType): Model => ({
  call: (frame, { name, values, node }) =>
    node.lambda
      ? frame.unknown(type)
      : forEachOption(frame, values, (row) => {
          const result = unlessUnmodelled(() => compute(...row));
          if (result === UNSURE) return applyPure(frame, name, compute, row, type);
          if (result instanceof List) frame.spend(result.items.length >> 2);
          return bounded(frame, result);
        }),
});

/** Where an argument is written. */
export function argumentAt(frame: Frame, { node }: Call, index: number): Location {
  return frame.locate(argumentsOf(node)[index] ?? node);
}

const isTyped = ({ dataType }: Parameter): boolean => dataType !== undefined;

function checkBlockArguments(frame: Frame, { parameters }: Lambda, values: readonly Value[]): void {
  frame.definitions.parametersOf(parameters).forEach(({ name, type, node }, index) => {
    if (!type || node.rest || index >= values.length) return;
    checkValues(frame, 'arguments', node.variable, [values[index]], (value) => {
      const match = matchType(type, typeOf(value));
      return match.verdict === 'never' ? `the block's parameter $${name} ${match.message}` : undefined;
    });
  });
}

/** For the value of the last statement. Puppet does not look at what `return()` gives. */
export function checkReturned(frame: Frame, owner: string, written: Expression, returned: Value): void {
  const type = frame.analysis.resolveType(written);
  checkValues(frame, 'arguments', written, [returned], (value) => {
    const match = matchType(type, typeOf(value));
    return match.verdict === 'never' ? `the return type of ${owner} ${match.message}` : undefined;
  });
}

export function callLambda(frame: Frame, lambda: Lambda, values: readonly Value[]): Value {
  const { scope, path, exits, captures, node } = frame;
  const { skipped, skips } = exits;
  frame.scope = new RuntimeScope(path, scope);
  exits.skips = [];
  frame.spend(2);
  exits.lambdas++;
  if (lambda.parameters.items.some(isTyped)) checkBlockArguments(frame, lambda, values);
  lambda.parameters.items.forEach(({ variable, rest, defaultValue }, index) => {
    if (index >= values.length && !defaultValue && !rest)
      refuse(frame, 'arguments', variable, `the block is given no value for $${variable.name}`, []);
    const value = index < values.length || !defaultValue ? values[index] : frame.evaluate(defaultValue);
    frame.bind(variable.name, rest ? new List(values.slice(index)) : value, variable);
  });
  const value = frame.evaluateAll(lambda.body.statements, true);
  if (lambda.returnType) checkReturned(frame, 'the block', lambda.returnType, value);
  const options = frame.path === NEVER ? exits.skips : [...exits.skips, { when: frame.path, value }];
  frame.scope = scope;
  frame.captures = captures;
  frame.node = node;
  exits.skipped = skipped;
  exits.skips = skips;
  exits.lambdas--;
  if (options.length === 0) frame.path = NEVER;
  else frame.resume(path);
  return choose(frame, options);
}

/** For a template or a file. A text that is written in a manifest mostly computes a value. */
export const needsText = ({ policy }: Frame, { name, isArgument }: Call): boolean =>
  !policy.skipsText || isArgument || name.startsWith('inline_');
