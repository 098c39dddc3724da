import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

const MANY_FILES = 200;

/**
 * A large run calls much code a little each, and spends most of its time waiting for V8's optimiser, which is quicker
 * when it does not inline. A small one is left alone, since any change of flags voids the saved bytecode of Node's modules.
 */
export function tuneFor(fileCount: number): void {
  if (fileCount >= MANY_FILES) setFlagsFromString('--no-turbo-inlining');
}

/** With no core to spare for the optimiser, it should take on only the hottest code. */
export function tuneForTwoThreads(): void {
  if (availableParallelism() < 4) setFlagsFromString('--interrupt-budget=400000');
}
