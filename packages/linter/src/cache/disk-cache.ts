import { forgetProjectQueries, LiveResults, type Project, type ResultOptions } from '@pplint/project';
import { readCacheFile, writeCacheFile } from './cache-file.ts';
import { GraphReader } from './graph-reader.ts';
import { type StoredResult, writeGraph } from './graph-writer.ts';
import type { Stamps } from './stamps.ts';
import { splitLines, type StoredGraph } from './stored.ts';

/** The results that one thread has computed, with their dependencies, in a form that can be posted to another thread. */
export type CacheNews = StoredGraph;

const decoder = new TextDecoder();
const parsed = <Value>(json: Uint8Array): Value => JSON.parse(decoder.decode(json));

/**
 * The results of one run: those of earlier runs are reused while their inputs are unchanged, and all are stored for the
 * next.
 */
export class DiskCache extends LiveResults {
  readonly #project: Project;
  readonly #stamps: Stamps;
  readonly #name: string;
  readonly #reader: GraphReader | undefined;
  /** For each result that came from the cache file or from a worker: which stored graph has it, and at what index. */
  readonly #recalled = new Map<string, { readonly reader: GraphReader; readonly index: number }>();
  /** The keys of the results that this thread has computed, and has not yet handed over with `takeNews`. */
  readonly #news = new Set<string>();
  #hasAdopted = false;
  /** While `combine` runs, collects the keys that it asks for. They become the dependencies of the combined result. */
  #parts: Set<string> | undefined;

  constructor(project: Project, stamps: Stamps, name: string) {
    super(project.inputs);
    this.#project = project;
    this.#stamps = stamps;
    this.#name = name;
    const graph = readCacheFile<StoredGraph>(name);
    this.#reader = graph && this.#recall(graph);
  }

  override has(key: string): boolean {
    const place = this.#recalled.get(key);
    if (place && !this.cells.has(key)) this.cells.set(key, place.reader.resultAt(place.index));
    return super.has(key);
  }

  override get<Value>(key: string, compute: () => Value, options?: ResultOptions): Value {
    this.#parts?.add(key);
    if (!this.has(key)) this.#noteAsNew(key);
    const json = this.#jsonOf(key);
    return json ? parsed(json) : super.get(key, compute, options);
  }

  /** Stores the combined value too, so that a run in which no part has changed parses one JSON text and not thousands. */
  override *combine<Step, Value>(key: string, steps: () => Generator<Step, Value>): Generator<Step, Value> {
    const stored = this.has(key) ? this.#jsonOf(key) : undefined;
    if (stored) return parsed(stored);
    const parts = (this.#parts = new Set());
    const value = yield* steps();
    this.#parts = undefined;
    return this.get(key, () => {
      for (const part of parts) this.inputs.use(this.cells.get(part)!);
      return value;
    });
  }

  /** A worker calls this to send the main thread the results that it has computed since the last call. */
  takeNews(): CacheNews {
    const news = this.#graphOf(this.#news);
    this.#news.clear();
    return news;
  }

  /** Takes in a worker's results: `has` and `get` then answer from them, and `close` stores them. */
  adopt(news: CacheNews): void {
    this.#recall(news);
    this.#hasAdopted ||= news.references.length > 0;
  }

  /** The cache cannot be used afterwards. */
  close(storesNews = true): void {
    if (storesNews && (this.#news.size > 0 || this.#hasAdopted || this.#reader?.hasNewStamps))
      writeCacheFile(this.#name, this.#graphOf(new Set([...this.#recalled.keys(), ...this.cells.keys()])));
    forgetProjectQueries(this.#project);
  }

  #jsonOf(key: string): Uint8Array | undefined {
    const place = this.#recalled.get(key);
    return place?.reader.valueAt(place.index);
  }

  #noteAsNew(key: string): void {
    this.#recalled.delete(key);
    this.#news.add(key);
  }

  #recall(graph: StoredGraph): GraphReader {
    const reader = new GraphReader(graph, this.#project, this.#stamps);
    splitLines(graph.keys).forEach((key, index) => {
      this.cells.delete(key);
      this.#recalled.set(key, { reader, index });
    });
    return reader;
  }

  #graphOf(keys: Iterable<string>): StoredGraph {
    const results: StoredResult[] = [];
    for (const key of keys) {
      const cell = this.has(key) ? this.cells.get(key) : undefined;
      // A result that depends on a regex that timed out is not stored, since the next run may finish the match.
      if (!cell || cell.isHasty) continue;
      results.push({ key, cell, json: this.#jsonOf(key) ?? Buffer.from(JSON.stringify(cell.value)) });
    }
    return writeGraph(this.inputs, this.#stamps, results);
  }
}
