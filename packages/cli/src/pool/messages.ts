// What passes between the main thread and a worker. Paths and ids go in and findings come out, since sending trees
// would cost as much as making them.
import type { Batch } from '@pplint/linter';
import type { GiveUp } from '@pplint/project';

/** The argument that a worker is started with. No shell can pass it. */
export const WORKER_MARK = '\0worker';

export type JobName = 'check' | 'format' | 'affected' | 'diff';

export interface WorkerData {
  readonly job: JobName;
  /** All that it takes to open the same linter again. */
  readonly setup: unknown;
  /** The main thread is 0. */
  readonly thread: number;
}

export interface Request extends Batch<unknown, unknown> {
  readonly claims: Int32Array;
  readonly threads: number;
}

export interface Reply<Result> {
  /** By the index of the item. */
  readonly results: ReadonlyMap<number, Result>;
  readonly news: unknown;
  readonly giveUps: readonly GiveUp[];
}
