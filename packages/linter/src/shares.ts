/** Counts what two threads have taken of one list. Sending it to a thread shares it. */
export type Tally = Int32Array;

/** With fewer files than this, a second thread costs more than it gains. */
export const FILES_FOR_A_THREAD = 400;

/** One thread takes items from the front and another from the back, each as fast as it can, until they meet. */
export class SharedList<Item> {
  readonly tally: Tally;
  readonly #items: readonly Item[];
  #taken = 0;

  constructor(
    items: readonly Item[],
    tally: Tally = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  ) {
    this.#items = items;
    this.tally = tally;
  }

  /** By both threads. */
  get taken(): number {
    return Math.min(Atomics.load(this.tally, 0), this.#items.length);
  }

  *takeFrom(end: 'front' | 'back'): Generator<Item> {
    const items = this.#items;
    while (Atomics.add(this.tally, 0, 1) < items.length) {
      const index = this.#taken++;
      yield items[end === 'front' ? index : items.length - 1 - index]!;
    }
  }

  /** For the thread at the front, if the other has failed: all that it has not taken itself. */
  rest(): Item[] {
    return this.#items.slice(this.#taken);
  }
}
