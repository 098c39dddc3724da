import { itemAt } from '../../body/items.ts';
import { type Condition, not, when } from '../../logic/condition.ts';
import { either, fromCondition, narrow } from '../../values/choices.ts';
import { Hash, List, UNSURE, type Value } from '../../values/value.ts';
import { anyOf, isEqual, truthOf } from '../compare.ts';
import { exported, own, settled } from '../mutation.ts';
import { hasPlainKeys, isPlainKey } from '../print.ts';
import { describeInRuby } from '../refusals.ts';
import type { Method, Methods, Run } from '../run.ts';
import { dig, fallbackOf } from './arrays.ts';
import { hashOf, kept, yielded } from './enumerable.ts';
import { mapFound, pairsOf, plain, predicate, search } from './support.ts';

function hasKey(run: Run, hash: Hash, key: Value): Condition {
  if (isPlainKey(key) && hasPlainKeys(hash)) return when(hash.entries.has(key));
  run.spend(hash.entries.size);
  return anyOf(
    run,
    Array.from(hash.entries.keys(), (other) => isEqual(run, key, other)),
  );
}

function valueAt(run: Run, hash: Hash, key: Value): Value {
  if (isPlainKey(key) && hasPlainKeys(hash)) return narrow(run.frame, hash.entries.get(key));
  return hasPlainKeys(hash) && hash.plainKeys ? itemAt(run.frame, hash, exported(run, key)) : run.unknown();
}

const valueOr = (run: Run, hash: Hash, key: Value, otherwise: () => Value): Value =>
  either(run.frame, hasKey(run, hash, key), () => valueAt(run, hash, key), otherwise);

const keptPairs = (run: Run, { entries }: Hash, tests: readonly Condition[]): Value =>
  kept(run, tests, (isKept) => new Hash(new Map([...entries].filter((_, index) => isKept(index)))));

const filter =
  (outcome: (holds: Condition) => Condition): Method<Hash> =>
  (run, self, { block }) => {
    if (!block) return UNSURE;
    const tests = yielded(run, pairsOf(self), (pair) => truthOf(run, block.call(...(pair as List).items)));
    return keptPairs(run, self, (tests as Condition[]).map(outcome));
  };

const eachOf =
  (part: 'keys' | 'values'): Method<Hash> =>
  (run, self, message) => {
    const result = run.send(message, new List([...self.entries[part]()]), 'each', [], message.block);
    return message.block ? self : result;
  };

const merge: Method<Hash> = (run, self, { values, block }) => {
  const all = [self, ...values];
  if (!all.every((hash): hash is Hash => hash instanceof Hash && hasPlainKeys(hash))) return UNSURE;
  const entries = new Map<Value, Value>();
  for (const hash of all) {
    run.spend(hash.entries.size >> 2);
    for (const [key, value] of hash.entries)
      entries.set(key, block && entries.has(key) ? block.call(key, entries.get(key), value) : value);
  }
  return new Hash(entries);
};

export const HASH: Methods<Hash> = {
  'length size': plain((_, { entries }) => entries.size),
  'empty?': plain((_, { entries }) => entries.size === 0),
  keys: plain((_, { entries }) => new List([...entries.keys()])),
  values: plain((_, { entries }) => new List([...entries.values()])),
  to_hash: (_, self) => self,
  '[]': (run, self, { values: [key] }, holder) =>
    holder?.fallback ? valueOr(run, self, key, () => holder.fallback!(key)) : valueAt(run, self, key),
  dig,
  fetch: (run, self, message) => {
    const [key] = message.values;
    return valueOr(run, self, key, () => fallbackOf(run, message, `the Hash has no key for ${describeInRuby(key)}`));
  },
  values_at: (run, self, { values }) => new List(values.map((key) => valueAt(run, self, key))),
  'key? has_key? include? member?': predicate((run, self, { values: [key] }) => hasKey(run, self, key)),
  'value? has_value?': (run, { entries }, { values: [value] }) =>
    fromCondition(
      anyOf(
        run,
        Array.from(entries.values(), (other) => isEqual(run, value, other)),
      ),
    ),
  key(run, { entries }, { values: [value] }) {
    const keys = [...entries.keys()];
    return mapFound(
      run,
      search(run, [...entries.values()], (other) => isEqual(run, value, other)),
      (index) => keys[index],
    );
  },
  each_pair: (run, self, message) => run.send(message, self, 'each', [], message.block),
  each_key: eachOf('keys'),
  each_value: eachOf('values'),
  'select filter': filter((holds) => holds),
  reject: filter(not),
  compact: plain((run, self) =>
    keptPairs(
      run,
      self,
      Array.from(self.entries.values(), (value) => not(isEqual(run, value, undefined))),
    ),
  ),
  merge,
  slice: (run, self, { values }) =>
    values.every(isPlainKey) && hasPlainKeys(self)
      ? hashOf(
          run,
          values.filter((key) => self.entries.has(key)).map((key) => [key, self.entries.get(key)]),
        )
      : UNSURE,
  except: (run, self, { values }) =>
    keptPairs(
      run,
      self,
      Array.from(self.entries.keys(), (key) =>
        not(
          anyOf(
            run,
            values.map((other) => isEqual(run, key, other)),
          ),
        ),
      ),
    ),
  invert: plain((run, { entries }) =>
    hashOf(
      run,
      Array.from(entries, (pair) => pair.toReversed()),
    ),
  ),
  transform_values(run, { entries }, { block }) {
    if (!block) return UNSURE;
    const values = yielded(run, [...entries.values()], (value) => block.call(value));
    return new Hash(new Map(Array.from(entries.keys(), (key, index) => [key, values[index]])));
  },
  transform_keys(run, { entries }, { block, values }) {
    if (!block || values.length > 0) return UNSURE;
    const keys = yielded(run, [...entries.keys()], (key) => settled(run, block.call(own(run, key))));
    return hashOf(
      run,
      Array.from(entries.values(), (value, index) => [keys[index], value]),
    );
  },
  flatten: plain((_, { entries }) => new List([...entries].flat())),
};
