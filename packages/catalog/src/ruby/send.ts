// Finds the method for a receiver, and stands in for one that is not known.
import { type Condition } from '../logic/condition.ts';
import { bounded, either, mapOptions, narrow } from '../values/choices.ts';
import { forEachOption } from '../values/derive.ts';
import { hasAnyItems } from '../values/tests.ts';
import { flatType, itemType, MAY, mustBe } from '../values/types.ts';
import { Choice, isVague, Unknown, UNSURE, type Value } from '../values/value.ts';
import { effectsOf, isMutator } from './effects.ts';
import { methodsOf, resultTypeOf } from './method-names.ts';
import { methodFor } from './methods/index.ts';
import { blurEffects, blurValue, current, own } from './mutation.ts';
import { type Block, HostObject, type Message, Mutable, RubyObject } from './objects.ts';
import { whyRaises } from './refusals.ts';
import { GiveUp, LAST_MATCH, type Run } from './run.ts';

/** For the methods that keep what they are given, how many arguments they look at. */
const LOOKED_AT: ReadonlyMap<string, number> = new Map([
  ...['<<', 'push', 'append', 'unshift', 'prepend', 'each_with_object', 'call'].map((name) => [name, 0] as const),
  ...['[]=', 'store', 'insert', 'fetch'].map((name) => [name, 1] as const),
]);

/** These give the receiver itself, where its class is the one that they ask for. */
const GIVES_RECEIVER = /^(?:to_(?:s|str|a|ary|h|hash)|freeze|itself|tap|force_encoding|\+@|(?:reverse_)?each\w*)$/;

const isUnknown = (value: Value): value is Unknown => value instanceof Unknown && !(value instanceof RubyObject);

/** Runs the block once with unknown values, to stand for any number of times. */
function runUnseen(run: Run, { call, written }: Block, self: Value, name: string): void {
  if (!written) return;
  const { frame, output } = run;
  const isOverItems = isUnknown(self) && /^(?:each|map|collect|select|reject)$/.test(name);
  const mayRun: Condition = isOverItems ? hasAnyItems(frame, self) : frame.unsure();
  const type = isOverItems && mustBe(self, MAY.array | MAY.undef) ? flatType(itemType(self.type)) : undefined;
  const length = output?.length ?? 0;
  const { node, path } = frame;
  blurEffects(run, written.code, written.locals);
  either(
    frame,
    mayRun,
    () => void call(own(run, run.unknown(type))),
    () => undefined,
  );
  // A `break` in it ends the call, and says nothing of the text or the variables.
  const after = frame.path;
  frame.path = path;
  frame.node = node;
  blurEffects(run, written.code, written.locals);
  if (output && (output.length > length || effectsOf(written.code).prints)) output.blurFrom(length);
  frame.path = after;
}

function sendUnknown(run: Run, self: Value, { name, given, block }: Message, holder: Mutable | undefined): Value {
  run.doubt();
  // By a computed name, so nothing has been kept in a Mutable.
  if (isMutator(name) && !run.effects.mutates) throw new GiveUp();
  const isOfRuby = !(self instanceof RubyObject) && methodsOf(undefined)!.has(name);
  if (isMutator(name) || !isOfRuby || (block?.written && effectsOf(block.written.code).mutates))
    for (const value of [holder ?? self, ...given]) blurValue(run, value);
  if (run.effects.readsMatch && /match|sub|scan|grep|[=~[]/.test(name))
    run.instance.write(run.frame, LAST_MATCH, run.unknown());
  if (block) runUnseen(run, block, self, name);
  return run.frame.unknown(self instanceof RubyObject || block ? undefined : resultTypeOf(name));
}

function sendTo(run: Run, self: Value, message: Message, holder: Mutable | undefined): Value {
  const { name, node, block, values } = message;
  run.host.moveTo(run, node);
  const refusal = whyRaises(run, self, message);
  if (refusal !== undefined) {
    const value = run.refuse(node, refusal, [self, ...values]);
    if (block?.written) blurEffects(run, block.written.code, block.written.locals);
    if (block?.written && effectsOf(block.written.code).prints) run.output?.blurFrom(run.output.length);
    return value;
  }
  if (run.guard && [self, ...values].some((value) => isVague(value) && !(value instanceof RubyObject))) run.doubt();
  const content = holder?.content;
  const method = methodFor(self, name);
  const computed = method ? method(run, self, message, holder) : UNSURE;
  if (computed === UNSURE) return own(run, sendUnknown(run, self, message, holder));
  // The block has changed what it was going through.
  if (block && holder && holder.content !== content && !isMutator(name) && name !== 'tap') throw new GiveUp();
  // What Puppet's own functions and variables give may be passed on as it is.
  if (isUnknown(computed) && (run.guard || !(self instanceof HostObject))) run.doubt();
  return holder && computed === self && GIVES_RECEIVER.test(name)
    ? holder
    : own(run, bounded(run.frame, computed, 'dataItems'));
}

const isPlain = (value: Value): boolean => !(value instanceof Choice || value instanceof Mutable);

export function send(run: Run, receiver: Value, { name, node, given, block }: Omit<Message, 'values'>): Value {
  const { frame } = run;
  if (isPlain(receiver) && given.every(isPlain))
    return sendTo(run, receiver, { name, node, given, block, values: given }, undefined);
  const lookedAt = given.slice(0, LOOKED_AT.get(name));
  const withArguments = (self: Value, holder?: Mutable): Value =>
    forEachOption(
      frame,
      lookedAt.map((value) => current(run, value)),
      (values) => sendTo(run, self, { name, node, given, block, values }, holder),
    );
  return mapOptions(frame, narrow(frame, receiver), (option) =>
    option instanceof Mutable
      ? mapOptions(frame, current(run, option), (self) => withArguments(self, option))
      : withArguments(option),
  );
}
