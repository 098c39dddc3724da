// The methods that any value has, and what is known of those of an unknown one.
import { types } from '@pplint/analysis';
import { itemAt } from '../../body/items.ts';
import { type Condition, NEVER, not, when } from '../../logic/condition.ts';
import { concatenate, either } from '../../values/choices.ts';
import { toJson } from '../../values/json.ts';
import { is, isNot, NUMBER } from '../../values/sorts.ts';
import { hasAnyItems, isLess } from '../../values/tests.ts';
import { MAY } from '../../values/types.ts';
import type { Unknown } from '../../values/value.ts';
import { EMPTY_HASH, isVague, List, numberOf, type Text, UNSURE, type Value } from '../../values/value.ts';
import { toYaml } from '../../values/yaml.ts';
import { classOf, compare, isEqual, isInstance, truthOf } from '../compare.ts';
import { methodsOf } from '../method-names.ts';
import { exported, settled } from '../mutation.ts';
import { Constant, RubyObject, RubySymbol } from '../objects.ts';
import { inspect, textOf } from '../print.ts';
import { GiveUp, type Method, type Methods, type Run } from '../run.ts';
import { dig } from './arrays.ts';
import { applyTo, plain, predicate, pure } from './support.ts';

/** JSON has a symbol as a string. */
export const forJson = (run: Run, value: Value): Value =>
  exported(run, value, (object) => (object instanceof RubySymbol ? object.name : run.unknown()));

const ordering = (holds: (sign: number) => boolean): Method<Value> => {
  const onKnown = pure((a, b) => {
    const sign = typeof a === 'object' && numberOf(a) === undefined ? undefined : compare(a, b);
    return typeof sign === 'number' ? holds(sign) : UNSURE;
  });
  return (run, self, message, holder) => {
    const [other] = message.values;
    const isOfNumbers = [self, other].some((it) => numberOf(it) !== undefined) && [self, other].some(isVague);
    if (!isOfNumbers || other instanceof RubyObject || self instanceof RubyObject)
      return onKnown(run, self, message, holder);
    // As Puppet's own test, so that a manifest's test of the same value agrees.
    const isBelow = holds(-1) === holds(0) ? isLess(run.frame, other, self) : isLess(run.frame, self, other);
    return predicate(() => (holds(0) ? not(isBelow) : isBelow))(run, self, message, holder);
  };
};

const isA = predicate<Value>((run, self, { values: [type] }) =>
  type instanceof Constant ? isInstance(run, self, type.name) : UNSURE,
);

const respondsTo = predicate<Value>((run, self, { values: [method] }) => {
  const name = method instanceof RubySymbol ? method.name : method;
  if (typeof name !== 'string' || self instanceof RubyObject) return UNSURE;
  const className = classOf(self);
  const methods = className === undefined ? undefined : methodsOf(className);
  if (methods) return methods.has(name) || !run.mayBePatched ? when(methods.has(name)) : UNSURE;
  return name === 'unwrap' ? isInstance(run, self, 'Puppet::Pops::Types::PSensitiveType::Sensitive') : UNSURE;
});

/** A copy of a hash with a default would need that too. */
const copy: Method<Value> = (_, self, _message, holder) => (holder?.fallback ? UNSURE : self);

function giveUp(): never {
  throw new GiveUp();
}

