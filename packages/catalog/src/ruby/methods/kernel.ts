// The methods that Ruby code calls without a receiver.
import { types } from '@pplint/analysis';
import { NEVER } from '../../logic/condition.ts';
import { integerFrom } from '../../values/arithmetic.ts';
import { either, narrow } from '../../values/choices.ts';
import { is, isNot, NUMBER } from '../../values/sorts.ts';
import { sprintf } from '../../values/sprintf.ts';
import { MAY } from '../../values/types.ts';
import {
  type Computed,
  Float,
  Hash,
  integerOf,
  List,
  numberOf,
  Unknown,
  UNSURE,
  type Value,
} from '../../values/value.ts';
import { isEqual } from '../compare.ts';
import { Constant, HostObject, IntegerRange, RubyObject, RubySymbol } from '../objects.ts';
import { textOf } from '../print.ts';
import { describeInRuby } from '../refusals.ts';
import { GiveUp, type Method, type Methods, type Run } from '../run.ts';
import { applyTo } from './support.ts';

/** The receiver of a call that has none. */
export const SELF = new HostObject(() => UNSURE);

/** Libraries that add no method to Ruby's own classes but those that are listed. */
const STANDARD_LIBRARY =
  /^(?:base64|bigdecimal|cgi|csv|date|digest|erb|etc|fileutils|ipaddr|json|net\/http|openssl|ostruct|pathname|pp|psych|puppet|resolv|securerandom|set|shellwords|socket|stringio|tempfile|time|timeout|uri|yaml|zlib)(?:\/|$)/;

export function noteLibrary(run: Run, method: string, library: Value): void {
  run.mayBePatched ||= method !== 'require' || typeof library !== 'string' || !STANDARD_LIBRARY.test(library);
}

function integerIn(value: Value): Computed {
  if (value instanceof Float)
    return Number.isSafeInteger(Math.trunc(value.value)) ? Math.trunc(value.value) + 0 : UNSURE;
  if (typeof value !== 'string') return is(value, MAY.integer) ? value : UNSURE;
  return /^[-+]?(?:0[0-7]*|[1-9]\d*|0x[\da-f]+)$/.test(value) ? integerOf(integerFrom(value)) : UNSURE;
}

function floatIn(value: Value): Computed {
  const number =
    typeof value === 'string' && /^[-+]?\d{1,300}(?:\.\d+)?$/.test(value) ? Number(value) : numberOf(value);
  return number === undefined ? UNSURE : new Float(number);
}

const toNumber =
  (convert: (value: Value) => Computed, type: 'integer' | 'float', noNumber: RegExp): Method<Value> =>
  (run, _, { name, node, values }) => {
    const [value] = values;
    if (values.length !== 1) return UNSURE;
    const isRefused =
      typeof value === 'string'
        ? noNumber.test(value)
        : !(value instanceof RubyObject) && isNot(value, NUMBER | MAY.string | MAY.other);
    if (isRefused)
      return run.refuse(
        node,
        `Ruby's ${name}() cannot convert ${describeInRuby(value)}`,
        values,
        typeof value === 'string' ? 'ArgumentError' : 'TypeError',
      );
    return applyTo(run, name, convert, values, types[type]());
  };

const toArray: Method<Value> = (run, _, message) => {
  const [value] = message.values;
  if (value instanceof List) return narrow(run.frame, message.given[0]);
  if (value === undefined || value instanceof Hash || value instanceof IntegerRange)
    return run.send(message, value, 'to_a');
  if (!(value instanceof Unknown) || value instanceof RubySymbol) return new List([value]);
  if (is(value, MAY.array)) return narrow(run.frame, message.given[0]);
  if (value instanceof RubyObject || !isNot(value, MAY.array | MAY.hash | MAY.other))
    return applyTo(run, 'Array', () => UNSURE, [value], types.arrayOf());
  return either(
    run.frame,
    isEqual(run, value, undefined),
    () => new List([]),
    () => new List([value]),
  );
};

const raise: Method<Value> = (run, _, { values }) => {
  const [first] = values;
  if (run.guard) return run.raiseToGuard(first instanceof Constant ? first.name : undefined);
  const message = values.find((value) => !(value instanceof Constant) && is(value, MAY.string));
  run.host.raise(run, message ?? 'Ruby raises an error');
  return void (run.frame.path = NEVER);
};

export const KERNEL: Methods<Value> = {
  Array: toArray,
  String: (run, _, { values }) => textOf(run, values[0]),
  Integer: toNumber(integerIn, 'integer', /^\s*$|^\d+\.\d*$|[^\s\d_a-fox+-]/i),
  Float: toNumber(floatIn, 'float', /^\s*$|[^\s\d_a-fpx.+-]/i),
  'format sprintf': (run, _, { values }) =>
    applyTo(run, 'format', (...all) => sprintf(all[0], ...all.slice(1)), values, types.string()),
  'raise fail': raise,
  'lambda proc': (_, _self, { block }) => block ?? UNSURE,
  'require require_relative load': (run, _, { name, values }) => (noteLibrary(run, name, values[0]), true),
  // Puppet's messages pass through it, to be translated.
  _: (_, _self, { values }) => values[0],
  // They write to the compiler's log, and not to the text.
  'puts print warn': () => undefined,
  loop(run, _, { block }) {
    if (!block) return UNSURE;
    const { path } = run.frame;
    while (run.frame.path === path) block.call();
    if (run.frame.path !== NEVER) throw new GiveUp();
    return undefined;
  },
  'eval binding throw catch include exit abort'() {
    throw new GiveUp();
  },
};
