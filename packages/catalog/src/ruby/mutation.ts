// The evaluator's values never change, so what Ruby may change in place is kept in a Mutable.
import { ERB_OUTPUT, type RubyNode } from '@pplint/project/ruby';
import { choose, narrow } from '../values/choices.ts';
import { COLLECTION } from '../values/sorts.ts';
import { MAY, mayBe } from '../values/types.ts';
import { Choice, Hash, List, Text, Unknown, type Value } from '../values/value.ts';
import { effectsOf } from './effects.ts';
import { type Locals, replaced } from './locals.ts';
import { Mutable, RubyObject } from './objects.ts';
import { LAST_MATCH, type Run } from './run.ts';

/** With each item or option converted. The value itself if none of them changes. */
function mapParts(run: Run, value: Value, convert: (part: Value) => Value, withKeys: boolean): Value {
  let isChanged = false;
  const converted = (part: Value): Value => {
    const result = convert(part);
    isChanged ||= result !== part;
    return result;
  };
  if (value instanceof List) {
    run.spend(value.items.length >> 2);
    const items = value.items.map(converted);
    return isChanged ? new List(items) : value;
  }
  if (value instanceof Hash) {
    run.spend(value.entries.size >> 2);
    const pairs = Array.from(
      value.entries,
      ([key, item]) => [withKeys ? converted(key) : key, converted(item)] as const,
    );
    return isChanged ? new Hash(new Map(pairs)) : value;
  }
  if (!(value instanceof Choice)) return value;
  const options = value.options.map(({ when, value: option }) => ({ when, value: converted(option) }));
  return isChanged ? choose(run.frame, options) : value;
}

/** A value that has just been made or read, with each part that could be changed in a Mutable. */
export function own(run: Run, value: Value): Value {
  if (!run.effects.mutates || value instanceof RubyObject) return value;
  const held = mapParts(run, value, (part) => own(run, part), false);
  const isMutable =
    typeof value === 'string' ||
    value instanceof Text ||
    value instanceof List ||
    value instanceof Hash ||
    (value instanceof Unknown && mayBe(value, COLLECTION | MAY.string));
  return isMutable ? new Mutable(held) : held;
}

/** A variable of Puppet's, which is the same object however often and however it is read. */
export function borrow(run: Run, name: string, read: () => Value): Value {
  if (!run.effects.mutates) return read();
  const { frame, lent } = run;
  if (!lent.has(name)) {
    // What is kept must hold on every path.
    const { path } = frame;
    frame.path = run.when;
    const original = read();
    lent.set(name, { original, held: own(run, original) });
    frame.path = path;
  }
  return narrow(frame, lent.get(name)!.held);
}

/** Gives an instance variable the value that it has at the start, on every path. */
export function startInstanceVariable(run: Run, name: string, node: RubyNode): void {
  const { frame, instance, host } = run;
  if (instance.values.has(name)) return;
  const { path } = frame;
  frame.path = run.when;
  instance.values.set(
    name,
    borrow(run, name.slice(1), () => host.readInstanceVariable(run, name.slice(1), node)),
  );
  frame.path = path;
}

/** What it holds now. Its items may still be Mutables. */
export function current(run: Run, value: Value): Value {
  if (value instanceof Mutable) return narrow(run.frame, value.content);
  return value instanceof Choice ? mapParts(run, value, (option) => current(run, option), false) : value;
}

function convertWhole(run: Run, value: Value, convert: (object: RubyObject) => Value, around: Mutable[]): Value {
  if (typeof value !== 'object' || ('known' in value && value.known)) return value;
  if (!(value instanceof RubyObject))
    return mapParts(run, value, (part) => convertWhole(run, part, convert, around), true);
  if (!(value instanceof Mutable)) return convert(value);
  // An array can be put into itself.
  if (around.includes(value)) return run.unknown();
  return convertWhole(run, current(run, value), convert, [...around, value]);
}

/** As it is now, with no Mutable at any depth. */
export const settled = (run: Run, value: Value): Value =>
  run.effects.mutates ? convertWhole(run, value, (object) => object, []) : value;

/** For the rest of the evaluator, which knows none of Ruby's own objects. */
export const exported = (run: Run, value: Value, convert = (_object: RubyObject): Value => run.unknown()): Value =>
  convertWhole(run, value, convert, []);

export function store(run: Run, holder: Mutable, content: Value): void {
  holder.content = replaced(run.frame, run.when, holder.content, content);
}

/** From now on, nothing is known of what it holds, nor of anything within it. */
export function blurValue(run: Run, value: Value, seen = new Set<Mutable>()): void {
  const blur = (part: Value): Value => (blurValue(run, part, seen), part);
  if (!(value instanceof Mutable)) return void mapParts(run, value, blur, false);
  if (seen.has(value)) return;
  seen.add(value);
  blur(value.content);
  store(run, value, run.unknown());
}

/** Takes for unknown all that the code may change. `locals` are those that it sees. */
export function blurEffects(run: Run, code: RubyNode, locals: Locals): void {
  const { frame, methods, instance } = run;
  const mayCallAny = [...effectsOf(code).calls].some((name) => name === 'call' || methods.has(name));
  const { reads, writes, mutates } = effectsOf(mayCallAny ? run.program : code);
  for (const name of reads) {
    if (name === ERB_OUTPUT || !(mutates || writes.has(name))) continue;
    for (const scope of name.startsWith('@') ? [instance] : locals.around(name)) {
      if (scope === instance) startInstanceVariable(run, name, code);
      if (mutates) blurValue(run, scope.values.get(name));
      if (writes.has(name)) scope.write(frame, name, own(run, run.unknown()));
    }
  }
  if (run.effects.readsMatch) instance.write(frame, LAST_MATCH, run.unknown());
}
