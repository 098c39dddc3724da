import { realpathSync } from 'node:fs';
import type { Batch, Pool, Task } from '@pplint/linter';
import { adoptGiveUps } from '@pplint/project';
import type { Pool as Workers } from 'workerpool';
import { REDRAW_MS } from '../progress.ts';
import { tuneFor, tuneForNodes } from '../tuning.ts';
import { Claims } from './claims.ts';
import { type JobName, type Reply, type Request, WORKER_MARK, type WorkerData } from './messages.ts';
import { MAX_WORKERS, workersFor } from './size.ts';

const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** The main thread, and workers if the work pays for them. A worker that fails costs only time. */
export class ThreadPool<Subject> implements Pool<Subject> {
  readonly #job: JobName;
  readonly #setup: unknown;
  #size = 0;
  #isOver = false;
  #workers: Workers | undefined;
  #areReady: Promise<unknown> = Promise.resolve();

  /** A worker opens the job of that name with the setup, which is plain data. */
  constructor(job: JobName, setup: unknown) {
    this.#job = job;
    this.#setup = setup;
  }

  async prepareFor(work: number): Promise<boolean> {
    const size = this.#isOver ? 0 : workersFor(work);
    if (size > this.#size) {
      this.#workers ??= await this.#open();
      this.#size = size;
      // The library starts a worker for each call that finds none free.
      this.#areReady = Promise.all([this.#areReady, this.#ask(size - this.#workers.stats().busyWorkers, 'methods')]);
    }
    return this.#size > 0;
  }

  async map<Item, Result>(
    batch: Batch<Subject, Item>,
    task: Task<Item, Result>,
    onProgress?: (done: number) => void,
  ): Promise<Result[]> {
    const { items } = batch;
    if (items.length === 0) return [];
    this.tuneFor(items.length);
    // A worker gets its batch only while this thread is between items.
    if (batch.isSlow) await this.#areReady.then(() => tuneForNodes(items.length));
    const claims = Claims.forItems(items.length);
    const threads = 1 + this.#size;
    const replies = this.#areReady.then(() =>
      this.#ask<Reply<Result>>(this.#size, 'work', { ...batch, claims: claims.shared, threads }),
    );
    const results = new Map<number, Result>();
    for (const index of claims.take(0, threads, items, task)) {
      if (threads > 1) await nextTurn();
      results.set(index, await task.run(items[index]!));
      onProgress?.(claims.done + 1);
    }

    const timer = threads > 1 ? setInterval(() => onProgress?.(claims.done), REDRAW_MS) : undefined;
    for (const reply of await replies.finally(() => clearInterval(timer))) {
      for (const [index, result] of reply.results) results.set(index, result);
      task.adopt?.(reply.news);
      adoptGiveUps(reply.giveUps);
    }
    for (const [index, item] of items.entries()) {
      if (results.has(index)) continue;
      results.set(index, await task.run(item));
      onProgress?.(results.size);
    }
    return items.map((_, index) => results.get(index)!);
  }

  /** Workers do this themselves, once they have loaded. */
  tuneFor(itemCount: number): void {
    if (!this.#workers) tuneFor(itemCount);
  }

  /** Does not wait for the workers to end. */
  close(): void {
    this.#stopAsking();
    this.#workers?.terminate(true).catch(() => {});
  }

  #stopAsking(): void {
    this.#isOver = true;
    this.#size = 0;
  }

  async #open(): Promise<Workers> {
    const { pool } = await import('workerpool');
    let thread = 0;
    return pool(realpathSync(process.argv[1]!), {
      workerType: 'thread',
      maxWorkers: MAX_WORKERS,
      onCreateWorker: () => {
        const workerData: WorkerData = { job: this.#job, setup: this.#setup, thread: ++thread };
        return { workerThreadOpts: { argv: [WORKER_MARK], workerData } };
      },
    });
  }

  /** The answers of those that did not fail. After a failure, as under a limit on threads, none is asked again. */
  async #ask<Answer>(count: number, method: string, request?: Request): Promise<Answer[]> {
    const ask = async (): Promise<Answer[]> => {
      try {
        return [await this.#workers!.exec(method, [request])];
      } catch (error) {
        if (process.env.PPLINT_DEBUG && !this.#isOver) console.error(error);
        this.#stopAsking();
        return [];
      }
    };
    return (await Promise.all(Array.from({ length: count }, ask))).flat();
  }
}
