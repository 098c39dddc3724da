// A call as it is written: its receiver, arguments and block.
import type { RubyNode } from '@pplint/project/ruby';
import { checkPrinted } from '../body/printed.ts';
import { NEVER } from '../logic/condition.ts';
import { either, narrow } from '../values/choices.ts';
import type { Value } from '../values/value.ts';
import { blockOf, breakable, callMethod } from './blocks.ts';
import { isEqual } from './compare.ts';
import { evaluateNot } from './control.ts';
import { isOutput } from './effects.ts';
import { evaluateItems } from './literals.ts';
import { SELF } from './methods/kernel.ts';
import { Block, RubySymbol } from './objects.ts';
import { textOf } from './print.ts';
import { GiveUp, type Run } from './run.ts';

/** ERB wraps a text in `freeze`, and a tag's value in `to_s`. */
function print(run: Run, argument: RubyNode): void {
  const isWrapped =
    argument.type === 'Call' && (argument.name === 'freeze' || argument.name === 'to_s') && !argument.arguments_;
  let printed = isWrapped ? argument.receiver! : argument;
  while (printed.type === 'Parentheses' && printed.body?.type === 'Statements' && printed.body.body.length === 1)
    printed = printed.body.body[0]!;
  if (printed.type === 'String' && printed.unescaped.validEncoding) return run.output?.add(printed.unescaped.value);
  if (!run.output && run.host.isHarmless?.(run, printed)) return;
  const value = run.evaluate(printed);
  // What is not known of the text is named by the tag.
  run.host.moveTo(run, printed);
  checkPrinted(run.frame, value, run.frame.node);
  run.output?.add(textOf(run, value));
}

function blockArgument(run: Run, call: RubyNode<'Call'>): Block | undefined {
  const { block } = call;
  if (block?.type !== 'BlockArgument')
    return block?.type === 'Block' ? blockOf(run, block, !call.receiver && call.name === 'lambda') : undefined;
  const value = run.evaluate(block.expression);
  if (value instanceof RubySymbol)
    return new Block((self, ...rest) => run.send({ node: block }, self, value.name, rest));
  if (value instanceof Block) return value;
  throw new GiveUp();
}

function callOn(run: Run, receiver: Value, node: RubyNode<'Call'>): Value {
  const { name } = node;
  const given = evaluateItems(run, node.arguments_?.arguments_ ?? []);
  if (!given) throw new GiveUp();
  const block = blockArgument(run, node);
  if (run.frame.path === NEVER) return undefined;
  const method = receiver === SELF ? run.methods.get(name) : undefined;
  if (method && block) throw new GiveUp();
  if (method) return callMethod(run, method, given, node);
  const call = (): Value => run.send({ node }, receiver, name, given, block);
  const value = node.block?.type === 'Block' ? breakable(run, call) : call();
  return node.isAttributeWrite() ? given.at(-1) : value;
}

export function evaluateCall(run: Run, node: RubyNode<'Call'>): Value {
  if (isOutput(node) && node.arguments_) return void print(run, node.arguments_.arguments_[0]!);
  if (node.name === '!' && node.receiver) return evaluateNot(run, node);
  const receiver = node.receiver && node.receiver.type !== 'Self' ? run.evaluate(node.receiver) : SELF;
  if (!node.isSafeNavigation()) return callOn(run, receiver, node);
  const isNil = isEqual(run, receiver, undefined);
  return either(
    run.frame,
    isNil,
    () => undefined,
    () => callOn(run, narrow(run.frame, receiver), node),
  );
}
