import { normalName } from '@pplint/grammar/names';
import { TARGET } from './bolt.ts';
import { ANY, BOOLEAN, FLOAT, INTEGER, STRING, types, UNDEF, UNKNOWN } from './build.ts';
import { fits } from './match.ts';
import type { Bounds, PuppetType, StructMember } from './model.ts';
import { printType } from './print.ts';

/** Builds a type from the values in its brackets; undefined if they make no sense or are not known. */
type Constructor = (parameters: readonly PuppetType[]) => PuppetType | undefined;

const ANY_SIZE: Bounds = { min: 0, max: Infinity };

const alias = (name: string, target: () => PuppetType): PuppetType => ({ kind: 'alias', name, target });
const opaque = (name: string): PuppetType => ({ kind: 'opaque', name });
const arrayOf = (element: PuppetType, { min, max } = ANY_SIZE): PuppetType => ({ kind: 'array', element, min, max });

function hashOf(key: PuppetType, value: PuppetType, { min, max } = ANY_SIZE): PuppetType {
  return { kind: 'hash', key, value, min, max };
}

function oneOf(name: string, options: () => PuppetType[]): PuppetType {
  let target: PuppetType | undefined;
  return alias(name, () => (target ??= { kind: 'variant', options: options() }));
}

const REGEXP: PuppetType = { kind: 'regexp' };
const NUMERIC = oneOf('Numeric', () => [INTEGER, FLOAT]);
const SCALAR_DATA = oneOf('ScalarData', () => [STRING, INTEGER, FLOAT, BOOLEAN]);
const SCALAR = oneOf('Scalar', () => [SCALAR_DATA, REGEXP, ...['Timestamp', 'Timespan', 'SemVer'].map(opaque)]);
const DATA: PuppetType = oneOf('Data', () => [SCALAR_DATA, UNDEF, hashOf(STRING, DATA), arrayOf(DATA)]);
const RICH_DATA_KEY = oneOf('RichDataKey', () => [STRING, NUMERIC]);
const RICH_DATA: PuppetType = oneOf('RichData', () => [
  SCALAR,
  UNDEF,
  types.default,
  opaque('Deferred'),
  TARGET,
  types.sensitive(ANY),
  types.type(ANY),
  hashOf(RICH_DATA_KEY, RICH_DATA),
  arrayOf(RICH_DATA),
]);
const COLLECTION = oneOf('Collection', () => [arrayOf(ANY), hashOf(ANY, ANY)]);
const COUNT: PuppetType = { kind: 'integer', ...ANY_SIZE };

/** Only an Array is held to the type of its items. Puppet overlooks an undef beside other items. */
const iterableOf = (item: PuppetType): PuppetType =>
  oneOf(item === ANY ? 'Iterable' : `Iterable[${printType(item)}]`, () => [
    arrayOf(item === ANY ? ANY : types.union([item, UNDEF])),
    hashOf(ANY, ANY),
    STRING,
    COUNT,
    types.type(INTEGER),
    opaque('Iterator'),
  ]);
const CATALOG_ENTRY = oneOf('CatalogEntry', () => [{ kind: 'resource' }, { kind: 'resource', typeName: 'class' }]);

export const textOf = (value: PuppetType | undefined): string | undefined =>
  value?.kind === 'string' ? value.value : undefined;

/** A string stands for itself where Puppet allows that, as in `Optional['key']`. */
function typeIn(value: PuppetType | undefined): PuppetType {
  if (value?.kind === 'type') return value.type;
  return value && textOf(value) !== undefined ? value : UNKNOWN;
}

function boundsOf(parameters: readonly PuppetType[], lowest: number): Bounds | undefined {
  const [first] = parameters;
  if (parameters.length === 1 && first?.kind === 'type' && first.type.kind === 'integer') {
    return { min: Math.max(lowest, first.type.min), max: first.type.max };
  }
  const ends = [lowest, Infinity];
  for (const [index, end] of parameters.entries()) {
    if ((end.kind === 'integer' || end.kind === 'float') && end.min === end.max) ends[index] = end.min;
    else if (end.kind !== 'default') return undefined;
  }
  return parameters.length > 2 || ends[0]! > ends[1]! ? undefined : { min: ends[0]!, max: ends[1]! };
}

