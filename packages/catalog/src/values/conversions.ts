// `new` of Puppet's data types.
import { fits, optionsOf, type PuppetType } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import { BUDGETS } from '../budgets.ts';
import { integerFrom, isInRange } from './arithmetic.ts';
import { concatenate } from './choices.ts';
import type { Context } from './context.ts';
import { applyPure, type Compute, forEachOption } from './derive.ts';
import { formatAs } from './formats.ts';
import { escapePattern } from './patterns.ts';
import { printValue } from './print.ts';
import { RICH_CONVERSIONS } from './rich.ts';
import { compareTexts } from './text.ts';
import { flatType, MAY, mustBe, typeOf } from './types.ts';
import {
  Big,
  bigintOf,
  type Computed,
  DataType,
  DEFAULT,
  ensure,
  Float,
  Hash,
  integerOf,
  isKnown,
  isNumeric,
  isVague,
  List,
  Regex,
  Sensitive,
  sure,
  Text,
  Unknown,
  unlessUnmodelled,
  UNSURE,
  type Value,
} from './value.ts';

/** An item with its index, or a key with its value. */
export type Pair = readonly [key: Value, value: Value];

/** What Puppet iterates over in a value. Undefined if that is not known, and null if it is past the budget. */
export function pairsIn(value: Value): Pair[] | null | undefined {
  if (value instanceof List) return [...value.items.entries()];
  if (value instanceof Hash) return [...value.entries];
  if (typeof value === 'string') return value.length > BUDGETS.items ? null : [...[...value].entries()];
  if (value instanceof DataType && value.type.kind === 'enum')
    return [...value.type.values.toSorted(compareTexts).entries()];
  const range = value instanceof DataType && value.type.kind === 'integer' ? value.type : undefined;
  const [from, count] = typeof value === 'number' ? [0, value] : range ? [range.min, range.max - range.min + 1] : [];
  if (!Number.isFinite(count)) return undefined;
  return count! > BUDGETS.items ? null : Array.from({ length: count! }, (_, index) => [index, from! + index]);
}

export const itemOf = (collection: Value, [key, value]: Pair): Value =>
  collection instanceof Hash ? new List([key, value]) : value;

/** Of a hash, its pairs. */
export const itemsIn = (collection: List | Hash): readonly Value[] =>
  collection instanceof List ? collection.items : Array.from(collection.entries, (pair) => new List(pair));

const DIGITS: Readonly<Record<number, readonly [RegExp, string]>> = {
  2: [/^([-+]?)(?:0b)?([01]+)$/i, '0b'],
  8: [/^([-+]?)([0-7]+)$/, '0'],
  10: [/^([-+]?)0*(\d+)$/, ''],
  16: [/^([-+]?)(?:0x|(?=\d+$))([\da-f]+)$/i, '0x'],
};
const INTEGER = /^[-+]?(?:0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:0|[1-9]\d*)(?:\.\d+)?(?:e-?\d\d?)?$/i;

function integerIn(text: string, radix: Value): bigint {
  if (radix === undefined || radix === DEFAULT) return integerFrom(sure(INTEGER.exec(text)?.[0]));
  const [pattern, prefix] = sure(DIGITS[Number(radix)]);
  const [, sign, digits] = sure(pattern.exec(text) ?? undefined);
  return integerFrom(sign + prefix + digits);
}

function toInteger(value: Value, radix?: Value, isAbsolute?: Value): Computed {
  const plain = typeof value === 'boolean' ? Number(value) : value;
  const integer =
    typeof plain === 'string'
      ? integerIn(plain, radix)
      : plain instanceof Float
        ? BigInt(Math.trunc(plain.value))
        : sure(bigintOf(plain));
  return isInRange(integer) ? integerOf(isAbsolute === true && integer < 0 ? -integer : integer) : UNSURE;
}

function toFloat(value: Value, isAbsolute?: Value): Computed {
  if (typeof value === 'string' ? !FLOAT.test(value) : !isNumeric(value) && typeof value !== 'boolean') return UNSURE;
  const number = Number(value instanceof Float || value instanceof Big ? value.value : value);
  return new Float(isAbsolute === true ? Math.abs(number) : number);
}

const toArray: Compute = (value, wraps) => {
  if (value instanceof List) return value;
  if (wraps !== true) return new List(sure(pairsIn(value) ?? undefined).map((pair) => itemOf(value, pair)));
  const isSingle =
    !isVague(value) || value instanceof Text || (value instanceof Unknown && mustBe(value, MAY.string | MAY.integer));
  return isSingle ? new List([value]) : UNSURE;
};

const isPair = (item: Value): item is List => item instanceof List && item.items.length === 2;

export function hashOfAlternating(items: readonly Value[]): Computed {
  if (items.length % 2 === 1) return UNSURE;
  return new Hash(new Map(items.flatMap((item, at) => (at % 2 === 0 ? [[item, items[at + 1]] as const] : []))));
}

