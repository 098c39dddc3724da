// Compares the catalogs of two revisions, in the pool. Only the nodes for which no stored snapshot holds on both sides
// are evaluated twice.
import { type Diff, onBoth, type Outcome, type Pair, pairNamed, type Sides, summarize } from '@pplint/diff';
import { type Linter, type Task, UserError, WORK_OF } from '@pplint/linter';
import { listOf } from '../arguments.ts';
import { ThreadPool } from '../pool/pool.ts';
import { refuseProblems } from '../problems.ts';
import { Progress } from '../progress.ts';
import { didYouMean } from '../wording.ts';
import { type OpenRevisions, openSite, type OpenSite, reopen, type Setup } from './open.ts';

interface WorkerSetup extends Setup {
  readonly directory: string;
  readonly changed: readonly string[];
  readonly admitted: readonly string[];
}

type Stage = 'learn' | 'compare';

const ACTIVITIES = { learn: 'Evaluating catalogs', compare: 'Comparing catalogs' };
const PURPOSE = 'diff';

type Caches = ReturnType<Linter['openCaches']>;

const usesCache = ({ values }: Setup, { comparison }: OpenSite): boolean =>
  !values['no-cache'] && values.node === undefined && !comparison.isOfHosts;

function taskOf({ comparison, sessions }: OpenSite, stage: Stage, caches?: Caches): Task<Pair, Outcome | undefined> {
  const { head } = comparison.sides;
  const cache = (head.results = caches?.of(sessions.head));
  return {
    run: (pair) => (stage === 'compare' ? comparison.compare(pair) : comparison.learn(pair)),
    ...(cache && { takeNews: () => cache.takeNews(), adopt: (news) => cache.adopt(news as never) }),
  };
}

function namedPairs({ comparison: { sides }, sessions }: OpenSite, names: readonly string[]): Pair[] {
  return names.map((name) => {
    const pair = pairNamed(sides, name);
    if (pair) return pair;
    const known = sessions.head.catalogs.siteEntryPoints().map((it) => it.name);
    throw new UserError(`neither revision has a node or class '${name}'${didYouMean(name, known)}`);
  });
}

/** For the environment in the directory. */
export async function compareSite(opened: OpenRevisions, directory: string): Promise<Diff> {
  const { setup, linters, changed } = opened;
  const site = await openSite(opened, directory);
  const { comparison, sessions } = site;
  const { base, head } = comparison.sides;
  refuseProblems(head.project, [...head.project.problems(), ...head.project.entryPoints().realFacts.index().problems]);
  const { node } = setup.values;
  const pairs = node === undefined ? comparison.pairs() : namedPairs(site, listOf(node));

  const workerSetup: WorkerSetup = { ...setup, directory, changed, admitted: linters.head.admitted };
  const pool = new ThreadPool<Stage>('diff', workerSetup);
  const progress = new Progress();
  let caches: Sides<Caches> | undefined;
  const openCaches = (): void => {
    caches = usesCache(setup, site) ? onBoth(linters, (linter) => linter.openCaches(PURPOSE)) : undefined;
    base.results = caches?.base.of(sessions.base);
    head.results = caches?.head.of(sessions.head);
  };
  const closeCaches = (): void => {
    caches?.base.close(false);
    caches?.head.close();
  };
  const run = async (stage: Stage, items: readonly Pair[]): Promise<(Outcome | undefined)[]> => {
    await pool.prepareFor(items.length * WORK_OF.node * (stage === 'compare' ? 2 : 1));
    return pool.map({ subject: stage, items, isSlow: true }, taskOf(site, stage, caches?.head), (count) =>
      progress.update(ACTIVITIES[stage], count, items.length),
    );
  };

  try {
    openCaches();
    const unheardOf = caches ? pairs.filter((pair) => comparison.isUnheardOf(pair)) : [];
    const outcomes = new Map<Pair, Outcome | undefined>();
    if (unheardOf.length > 0) {
      for (const [index, outcome] of (await run('learn', unheardOf)).entries())
        outcomes.set(unheardOf[index]!, outcome);
      // So that the base sees what the head has stored.
      closeCaches();
      openCaches();
    }
    for (const pair of node === undefined ? pairs : [])
      outcomes.set(pair, outcomes.get(pair) ?? comparison.recall(pair));
    const due = pairs.filter((pair) => !outcomes.get(pair));
    base.results = undefined;
    for (const [index, outcome] of (await run('compare', due)).entries()) outcomes.set(due[index]!, outcome);
    closeCaches();
    return summarize(
      comparison,
      pairs.map((pair) => ({ ...pair, ...outcomes.get(pair)! })),
    );
  } finally {
    pool.close();
    progress.clear();
  }
}

export function openInWorker(setup: WorkerSetup): (stage: Stage) => Promise<Task<Pair, Outcome | undefined>> {
  const opened = { ...reopen(setup), changed: setup.changed };
  const { linters } = opened;
  for (const linter of [linters.base, linters.head]) linter.admit(setup.admitted);
  const site = openSite(opened, setup.directory);
  const caches = linters.head.openCaches(PURPOSE);
  return async (stage) => taskOf(await site, stage, usesCache(setup, await site) ? caches : undefined);
}
