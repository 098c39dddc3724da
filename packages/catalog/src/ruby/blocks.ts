// Blocks, lambdas and methods: their parameters, and the ways out of them.
import type { RubyNode } from '@pplint/project/ruby';
import { Exits } from '../body/frame.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import { choose } from '../values/choices.ts';
import { List, type Option, Unknown, type Value } from '../values/value.ts';
import { Locals } from './locals.ts';
import { blurEffects, current, own } from './mutation.ts';
import { Block, RubyObject } from './objects.ts';
import { GiveUp, type Run } from './run.ts';
import { assign, unpack } from './variables.ts';

type Parameters = RubyNode<'Parameters'>;

/** The value of code that `exits` have left early, and which goes on at `entry`. */
function joinExits(run: Run, entry: Condition, exits: readonly Option[], value: Value): Value {
  const { frame } = run;
  if (exits.length === 0) return value;
  const options = frame.path === NEVER ? exits : [...exits, { when: frame.path, value }];
  frame.resume(entry);
  return choose(frame, options);
}

/** One round of a block or loop, which `next` ends. */
export function round(run: Run, compute: () => Value): Value {
  const { exits, path } = run.frame;
  const { skipped, skips } = exits;
  exits.skips = [];
  const value = compute();
  const taken = exits.skips;
  exits.skipped = skipped;
  exits.skips = skips;
  return joinExits(run, path, taken, value);
}

/** A loop, or a call with a block, which `break` ends. */
export function breakable(run: Run, compute: () => Value): Value {
  const { exits, path } = run.frame;
  const [{ broken }, { breaks }] = [exits, run];
  run.breaks = [];
  const value = compute();
  const taken = run.breaks;
  exits.broken = broken;
  run.breaks = breaks;
  return joinExits(run, path, taken, value);
}

/** The body of a method or lambda, which `return` ends. */
export function returnable(run: Run, compute: () => Value): Value {
  const { frame } = run;
  const { exits, path } = frame;
  frame.exits = new Exits();
  const value = breakable(run, () => round(run, compute));
  const taken = frame.exits.returns;
  frame.exits = exits;
  return joinExits(run, path, taken, value);
}

export function leave(run: Run, node: RubyNode<'Next' | 'Break' | 'Return'>): Value {
  const { frame } = run;
  const values = node.arguments_?.arguments_.map((argument) => run.evaluate(argument)) ?? [];
  const { exits, path, conditions } = frame;
  if (path === NEVER) return undefined;
  // A template that returns gives no text at all.
  if (node.type === 'Return' && run.stack.length === 0) throw new GiveUp();
  const kind = node.type === 'Next' ? 'skipped' : node.type === 'Break' ? 'broken' : 'returned';
  exits[kind] = conditions.or(exits[kind], path);
  const taken = kind === 'skipped' ? exits.skips : kind === 'broken' ? run.breaks : exits.returns;
  taken.push({ when: path, value: values.length > 1 ? own(run, new List(values)) : values[0] });
  return void (frame.path = NEVER);
}

function bind(run: Run, { requireds, optionals, rest, posts }: Parameters, values: readonly Value[]): void {
  const waiting = [...values];
  for (const parameter of requireds) assign(run, parameter, waiting.shift());
  for (const parameter of optionals as readonly RubyNode<'OptionalParameter'>[])
    assign(run, parameter, waiting.length > posts.length ? waiting.shift() : run.evaluate(parameter.value));
  if (rest) assign(run, rest, own(run, new List(waiting.splice(0, Math.max(waiting.length - posts.length, 0)))));
  for (const parameter of posts) assign(run, parameter, waiting.shift());
}

function plainParameters(parameters: Parameters | null): Parameters | null {
  if (parameters && (parameters.keywords.length > 0 || parameters.keywordRest)) throw new GiveUp();
  return parameters;
}

/** A block with several parameters takes one array apart. */
function bindLoosely(run: Run, parameters: Parameters, values: readonly Value[]): void {
  const { requireds, optionals, rest, posts } = parameters;
  const count = requireds.length + optionals.length + posts.length + (rest ? 1 : 0);
  if (values.length !== 1 || count < 2) return bind(run, parameters, values);
  if (optionals.length > 0) throw new GiveUp();
  unpack(run, { lefts: requireds, rest, rights: posts }, values[0]);
}

function bindBlock(run: Run, { parameters }: RubyNode<'Block' | 'Lambda'>, values: readonly Value[]): void {
  if (parameters?.type === 'BlockParameters') {
    const list = plainParameters(parameters.parameters);
    if (list) bindLoosely(run, list, values);
  } else if (parameters?.type === 'NumberedParameters' && parameters.maximum === 1) {
    run.locals.write(run.frame, '_1', values[0]);
  } else if (parameters) {
    throw new GiveUp();
  }
}

function within(run: Run, locals: Locals, compute: () => Value): Value {
  const outer = run.locals;
  run.locals = locals;
  const value = compute();
  run.locals = outer;
  return value;
}

export function blockOf(run: Run, code: RubyNode<'Block' | 'Lambda'>, isLambda = false): Block {
  const { locals, frame } = run;
  const body = (values: readonly Value[]): Value =>
    within(run, new Locals(frame.path, locals), () => {
      bindBlock(run, code, values);
      return run.evaluate(code.body);
    });
  const call = (...values: Value[]): Value =>
    isLambda ? entering(run, code, () => body(values)) : round(run, () => body(values));
  return new Block(call, { code, locals });
}

function entering(run: Run, code: RubyNode, compute: () => Value): Value {
  run.stack.push(code);
  const value = returnable(run, compute);
  run.stack.pop();
  return value;
}

function countOfArguments(parameters: Parameters | null): readonly [min: number, max: number] {
  const min = (parameters?.requireds.length ?? 0) + (parameters?.posts.length ?? 0);
  return [min, parameters?.rest ? Infinity : min + (parameters?.optionals.length ?? 0)];
}

/** One that the code defines. `at` is the call. */
export function callMethod(run: Run, method: RubyNode<'Def'>, values: readonly Value[], at: RubyNode): Value {
  const parameters = plainParameters(method.parameters);
  const [min, max] = countOfArguments(parameters);
  if (values.length < min || values.length > max)
    return run.refuse(
      at,
      `${method.name} is defined with ${values.length < min ? 'more' : 'fewer'} parameters than it is given`,
      [],
    );
  const isUnknown = (value: Value): boolean => value instanceof Unknown && !(value instanceof RubyObject);
  // Recursion over an unknown would never end.
  if (run.stack.includes(method) && values.some((value) => isUnknown(current(run, value)))) {
    blurEffects(run, method, run.locals);
    return run.unknown();
  }
  return within(run, new Locals(run.frame.path), () =>
    entering(run, method, () => {
      if (parameters) bind(run, parameters, values);
      return run.evaluate(method.body);
    }),
  );
}
