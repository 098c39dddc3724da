import { argumentsOf, type PuppetType } from '@pplint/analysis';
import type { Call as CallNode, Lambda, MethodCall } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import { bind } from '../declare/parameters.ts';
import type { Evaluation } from '../evaluation.ts';
import { evaluate, evaluateAll } from '../expressions/evaluate.ts';
import { NEVER } from '../logic/conditions.ts';
import { Scope } from '../scope.ts';
import { bounded, choose } from '../values/choices.ts';
import { applyPure, type Compute, forEachOption } from '../values/derive.ts';
import { List, UNSURE, type Value } from '../values/value.ts';

export interface Call {
  readonly name: string;
  readonly node: CallNode | MethodCall;
  /** A method call's receiver comes first. */
  readonly values: readonly Value[];
  /** It stands as a statement, so it is called for what it does. */
  readonly isDiscarded: boolean;
}

export type Handler = (run: Evaluation, call: Call) => Value;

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
  call: (run, { name, values, node }) =>
    node.lambda ? run.unknown(type) : applyPure(run, name, compute, values, type),
});

/** A function that needs only the outer shape of its arguments, so that what they hold may be unknown. */
export const structural = (compute: Compute, type?: PuppetType): Model => ({
  call: (run, { name, values, node }) =>
    node.lambda
      ? run.unknown(type)
      : forEachOption(run, values, (row) => {
          const result = compute(...row);
          if (result === UNSURE) return applyPure(run, name, compute, row, type);
          if (result instanceof List) run.spend(result.items.length >> 2);
          return bounded(run, result);
        }),
});

/** Where an argument is written. */
export function argumentAt(run: Evaluation, { node }: Call, index: number): Location {
  return run.locate(argumentsOf(node)[index] ?? node);
}

export function callLambda(run: Evaluation, lambda: Lambda, values: readonly Value[]): Value {
  const { scope, path, exits, captures, node } = run;
  const { skipped, skips } = exits;
  run.scope = new Scope(path, scope, scope.container);
  exits.skips = [];
  run.spend(2);
  exits.lambdas++;
  lambda.parameters.items.forEach(({ variable, rest, defaultValue }, index) => {
    const value = index < values.length || !defaultValue ? values[index] : evaluate(run, defaultValue);
    bind(run, variable.name, rest ? new List(values.slice(index)) : value, variable);
  });
  const value = evaluateAll(run, lambda.body.statements, true);
  const options = run.path === NEVER ? exits.skips : [...exits.skips, { when: run.path, value }];
  run.scope = scope;
  run.captures = captures;
  run.node = node;
  exits.skipped = skipped;
  exits.skips = skips;
  exits.lambdas--;
  if (options.length === 0) run.path = NEVER;
  else run.resume(path);
  return choose(run, options);
}
