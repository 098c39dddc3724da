import type { Host, Search, Searches } from '@pplint/project';
import type { CacheFile } from './cache-file.ts';
import type { Stamps } from './stamps.ts';
import { digestOf, type InputRecord, parseRecord, splitLines, type Stored } from './stored.ts';

type Readable = Pick<CacheFile<Stored>, 'index' | 'value'>;

const UNKNOWN = 0;
const HOLDS = 1;
const CHANGED = 2;

/** What an earlier run stored, and which of it still holds. Each input is looked at once, and only if it matters. */
export class EarlierResults {
  /** Some input holds although its stamp is new, so storing again would speed up the next run. */
  hasNewStamps = false;
  readonly indexByKey: ReadonlyMap<string, number>;
  readonly file: Readable;
  readonly stored: Stored;
  readonly #host: Host;
  readonly #searches: Searches;
  readonly #stamps: Stamps;
  readonly #searchByNode = new Map<number, string>();
  readonly #changedIn = new Map<number, readonly string[]>();
  readonly #witnesses: readonly string[];
  readonly #verdicts: { readonly inputs: Uint8Array; readonly witnesses: Uint8Array; readonly nodes: Uint8Array };
  #records: readonly string[] | undefined;

  constructor(file: Readable, host: Host, searches: Searches, stamps: Stamps) {
    const stored = file.index;
    this.file = file;
    this.stored = stored;
    this.#host = host;
    this.#searches = searches;
    this.#stamps = stamps;
    splitLines(stored.searches).forEach((json, index) => this.#searchByNode.set(stored.searchNodes[index]!, json));
    this.#witnesses = splitLines(stored.witnesses);
    const indexByKey = new Map<string, number>();
    splitLines(stored.keys).forEach((key, index) => indexByKey.set(key, index));
    this.indexByKey = indexByKey;
    this.#verdicts = {
      inputs: new Uint8Array(stored.witnessOf.length),
      witnesses: new Uint8Array(this.#witnesses.length),
      nodes: new Uint8Array(stored.sourceStarts.length),
    };
  }

  referenceOf(result: number): number {
    return this.stored.references[result]!;
  }

  /** Undefined unless it still holds. */
  jsonOf(result: number): Buffer | undefined {
    return this.holds(this.referenceOf(result)) ? this.file.value(result) : undefined;
  }

  sourcesOf(node: number): Int32Array {
    const { sources, sourceStarts } = this.stored;
    return sources.subarray(sourceStarts[node], sourceStarts[node + 1]);
  }

  /** As JSON, if the node stands for one. */
  searchOf(node: number): string | undefined {
    return this.#searchByNode.get(node);
  }

  recordOf(input: number): InputRecord {
    return parseRecord((this.#records ??= splitLines(this.stored.inputs))[input]!);
  }

  /** The path whose stamp still vouches for the input. */
  witnessOf(input: number): string | undefined {
    const witness = this.stored.witnessOf[input]!;
    if (witness < 0) return undefined;
    const path = this.#witnesses[witness]!;
    const { witnesses } = this.#verdicts;
    if (witnesses[witness] === UNKNOWN) {
      const isSame = this.#stamps.of(path)?.every((part, index) => part === this.stored.stamps[4 * witness + index]);
      witnesses[witness] = isSame ? HOLDS : CHANGED;
    }
    return witnesses[witness] === HOLDS ? path : undefined;
  }

  holds(reference: number): boolean {
    const { inputs, nodes } = this.#verdicts;
    if (reference < 0) return (inputs[~reference] ||= this.#inputHolds(~reference) ? HOLDS : CHANGED) === HOLDS;
    return (nodes[reference] ||= this.#nodeHolds(reference) ? HOLDS : CHANGED) === HOLDS;
  }

  #nodeHolds(node: number): boolean {
    const { sources, sourceStarts } = this.stored;
    const search = this.#searchByNode.get(node);
    if (search !== undefined) return this.#searchHolds(search, sources[sourceStarts[node]!]!);
    const end = sourceStarts[node + 1]!;
    for (let at = sourceStarts[node]!; at < end; at++) if (!this.holds(sources[at]!)) return false;
    return true;
  }

  #searchHolds(json: string, files: number): boolean {
    if (this.holds(files)) return true;
    if (!this.#changedIn.has(files)) {
      const reads = files < 0 ? [files] : [...this.sourcesOf(files)];
      this.#changedIn.set(
        files,
        reads.filter((read) => !this.holds(read)).map((read) => this.recordOf(~read).path),
      );
    }
    const { test, subject, passing } = JSON.parse(json) as Search;
    this.hasNewStamps = true;
    return this.#changedIn
      .get(files)!
      .every((path) => this.#searches.passes(test, subject, path) === passing.includes(path));
  }

  #inputHolds(input: number): boolean {
    if (this.witnessOf(input) !== undefined) return true;
    const record = this.recordOf(input);
    if (digestOf(this.#host, record) !== record.digest) return false;
    // Directories above the project, such as the one for temporary files, change all the time.
    if (record.question === 'read' && this.#stamps.of(record.path)) this.hasNewStamps = true;
    return true;
  }
}
