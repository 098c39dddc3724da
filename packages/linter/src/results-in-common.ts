import type { Results } from '@pplint/project';

/** Results that can be handed from a worker to the main thread. */
export interface ResultsInCommon<News = unknown> extends Results {
  takeNews(): News;
  adopt(news: News): void;
}

/** For a run without the cache. They hold while no file changes, so what they rest on is neither recorded nor sent. */
export class UncachedResults implements ResultsInCommon<string> {
  readonly #values = new Map<string, unknown>();
  #taken = 0;

  has(key: string): boolean {
    return this.#values.has(key);
  }

  get<Value>(key: string, compute: () => Value): Value {
    if (!this.#values.has(key)) this.#values.set(key, compute());
    return this.#values.get(key) as Value;
  }

  combine<Step, Value>(_key: string, steps: () => Generator<Step, Value>): Generator<Step, Value> {
    return steps();
  }

  /** As JSON, which is quicker to send than objects. */
  takeNews(): string {
    const news = [...this.#values].slice(this.#taken);
    this.#taken += news.length;
    return JSON.stringify(news);
  }

  adopt(news: string): void {
    for (const [key, value] of JSON.parse(news) as [string, unknown][]) this.#values.set(key, value);
  }
}
