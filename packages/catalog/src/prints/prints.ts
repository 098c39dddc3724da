// Prints of values and conditions. They hold no place and no variable's name, so they can be compared between revisions.
import type { PuppetType } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { type Cell, digestOf, type Location } from '@pplint/project';
import { ALWAYS, type Condition, not } from '../logic/condition.ts';
import type { Atom } from '../logic/conditions.ts';
import type { Universe } from '../universe.ts';
import { printValue } from '../values/print.ts';
import {
  Choice,
  Collected,
  DataType,
  Hash,
  List,
  Reference,
  Sensitive,
  Text,
  Unknown,
  type Value,
} from '../values/value.ts';
import type { Collector, Query } from '../world/records.ts';
import { printOfName } from './names.ts';

const PRIME = 2n ** 127n - 1n;
/** A shorter text is its own print. */
const LONG_TEXT = 64;

export const digestOfAll = (...parts: readonly unknown[]): string => digestOf(JSON.stringify(parts));

const complement = (weight: bigint): bigint => (PRIME + 1n - weight) % PRIME;

/** With what its aliases stand for. */
function printOfType(type: PuppetType): string {
  const seen = new Set<string>();
  return JSON.stringify(type, (_, part: PuppetType | number) => {
    if (typeof part === 'number') return String(part);
    if (part?.kind !== 'alias') return part;
    return seen.has(part.name) ? part.name : seen.add(part.name) && [part.target()];
  });
}

export class Prints {
  readonly #universe: Universe;
  readonly #values = new WeakMap<object, string>();
  readonly #weights = new Map<Condition, bigint>([[ALWAYS, 1n]]);
  readonly #points = new Map<Atom, bigint>();
  readonly #conditions = new Map<Condition, string>();
  /** What the kept prints have read. */
  readonly #cells: Cell[] = [];

  constructor(universe: Universe) {
    this.#universe = universe;
  }

  readonly of = (value: Value): string => {
    if (typeof value === 'string') return value.length < LONG_TEXT ? JSON.stringify(value) : digestOf(value);
    if (typeof value !== 'object') return String(value);
    let print = this.#values.get(value);
    if (print === undefined) this.#values.set(value, (print = digestOfAll(...this.#partsOf(value))));
    return print;
  };

  ofCondition(condition: Condition): string {
    let print = this.#conditions.get(condition);
    if (print === undefined) this.#conditions.set(condition, (print = this.#weigh(condition).toString(32)));
    return print;
  }

  /** A kept print serves later catalogs without reading anything, so each of them rests on what all have read. */
  restOnFiles(): void {
    for (const cell of this.#cells) this.#universe.project.inputs.use(cell);
  }

  #partsOf(value: Value & object): unknown[] {
    const { of } = this;
    if (value instanceof Unknown) return ['unknown', this.#originOf(value)];
    if (value instanceof Text) return ['text', value.parts.map(of)];
    if (value instanceof List) return ['list', value.items.map(of)];
    if (value instanceof Hash) return ['hash', Array.from(value.entries, (pair) => pair.map(of))];
    if (value instanceof Choice)
      return ['choice', value.options.map((it) => `${this.ofCondition(it.when)} ${of(it.value)}`).sort()];
    if (value instanceof Reference) return ['reference', value.type, of(value.title)];
    if (value instanceof Sensitive) return ['sensitive', of(value.value)];
    if (value instanceof DataType) return ['type', printOfType(value.type)];
    if (!(value instanceof Collected)) return ['plain', printValue(value, of)];
    const { type, isExported, query } = value.collector as Collector;
    return ['collector', type, isExported, this.#ofQuery(query)];
  }

  #ofQuery(query: Query): unknown[] {
    if ('left' in query) return [query.kind, this.#ofQuery(query.left), this.#ofQuery(query.right)];
    return 'name' in query ? [query.kind, query.name, this.of(query.value)] : [query.kind];
  }

  #originOf(unknown: Unknown): unknown {
    const { origin, label } = unknown;
    const { project } = this.#universe;
    const textAt = ({ path, start, end }: Location): string | undefined => project.text(path)?.text.slice(start, end);
    if (typeof origin === 'string') return origin;
    if (origin instanceof Unknown) {
      const [key] = [...origin.derived!].find(([, derived]) => derived === unknown)!;
      return [this.of(origin), this.of(key)];
    }
    if (origin) return this.#reading(() => textAt(origin));
    if (typeof label === 'function') return label(this.of);
    // Nothing tells what else it came from, so any edit of its file counts.
    if (typeof label === 'object') return this.#reading(() => [label.start, project.text(label.path)?.text]);
    return this.#reading(() => printOfName(project, label));
  }

  #reading<Result>(compute: () => Result): Result {
    const cell = this.#universe.project.inputs.track(compute);
    if (cell.sources.length > 0) this.#cells.push(cell);
    return cell.value;
  }

  /**
   * The shape of a diagram depends on the order of its tests, which moved code changes. Read as a polynomial, and worked
   * out at a point that the tests' prints give, it does not (Blum, Chandra and Wegman, 1980).
   */
  #weigh(condition: Condition): bigint {
    if (condition & 1) return complement(this.#weigh(not(condition)));
    let weight = this.#weights.get(condition);
    if (weight === undefined) {
      const { conditions } = this.#universe;
      const point = this.#pointOf(conditions.atomOf(condition)!);
      const [high, low] = [true, false].map((holds) => this.#weigh(conditions.branch(condition, holds)));
      const replaced = this.#weigh(conditions.lowGivenTop(condition));
      this.#weights.set(condition, (weight = (low! + point * (high! + PRIME - replaced)) % PRIME));
    }
    return weight;
  }

  #pointOf(atom: Atom): bigint {
    const { subject, test } = atom;
    if (test.standsFor !== undefined) return this.#weigh(test.standsFor);
    let point = this.#points.get(atom);
    if (point === undefined) {
      const print = digestOfAll(this.of(test.about ?? subject), test.describe(true), this.of(test.operand));
      this.#points.set(atom, (point = BigInt(`0x${Buffer.from(print, 'base64').toString('hex')}`) % PRIME));
    }
    return point;
  }
}

export const printsOf = perObject((universe: Universe) => new Prints(universe));
