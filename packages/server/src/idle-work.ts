import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const QUIET_MS = 100;
const SLICE_MS = 2;

/** Runs steps that nobody waits for, in the pauses between the client's messages. */
export class IdleWork {
  #busyAt = performance.now();

  /** Call for each request. */
  postpone(): void {
    this.#busyAt = performance.now();
  }

  async run(steps: Iterator<unknown>): Promise<void> {
    for (;;) {
      while (performance.now() - this.#busyAt < QUIET_MS) await sleep(QUIET_MS);
      for (const end = performance.now() + SLICE_MS; performance.now() < end;) if (steps.next().done) return;
      await nextTurn();
    }
  }
}
