// In a large check, a second thread evaluates the catalogs while the first checks the files. Paths go in and findings
// come out, since sending trees would cost as much as making them.
import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { CatalogCheck, Outcome, Progress, Settings } from '@pplint/linter';
import { openLinter } from '../open.ts';
import { tuneFor, tuneForTwoThreads } from '../tuning.ts';
import type { CheckValues } from './options.ts';

interface Job {
  readonly values: CheckValues;
  readonly settings: Settings;
  readonly paths: readonly string[];
}

type Message = { readonly progress: Progress } | { readonly outcome: Outcome };

const STEPS_BETWEEN_REPORTS = 20;

export class CatalogThread {
  /** The thread runs the `check` command on this, which no shell can pass. */
  static readonly OPERAND = '\0catalogs';
  isUsed = false;
  /** Undefined with one core. */
  readonly check: CatalogCheck | undefined;

  constructor(values: CheckValues, settings: Settings, onProgress: (progress: Progress) => void) {
    const check: CatalogCheck = (paths) =>
      new Promise((resolve, reject) => {
        this.isUsed = true;
        const { Worker } = process.getBuiltinModule('node:worker_threads');
        const workerData: Job = { values, settings, paths };
        const worker = new Worker(realpathSync(process.argv[1]!), { argv: ['check', CatalogThread.OPERAND], workerData });
        worker.on('message', (message: Message) => ('outcome' in message ? resolve(message.outcome) : onProgress(message.progress)));
        worker.on('error', reject);
        worker.on('exit', () => reject(new Error('the thread that evaluates catalogs ended without a result')));
      });
    this.check = availableParallelism() > 1 ? check : undefined;
  }
}

export async function runCatalogThread(): Promise<0> {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
  const { values, settings, paths } = workerData as Job;
  const send = (message: Message): void => parentPort!.postMessage(message);
  tuneFor(paths.length);
  tuneForTwoThreads();
  const outcome = await openLinter(values, settings).checkCatalogs(paths, {
    cache: !values['no-cache'],
    onProgress: ({ phase, done, total }) => {
      if (done % STEPS_BETWEEN_REPORTS === 0) send({ progress: { phase, done, total } });
    },
  });
  send({ outcome });
  return 0;
}