/** For a type that takes `count` types, which may be left out, and then a size. */
function sized(count: number, build: (parts: PuppetType[], size: Bounds) => PuppetType): Constructor {
  return (parameters) => {
    const hasParts = parameters.length > 0 && !['integer', 'default'].includes(parameters[0]!.kind);
    const size = boundsOf(hasParts ? parameters.slice(count) : parameters, 0);
    const parts: PuppetType[] = [];
    while (parts.length < count) parts.push(hasParts ? typeIn(parameters[parts.length]) : ANY);
    return size && build(parts, size);
  };
}

function ranged(kind: 'integer' | 'float'): Constructor {
  return (parameters) => {
    const bounds = boundsOf(parameters, -Infinity);
    return bounds && { kind, ...bounds };
  };
}

function wrapping(kind: 'optional' | 'notUndef' | 'type', bare: PuppetType): Constructor {
  return (parameters) => ({ kind, type: parameters.length === 0 ? bare : typeIn(parameters[0]) });
}

/** Puppet keeps only the kind of what a Sensitive holds, so that no message can tell anything of the value. */
function withoutLimits(type: PuppetType): PuppetType {
  switch (type.kind) {
    case 'string':
    case 'enum':
      return STRING;
    case 'integer':
    case 'float':
      return types[type.kind]();
    case 'array':
      return arrayOf(withoutLimits(type.element));
    case 'hash':
      return hashOf(withoutLimits(type.key), withoutLimits(type.value));
    case 'tuple':
      return arrayOf(UNKNOWN);
    case 'struct':
      return hashOf(UNKNOWN, UNKNOWN);
    case 'variant':
      return { kind: 'variant', options: type.options.map(withoutLimits) };
    case 'optional':
    case 'notUndef':
      return { kind: type.kind, type: withoutLimits(type.type) };
    default:
      return type;
  }
}

/** For a type whose parameters we do not model. */
const bareOnly =
  (type: PuppetType): Constructor =>
  (parameters) =>
    parameters.length === 0 ? type : undefined;

function everyText(parameters: readonly PuppetType[], read = textOf): string[] | undefined {
  const texts = parameters.map(read);
  return texts.includes(undefined) ? undefined : (texts as string[]);
}

function patternIn(value: PuppetType | undefined): string | undefined {
  const inner = value?.kind === 'type' ? value.type : value;
  return inner?.kind === 'regexp' ? inner.pattern : textOf(value);
}

const tuple: Constructor = (parameters) => {
  const count = parameters.findLastIndex(({ kind }) => kind !== 'integer' && kind !== 'default') + 1;
  if (count === 0) return parameters.length === 0 ? arrayOf(ANY) : undefined;
  const elements = parameters.slice(0, count);
  if (elements.at(-1)!.kind !== 'type') return undefined;
  const size = count === parameters.length ? { min: count, max: count } : boundsOf(parameters.slice(count), 0);
  return size && { kind: 'tuple', elements: elements.map(typeIn), ...size };
};

/** The entries are values: a key is a string, `Optional['key']` or `NotUndef['key']`. */
export function structOf(entries: readonly (readonly [PuppetType, PuppetType])[]): PuppetType {
  const members: StructMember[] = [];
  for (const [keyValue, value] of entries) {
    const keyType = typeIn(keyValue);
    const isWrapped = keyType.kind === 'optional' || keyType.kind === 'notUndef';
    const name = isWrapped ? keyType.type : keyType;
    const key = name.kind === 'enum' && name.values.length === 1 ? name.values[0] : textOf(name);
    if (key === undefined) return hashOf(UNKNOWN, UNKNOWN);
    const type = typeIn(value);
    members.push({
      key,
      type,
      // Lazy, since the type may be the alias that is being resolved.
      get optional() {
        return isWrapped ? keyType.kind === 'optional' : fits(type, UNDEF) !== 'never';
      },
    });
  }
  return { kind: 'struct', members };
}

