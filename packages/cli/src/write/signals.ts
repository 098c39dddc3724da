const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** A signal that ends the run does so between two steps, and never within one. */
export async function forEachWhole<Item>(items: readonly Item[], step: (item: Item) => void): Promise<void> {
  if (items.length === 0) return;
  const release = (): void => SIGNALS.forEach((signal) => process.off(signal, end));
  const end = (signal: NodeJS.Signals): void => {
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, end);
  try {
    for (const item of items) {
      step(item);
      // Listeners run only when the event loop polls, which one turn does not assure.
      await nextTurn().then(nextTurn);
    }
  } finally {
    release();
  }
}
