// Hiera's merge strategies. The deep one follows the deep_merge gem, oddities included.
import type { Location } from '../model.ts';
import type { Condition, Primitive, Shape } from './domain.ts';
import type { MergeStrategy } from './model.ts';
import type { Found, Reading } from './reading.ts';

export interface Merge {
  readonly strategy: MergeStrategy;
  readonly knockoutPrefix?: string | undefined;
  readonly sortsArrays?: boolean;
  readonly mergesHashArrays?: boolean;
}

/** What a file, a level or a layer has for the key. */
export interface Part<Value> extends Found<Value> {
  readonly at: Location | undefined;
}

/** Pairs of conditional values that one merge tries. */
const MAX_PAIRS = 48;

const isNil = (shape: Shape<unknown>): boolean => shape.kind === 'scalar' && shape.value === undefined;
const isFalsy = (shape: Shape<unknown>): boolean => isNil(shape) || (shape.kind === 'scalar' && shape.value === false);

export class Merger<Value> {
  readonly #reading: Reading<Value>;
  readonly #merge: Merge;
  /** The lower of the two values being merged, which gets the blame. */
  #at: Location | undefined;

  constructor(reading: Reading<Value>, merge: Merge) {
    this.#reading = reading;
    this.#merge = merge;
  }

  /** Merges from the highest priority down. Where Hiera has only one place to search, it merges nothing. */
  fold(parts: readonly Part<Value>[], isOnePlace: boolean, when: Condition): Part<Value> {
    const { domain, logic } = this.#reading;
    const alone = ({ value }: Part<Value>): Value =>
      this.#merge.strategy === 'unique'
        ? this.#reading.map(value, when, (it) => (isOnePlace ? this.#withoutRepeats(it) : this.#flattened(it)))
        : value;
    return parts.slice(1).reduce(
      (high, low) => {
        const both = logic.and(high.found, low.found);
        const onlyLow = logic.without(low.found, high.found);
        const options = [{ when: logic.without(high.found, low.found), value: high.value }];
        this.#at = low.at;
        if (logic.overlap(both, when))
          options.push({ when: both, value: this.#mergeTwo(high.value, low.value, logic.and(both, when)) });
        if (onlyLow !== logic.never) options.push({ when: onlyLow, value: alone(low) });
        const value = domain.choose(options.filter((option) => option.when !== logic.never));
        return { value, found: logic.or(high.found, low.found), at: high.at };
      },
      { ...parts[0]!, value: alone(parts[0]!) },
    );
  }

  #shape(value: Value): Shape<Value> {
    return this.#reading.domain.shapeOf(value);
  }

  /** The first of the values that is unknown tells why the result is. */
  #unsure(...values: readonly Value[]): Value {
    return this.#reading.domain.unknown('a merge meets a value that is not known', values);
  }

