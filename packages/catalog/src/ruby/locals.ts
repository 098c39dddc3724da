import type { Condition } from '../logic/condition.ts';
import { choose, narrow } from '../values/choices.ts';
import type { Context } from '../values/context.ts';
import type { Value } from '../values/value.ts';

/** What something holds after it is given a value on the current path. It exists under `within`. */
export function replaced(context: Context, within: Condition, old: Value, value: Value): Value {
  const elsewhere = context.conditions.without(within, context.path);
  if (!context.isPossible(elsewhere)) return value;
  return choose(context, [
    { when: context.path, value },
    { when: elsewhere, value: old },
  ]);
}

/** The variables of a program, a method or one run of a block. Unlike Puppet's, they can be assigned again. */
export class Locals {
  readonly values = new Map<string, Value>();

  constructor(
    readonly when: Condition,
    /** For a block, those around it. */
    readonly outer?: Locals,
  ) {}

  /** The locals of the block that lies `depth` levels further out. */
  at(depth: number): Locals | undefined {
    return depth === 0 ? this : this.outer?.at(depth - 1);
  }

  /** Those in which the name may be declared: up to the nearest that has given it a value. */
  around(name: string): Locals[] {
    return [this, ...(this.values.has(name) ? [] : (this.outer?.around(name) ?? []))];
  }

  read(context: Context, name: string): Value {
    return narrow(context, this.values.get(name));
  }

  write(context: Context, name: string, value: Value): void {
    this.values.set(
      name,
      context.path === this.when ? value : replaced(context, this.when, this.values.get(name), value),
    );
  }
}
