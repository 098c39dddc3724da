import type { Cell, Inputs, Project } from '@pplint/project';
import { CacheFile, writeCacheFile } from './cache-file.ts';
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

  constructor(project: Project, stamps: Stamps, name: string) {
    const { inputs, searches } = project;
    this.#inputs = inputs;
    this.#stamps = stamps;
    this.#name = name;
    const file = CacheFile.open<Stored>(name, VERSION);
    this.#earlier = file && new EarlierResults(file, inputs, searches, stamps);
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

  /** Stores what is new. The cache cannot be used afterwards. */
  close(): void {
    const earlier = this.#earlier;
    const hasNews = this.#computed.size + this.#combined.size > 0 || earlier?.hasNewStamps;
    if (!hasNews) return earlier?.close();
    const builder = new StoreBuilder(this.#inputs, this.#stamps);
    earlier?.indexByKey.forEach((result, key) => builder.addEarlier(key, earlier, result));
    earlier?.close();
    for (const [key, cell] of this.#computed) builder.addComputed(key, cell);
    for (const [key, { value, parts }] of this.#combined) builder.addCombined(key, value, parts);
    writeCacheFile(this.#name, VERSION, builder.index(), builder.values());
  }

  #fromEarlier<Value>(key: string): Value | undefined {
    const result = this.#earlier?.indexByKey.get(key);
    const json = result === undefined ? undefined : this.#earlier?.jsonOf(result);
    return json && JSON.parse(json.toString());
  }
}
