import { writeTo } from './terminal.ts';

const QUIET_MS = 700;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** One line on a terminal's standard error, which appears only once a run has taken a while. */
export class Progress {
  #nextDraw = Date.now() + QUIET_MS;
  #isShown = false;

  update(activity: string, done: number, total: number): void {
    if (Date.now() < this.#nextDraw) return;
    const canRedraw = process.stderr.isTTY && process.env.TERM !== 'dumb';
    this.#nextDraw = canRedraw ? Date.now() + REDRAW_MS : Infinity;
    if (!canRedraw) return;
    writeTo(process.stderr, `${CLEAR_LINE}${activity}: ${done} of ${total}`);
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) writeTo(process.stderr, CLEAR_LINE);
    this.#isShown = false;
  }
}
