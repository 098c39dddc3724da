import type { Cell, Inputs } from '@pplint/project';
import { readCacheFile, writeCacheFile } from './cache-file.ts';
import { EarlierResults } from './earlier-results.ts';
import type { Results } from './results.ts';
import type { Stamps } from './stamps.ts';
import { StoreBuilder } from './store-builder.ts';
import type { Stored } from './stored.ts';

/** A hash of the sources, set by the build. */
declare const BUILD_ID: string | undefined;
const VERSION = typeof BUILD_ID === 'string' ? BUILD_ID : 'unbundled';

/** Results from earlier runs, each good while everything that it read, or failed to find, is as it was. For one run. */
export class DiskCache implements Results {
  readonly #inputs: Inputs;
  readonly #stamps: Stamps;
  readonly #name: string;
  readonly #earlier: EarlierResults | undefined;
  readonly #computed = new Map<string, Cell>();
  readonly #combined = new Map<string, { readonly value: unknown; readonly parts: readonly string[] }>();
  #parts: string[] | undefined;

  constructor(inputs: Inputs, stamps: Stamps, name: string) {
    this.#inputs = inputs;
    this.#stamps = stamps;
    this.#name = name;
    const stored = readCacheFile<Stored>(name, VERSION);
    this.#earlier = stored && new EarlierResults(stored, inputs, stamps);
  }

  get<Value>(key: string, compute: () => Value): Value {
    this.#parts?.push(key);
    const earlier = this.#fromEarlier<Value>(key);
    if (earlier !== undefined) return earlier;
    if (!this.#computed.has(key)) this.#computed.set(key, this.#inputs.track(compute));
    return this.#computed.get(key)!.value as Value;
  }

  *combine<Step, Value>(key: string, steps: () => Generator<Step, Value>): Generator<Step, Value> {
    const earlier = this.#fromEarlier<Value>(key);
    if (earlier !== undefined) return earlier;
    const parts: string[] = (this.#parts = []);
    const value = yield* steps();
    this.#parts = undefined;
    this.#combined.set(key, { value, parts });
    return value;
  }

  save(): void {
    const earlier = this.#earlier;
    if (this.#computed.size + this.#combined.size === 0 && !earlier?.hasNewStamps) return;
    const builder = new StoreBuilder(this.#inputs, this.#stamps);
    for (const [key, result] of earlier?.indexByKey ?? []) {
      if (earlier?.holds(earlier.referenceOf(result))) builder.addEarlier(key, earlier, result);
    }
    for (const [key, cell] of this.#computed) builder.addComputed(key, cell);
    for (const [key, { value, parts }] of this.#combined) builder.addCombined(key, value, parts);
    writeCacheFile(this.#name, VERSION, builder.build());
  }

  #fromEarlier<Value>(key: string): Value | undefined {
    const earlier = this.#earlier;
    const result = earlier?.indexByKey.get(key);
    if (result === undefined || !earlier?.holds(earlier.referenceOf(result))) return undefined;
    return JSON.parse(earlier.jsonOf(result).toString());
  }
}
