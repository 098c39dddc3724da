// The methods that change a string, an array or a hash in place.
import { concatenate, either, fromCondition } from '../../values/choices.ts';
import { is } from '../../values/sorts.ts';
import { MAY } from '../../values/types.ts';
import { type Computed, Hash, List, UNSURE, type Value } from '../../values/value.ts';
import { isEqual } from '../compare.ts';
import { current, settled, store } from '../mutation.ts';
import { Block, type Message } from '../objects.ts';
import { hasPlainKeys, isPlainKey } from '../print.ts';
import type { Method, Methods, Run } from '../run.ts';

/** `change` gives what the receiver then holds, and the result if that is not the receiver. */
const changing =
  <Self>(
    change: (run: Run, self: Self, message: Message) => readonly [content: Value, result?: Value] | typeof UNSURE,
  ): Method<Self> =>
  (run, self, message, holder) => {
    const changed = holder ? change(run, self, message) : UNSURE;
    if (changed === UNSURE) return changed;
    store(run, holder!, changed[0]);
    return changed.length > 1 ? changed[1] : holder;
  };

/** These give nil where they change nothing. */
const NIL_IF_SAME = /^(?!map|collect|sort|reverse|rotate|merge|transform|succ|next)\w+!$/;

/** Does what the method of that name does, and keeps the result. */
export const inPlace =
  (method: string): Method<Value> =>
  (run, self, message, holder): Computed => {
    if (!holder) return UNSURE;
    const content = current(run, run.send(message, self, method, message.given, message.block));
    store(run, holder, content);
    if (!NIL_IF_SAME.test(message.name)) return holder;
    // For `sub!` it is the match that counts.
    if (method.endsWith('sub') && content === self) return run.unknown();
    return either(
      run.frame,
      isEqual(run, self, content),
      () => undefined,
      () => holder,
    );
  };

const COMMON: Methods<Value> = {
  replace: changing((_, _self, { values }) => [values[0]]),
  clear: changing((_, self) => [self instanceof List ? new List([]) : self instanceof Hash ? new Hash(new Map()) : '']),
};

const FILTERS: Methods<Value> = { delete_if: inPlace('reject'), keep_if: inPlace('select') };

export const STRING_MUTATORS: Methods<Value> = {
  ...COMMON,
  '<< concat': changing((run, self, { given }) => {
    const texts = given.map((text) => settled(run, text));
    return texts.every((text) => is(text, MAY.string)) ? [concatenate(run.frame, [self, ...texts])] : UNSURE;
  }),
  prepend: changing((run, self, { given }) => [
    concatenate(run.frame, [...given.map((text) => settled(run, text)), self]),
  ]),
};

function spliced(run: Run, { items }: List, start: number, count: number, added: readonly Value[]): List {
  run.spend(items.length >> 4);
  return new List(items.toSpliced(start, count, ...added));
}

export const ARRAY_MUTATORS: Methods<List> = {
  ...COMMON,
  ...FILTERS,
  '<< push append': changing((run, self, { given }) => [spliced(run, self, self.items.length, 0, given)]),
  'unshift prepend': changing((run, self, { given }) => [spliced(run, self, 0, 0, given)]),
  concat: inPlace('+'),
  pop: changing((run, self, { values }) =>
    values.length > 0 ? UNSURE : [spliced(run, self, -1, 1, []), self.items.at(-1)],
  ),
  shift: changing((run, self, { values }) =>
    values.length > 0 ? UNSURE : [spliced(run, self, 0, 1, []), self.items[0]],
  ),
  insert: changing((run, self, { values: [index], given }) => {
    const { length } = self.items;
    const at = typeof index === 'number' && index < 0 ? index + length + 1 : index;
    return typeof at === 'number' && at >= 0 && at <= length ? [spliced(run, self, at, 0, given.slice(1))] : UNSURE;
  }),
  '[]=': changing((run, self, { values: [index], given }) => {
    const { length } = self.items;
    const isNear = typeof index === 'number' && index <= length && index >= -length && given.length === 2;
    return isNear ? [spliced(run, self, index, 1, given.slice(1))] : UNSURE;
  }),
  delete_at: changing((run, self, { values: [index] }) =>
    typeof index === 'number' && index >= -self.items.length
      ? [spliced(run, self, index, 1, []), self.items.at(index)]
      : UNSURE,
  ),
  delete: changing((run, self, message) => {
    if (message.block) return UNSURE;
    const [unwanted] = message.values;
    const isUnwanted = new Block((item) => fromCondition(isEqual(run, item, unwanted)));
    return [
      current(run, run.send(message, self, 'reject', [], isUnwanted)),
      run.send(message, self, 'find', [], isUnwanted),
    ];
  }),
};

const withKey = (change: (entries: Map<Value, Value>, key: Value, value: Value) => Value): Method<Hash> =>
  changing((run, self, { values: [key], given, block }) => {
    if (!isPlainKey(key) || !hasPlainKeys(self) || block) return UNSURE;
    run.spend(self.entries.size >> 4);
    const entries = new Map(self.entries);
    const result = change(entries, key, given[1]);
    return [new Hash(entries), result];
  });

export const HASH_MUTATORS: Methods<Hash> = {
  ...COMMON,
  ...FILTERS,
  update: inPlace('merge'),
  '[]= store': withKey((entries, key, value) => (entries.set(key, value), value)),
  delete: withKey((entries, key) => {
    const value = entries.get(key);
    entries.delete(key);
    return value;
  }),
};
