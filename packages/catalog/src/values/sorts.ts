// What sort of value something is, as far as Puppet's operators tell values apart.
import { describeValue, optionsOf, type PuppetType } from '@pplint/analysis';
import { ANYTHING, KINDS, MAY, typeOf } from './types.ts';
import { Choice, Hash, List, Text, Unknown, type Value } from './value.ts';

export const NUMBER = MAY.integer | MAY.float;
export const COLLECTION = MAY.array | MAY.hash;

const isDeferredType = (type: PuppetType): boolean => type.kind === 'opaque' && type.name === 'Deferred';
export const isDeferred = (value: Value): boolean => value instanceof Unknown && isDeferredType(value.type);

/** No operator takes a Deferred, just as none takes a Sensitive. */
const sortOfOption = (type: PuppetType): number =>
  KINDS[type.kind] ?? (isDeferredType(type) ? MAY.sensitive : type.kind === 'opaque' ? MAY.other : ANYTHING);

const sortsOfType = (type: PuppetType): number =>
  KINDS[type.kind] ?? (optionsOf(type).reduce((all, option) => all | sortOfOption(option), 0) || ANYTHING);

function sortsOf(value: Value): number {
  if (typeof value === 'string' || value instanceof Text) return MAY.string;
  if (typeof value !== 'object')
    return value === undefined ? MAY.undef : typeof value === 'number' ? MAY.integer : MAY.boolean;
  if (value instanceof Choice) return value.options.reduce((all, option) => all | sortsOf(option.value), 0);
  if (value instanceof Unknown) return sortsOfType(value.type);
  return value instanceof List ? MAY.array : value instanceof Hash ? MAY.hash : sortsOfType(typeOf(value));
}

/** It is certain to be of one of those sorts. */
export const is = (value: Value, sorts: number): boolean => (sortsOf(value) & ~sorts) === 0;

/** It is certain to be of none of them. */
export const isNot = (value: Value, sorts: number): boolean => (sortsOf(value) & sorts) === 0;

/** Such as `undef`, or `the String 'a'`. */
export const describe = (value: Value): string => describeValue(typeOf(value));