  #fail(message: string, when: Condition): Value {
    return this.#reading.fail({ at: this.#at }, message, when);
  }

  #list(items: readonly Value[] | undefined, ...from: readonly Value[]): Value {
    return items ? this.#reading.domain.make({ kind: 'list', items }) : this.#unsure(...from);
  }

  #pairs(high: Value, low: Value, when: Condition, merge: (high: Value, low: Value, when: Condition) => Value): Value {
    const reading = this.#reading;
    const count = reading.optionsOf(high, when).length * reading.optionsOf(low, when).length;
    if (count > MAX_PAIRS) return reading.domain.beyond('alternatives');
    reading.domain.spend(count);
    return reading.map(high, when, (a, here) => reading.map(low, here, (b, both) => merge(a, b, both)));
  }

  #mergeTwo(high: Value, low: Value, when: Condition): Value {
    const { strategy } = this.#merge;
    if (strategy === 'deep') return this.#deep(high, low, when);
    return this.#pairs(high, low, when, (...pair) =>
      strategy === 'hash' ? this.#hash(...pair) : this.#unique(...pair),
    );
  }

  /** Puppet takes only Data here, and a hash of Data has strings for keys. */
  #hasOddKey(value: Value): boolean {
    const shape = this.#shape(value);
    if (shape.kind === 'list') return shape.items.some((item) => this.#hasOddKey(item));
    return (
      shape.kind === 'hash' &&
      [...shape.entries].some(([key, item]) => typeof key !== 'string' || this.#hasOddKey(item))
    );
  }

  #refusal(high: Value, low: Value, when: Condition, refuses: (shape: Shape<Value>) => boolean): Value | undefined {
    const odd = [low, high].filter((value) => refuses(this.#shape(value)));
    const isOddKey = odd.length === 0 && (this.#hasOddKey(high) || this.#hasOddKey(low));
    if (odd.length === 0 && !isOddKey) return undefined;
    const what = isOddKey ? 'a hash whose key is no String' : this.#reading.kindOf(odd[0]!);
    return this.#fail(`a ${this.#merge.strategy} merge cannot take ${what}`, when);
  }

  #hash(high: Value, low: Value, when: Condition): Value {
    const refusal = this.#refusal(high, low, when, (it) => (it.kind === 'unknown' ? it.isString : it.kind !== 'hash'));
    if (refusal) return refusal;
    const [a, b] = [this.#shape(high), this.#shape(low)];
    if (a.kind !== 'hash' || b.kind !== 'hash') return this.#unsure(high, low);
    return this.#reading.domain.make({ kind: 'hash', entries: new Map([...b.entries, ...a.entries]) }, [high, low]);
  }

  #unique(high: Value, low: Value, when: Condition): Value {
    const refusal = this.#refusal(high, low, when, (it) => it.kind === 'hash' || isNil(it));
    return refusal ?? this.#withoutRepeats(this.#flattened(high, low));
  }

  #flattened(...values: readonly Value[]): Value {
    const items: Value[] = [];
    const add = (value: Value): boolean => {
      const shape = this.#shape(value);
      if (shape.kind === 'list') return shape.items.every(add);
      items.push(value);
      return shape.kind === 'unknown' ? shape.isString : shape.kind !== 'choice';
    };
    return this.#list(values.every(add) ? items : undefined, ...values);
  }

  /** Equal for values that Ruby takes for the same item. Undefined unless all of it is known. */
  #fingerprint(value: Value): string | undefined {
    const shape = this.#shape(value);
    if (shape.kind === 'scalar') return `${shape.isFloat ? 'f' : ''}${JSON.stringify(shape.value)}`;
    if (shape.kind !== 'list' && shape.kind !== 'hash') return undefined;
    const prints: string[] = [];
    for (const [key, item] of shape.kind === 'list' ? shape.items.entries() : shape.entries) {
      const print = this.#fingerprint(item);
      if (print === undefined) return undefined;
      prints.push(`${JSON.stringify(key)}:${print}`);
    }
    return `${shape.kind}(${prints.sort().join()})`;
  }

  /** What is known of them rules out that they are equal. */
  #differ(one: Value, other: Value): boolean {
    const [a, b] = [this.#shape(one), this.#shape(other)];
    if (a.kind === 'choice' || b.kind === 'choice') return false;
    if (a.kind === 'unknown') return a.isString && b.kind !== 'unknown' && this.#reading.stringOf(other) === undefined;
    if (b.kind === 'unknown') return this.#differ(other, one);
    if (a.kind === 'list' && b.kind === 'list')
      return a.items.length !== b.items.length || a.items.some((item, at) => this.#differ(item, b.items[at]!));
    if (a.kind !== 'hash' || b.kind !== 'hash')
      return a.kind !== 'scalar' || b.kind !== 'scalar' || a.value !== b.value;
    return (
      a.entries.size !== b.entries.size ||
      [...a.entries].some(([key, item]) => !b.entries.has(key) || this.#differ(item, b.entries.get(key)!))
    );
  }

  /** Undefined if two of them may or may not be equal. */
  #distinct(items: readonly Value[]): Value[] | undefined {
    const known = new Set<string>();
    const vague = new Set<Value>();
    const kept = items.filter((item) => {
      const print = this.#fingerprint(item);
      return print === undefined ? !vague.has(item) && vague.add(item) : !known.has(print) && known.add(print);
    });
    this.#reading.domain.spend((vague.size * kept.length) >> 4);
    const isDecided = [...vague].every((one) => kept.every((other) => one === other || this.#differ(one, other)));
    return isDecided ? kept : undefined;
  }

  #withoutRepeats(value: Value): Value {
    const shape = this.#shape(value);
    return shape.kind === 'list' ? this.#list(this.#distinct(shape.items), value) : value;
  }

  /** What a string knocks out, if it has the prefix. */
  #target(value: Value): string | undefined {
    const { knockoutPrefix } = this.#merge;
    const text = this.#reading.stringOf(value);
    if (knockoutPrefix === undefined || !text?.includes(knockoutPrefix)) return undefined;
    const lines = text.split('\n').map((it) => (it.startsWith(knockoutPrefix) ? it.slice(knockoutPrefix.length) : it));
    return lines.join('\n') === text ? undefined : lines.join('\n');
  }

  /**
   * What only the higher value has, the gem merges with a shallow copy of itself, so that repeats and knockouts go.
   * `copyDepth` counts the steps since; from the second, both sides are one object.
   */
  #deep(higher: Value, lower: Value, within: Condition, copyDepth = 0): Value {
    const merge = (high: Value, low: Value, when: Condition): Value => {
      const [a, b] = [this.#shape(high), this.#shape(low)];
      if (isNil(a)) return low;
      if (isFalsy(b)) return high;
      if (a.kind === 'scalar' || a.kind === 'unknown') {
        const hasKnockout = this.#merge.knockoutPrefix !== undefined;
        if (a.kind === 'unknown') return (a.isString || copyDepth > 0) && !hasKnockout ? high : this.#unsure(high);
        if (this.#target(high) === undefined) return high;
        return b.kind === 'unknown' && !b.isString ? this.#unsure(low) : this.#reading.scalar('');
      }
      if (b.kind === 'unknown' && !b.isString) return this.#unsure(low);
      if (a.kind === 'list') return this.#deepLists(a.items, b.kind === 'list' ? b.items : undefined, when, copyDepth);
      if (a.kind !== 'hash' || a.entries.size === 0) return low;
      const entries =
        b.kind === 'hash' ? this.#deepEntries(a.entries, b.entries, when, copyDepth) : this.#replacing(a.entries, when);
      return this.#reading.domain.make({ kind: 'hash', entries }, [high, low]);
    };
    if (copyDepth === 0) return this.#pairs(higher, lower, within, merge);
    return this.#reading.map(higher, within, (value, when) => merge(value, value, when));
  }

  #deepEntries(
    high: ReadonlyMap<Primitive, Value>,
    low: ReadonlyMap<Primitive, Value>,
    within: Condition,
    copyDepth: number,
  ): Map<Primitive, Value> {
    const merged = new Map(low);
    for (const [key, value] of high) {
      const alone = (when: Condition): Value => this.#deep(value, value, when, copyDepth + 1);
      const over = (old: Value, when: Condition): Value =>
        isFalsy(this.#shape(old)) ? alone(when) : this.#deep(value, old, when);
      merged.set(key, low.has(key) && copyDepth === 0 ? this.#reading.map(low.get(key)!, within, over) : alone(within));
    }
    return merged;
  }

  /** The gem puts the hash in place of another value at its first key, and merges each further one with itself. */
  #replacing(high: ReadonlyMap<Primitive, Value>, when: Condition): Map<Primitive, Value> {
    return new Map([...high].map(([key, value], at) => [key, at === 0 ? value : this.#deep(value, value, when, 2)]));
  }

  #deepLists(high: readonly Value[], low: readonly Value[] | undefined, when: Condition, copyDepth: number): Value {
    const { knockoutPrefix, mergesHashArrays, sortsArrays } = this.#merge;
    const isVague = (item: Value): boolean => /^(?:unknown|choice)$/.test(this.#shape(item).kind);
    const targets = new Set(high.flatMap((item) => this.#target(item) ?? []));
    const mayBeKnockedOut = high.some(isVague) || (targets.size > 0 && low?.some(isVague));
    if (knockoutPrefix !== undefined && mayBeKnockedOut) return this.#unsure(...high, ...(low ?? []));
    if (targets.size > 0 && copyDepth > 1)
      return this.#reading.domain.unknown('a knockout in a list that no lower level has makes Ruby skip items');

    const added = high.filter((item) => this.#target(item) === undefined);
    if (!low) return this.#list(added);
    const gone = new Set([...targets].flatMap((target) => [target, knockoutPrefix + target]));
    // The bare prefix empties the list.
    const kept = targets.has('') ? [] : low.filter((item) => !gone.has(this.#reading.stringOf(item)!));
    const all = [...kept, ...added];
    if (mergesHashArrays && all.some(isVague)) return this.#unsure(...all);
    const isByPosition = mergesHashArrays && all.every((item) => this.#shape(item).kind === 'hash');
    const byPosition = (item: Value, at: number): Value =>
      at < added.length ? this.#deep(added[at]!, item, when, copyDepth && copyDepth + 1) : item;
    const items = isByPosition ? [...kept.map(byPosition), ...added.slice(kept.length)] : this.#distinct(all);
    return items && sortsArrays ? this.#sorted(items, when) : this.#list(items, ...all);
  }

  #sorted(items: readonly Value[], when: Condition): Value {
    const shapes = items.map((item) => this.#shape(item));
    const keys = shapes.map((shape) => (shape.kind === 'scalar' ? shape.value : undefined));
    if (items.length < 2) return this.#list(items);
    if (keys.every((key) => typeof key === 'string') || keys.every((key) => typeof key === 'number')) {
      const order = [...keys.keys()].sort((a, b) => (keys[a]! < keys[b]! ? -1 : Number(keys[a]! > keys[b]!)));
      return this.#list(order.map((at) => items[at]!));
    }
    const prints = new Set(items.map((item) => this.#fingerprint(item)));
    const mayCompare = prints.has(undefined) || prints.size === 1 || shapes.every(({ kind }) => kind === 'list');
    if (mayCompare) return this.#unsure(...items);
    return this.#fail('sort_merged_arrays cannot sort items that are not all strings or all numbers', when);
  }
}
