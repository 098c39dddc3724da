import type { EntryPoint } from '@pplint/catalog';
import { type Affected, affectedBy, ChangeSet, type Effect } from '@pplint/graph';
import { type Session, type Task, WORK_OF } from '@pplint/linter';
import { diskHost, MemoryHost } from '@pplint/project';
import type { Values } from '../command.ts';
import { openLinter, type PROJECT_OPTIONS } from '../open.ts';
import { ThreadPool } from '../pool/pool.ts';
import { Progress } from '../progress.ts';

interface Setup {
  readonly values: Values<typeof PROJECT_OPTIONS>;
  readonly deleted: readonly string[];
  /** Of the environment. */
  readonly directory: string;
}

/** The deleted files are there as empty ones. */
export function openWithDeleted({ values, deleted, directory }: Setup): Promise<Session> {
  const host = new MemoryHost(Object.fromEntries(deleted.map((path) => [path, ''])), diskHost);
  return openLinter(values, {}, { host }).session(directory);
}

const effectTask = (changeSet: ChangeSet): Task<EntryPoint, Effect> => ({
  run: (entryPoint) => changeSet.effectOn(entryPoint),
});

/** `setup` is what the session was opened with. */
export async function findAffected(
  { analysis, catalogs }: Session,
  paths: readonly string[],
  setup: Setup,
): Promise<Affected> {
  const pool = new ThreadPool<readonly string[]>('affected', setup);
  const progress = new Progress();
  try {
    const changeSet = new ChangeSet(analysis, catalogs, paths);
    const items = catalogs.inOrderOfRoles(changeSet.candidates());
    await pool.prepareFor(items.length * WORK_OF.node);
    const effects = await pool.map({ subject: paths, items, isSlow: true }, effectTask(changeSet), (done) =>
      progress.update('Evaluating catalogs', done, items.length),
    );
    const byId = new Map(items.map(({ id }, index) => [id, effects[index]!]));
    return affectedBy(changeSet, ({ id }) => byId.get(id)!);
  } finally {
    pool.close();
    progress.clear();
  }
}

export const openInWorker =
  (setup: Setup) =>
  async (paths: readonly string[]): Promise<Task<EntryPoint, Effect>> => {
    const { analysis, catalogs } = await openWithDeleted(setup);
    return effectTask(new ChangeSet(analysis, catalogs, paths));
  };