export const OBJECT: Methods<Value> = {
  '== ===': predicate((run, self, { values: [other] }) => isEqual(run, self, other)),
  '!=': predicate((run, self, { values: [other] }) => not(isEqual(run, self, other))),
  'eql?': predicate((run, self, { values: [other] }) => (isNot(other, NUMBER) ? isEqual(run, self, other) : UNSURE)),
  '!': predicate((run, self) => not(truthOf(run, self))),
  'nil?': predicate((run, self) => (self instanceof RubyObject ? NEVER : isEqual(run, self, undefined))),
  '<=>'(run, self, { values: [other] }) {
    const sign = compare(settled(run, self), settled(run, other));
    return sign === undefined ? UNSURE : (sign ?? undefined);
  },
  '<': ordering((sign) => sign < 0),
  '<=': ordering((sign) => sign <= 0),
  '>': ordering((sign) => sign > 0),
  '>=': ordering((sign) => sign >= 0),
  'is_a? kind_of?': isA,
  'instance_of?': (run, self, message, holder) =>
    /^(?:Numeric|Object|Enumerable)$/.test((message.values[0] as Constant | undefined)?.name ?? '')
      ? false
      : isA(run, self, message, holder),
  'respond_to?': respondsTo,
  class(run, self) {
    const name = classOf(self);
    return name === undefined ? UNSURE : run.constant(name);
  },
  to_s(run, self, { values: [radix], given }) {
    if (given.length === 0) return textOf(run, self);
    return typeof self === 'number' && typeof radix === 'number' && radix >= 2 && radix <= 36
      ? self.toString(radix)
      : UNSURE;
  },
  inspect: plain(inspect),
  to_json: plain((run, self) =>
    applyTo(run, 'to_json', (value) => toJson(value), [forJson(run, self)], types.string()),
  ),
  to_yaml: plain(pure((value) => toYaml(value))),
  'dup clone': copy,
  'freeze itself': (_, self) => self,
  tap: (_, self, { block }, holder) => (block ? (block.call(holder ?? self), self) : UNSURE),
  'then yield_self': (_, self, { block }, holder) => (block ? block.call(holder ?? self) : UNSURE),
  'send public_send __send__'(run, self, message, holder) {
    const [method] = message.values;
    const name = method instanceof RubySymbol ? method.name : method;
    return typeof name === 'string'
      ? run.send(message, holder ?? self, name, message.given.slice(1), message.block)
      : giveUp();
  },
  'instance_eval instance_exec instance_variable_set extend define_singleton_method': giveUp,
};

export const NIL: Methods<Value> = {
  to_a: () => new List([]),
  to_h: () => EMPTY_HASH,
  to_i: () => 0,
  to_f: (run, _, message) => run.send(message, 0, 'to_f'),
  '=~': () => undefined,
  '!~': () => true,
};

const logical = (combine: 'and' | 'or'): Method<Value> =>
  predicate((run, self, { values: [other] }) => run.frame.conditions[combine](truthOf(run, self), truthOf(run, other)));

export const BOOLEAN: Methods<Value> = { '&': logical('and'), '|': logical('or') };

/** For any string, known or not. */
export const ANY_STRING: Methods<Value> = {
  '+': (run, self, { values: [other] }) =>
    other instanceof RubyObject ? UNSURE : concatenate(run.frame, [self, other]),
  'to_str force_encoding +@': (_, self) => self,
  'to_sym intern': (run, self) => (typeof self === 'string' ? run.symbol(self) : UNSURE),
};

export const TEXT: Methods<Text> = {
  'empty?': (run, self, message) =>
    self.parts.some((part) => typeof part === 'string') ? false : run.send(message, self, '==', ['']),
};

/** `has_key?` and `fetch` as far as they follow from the value at the key. */
function hasValueAt(run: Run, self: Unknown, key: Value): Condition {
  return not(isEqual(run, itemAt(run.frame, self, key), undefined));
}

const isKey = (key: Value): boolean => typeof key === 'string';

export const UNKNOWN: Methods<Unknown> = {
  'empty?': predicate((run, self) => not(hasAnyItems(run.frame, self))),
  '[]'(run, self, { values }) {
    const [key] = values;
    if (values.length !== 1 || is(self, MAY.string)) return UNSURE;
    // The keys of facts are strings.
    if (key instanceof RubySymbol)
      return (self.fact && isNot(self, MAY.array | MAY.string)) || self.fact?.name === '' ? undefined : UNSURE;
    return isKey(key) || typeof key === 'number' ? itemAt(run.frame, self, key) : UNSURE;
  },
  dig,
  'key? has_key?': predicate((run, self, { values: [key] }) => {
    if (!isKey(key)) return UNSURE;
    const isSet = hasValueAt(run, self, key);
    // A fact that has no value is not there, but other hashes may have nil for a key.
    return self.fact
      ? isSet
      : run.frame.conditions.or(
          isSet,
          truthOf(
            run,
            applyTo(run, 'key?', () => UNSURE, [self, key], types.boolean()),
          ),
        );
  }),
  fetch(run, self, { values: [key], given, block }) {
    if (!self.fact || !isKey(key) || block || given.length !== 2) return UNSURE;
    return either(
      run.frame,
      hasValueAt(run, self, key),
      () => itemAt(run.frame, self, key),
      () => given[1],
    );
  },
};