/** `File['/a']` is a type; several titles would give an array of them. */
export function resourceOf(typeName: string | undefined, titles: readonly PuppetType[]): PuppetType {
  if (titles.length > 1) return UNKNOWN;
  const title = textOf(titles[0]);
  if (titles.length === 1 && title === undefined) return UNKNOWN;
  return { kind: 'resource', typeName, title: typeName === 'class' ? title && normalName(title) : title };
}

const CONSTRUCTORS = new Map<string, Constructor>([
  ...Object.entries<Constructor>({
    any: bareOnly(ANY),
    undef: bareOnly(UNDEF),
    default: bareOnly(types.default),
    boolean: ([value]) => (value?.kind === 'boolean' ? value : BOOLEAN),
    integer: ranged('integer'),
    float: ranged('float'),
    string: sized(0, (_, size) => ({ kind: 'string', ...size })),
    array: sized(1, ([element], size) => arrayOf(element!, size)),
    hash: sized(2, ([key, value], size) => hashOf(key!, value!, size)),
    collection: sized(0, (_, size) =>
      size.min === 0 && size.max === Infinity ? COLLECTION : types.union([arrayOf(ANY, size), hashOf(ANY, ANY, size)]),
    ),
    tuple,
    struct: ([hash]) =>
      hash?.kind === 'struct' ? structOf(hash.members.map(({ key, type }) => [types.string(key), type])) : undefined,
    enum(parameters) {
      const last = parameters.at(-1);
      const values = everyText(last?.kind === 'boolean' ? parameters.slice(0, -1) : parameters);
      return values && { kind: 'enum', values, ignoreCase: last?.kind === 'boolean' && last.value !== false };
    },
    pattern(parameters) {
      const patterns = everyText(parameters, patternIn);
      return patterns && { kind: 'pattern', patterns };
    },
    regexp: ([value]) => ({ kind: 'regexp', pattern: patternIn(value) }),
    variant: (options) => (options.length === 0 ? undefined : { kind: 'variant', options: options.map(typeIn) }),
    optional: wrapping('optional', UNKNOWN),
    notundef: wrapping('notUndef', ANY),
    sensitive: ([inner]) => types.sensitive(inner ? withoutLimits(typeIn(inner)) : ANY),
    type: wrapping('type', ANY),
    class: (titles) => resourceOf('class', titles),
    resource([name, ...titles]) {
      const inner = typeIn(name);
      const typeName = inner.kind === 'resource' ? inner.typeName : textOf(name)?.replace(/^::/, '').toLowerCase();
      return name && typeName === undefined ? undefined : resourceOf(typeName, titles);
    },
    catalogentry: bareOnly(CATALOG_ENTRY),
    numeric: bareOnly(NUMERIC),
    scalar: bareOnly(SCALAR),
    scalardata: bareOnly(SCALAR_DATA),
    data: bareOnly(DATA),
    richdata: bareOnly(RICH_DATA),
    richdatakey: bareOnly(RICH_DATA_KEY),
    'puppet::lookupkey': bareOnly(RICH_DATA_KEY),
    'puppet::lookupvalue': bareOnly(RICH_DATA),
    iterable: ([item]) => iterableOf(item ? typeIn(item) : ANY),
  }),
  ...'Binary Callable Deferred Error Iterator SemVer SemVerRange Timespan Timestamp URI'
    .split(' ')
    .map((name): [string, Constructor] => [name.toLowerCase(), () => opaque(name)]),
  ...['init', 'object', 'runtime', 'typealias', 'typereference', 'typeset'].map((name): [string, Constructor] => [
    name,
    () => undefined,
  ]),
]);

/** The name is in lower case. */
export const isCoreType = (name: string): boolean => CONSTRUCTORS.has(name);

export function coreType(name: string, parameters: readonly PuppetType[]): PuppetType {
  const flat = parameters.flatMap((value) =>
    value.kind === 'tuple' && value.min === value.max ? value.elements : [value],
  );
  return CONSTRUCTORS.get(name)?.(flat) ?? UNKNOWN;
}