/** From paths of keys, each with its value, as `tree_each` gives them without containers. */
function treeOf(entries: readonly Value[]): Hash {
  const paths = entries.map((entry) => {
    ensure(isPair(entry) && entry.items[0] instanceof List && entry.items[0].items.length > 0);
    return { keys: entry.items[0].items, value: entry.items[1] };
  });
  const grown = (branches: typeof paths, depth: number): Hash => {
    const byKey = Array.from(
      groupBy(branches, ({ keys }) => keys[depth]),
      ([key, group]): Pair => {
        const leaves = group.filter(({ keys }) => keys.length === depth + 1);
        ensure(leaves.length === 0 || group.length === 1);
        return [key, leaves.length > 0 ? leaves[0]!.value : grown(group, depth + 1)];
      },
    );
    return new Hash(new Map(byKey));
  };
  return grown(paths, 0);
}

export const toHash: Compute = (value, ...more) => {
  if (value instanceof Hash) return value;
  if (!(value instanceof List)) return UNSURE;
  const { items } = value;
  if (more.length > 0) return more[0] === 'tree' && value.known ? unlessUnmodelled(() => treeOf(items)) : UNSURE;
  if (items.every(isPair)) return new Hash(new Map(items.map((pair) => pair.items as Pair)));
  // Only an item that is certain to be no pair makes them keys and values in turn.
  return items.some((item) => !isPair(item) && (!isVague(item) || item instanceof Text))
    ? hashOfAlternating(items)
    : UNSURE;
};

/** By the kind of the type. */
const CONVERSIONS: Readonly<Record<string, Compute>> = {
  integer: toInteger,
  float: toFloat,
  numeric: (value, isAbsolute) =>
    value instanceof Float || (typeof value === 'string' && !INTEGER.test(value))
      ? toFloat(value, isAbsolute)
      : toInteger(value, undefined, isAbsolute),
  string: (value, format) =>
    format === undefined || format === DEFAULT || typeof format === 'string'
      ? formatAs(value, format === DEFAULT ? undefined : (format as string))
      : UNSURE,
  boolean(value) {
    if (typeof value === 'string') return /^(?:true|yes|y|false|no|n)$/i.test(value) ? /^[ty]/i.test(value) : UNSURE;
    return typeof value === 'boolean'
      ? value
      : isNumeric(value)
        ? (typeof value === 'number' ? value : value.value) !== 0
        : UNSURE;
  },
  regexp: (text, escapes) =>
    typeof text === 'string' ? new Regex(escapes === true ? escapePattern(text) : text) : UNSURE,
};

/** These need only the outer shape of their argument. */
const RESHAPINGS: Readonly<Record<string, Compute>> = { array: toArray, tuple: toArray, hash: toHash, struct: toHash };

function kindOf({ name, type }: DataType): string {
  if (name?.toLowerCase() === 'numeric') return 'numeric';
  const [only, other] = optionsOf(type).filter(({ kind }) => kind !== 'undef');
  return only && !other ? only.kind : '';
}

/** Its value is for the agent to find. What a string gets in its place is known. */
function deferred(context: Context, type: PuppetType, values: readonly Value[]): Value {
  const [name, given] = values;
  const isBare = values.length < 2;
  const fields = new Hash(new Map<Value, Value>([['name', name], ...(isBare ? [] : [['arguments', given] as const])]));
  const text = typeof name === 'string' && fields.known ? unlessUnmodelled(() => formatAs(fields, undefined)) : UNSURE;
  if (text === UNSURE) return context.unknown(type);
  const unknown = context.unknown(type, `Deferred(${values.map((value) => printValue(value, String)).join(', ')})`);
  unknown.text = `Deferred(${text})`;
  return unknown;
}

export function newValue(context: Context, type: DataType, values: readonly Value[]): Value {
  if (values.length === 1 && fits(type.type, typeOf(values[0])) === 'always') return values[0];
  if (type.name === 'Deferred') return deferred(context, type.type, values);
  const kind = kindOf(type);
  if (kind === 'sensitive') return values[0] instanceof Sensitive ? values[0] : new Sensitive(values[0]);
  const unknownType = flatType(type.type);
  const fitting = (result: Computed): Computed =>
    result === UNSURE || fits(type.type, typeOf(result)) === 'never' ? UNSURE : result;
  if (kind === 'string' && values.length === 1 && values[0] instanceof Text) return concatenate(context, values);
  const [convert, reshape] = [CONVERSIONS[kind] ?? RICH_CONVERSIONS[type.name ?? ''], RESHAPINGS[kind]];
  if (convert)
    return applyPure(context, type.name ?? 'new', (...known) => fitting(convert(...known)), values, unknownType);
  return forEachOption(context, values, (row) => {
    const result = reshape && row.slice(1).every(isKnown) ? unlessUnmodelled(() => fitting(reshape(...row))) : UNSURE;
    return result === UNSURE ? context.unknown(unknownType) : result;
  });
}
