/** Counts what two threads have taken of one list. Sending it to a thread shares it. */
export type Tally = Int32Array;

export const newTally = (): Tally => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

/** One thread takes items from the front and the other from the back, each as fast as it can, until they meet. */
export function* shareOf<Item>(items: readonly Item[], tally: Tally, end: 'front' | 'back'): Generator<Item> {
  for (let count = 0; Atomics.add(tally, 0, 1) < items.length; count++) {
    yield items[end === 'front' ? count : items.length - 1 - count]!;
  }
}

/** With fewer files than this, a second thread costs more than it gains. */
export const FILES_FOR_A_THREAD = 400;
