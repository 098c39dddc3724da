import type { Remember } from '@pplint/catalog';
import type { Cell, Project } from '@pplint/project';
import { CacheFile, writeCacheFile } from './cache-file.ts';
import { EarlierResults } from './earlier-results.ts';
import type { Results } from './results.ts';
import type { Stamps } from './stamps.ts';
import { StoreBuilder } from './store-builder.ts';
import type { Stored } from './stored.ts';

/** A hash of the sources, set by the build. */
declare const BUILD_ID: string | undefined;
const VERSION = typeof BUILD_ID === 'string' ? BUILD_ID : 'unbundled';

/** A few results are added to the end of the file, which is quick. Writing it whole drops what no longer holds. */
const FEW_RESULTS = 200;
const MAX_ADDITIONS = 20;

/** Results that one thread has computed, with what they rest on. It can be posted to another thread. */
export interface CacheNews {
  readonly index: Stored;
  readonly values: readonly Uint8Array[];
}

/** Results from earlier runs, each good while everything that it read, or failed to find, is as it was. For one run. */
export class DiskCache implements Results {
  readonly #project: Project;
  readonly #stamps: Stamps;
  readonly #name: string;
  #file: CacheFile<Stored> | undefined;
  #earlier: EarlierResults | undefined;
  readonly #adopted: EarlierResults[] = [];
  readonly #taken = new Set<string>();
  readonly #computed = new Map<string, Cell>();
  /** Cells that stand for earlier results. */
  readonly #recalled = new Map<string, Cell>();
  readonly #combined = new Map<string, { readonly value: unknown; readonly parts: readonly string[] }>();
  #parts: string[] | undefined;

  constructor(project: Project, stamps: Stamps, name: string) {
    this.#project = project;
    this.#stamps = stamps;
    this.#name = name;
    this.reopen();
  }

  /** Takes in what another thread has stored since. Only before any `remember` or `combine`. */
  reopen(): void {
    const { inputs, searches } = this.#project;
    this.#file?.close();
    const file = (this.#file = CacheFile.open<Stored>(this.#name, VERSION));
    this.#earlier = file && new EarlierResults(file, inputs, searches, this.#stamps);
  }

  /** Whether `get` has a value for the key without computing it. */
  has(key: string): boolean {
    return this.#computed.has(key) || this.#holderOf(key) !== undefined;
  }

  /** What has been computed here since the last call. */
  takeNews(): CacheNews {
    this.#dropHasty();
    const builder = new StoreBuilder(this.#project.inputs, this.#stamps, this.#earlier, 'apart');
    for (const [key, cell] of this.#recalled) builder.addRecalled(key, cell);
    for (const [key, cell] of this.#computed) {
      if (!this.#taken.has(key)) builder.addComputed(key, cell);
      this.#taken.add(key);
    }
    return { index: builder.index(), values: builder.values() };
  }

  /** Takes in the news of another thread: `has` and `get` answer from them, and `close` stores them. */
  adopt({ index, values }: CacheNews): void {
    const { inputs, searches } = this.#project;
    const value = (position: number): Buffer => Buffer.from(values[position]!);
    if (values.length > 0) this.#adopted.push(new EarlierResults({ index, value }, inputs, searches, this.#stamps));
  }

  get<Value>(key: string, compute: () => Value): Value {
    this.#parts?.push(key);
    const earlier = this.#fromEarlier<Value>(key);
    return earlier === undefined ? this.#compute(key, compute).value : earlier;
  }

  readonly remember: Remember = <Value>(key: string, compute: () => Value): Value => {
    const { inputs } = this.#project;
    if (!this.#recalled.has(key) && !this.#computed.has(key)) {
      const earlier = this.#fromEarlier<Value>(key);
      if (earlier !== undefined)
        this.#recalled.set(
          key,
          inputs.track(() => earlier),
        );
    }
    return inputs.use((this.#recalled.get(key) as Cell<Value> | undefined) ?? this.#compute(key, compute));
  };

  *combine<Step, Value>(key: string, steps: () => Generator<Step, Value>): Generator<Step, Value> {
    const earlier = this.#fromEarlier<Value>(key);
    if (earlier !== undefined) return earlier;
    const parts: string[] = (this.#parts = []);
    const value = yield* steps();
    this.#parts = undefined;
    this.#combined.set(key, { value, parts });
    return value;
  }

  /** The cache cannot be used afterwards. */
  close(storesNews = true): void {
    this.#dropHasty();
    const earlier = this.#earlier;
    const news = this.#adopted.reduce(
      (sum, { indexByKey }) => sum + indexByKey.size,
      this.#computed.size + this.#combined.size,
    );
    if (!storesNews || (news === 0 && !earlier?.hasNewStamps)) return this.#file?.close();
    const isAddition = earlier && news > 0 && news <= FEW_RESULTS && earlier.stored.additions < MAX_ADDITIONS;
    const builder = new StoreBuilder(this.#project.inputs, this.#stamps, earlier, isAddition ? 'add' : 'whole');
    for (const adopted of this.#adopted) builder.addAll(adopted);
    for (const [key, cell] of this.#recalled) builder.addRecalled(key, cell);
    for (const [key, cell] of this.#computed) builder.addComputed(key, cell);
    for (const [key, { value, parts }] of this.#combined) builder.addCombined(key, value, parts);
    const kept = isAddition ? this.#file!.values() : undefined;
    this.#file?.close();
    writeCacheFile(this.#name, VERSION, builder.index(), builder.values(), kept);
  }

  /** What the clock decided is not kept: the next run tries again, and says so again if it gives up. */
  #dropHasty(): void {
    const isHasty = (key: string): boolean => this.#computed.get(key)?.isHasty === true;
    for (const [key, { parts }] of this.#combined) if (parts.some(isHasty)) this.#combined.delete(key);
    for (const key of this.#computed.keys()) if (isHasty(key)) this.#computed.delete(key);
  }

  #compute<Value>(key: string, compute: () => Value): Cell<Value> {
    if (!this.#computed.has(key)) this.#computed.set(key, this.#project.inputs.track(compute));
    return this.#computed.get(key) as Cell<Value>;
  }

  #holderOf(key: string): EarlierResults | undefined {
    return [...this.#adopted, this.#earlier].find((each) => {
      const result = each?.indexByKey.get(key);
      return result !== undefined && each!.holds(each!.referenceOf(result));
    });
  }

  #fromEarlier<Value>(key: string): Value | undefined {
    const holder = this.#holderOf(key);
    const json = holder?.jsonOf(holder.indexByKey.get(key)!);
    return json && JSON.parse(json.toString());
  }
}
