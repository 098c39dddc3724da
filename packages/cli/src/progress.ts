import { showStatus } from './terminal.ts';

const QUIET_MS = 700;
export const REDRAW_MS = 100;

/** A count on a terminal's standard error, which appears only once a run has taken a while. */
export class Progress {
  #nextDraw = Date.now() + QUIET_MS;
  #isShown = false;

  update(activity: string, done: number, total: number): void {
    if (Date.now() < this.#nextDraw) return;
    this.#nextDraw = Date.now() + REDRAW_MS;
    this.#isShown = true;
    showStatus(`${activity}: ${done} of ${total}`);
  }

  clear(): void {
    if (this.#isShown) showStatus('');
    this.#isShown = false;
  }
}

/** Counts the items as a loop takes them. */
export function* withProgress<Item>(activity: string, items: readonly Item[]): Generator<Item> {
  const progress = new Progress();
  try {
    for (const [index, item] of items.entries()) {
      progress.update(activity, index, items.length);
      yield item;
    }
  } finally {
    progress.clear();
  }
}

/** For one step that cannot tell how far it is. Nothing else runs meanwhile, so it is named at once. */
export function during<Result>(activity: string, step: () => Result): Result {
  showStatus(`${activity}…`);
  try {
    return step();
  } finally {
    showStatus('');
  }
}
