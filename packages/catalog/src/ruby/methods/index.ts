// Which method a receiver has for a name.
import { is, isNot, NUMBER as ANY_NUMBER } from '../../values/sorts.ts';
import { MAY } from '../../values/types.ts';
import { Hash, isNumeric, List, Regex, Sensitive, Text, Unknown, UNSURE, type Value } from '../../values/value.ts';
import { Block, Constant, Enumerator, HostObject, IntegerRange, Match, RubyObject, RubySymbol } from '../objects.ts';
import { hasDistinctKeys } from '../print.ts';
import type { Method, Methods, Run } from '../run.ts';
import { ARRAY } from './arrays.ts';
import { ENUMERABLE, type OnItems, withIndex } from './enumerable.ts';
import { HASH } from './hashes.ts';
import { KERNEL, SELF } from './kernel.ts';
import { CLASS, MODULES } from './modules.ts';
import { ARRAY_MUTATORS, HASH_MUTATORS, inPlace, STRING_MUTATORS } from './mutators.ts';
import { NUMBER } from './numbers.ts';
import { ANY_STRING, BOOLEAN, NIL, OBJECT, TEXT, UNKNOWN } from './objects.ts';
import { MATCH, PURE_PATTERNS, REGEX, STRING_PATTERNS } from './patterns.ts';
import { COUNTING, itemsOfRange, RANGE } from './ranges.ts';
import { linesOf, STRING } from './strings.ts';
import { pairsOf, pure, type PureMethods, withAliases } from './support.ts';

type Table = ReadonlyMap<string, Method<Value>>;

/** A later one overrides an earlier. Whoever uses the table has checked the class of the receiver. */
const tableOf = (...parts: readonly Methods<never>[]): Table =>
  new Map([OBJECT, ...parts].flatMap((part) => [...withAliases(part as Methods<Value>)]));

const mapEntries = <From, To>(
  table: Readonly<Record<string, From>>,
  convert: (entry: From) => To,
): Record<string, To> => Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, convert(entry)]));

const enumerable = <Self extends Value>(
  itemsOf: (run: Run, self: Self) => readonly Value[] | undefined,
): Methods<Self> =>
  mapEntries(ENUMERABLE, (method: OnItems): Method<Self> => (run, self, message) => {
    const items = itemsOf(run, self);
    return items ? method(run, items, message, self) : UNSURE;
  });

/** Each is given whatever an unknown receiver may turn out to be, such as each value that a fact can have. */
function pureMethods(
  ...classes: readonly (readonly [isOf: (self: Value) => boolean, methods: PureMethods<never>])[]
): Methods<Value> {
  const tables = classes.map(([isOf, methods]) => [isOf, withAliases(methods as PureMethods<Value>)] as const);
  const names = new Set(tables.flatMap(([, table]) => [...table.keys()]));
  const methodNamed = (name: string): Method<Value> =>
    pure((self, ...values) => {
      const compute = tables.find(([isOf]) => isOf(self))?.[1].get(name);
      return compute ? compute(self, ...values) : UNSURE;
    });
  return Object.fromEntries(Array.from(names, (name) => [name, methodNamed(name)]));
}

const eachOfText =
  (piecesOf: (text: string) => string[]): Method<Value> =>
  (run, self, message) => {
    if (typeof self !== 'string' || message.values.length > 0) return UNSURE;
    const pieces = run.frame.madeFrom([self], new List(piecesOf(self)));
    const result = run.send(message, pieces, 'each', [], message.block);
    return message.block ? self : result;
  };

type Kind =
  | 'object'
  | 'self'
  | 'nil'
  | 'boolean'
  | 'string'
  | 'text'
  | 'unknownString'
  | 'number'
  | 'unknown'
  | 'unknownCollection'
  | 'array'
  | 'hash'
  | 'range'
  | 'enumerator'
  | 'regex'
  | 'match'
  | 'class'
  | 'modules'
  | 'symbol'
  | 'block'
  | 'sensitive';

type Tables = Readonly<Record<Kind, Table>>;

