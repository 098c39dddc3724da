import type { Location } from '../model.ts';
import type { Condition, HieraDomain, Logic, Option, Primitive } from './domain.ts';
import type { HieraVariable } from './model.ts';

/** Something for which Puppet fails the lookup. */
export interface HieraFault {
  readonly message: string;
  /** In the data; undefined if the lookup itself is at fault. */
  readonly at: Location | undefined;
  /** The `%{…}` within that string. */
  readonly written?: string;
  /** It is a variable that is not set, which only Puppet 8 refuses. */
  readonly isUnset?: boolean;
  readonly when: Condition;
}

export type Blame = Omit<HieraFault, 'message' | 'when'>;

/** A value that is there only under a condition. */
export interface Found<Value> {
  readonly value: Value;
  readonly found: Condition;
}

const KIND_NAMES: Readonly<Record<string, string>> = {
  string: 'a String',
  number: 'a number',
  boolean: 'a Boolean',
  undefined: 'undef',
  list: 'an Array',
  hash: 'a Hash',
  unknown: 'a String',
};

/** What the parts of one lookup share: the domain, work on its conditional values, and the faults that were met. */
export class Reading<Value> {
  readonly domain: HieraDomain<Value>;
  readonly logic: Logic;
  readonly faults: HieraFault[] = [];

  constructor(domain: HieraDomain<Value>) {
    this.domain = domain;
    this.logic = domain.logic;
  }

  scalar(value: Primitive): Value {
    return this.domain.make({ kind: 'scalar', value });
  }

  nothing(): Found<Value> {
    return { value: this.scalar(undefined), found: this.logic.never };
  }

  stringOf(value: Value): string | undefined {
    const shape = this.domain.shapeOf(value);
    return shape.kind === 'scalar' && typeof shape.value === 'string' ? shape.value : undefined;
  }

  /** For a message, which must not quote data. */
  kindOf(value: Value): string {
    const shape = this.domain.shapeOf(value);
    return KIND_NAMES[shape.kind === 'scalar' ? typeof shape.value : shape.kind]!;
  }

  /** Gives what stands in for the value that Puppet never gets. */
  fail(blame: Blame, message: string, when: Condition): Value {
    this.faults.push({ ...blame, message, when });
    return this.domain.unknown(`Puppet fails: ${message}`);
  }

  /** What it can be under the condition. */
  optionsOf(value: Value, when: Condition): readonly Option<Value>[] {
    const shape = this.domain.shapeOf(value);
    if (shape.kind !== 'choice') return [{ when: this.logic.always, value }];
    return shape.options.filter((option) => this.logic.overlap(option.when, when));
  }

  /** Computes with each option in turn, under the condition that it occurs. */
  map(value: Value, when: Condition, compute: (value: Value, when: Condition) => Value): Value {
    return this.domain.choose(
      this.optionsOf(value, when).map((option) => ({
        when: option.when,
        value: compute(option.value, this.logic.and(when, option.when)),
      })),
    );
  }

  /** One result out of several whose conditions exclude each other. */
  join(results: readonly Option<Found<Value>>[]): Found<Value> {
    const { logic } = this;
    if (results.length === 1) return results[0]!.value;
    const options = results
      .map(({ when, value }) => ({ when: logic.and(when, value.found), value: value.value }))
      .filter(({ when }) => when !== logic.never);
    if (options.length === 0) return this.nothing();
    const found = results.every(({ value }) => value.found === logic.always)
      ? logic.always
      : options.reduce((any, { when }) => logic.or(any, when), logic.never);
    return { value: this.domain.choose(options), found };
  }

  /** The first where it is found, and the second elsewhere. */
  orElse(first: Found<Value>, when: Condition, second: (when: Condition) => Found<Value>): Found<Value> {
    const { logic } = this;
    if (first.found === logic.always) return first;
    if (first.found === logic.never) return second(when);
    return this.join([
      { when: first.found, value: { value: first.value, found: logic.always } },
      { when: logic.without(logic.always, first.found), value: second(logic.without(when, first.found)) },
    ]);
  }

  /** Follows the keys of `users.alice.uid`. A null that is written there is found. */
  dig(value: Value, keys: readonly (string | number)[], when: Condition, blame: Blame): Found<Value> {
    const { domain, logic } = this;
    const [key, ...rest] = keys;
    if (key === undefined) return { value, found: logic.always };
    const step = (whole: Value, here: Condition): Found<Value> => {
      const shape = domain.shapeOf(whole);
      const into = (part: Value): Found<Value> => this.dig(part, rest, here, blame);
      if (shape.kind === 'unknown' && !shape.isString) return into(domain.itemOf(whole, key));
      if (shape.kind === 'hash') return shape.entries.has(key) ? into(shape.entries.get(key)!) : this.nothing();
      if (shape.kind === 'list' && typeof key === 'number')
        return key in shape.items ? into(shape.items[key]!) : this.nothing();
      if (shape.kind === 'scalar' && shape.value === undefined) return this.nothing();
      const message = `Hiera cannot dig for '${key}' in ${this.kindOf(whole)}`;
      return { value: this.fail(blame, message, here), found: logic.always };
    };
    return this.join(
      this.optionsOf(value, when).map((it) => ({ when: it.when, value: step(it.value, logic.and(when, it.when)) })),
    );
  }

  /** With its keys dug out; `undef` where one is absent. */
  variable(
    variable: HieraVariable,
    when: Condition,
    blame: Blame,
    root = { value: this.domain.variable(variable) },
  ): Value {
    const undef = (): Found<Value> => ({ value: this.scalar(undefined), found: this.logic.always });
    return this.orElse(this.dig(root.value, variable.segments, when, blame), when, undef).value;
  }
}
