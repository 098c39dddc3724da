// The values that only Ruby has. Each is an Unknown to the rest of the evaluator, so none can mislead it.
import type { RubyNode } from '@pplint/project/ruby';
import { type Computed, type List, Unknown, type Value } from '../values/value.ts';
import type { Locals } from './locals.ts';

export abstract class RubyObject extends Unknown {
  constructor() {
    super('a Ruby object', undefined, 0, 0);
  }
}

/** A string, array or hash that may be changed in place. Only code that changes some has any. */
export class Mutable extends RubyObject {
  /** For a hash, what gives the value of a key that it lacks. */
  fallback: ((key: Value) => Value) | undefined = undefined;

  constructor(public content: Value) {
    super();
  }
}

export class RubySymbol extends RubyObject {
  constructor(readonly name: string) {
    super();
  }
}

/** A class or module, by its full name. */
export class Constant extends RubyObject {
  constructor(readonly name: string) {
    super();
  }
}

/** Of integers. An end that is open is undefined. */
export class IntegerRange extends RubyObject {
  constructor(
    readonly first: number | undefined,
    readonly last: number | undefined,
    readonly excludesLast: boolean,
  ) {
    super();
  }
}

export class Match extends RubyObject {
  constructor(readonly groups: RegExpExecArray) {
    super();
  }
}

/** What `each_with_index` and the like give without a block. `method` of `items` does the same with one. */
export class Enumerator extends RubyObject {
  constructor(
    readonly items: List,
    readonly method: string,
  ) {
    super();
  }
}

/** A block, or a lambda. */
export class Block extends RubyObject {
  constructor(
    readonly call: (...values: Value[]) => Value,
    /** Where it is written, and the variables that it sees. */
    readonly written?: { readonly code: RubyNode; readonly locals: Locals },
  ) {
    super();
  }
}

/** A call of a method. */
export interface Message {
  readonly name: string;
  readonly node: RubyNode;
  /** The arguments. None is a Choice or a Mutable, though what they hold may be. */
  readonly values: readonly Value[];
  /** The same as they were passed, for a method that keeps one. */
  readonly given: readonly Value[];
  readonly block: Block | undefined;
}

/** Something of Puppet's that Ruby code can talk to, such as a scope. */
export class HostObject extends RubyObject {
  constructor(readonly answer: (message: Message) => Computed) {
    super();
  }
}
