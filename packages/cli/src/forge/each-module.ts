import { groupBy } from '@pplint/base/collections';
import { UserError } from '@pplint/linter';
import { describeSystemError } from '@pplint/project';
import { Progress, REDRAW_MS } from '../progress.ts';
import { PARALLEL_REQUESTS } from './http.ts';

export interface ModuleFailure {
  readonly name: string;
  readonly why: string;
}

/** Rethrows what is a fault of pplint's. */
export function reasonOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
  return `cannot write to the store: ${describeSystemError(error)}`;
}

/** Several at a time, with a count on the terminal. One that fails does not stop the others. */
export async function forEachModule<Item extends { readonly name: string }>(
  activity: string,
  items: readonly Item[],
  step: (item: Item) => Promise<unknown>,
): Promise<ModuleFailure[]> {
  const failures: ModuleFailure[] = [];
  const waiting = items.values();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const item of waiting) {
      await step(item).catch((error: unknown) => failures.push({ name: item.name, why: reasonOf(error) }));
      done++;
    }
  };
  const progress = new Progress();
  const timer = setInterval(() => progress.update(activity, done, items.length), REDRAW_MS);
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work)).finally(() => {
    clearInterval(timer);
    progress.clear();
  });
  return failures;
}

/** A line for each cause, with all the modules that it hit. */
export function describeFailures(failures: readonly ModuleFailure[]): string[] {
  const sorted = failures.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  return [...groupBy(sorted, ({ why }) => why)].map(
    ([why, hit]) => `${[...new Set(hit.map(({ name }) => name))].join(', ')}: ${why}`,
  );
}
