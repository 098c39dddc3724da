// A worker's side of the pool. It runs the same program as the main thread, and reads and parses for itself.
import { workerData } from 'node:worker_threads';
import type { Task } from '@pplint/linter';
import { takeGiveUps } from '@pplint/project';
import { worker } from 'workerpool';
import { tuneForThreads } from '../tuning.ts';
import { Claims } from './claims.ts';
import type { JobName, Reply, Request, WorkerData } from './messages.ts';

/** Takes the setup, and then the subject of each batch. */
type OpenJob = (setup: never) => (subject: never) => Task<unknown, unknown> | Promise<Task<unknown, unknown>>;

const JOBS: Record<JobName, () => Promise<{ readonly openInWorker: OpenJob }>> = {
  check: () => import('../check/run.ts'),
  format: () => import('../format-files.ts'),
  affected: () => import('../graph/find-affected.ts'),
  diff: () => import('../compare/run.ts'),
};

export async function serveAsWorker(): Promise<0> {
  const { job, setup, thread } = workerData as WorkerData;
  const taskFor = (await JOBS[job]()).openInWorker(setup as never);
  tuneForThreads();
  worker({
    async work({ subject, items, claims, threads }: Request): Promise<Reply<unknown>> {
      const task = await taskFor(subject as never);
      const results = new Map<number, unknown>();
      for (const index of new Claims(claims).take(thread, threads, items, task))
        results.set(index, await task.run(items[index]));
      return { results, news: task.takeNews?.(), giveUps: takeGiveUps() };
    },
  });
  return 0;
}
