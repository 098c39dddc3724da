// What a lookup needs of whoever asks. The evaluator's values may be unknown or conditional; those of `plain.ts` are simpler.
import type { DataNode, DataScalar } from '../yaml/model.ts';
import type { Assumed, HieraVariable, Wanted } from './model.ts';

/** Only the domain knows what the number means. Equal conditions are the same number. */
export type Condition = number;

export interface Logic {
  readonly always: Condition;
  readonly never: Condition;
  and(a: Condition, b: Condition): Condition;
  or(a: Condition, b: Condition): Condition;
  without(a: Condition, b: Condition): Condition;
  /** False only if they cannot hold together. */
  overlap(a: Condition, b: Condition): boolean;
}

export interface Option<Value> {
  readonly when: Condition;
  readonly value: Value;
}

/** `undefined` is `undef`. */
export type Primitive = string | number | boolean | undefined;

export interface Scalar {
  readonly kind: 'scalar';
  readonly value: Primitive;
  readonly isFloat?: boolean;
}

export type KnownShape<Value> =
  | Scalar
  | { readonly kind: 'list'; readonly items: readonly Value[] }
  | { readonly kind: 'hash'; readonly entries: ReadonlyMap<Primitive, Value> };

/** The outside of a value. The conditions of a choice exclude each other. */
export type Shape<Value> =
  | KnownShape<Value>
  | { readonly kind: 'choice'; readonly options: readonly Option<Value>[] }
  | { readonly kind: 'unknown'; readonly isString: boolean };

export interface HieraDomain<Value> {
  readonly logic: Logic;

  shapeOf(value: Value): Shape<Value>;
  /** A hash keeps the places of its entries from those that it is `mergedFrom`, of which the first wins. */
  make(shape: KnownShape<Value>, mergedFrom?: readonly Value[]): Value;
  /** `expand` gives the value of each string. */
  read(node: DataNode, path: string, expand: (text: string, node: DataScalar) => Value): Value;
  /** If one of the `causes` is unknown itself, its reason is the better one. */
  unknown(reason: string, causes?: readonly Value[]): Value;
  /** Stands for a value that is past a limit: on conditional values, or on lookups inside one another. */
  beyond(limit: 'alternatives' | 'recursion'): Value;
  choose(options: readonly Option<Value>[]): Value;
  /** No part is a list or a hash. */
  concatenate(parts: readonly Value[]): Value;
  /** Of a value that is unknown. */
  itemOf(value: Value, key: string | number): Value;
  /** `type.new(value, *options)` */
  convert(value: Value, type: string, options: readonly Value[]): Value;
  /** It may throw, to end a lookup that takes too long. */
  spend(steps: number): void;

  /** Before its keys are dug out. */
  variable(variable: HieraVariable): Value;
  /** Under which it is certain that nothing sets the variable. */
  isUnset(variable: HieraVariable): Condition;
  /** Under which an unknown value is the text that the file needs; undefined if that is anyone's guess. */
  spells(value: Value, text: string, variable: HieraVariable): Condition | undefined;
  /** True only if the variable is none of what is wanted. Nodes can agree on this where its value differs. */
  rulesOut(wanted: Wanted): boolean;
  /** Whether the search for the key goes past what is unseen. */
  assumes(assumed: Assumed, key: string): boolean;
}
