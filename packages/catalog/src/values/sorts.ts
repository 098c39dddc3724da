// What sort of value something is, as far as Puppet's operators tell values apart.
import { describeValue, optionsOf, type PuppetType } from '@pplint/analysis';
import { typeOf } from './types.ts';
import { Choice, Text, Unknown, type Value } from './value.ts';

export const SORT = {
  undef: 1,
  boolean: 2,
  string: 4,
  integer: 8,
  float: 16,
  array: 32,
  hash: 64,
  regex: 128,
  sensitive: 256,
  /** Types, references, times, versions and the like. Some take operators of their own. */
  other: 512,
} as const;

export const NUMBER = SORT.integer | SORT.float;
export const COLLECTION = SORT.array | SORT.hash;
const ANY = 1023;

const SORTS: Partial<Record<PuppetType['kind'], number>> = {
  unknown: ANY,
  any: ANY,
  undef: SORT.undef,
  boolean: SORT.boolean,
  string: SORT.string,
  enum: SORT.string,
  pattern: SORT.string,
  integer: SORT.integer,
  float: SORT.float,
  array: SORT.array,
  tuple: SORT.array,
  hash: SORT.hash,
  struct: SORT.hash,
  regexp: SORT.regex,
  sensitive: SORT.sensitive,
  type: SORT.other,
  default: SORT.other,
};

/** A type that is not in the table, such as `Iterable`, may hold values of several sorts. */
const sortsOfType = (type: PuppetType): number =>
  SORTS[type.kind] ?? (optionsOf(type).reduce((all, { kind }) => all | (SORTS[kind] ?? ANY), 0) || ANY);

function sortsOf(value: Value): number {
  if (typeof value === 'string' || value instanceof Text) return SORT.string;
  if (typeof value !== 'object')
    return value === undefined ? SORT.undef : typeof value === 'number' ? SORT.integer : SORT.boolean;
  if (value instanceof Choice) return value.options.reduce((all, option) => all | sortsOf(option.value), 0);
  if (value instanceof Unknown) return sortsOfType(value.type);
  return 'items' in value ? SORT.array : 'entries' in value ? SORT.hash : sortsOfType(typeOf(value));
}

/** It is certain to be of one of those sorts. */
export const is = (value: Value, sorts: number): boolean => (sortsOf(value) & ~sorts) === 0;

/** It is certain to be of none of them. */
export const isNot = (value: Value, sorts: number): boolean => (sortsOf(value) & sorts) === 0;

/** Such as `undef`, or `the String 'a'`. */
export const describe = (value: Value): string => describeValue(typeOf(value));
