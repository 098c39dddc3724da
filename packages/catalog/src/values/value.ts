import { type PuppetType, types } from '@pplint/analysis';
import { normalName } from '@pplint/grammar/names';
import type { DataNode, Location } from '@pplint/project';
import type { Condition } from '../logic/condition.ts';

/** `undefined` is `undef`, and a number is an Integer. */
export type Primitive = string | number | boolean | undefined;

export type Value =
  Primitive | Float | Big | Rich | Default | Regex | List | Hash | DataType | Reference | Sensitive | Collected | Vague;

/** What is not wholly known. */
export type Vague = Unknown | Text | Choice;

/** What a computation on known values gives when Puppet would fail, or would do something that is not modelled. */
export const UNSURE = Symbol('unsure');
export type Computed = Value | typeof UNSURE;

/** Thrown where handing UNSURE up through every step would bury the computation. */
class Unmodelled extends Error {}

/** One for all, since taking a stack trace would cost more than most computations. */
const UNMODELLED = new Unmodelled();

/** Throws Unmodelled unless there is a result. */
export function sure<Result>(result: Result | undefined | typeof UNSURE): Result {
  if (result === undefined || result === UNSURE) throw UNMODELLED;
  return result;
}

/** Throws Unmodelled unless it holds. */
export function ensure(holds: boolean): asserts holds {
  if (!holds) throw UNMODELLED;
}

export function unlessUnmodelled<Result>(compute: () => Result): Result | typeof UNSURE {
  try {
    return compute();
  } catch (error) {
    if (error instanceof Unmodelled) return UNSURE;
    throw error;
  }
}

export class Float {
  constructor(readonly value: number) {}
}

/** An Integer that a number cannot hold exactly. Make one with `integerOf`. */
export class Big {
  constructor(readonly value: bigint) {}
}

export const integerOf = (value: bigint): number | Big =>
  Number.isSafeInteger(Number(value)) ? Number(value) : new Big(value);

/** An object of Puppet's that its text stands for. That of a Binary is base64. */
export class Rich {
  constructor(
    readonly kind: 'SemVer' | 'SemVerRange' | 'Binary',
    readonly text: string,
  ) {}
}

export class Default {
  readonly isDefault = true;
}
export const DEFAULT = new Default();

export class Regex {
  /** In Ruby's syntax. */
  constructor(readonly pattern: string) {}
}

/** Where the entries of a hash from Hiera or the ENC are written: in one node, or in the first of some hashes to have the key. */
export type Origin =
  | { readonly node: DataNode; readonly path: string; readonly merged?: undefined }
  | { readonly node?: undefined; readonly merged: readonly Hash[] };

export class List {
  readonly known: boolean = true;
  readonly weight: number = 1;
  type: PuppetType | undefined = undefined;

  constructor(readonly items: readonly Value[]) {
    for (const item of items) {
      this.known &&= isKnown(item);
      this.weight += weightOf(item);
    }
  }
}

export class Hash {
  readonly known: boolean = true;
  /** Every key is a primitive, so a key that the Map lacks is absent. */
  readonly plainKeys: boolean = true;
  readonly weight: number = 1;
  type: PuppetType | undefined = undefined;

  constructor(
    readonly entries: ReadonlyMap<Value, Value>,
    readonly origin?: Origin,
  ) {
    for (const [key, value] of entries) {
      this.plainKeys &&= typeof key !== 'object';
      this.known &&= this.plainKeys && isKnown(value);
      this.weight += weightOf(value) + weightOf(key) - 1;
    }
  }
}

export class DataType {
  /** `name` is as written, where the type has no parameters. */
  constructor(
    readonly type: PuppetType,
    readonly name?: string,
  ) {}
}

export type Title = string | Text | Unknown;

export class Reference {
  /** `type` is in lower case. */
  constructor(
    readonly type: string,
    readonly title: Title,
    readonly at?: Location,
  ) {}
}

export class Sensitive {
  constructor(readonly value: Value) {}
}

/** The value of a collector expression. */
export class Collected {
  constructor(readonly collector: object) {}
}

/** A string with unknown parts. */
export class Text {
  /** See `keyOf`. */
  key: string | undefined = undefined;

  /** `names` has, at the index of a part, the variable that it was read from. */
  constructor(
    readonly parts: readonly (string | Unknown | Choice)[],
    readonly names: readonly (string | undefined)[] = [],
  ) {}
}

export interface Option<Item = Value> {
  readonly when: Condition;
  readonly value: Item;
}

