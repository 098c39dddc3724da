// A large run shares its work with a second thread, which runs the same command. Paths go in and results come out,
// since sending trees would cost as much as making them.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Progress } from '@pplint/linter';
import { tuneForThreads } from './tuning.ts';

/** The operand that the thread gets. No shell can pass it. */
const MARK = '\0thread';

const LIMITS = '/proc/self/limits';

/** A result is JSON, which is quicker to send than objects. */
type Message = Progress | string;

/** Under `ulimit -v`, V8 ends the whole process if it cannot reserve a thread's address space. */
function hasAddressLimit(): boolean {
  return existsSync(LIMITS) && /^Max address space +\d/m.test(readFileSync(LIMITS, 'utf8'));
}

export const mayUseSecondThread = (): boolean => availableParallelism() > 1 && !hasAddressLimit();

export const isSecondThread = (operands: readonly string[]): boolean => operands[0] === MARK;

/** Undefined if the thread fails, as under a limit on threads. The caller then does the work itself. */
export function inSecondThread<Result>(
  command: string,
  job: unknown,
  onProgress?: (progress: Progress) => void,
): Promise<Result | undefined> {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  return new Promise<Result | undefined>((resolve, reject) => {
    const worker = new Worker(realpathSync(process.argv[1]!), { argv: [command, MARK], workerData: job });
    worker.on('message', (message: Message) =>
      typeof message === 'string' ? resolve(JSON.parse(message)) : onProgress?.(message),
    );
    worker.on('error', reject);
    worker.on('exit', () => resolve(undefined));
  }).catch((error: unknown) => {
    if (process.env.PPLINT_DEBUG) console.error(error);
    return undefined;
  });
}

/** The thread's side. */
export async function doJob<Job>(
  work: (job: Job, report: (progress: Progress) => void) => Promise<unknown>,
): Promise<0> {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
  const send = (message: Message): void => parentPort!.postMessage(message);
  tuneForThreads();
  send(JSON.stringify(await work(workerData as Job, send)));
  return 0;
}
