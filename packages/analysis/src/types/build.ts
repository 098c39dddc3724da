import type { PuppetType } from './model.ts';

export const UNKNOWN: PuppetType = { kind: 'unknown' };
export const ANY: PuppetType = { kind: 'any' };
export const UNDEF: PuppetType = { kind: 'undef' };
export const STRING: PuppetType = { kind: 'string', min: 0, max: Infinity };
export const BOOLEAN: PuppetType = { kind: 'boolean' };
export const INTEGER: PuppetType = { kind: 'integer', min: -Infinity, max: Infinity };
export const FLOAT: PuppetType = { kind: 'float', min: -Infinity, max: Infinity };

const SURROGATE = /[\ud800-\udbff]/;

/** Puppet counts code points. */
function lengthOf(text: string): number {
  return SURROGATE.test(text) ? [...text].length : text.length;
}

function union(options: readonly PuppetType[]): PuppetType {
  if (options.length === 1 && options[0]!.kind !== 'variant') return options[0]!;
  if (options.includes(UNKNOWN)) return UNKNOWN;
  const flat = [...new Set(options.flatMap((option) => (option.kind === 'variant' ? option.options : [option])))];
  if (flat.some((option) => option.kind === 'unknown')) return UNKNOWN;
  return flat.length === 1 ? flat[0]! : { kind: 'variant', options: flat };
}

function hashOf(key: PuppetType = UNKNOWN, value: PuppetType = UNKNOWN): PuppetType {
  return { kind: 'hash', key, value, min: 0, max: Infinity };
}

/** Makes the types of known and partly known values. */
export const types = {
  unknown: UNKNOWN,
  undef: UNDEF,
  default: { kind: 'default' } as PuppetType,
  boolean: (value?: boolean): PuppetType => (value === undefined ? BOOLEAN : { kind: 'boolean', value }),
  integer: (value?: number): PuppetType =>
    value === undefined ? INTEGER : { kind: 'integer', min: value, max: value },
  float: (value?: number): PuppetType => (value === undefined ? FLOAT : { kind: 'float', min: value, max: value }),
  regexp: (pattern: string): PuppetType => ({ kind: 'regexp', pattern }),
  string(value?: string): PuppetType {
    if (value === undefined) return STRING;
    const length = lengthOf(value);
    return { kind: 'string', value, min: length, max: length };
  },
  /** A string with something unknown between its known ends. */
  partialString: (prefix: string, suffix: string): PuppetType => ({
    kind: 'string',
    prefix,
    suffix,
    min: lengthOf(prefix) + lengthOf(suffix),
    max: Infinity,
  }),
  /** An array with just these elements. */
  array: (elements: readonly PuppetType[]): PuppetType => ({
    kind: 'tuple',
    elements,
    min: elements.length,
    max: elements.length,
  }),
  arrayOf: (element: PuppetType = UNKNOWN): PuppetType => ({ kind: 'array', element, min: 0, max: Infinity }),
  /** A hash with just these entries. */
  hash(entries: readonly (readonly [key: PuppetType, value: PuppetType])[]): PuppetType {
    const members = new Map<string, PuppetType>();
    for (const [key, type] of entries) {
      if (key.kind === 'string' && key.value !== undefined) {
        members.set(key.value, type);
        continue;
      }
      const [keys, values] = [entries.map((entry) => entry[0]), entries.map((entry) => entry[1])];
      return { kind: 'hash', key: union(keys), value: union(values), min: 1, max: entries.length };
    }
    return { kind: 'struct', members: Array.from(members, ([key, type]) => ({ key, type, optional: false })) };
  },
  hashOf,
  sensitive: (type: PuppetType): PuppetType => ({ kind: 'sensitive', type }),
  /** A data type used as a value. */
  type: (type: PuppetType): PuppetType => ({ kind: 'type', type }),
  /** `File['/a']` or `Class['a']` as a value. */
  reference: (typeName: string, title?: string): PuppetType => ({
    kind: 'type',
    type: { kind: 'resource', typeName, title },
  }),
  /** A value that is one of these. */
  union,
};
