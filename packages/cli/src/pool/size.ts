import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { UserError } from '@pplint/linter';

/** With fewer files than this to share, a further thread costs more than it gains. */
const WORK_FOR_A_WORKER = 400;
/** Each thread repeats the work that catalogs share, so more gain little. */
const MAX_THREADS = 8;
/** That the user may ask for. */
export const MAX_WORKERS = 64;
/** About twice what a thread needs on a large site. */
const MEMORY_FOR_A_THREAD = 2 ** 30;

const LIMITS = '/proc/self/limits';

/** Under `ulimit -v`, V8 ends the whole process if it cannot reserve a thread's address space. */
function hasAddressLimit(): boolean {
  return existsSync(LIMITS) && /^Max address space +\d/m.test(readFileSync(LIMITS, 'utf8'));
}

function forcedWorkers(): number | undefined {
  const text = process.env.PPLINT_WORKERS;
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= MAX_WORKERS) return Number(text);
  throw new UserError(`PPLINT_WORKERS takes a whole number from 0 to ${MAX_WORKERS}, not '${text}'`);
}

export interface Machine {
  readonly cores: number;
  readonly memory: number;
}

const thisMachine = (): Machine => ({
  cores: availableParallelism(),
  memory: Math.min(totalmem(), process.constrainedMemory() || Infinity),
});

/** How many threads to start beside the main one, for work that is counted in files. */
export function workersFor(work: number, machine = thisMachine): number {
  let count = forcedWorkers();
  if (count === undefined) {
    if (work < WORK_FOR_A_WORKER) return 0;
    const { cores, memory } = machine();
    const threads = Math.min(cores, memory / MEMORY_FOR_A_THREAD, MAX_THREADS, 1 + work / WORK_FOR_A_WORKER);
    count = Math.floor(threads) - 1;
  }
  return count > 0 && !hasAddressLimit() ? count : 0;
}