/** One of several values. The conditions exclude each other, and no value is itself a Choice. */
export class Choice {
  readonly weight: number = 0;

  constructor(readonly options: readonly Option[]) {
    for (const { value } of options) this.weight += weightOf(value);
  }
}

/** A fact or top-scope variable. Unlike other unknowns, it may be assumed to take any value that suits its type. */
export interface FactInfo {
  /** The dotted path below `$facts`. */
  readonly name: string;
  /** Facts of one group depend on each other. */
  readonly group: string;
}

/** A text that a function or method made, and what from. */
export interface Transformed {
  readonly inputs: readonly Value[];
  readonly output: Value;
}

export interface Derivation {
  readonly fact: Unknown;
  readonly compute: (fact: Value) => Computed;
  /** Values of the fact at which the result may change. */
  readonly hints: readonly Primitive[];
}

/** Names an unknown for a reader. */
export type Labeller = (unknown: Unknown) => string;

/** Words, or the code that gave the unknown. */
export type Label = string | Location | ((labelOf: Labeller) => string);

let nextId = 0;

/** A value that is not known. Two reads of the same thing give the same object. */
export class Unknown {
  // The constructor assigns these. V8 is slow to define fields for a class with as many subclasses as Ruby gives it.
  declare readonly id: number;
  declare readonly label: Label;
  declare readonly type: PuppetType;
  declare readonly rank: number;
  declare readonly hash: number;
  declare fact: FactInfo | undefined;
  /** Set where it is a function of one fact, so that tests on both can be related. */
  declare source: Derivation | undefined;
  /** What interpolation gives for it, where that is known. */
  declare text: string | undefined;
  /** For an array: items that it is known to have. */
  declare includes: readonly Option[] | undefined;
  /** Its items by key, and the functions of it that have been asked for. */
  declare derived: Map<Primitive, Unknown> | undefined;
  /** What it came from: its print from a trail or its ciphertext, the unknown that it is derived from, or its place in data. */
  declare origin: string | Unknown | Location | undefined;

  /** `rank` and `hash` order the tests of it in a condition. They must not depend on what was evaluated before. */
  constructor(label: Label, type: PuppetType = types.unknown, rank: number, hash: number) {
    this.id = nextId++;
    this.label = label;
    this.type = type;
    this.rank = rank;
    this.hash = hash;
    this.fact = this.source = this.text = this.includes = this.derived = this.origin = undefined;
  }
}

export const isTitle = (value: Value): value is Title =>
  typeof value === 'string' || value instanceof Text || value instanceof Unknown;

export function isVague(value: Value): value is Vague {
  return typeof value === 'object' && (value instanceof Unknown || value instanceof Text || value instanceof Choice);
}

export function isKnown(value: Value): boolean {
  if (typeof value !== 'object') return true;
  if (value instanceof List || value instanceof Hash) return value.known;
  if (value instanceof Reference) return typeof value.title === 'string';
  if (value instanceof Sensitive) return isKnown(value.value);
  return !isVague(value);
}

export function weightOf(value: Value): number {
  if (typeof value !== 'object') return 1;
  if (value instanceof List || value instanceof Hash || value instanceof Choice) return value.weight;
  if (value instanceof Sensitive) return 1 + weightOf(value.value);
  return value instanceof Text ? value.parts.length : 1;
}

export const EMPTY_LIST = new List([]);
export const EMPTY_HASH = new Hash(new Map());

export const isNumeric = (value: Value): value is number | Float | Big =>
  typeof value === 'number' || value instanceof Float || value instanceof Big;

export const bigintOf = (value: Value): bigint | undefined =>
  typeof value === 'number' ? BigInt(value) : value instanceof Big ? value.value : undefined;

export const numberOf = (value: Value): number | undefined =>
  typeof value === 'number' ? value : value instanceof Float ? value.value : undefined;

export function flatten(items: readonly Value[], into: Value[] = []): Value[] {
  for (const item of items) {
    if (item instanceof List) flatten(item.items, into);
    else into.push(item);
  }
  return into;
}

/** Puppet takes the text `File[/a]` for a reference too. */
export function asReference(value: Value): Reference | undefined {
  if (value instanceof Reference) return value;
  const match = typeof value === 'string' ? /^([\w:]+)\[(.+)\]$/s.exec(value) : null;
  if (!match) return undefined;
  const type = normalName(match[1]!);
  const title = match[2]!.replace(/^(['"])(.*)\1$/s, '$2');
  return new Reference(type, type === 'class' ? normalName(title) : title);
}