function createTables(): Tables {
  const strings = [(self: Value) => typeof self === 'string', { ...STRING, ...PURE_PATTERNS }] as const;
  const numbers = [isNumeric, NUMBER] as const;
  const ofText = { each_line: eachOfText(linesOf), each_char: eachOfText((text) => [...text]) };
  const string = [pureMethods(strings), ANY_STRING, STRING_PATTERNS, STRING_MUTATORS, ofText];
  const { '[] slice': _slice, ...patterns } = STRING_PATTERNS;
  const { delete: _delete, '<<': _append, ...ofAnyScalar } = pureMethods(strings, numbers);
  const toHash: Method<Hash> = (run, self, message) =>
    message.block ? ENUMERABLE['to_h']!(run, pairsOf(self), message, self) : self;
  return {
    object: tableOf(),
    self: tableOf(KERNEL),
    nil: tableOf(NIL, BOOLEAN),
    boolean: tableOf(BOOLEAN),
    string: tableOf(...string),
    text: tableOf(...string, TEXT),
    unknownString: tableOf(...string, { 'empty?': UNKNOWN['empty?']! }),
    number: tableOf(pureMethods(numbers), COUNTING),
    unknown: tableOf(ofAnyScalar, patterns, UNKNOWN),
    unknownCollection: tableOf(UNKNOWN),
    array: tableOf(
      enumerable<List>((_, { items }) => items),
      ARRAY,
      ARRAY_MUTATORS,
    ),
    hash: tableOf(
      enumerable<Hash>((_, self) => pairsOf(self)),
      HASH,
      HASH_MUTATORS,
      { to_h: toHash },
    ),
    range: tableOf(
      enumerable<IntegerRange>((run, self) => itemsOfRange(run, self)?.items),
      RANGE,
    ),
    enumerator: tableOf(
      enumerable<Enumerator>((_, { items, method }) => (method.startsWith('each') ? items.items : undefined)),
      { 'with_index each_with_index': withIndex },
    ),
    regex: tableOf(REGEX),
    match: tableOf(MATCH),
    class: tableOf(CLASS),
    modules: withAliases(MODULES as Methods<never> as Methods<Value>),
    symbol: tableOf({ to_sym: (_, self) => self }),
    block: tableOf({ 'call []': (_, self: Block, { given }) => self.call(...given) }),
    sensitive: tableOf({ unwrap: (_, self: Sensitive) => self.value }),
  };
}

let tables: Tables | undefined;

function tableOfObject(all: Tables, self: RubyObject): Table {
  if (self instanceof RubySymbol) return all.symbol;
  if (self instanceof Constant) return all.class;
  if (self instanceof IntegerRange) return all.range;
  if (self instanceof Enumerator) return all.enumerator;
  if (self instanceof Match) return all.match;
  return self instanceof Block ? all.block : self === SELF ? all.self : all.object;
}

function tableFor(all: Tables, self: Value): Table {
  if (typeof self === 'string') return all.string;
  if (self instanceof List) return all.array;
  if (self instanceof Hash) return hasDistinctKeys(self) ? all.hash : all.object;
  if (self instanceof RubyObject) return tableOfObject(all, self);
  if (self instanceof Text) return all.text;
  if (self instanceof Unknown) {
    if (is(self, MAY.string)) return all.unknownString;
    return isNot(self, MAY.string | ANY_NUMBER) ? all.unknownCollection : all.unknown;
  }
  if (isNumeric(self)) return all.number;
  if (typeof self !== 'object') return self === undefined ? all.nil : all.boolean;
  return self instanceof Regex ? all.regex : self instanceof Sensitive ? all.sensitive : all.object;
}

/** Undefined if it is not modelled. */
export function methodFor(self: Value, name: string): Method<Value> | undefined {
  const all = (tables ??= createTables());
  const table = tableFor(all, self);
  const method = (self instanceof Constant ? all.modules.get(`${self.name}.${name}`) : undefined) ?? table.get(name);
  if (method) return method;
  if (self === SELF) return (run, _, message) => run.host.answer(run, message);
  if (self instanceof HostObject) return (_, _self, message) => self.answer(message);
  return name.endsWith('!') && name !== 'slice!' && table.has(name.slice(0, -1))
    ? inPlace(name.slice(0, -1))
    : undefined;
}
