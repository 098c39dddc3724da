// `to_s` and `inspect` of values that may be partly known, or Ruby's own.
import { types } from '@pplint/analysis';
import { concatenate, mapOptions } from '../values/choices.ts';
import { inspectInto } from '../values/inspect.ts';
import { stringify } from '../values/print.ts';
import { Choice, Hash, List, Sensitive, Text, Unknown, type Value } from '../values/value.ts';
import { settled } from './mutation.ts';
import { Constant, Match, RubyObject, RubySymbol } from './objects.ts';
import type { Run } from './run.ts';

/** A key that is equal only to itself. */
export const isPlainKey = (key: Value): boolean => typeof key !== 'object' || key instanceof RubySymbol;

export const hasPlainKeys = (hash: Hash): boolean => hash.plainKeys || [...hash.entries.keys()].every(isPlainKey);

/** No two keys can turn out to be the same. */
export const hasDistinctKeys = (hash: Hash): boolean => hash.entries.size < 2 || hasPlainKeys(hash);

function isShapeKnown(value: Value): boolean {
  if (value instanceof List) return value.known || value.items.every(isShapeKnown);
  return (
    !(value instanceof Hash) ||
    value.known ||
    (hasDistinctKeys(value) && [...value.entries.values()].every(isShapeKnown))
  );
}

function inspectSettled(run: Run, whole: Value): Value {
  const other = (value: Value): Value => {
    if (value instanceof Choice) return mapOptions(run.frame, value, (option) => inspectSettled(run, option));
    if (value instanceof Constant) return value.name;
    const isWord = value instanceof RubySymbol && /^[a-z_]\w*$/i.test(value.name);
    return isWord ? `:${value.name}` : run.unknown(types.string());
  };
  if (!isShapeKnown(whole)) return run.unknown(types.string());
  const pieces = inspectInto([], whole, other);
  run.spend(pieces.length >> 2);
  return run.frame.madeFrom([whole], concatenate(run.frame, pieces));
}

export const inspect = (run: Run, value: Value): Value => inspectSettled(run, settled(run, value));

function textOfSettled(run: Run, value: Value): Value {
  if (typeof value !== 'object' || value instanceof Sensitive) return stringify(value);
  if (value instanceof Text) return value;
  if (value instanceof Choice) return mapOptions(run.frame, value, (option) => textOfSettled(run, option));
  if (value instanceof RubySymbol) return value.name;
  if (value instanceof Match) return value.groups[0];
  const isOfPuppet = value instanceof Unknown && !(value instanceof RubyObject);
  return isOfPuppet ? concatenate(run.frame, [value]) : inspectSettled(run, value);
}

/** `to_s` */
export const textOf = (run: Run, value: Value): Value =>
  typeof value === 'string' ? value : textOfSettled(run, settled(run, value));
