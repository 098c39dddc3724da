import { optionsOf, type PuppetType, types } from '@pplint/analysis';
import { normalName } from '@pplint/grammar/names';
import {
  Big,
  Choice,
  DataType,
  Default,
  Float,
  Hash,
  List,
  Reference,
  Regex,
  Rich,
  Sensitive,
  Text,
  Unknown,
  type Value,
} from './value.ts';

/** What is known of a value, for the type system. */
export function typeOf(value: Value): PuppetType {
  switch (typeof value) {
    case 'string':
      return types.string(value);
    case 'number':
      return types.integer(value);
    case 'boolean':
      return types.boolean(value);
    case 'undefined':
      return types.undef;
    default:
  }
  if (value instanceof Unknown) return value.type;
  if (value instanceof Text) return types.partialString(prefixOf(value), suffixOf(value));
  if (value instanceof List) return (value.type ??= types.array(value.items.map(typeOf)));
  if (value instanceof Hash) {
    return (value.type ??= types.hash(
      Array.from(value.entries, ([key, item]) => [typeOf(key), typeOf(item)] as const),
    ));
  }
  if (value instanceof Choice) return types.union(value.options.map((option) => typeOf(option.value)));
  if (value instanceof Float) return types.float(value.value);
  if (value instanceof Big) return types.integer();
  if (value instanceof Rich) return { kind: 'opaque', name: value.kind };
  if (value instanceof Regex) return types.regexp(value.pattern);
  if (value instanceof Sensitive) return types.sensitive(typeOf(value.value));
  if (value instanceof Reference) {
    return types.reference(value.type, typeof value.title === 'string' ? value.title : undefined);
  }
  if (value instanceof DataType) return types.type(value.type);
  return value instanceof Default ? types.default : types.unknown;
}

export const prefixOf = ({ parts }: Text): string => (typeof parts[0] === 'string' ? parts[0] : '');

export function suffixOf({ parts }: Text): string {
  const last = parts.at(-1);
  return typeof last === 'string' ? last : '';
}

export const MAY = {
  undef: 1,
  boolean: 2,
  string: 4,
  array: 8,
  hash: 16,
  integer: 32,
  float: 64,
  regex: 128,
  sensitive: 256,
  /** Types, references, times, versions and the like. Some take operators of their own. */
  other: 512,
} as const;
export const ANYTHING = 1023;

export const KINDS: Partial<Record<PuppetType['kind'], number>> = {
  unknown: ANYTHING,
  any: ANYTHING,
  undef: MAY.undef,
  boolean: MAY.boolean,
  string: MAY.string,
  enum: MAY.string,
  pattern: MAY.string,
  array: MAY.array,
  tuple: MAY.array,
  hash: MAY.hash,
  struct: MAY.hash,
  integer: MAY.integer,
  float: MAY.float,
  regexp: MAY.regex,
  sensitive: MAY.sensitive,
  type: MAY.other,
  default: MAY.other,
};

const kindsByType = new WeakMap<PuppetType, number>();

/** The kinds of value that a type admits, as a sum of MAY's flags. */
export function kindsOf(type: PuppetType): number {
  return (
    KINDS[type.kind] ??
    kindsByType.get(type) ??
    (optionsOf(type).reduce((sum, option) => sum | (KINDS[option.kind] ?? MAY.other), 0) || ANYTHING)
  );
}

/** The same values, with the outer aliases followed once and for all. Call it where reading files is tracked. */
export function flatType(type: PuppetType): PuppetType {
  if (KINDS[type.kind]) return type;
  const flat = types.union(optionsOf(type));
  if (flat.kind === 'variant' && flat.options.length === 0) return types.unknown;
  kindsByType.set(flat, kindsOf(flat));
  return flat;
}

export const mayBe = (value: Unknown, kinds: number): boolean => (kindsOf(value.type) & kinds) !== 0;
export const mustBe = (value: Unknown, kinds: number): boolean => (kindsOf(value.type) & ~kinds) === 0;

/** The type of what an array or hash of this type holds. */
export function itemType(type: PuppetType): PuppetType {
  const options = optionsOf(type).filter(({ kind }) => kind !== 'undef');
  const [only] = options;
  if (options.length !== 1 || !only) return types.unknown;
  return only.kind === 'array' ? only.element : only.kind === 'hash' ? only.value : types.unknown;
}

export function keyType(type: PuppetType): PuppetType {
  return type.kind === 'hash' ? type.key : type.kind === 'array' ? types.integer() : types.unknown;
}

export function typeNameOf(value: Value): string | undefined {
  if (typeof value === 'string') return normalName(value);
  if (!(value instanceof DataType)) return undefined;
  return value.type.kind === 'resource' && value.type.typeName
    ? value.type.typeName
    : value.name && normalName(value.name);
}
