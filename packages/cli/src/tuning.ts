// Any change of V8's flags voids saved bytecode, ours and that of Node's modules. So a short run is left alone, and a
// worker sets them for all threads once it has loaded. docs/performance.md has what each flag was measured to save.
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

const MANY_FILES = 200;

/** A large run calls much code a little each, and mostly waits for V8's optimiser, which is quicker when it does not inline. */
export function tuneFor(fileCount: number): void {
  if (fileCount >= MANY_FILES) setFlagsFromString('--no-turbo-inlining');
}

/** With no core to spare for the optimiser, it should take on only the hottest code. */
export function tuneForThreads(): void {
  tuneFor(MANY_FILES);
  if (availableParallelism() < 4) setFlagsFromString('--interrupt-budget=500000');
}

const MANY_NODES = 100;

/**
 * A catalog lives just long enough for V8 to take it for lasting, and to make the next ones in the heap that it seldom
 * collects. That heap may also grow to four times what is alive, in each thread.
 */
export function tuneForNodes(nodeCount: number): void {
  if (nodeCount < MANY_NODES) return;
  setFlagsFromString('--no-allocation-site-pretenuring');
  setFlagsFromString('--heap-growing-percent=70');
}
