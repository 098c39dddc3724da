/** Both ends count. An open end is an infinity. */
export interface Bounds {
  readonly min: number;
  readonly max: number;
}

export interface StructMember {
  readonly key: string;
  /** The key may be left out. */
  readonly optional: boolean;
  readonly type: PuppetType;
}

/**
 * A set of values. It describes both what a parameter accepts and what is known of a value: `'a'` is a `string` with a
 * `value`, `[1, $x]` a `tuple`, a hash with known keys a `struct`, and `File['/a']` a `type` that holds a `resource`.
 */
export type PuppetType =
  /** Nothing can be said, not even whether it is the same as another unknown. */
  | { readonly kind: 'unknown' }
  | { readonly kind: 'any' | 'undef' | 'default' }
  | { readonly kind: 'boolean'; readonly value?: boolean }
  | ({ readonly kind: 'integer' | 'float' } & Bounds)
  /** The bounds are on the length. `prefix` and `suffix` are the known ends of an interpolated string. */
  | ({ readonly kind: 'string'; readonly value?: string; readonly prefix?: string; readonly suffix?: string } & Bounds)
  | { readonly kind: 'enum'; readonly values: readonly string[]; readonly ignoreCase: boolean }
  /** Patterns are in Ruby's syntax. */
  | { readonly kind: 'pattern'; readonly patterns: readonly string[] }
  | { readonly kind: 'regexp'; readonly pattern?: string }
  | ({ readonly kind: 'array'; readonly element: PuppetType } & Bounds)
  /** The last element repeats up to `max`. */
  | ({ readonly kind: 'tuple'; readonly elements: readonly PuppetType[] } & Bounds)
  | ({ readonly kind: 'hash'; readonly key: PuppetType; readonly value: PuppetType } & Bounds)
  | { readonly kind: 'struct'; readonly members: readonly StructMember[] }
  | { readonly kind: 'variant'; readonly options: readonly PuppetType[] }
  | { readonly kind: 'optional' | 'notUndef' | 'sensitive' | 'type'; readonly type: PuppetType }
  /** `typeName` is in lower case, and is `class` for `Class[...]`. Without one it is `Resource`. */
  | { readonly kind: 'resource'; readonly typeName?: string; readonly title?: string }
  /** A type alias, or a core type that is made of others, such as `Data`. It may refer to itself. */
  | { readonly kind: 'alias'; readonly name: string; readonly target: () => PuppetType }
  /** A type whose values no literal can be: `Timestamp`, `Binary`, `Callable`. */
  | { readonly kind: 'opaque'; readonly name: string };

export type TypeOfKind<Kind extends PuppetType['kind']> = PuppetType & { readonly kind: Kind };

export type Verdict = 'always' | 'never' | 'maybe';

export interface Mismatch {
  /** The keys and indexes that lead to the wrong part of the value. */
  readonly path: readonly (string | number)[];
  /** To follow a subject, and with the path in it: `expects an Integer at [1]['port'], not the String '80'`. */
  readonly message: string;
  /** The text that was probably meant, for the value at `path` or, with `inKey`, for its last key. */
  readonly suggestion?: string | undefined;
  readonly inKey?: boolean | undefined;
  /** What is wrong is that a key or a value is not there. */
  readonly isAbsent?: boolean | undefined;
}

export type Match = { readonly verdict: 'always' | 'maybe' } | ({ readonly verdict: 'never' } & Mismatch);
