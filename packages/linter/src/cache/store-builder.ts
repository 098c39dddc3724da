import { perObject } from '@pplint/grammar/common';
import type { Cell, Host, Input } from '@pplint/project';
import type { EarlierResults } from './earlier-results.ts';
import type { Stamps } from './stamps.ts';
import { digestOf, extended, type InputRecord, joinLines, printRecord, type Stored } from './stored.ts';

/** Gathers this run's results, and the earlier ones that still hold, into one graph. */
export class StoreBuilder {
  readonly #host: Host;
  readonly #stamps: Stamps;
  readonly #earlier: EarlierResults | undefined;
  readonly #base: Stored | undefined;
  readonly #inputs = new Map<string, number>();
  readonly #witnessOf: number[] = [];
  readonly #witnesses = new Map<string, number>();
  readonly #sourceStarts = [0];
  readonly #sources: number[] = [];
  /** As JSON, by node. */
  readonly #searches = new Map<number, string>();
  readonly #results = new Map<string, { readonly reference: number; readonly json: Uint8Array }>();
  readonly #added = new Map<Cell, number>();
  readonly #copied = perObject((_from: EarlierResults) => new Map<number, number>());

  /** With `add`, the earlier graph stays as it is and the new one follows it. With `whole`, what holds of it is copied. */
  constructor(host: Host, stamps: Stamps, earlier: EarlierResults | undefined, mode: 'add' | 'whole' | 'apart') {
    this.#host = host;
    this.#stamps = stamps;
    this.#earlier = earlier;
    this.#base = mode === 'add' ? earlier?.stored : undefined;
    if (mode === 'whole' && earlier) this.addAll(earlier);
  }

  /** Copies the results that hold. */
  addAll(from: EarlierResults): void {
    from.indexByKey.forEach((result, key) => {
      const json = from.jsonOf(result);
      if (json) this.#results.set(key, { reference: this.#copy(from, from.referenceOf(result)), json });
    });
  }

  /** The cell stands for the earlier result of that key. */
  addRecalled(key: string, cell: Cell): void {
    this.#added.set(cell, this.#referenceOf(key));
  }

  addComputed(key: string, cell: Cell): void {
    this.#results.set(key, { reference: this.#convert(cell), json: Buffer.from(JSON.stringify(cell.value)) });
  }

  /** Its parts must have been added. */
  addCombined(key: string, value: unknown, parts: readonly string[]): void {
    const reference = this.#node(parts.map((part) => this.#referenceOf(part)));
    this.#results.set(key, { reference, json: Buffer.from(JSON.stringify(value)) });
  }

  values(): Uint8Array[] {
    return Array.from(this.#results.values(), ({ json }) => json);
  }

  index(): Stored {
    const results = [...this.#results.values()];
    const witnesses = [...this.#witnesses.keys()];
    const stored: Stored = {
      inputs: joinLines([...this.#inputs.keys()]),
      witnessOf: Int32Array.from(this.#witnessOf),
      witnesses: joinLines(witnesses),
      stamps: Float64Array.from(witnesses.flatMap((path) => this.#stamps.of(path)!)),
      sourceStarts: Int32Array.from(this.#sourceStarts),
      sources: Int32Array.from(this.#sources),
      searchNodes: Int32Array.from(this.#searches.keys()),
      searches: joinLines([...this.#searches.values()]),
      additions: 0,
      keys: joinLines([...this.#results.keys()]),
      references: Int32Array.from(results, ({ reference }) => reference),
    };
    return this.#base ? extended(this.#base, stored) : stored;
  }

  #referenceOf(key: string): number {
    if (this.#results.has(key)) return this.#results.get(key)!.reference;
    const old = this.#earlier!.referenceOf(this.#earlier!.indexByKey.get(key)!);
    return this.#base ? old : this.#copy(this.#earlier!, old);
  }

  #copy(earlier: EarlierResults, old: number): number {
    let reference = this.#copied(earlier).get(old);
    if (reference === undefined) {
      reference =
        old < 0
          ? this.#copyInput(earlier, old)
          : this.#node(
              Array.from(earlier.sourcesOf(old), (source) => this.#copy(earlier, source)),
              earlier.searchOf(old),
            );
      this.#copied(earlier).set(old, reference);
    }
    return reference;
  }

  /** Only under a search that has held all the same can it have changed. */
  #copyInput(earlier: EarlierResults, old: number): number {
    const record = earlier.recordOf(~old);
    return earlier.holds(old) ? this.#input(record, earlier.witnessOf(~old)) : this.#current(record);
  }

  #convert(cell: Cell): number {
    let reference = this.#added.get(cell);
    if (reference === undefined) {
      reference = cell.input
        ? this.#current(cell.input)
        : this.#node(
            cell.sources.map((source) => this.#convert(source)),
            cell.search && JSON.stringify(cell.search),
          );
      this.#added.set(cell, reference);
    }
    return reference;
  }

  #current(input: Input): number {
    return this.#input({ question: input.question, path: input.path, digest: digestOf(this.#host, input) });
  }

  #node(references: readonly number[], search?: string): number {
    const distinct = new Set(references);
    if (distinct.size === 1 && search === undefined) return references[0]!;
    for (const reference of distinct) this.#sources.push(reference);
    const nodesBefore = this.#base ? this.#base.sourceStarts.length - 1 : 0;
    const node = nodesBefore + this.#sourceStarts.push(this.#sources.length) - 2;
    if (search !== undefined) this.#searches.set(node, search);
    return node;
  }

  #input(record: InputRecord, knownWitness?: string): number {
    const line = printRecord(record);
    if (!this.#inputs.has(line)) {
      this.#inputs.set(line, this.#inputs.size);
      const witness = knownWitness ?? this.#stamps.witnessOf(record);
      const isUsable = witness !== undefined && this.#stamps.of(witness) !== undefined;
      if (isUsable && !this.#witnesses.has(witness)) this.#witnesses.set(witness, this.#witnesses.size);
      this.#witnessOf.push(isUsable ? this.#witnesses.get(witness)! : -1);
    }
    return ~(this.#inputs.get(line)! + (this.#base?.witnessOf.length ?? 0));
  }
}
