import type { Task } from '@pplint/linter';

/**
 * Who has taken which item of a batch. The main thread is too busy to hand items out, so each thread takes its own,
 * through memory that all of them share.
 */
export class Claims {
  /** A flag for each item, and last the count of those that are done. Posting it to a thread shares it. */
  readonly shared: Int32Array;
  readonly #count: number;

  constructor(shared: Int32Array) {
    this.shared = shared;
    this.#count = shared.length - 1;
  }

  static forItems(count: number): Claims {
    return new Claims(new Int32Array(new SharedArrayBuffer((count + 1) * Int32Array.BYTES_PER_ELEMENT)));
  }

  get done(): number {
    return Atomics.load(this.shared, this.#count);
  }

  /** Gives the indexes that this thread wins: those at hand, then its own stretch, then the others' from their ends. */
  *take<Item>(
    thread: number,
    threads: number,
    items: readonly Item[],
    { isAtHand }: Task<Item, unknown>,
  ): Generator<number> {
    const count = this.#count;
    const start = Math.floor((count * thread) / threads);
    const length = Math.floor((count * (thread + 1)) / threads) - start;
    const order = Array.from({ length: count }, (_, step) =>
      step < length ? start + step : (count + start + length - 1 - step) % count,
    );
    const atHand = isAtHand ? order.filter((index) => isAtHand(items[index]!)) : [];
    for (const index of [...atHand, ...order]) {
      if (Atomics.exchange(this.shared, index, 1) === 1) continue;
      yield index;
      Atomics.add(this.shared, this.#count, 1);
    }
  }
}
