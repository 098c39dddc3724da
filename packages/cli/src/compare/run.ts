// Compares the catalogs of two revisions, in the pool. Only the nodes for which no stored snapshot holds on both sides
// are evaluated twice.
import { type Diff, type Outcome, type Pair, pairNamed, type Sides, summarize } from '@pplint/diff';
import { type Linter, type Task, UserError, WORK_OF } from '@pplint/linter';
import { listOf } from '../arguments.ts';
import { ThreadPool } from '../pool/pool.ts';
import { refuseProblems } from '../problems.ts';
import { Progress } from '../progress.ts';
import { didYouMean } from '../wording.ts';
import { openRevisions, openSite, type OpenSite, type Setup } from './open.ts';

interface WorkerSetup extends Setup {
  readonly directory: string;
  readonly changed: readonly string[];
  readonly admitted: readonly string[];
}

/** `learn` takes the head's snapshot only to store what that rests on. */
type Stage = 'learn' | 'compare';

const PURPOSE = 'diff';

type Caches = ReturnType<Linter['openCaches']>;

const usesCache = ({ values }: Setup): boolean => !values['no-cache'] && values.node === undefined;

function taskOf({ comparison, sessions }: OpenSite, stage: Stage, caches?: Caches): Task<Pair, Outcome | undefined> {
  const { head } = comparison.sides;
  const cache = (head.results = caches?.of(sessions.head));
  return {
    run: (pair) => (stage === 'compare' ? comparison.compare(pair) : void head.take(pair.head!)),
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
export async function compareSite(
  setup: Setup,
  linters: Sides<Linter>,
  directory: string,
  changed: readonly string[],
): Promise<Diff> {
  const site = await openSite(setup, linters, directory, changed);
  const { comparison, sessions } = site;
  const { base, head } = comparison.sides;
  refuseProblems(head.project, [...head.project.problems(), ...head.project.entryPoints().realFacts.index().problems]);
  const { node } = setup.values;
  const pairs = node === undefined ? comparison.pairs() : namedPairs(site, listOf(node));

  const workerSetup: WorkerSetup = { ...setup, directory, changed, admitted: linters.head.admitted };
  const pool = new ThreadPool<Stage>('diff', workerSetup);
  const progress = new Progress();
  /** Each stage reads the cache anew, so that the base sees what the head has stored. */
  const inStage = async (stage: Stage, isDue: (pair: Pair) => boolean): Promise<(Outcome | undefined)[]> => {
    const [ofBase, ofHead] = usesCache(setup) ? [linters.base, linters.head].map((it) => it.openCaches(PURPOSE)) : [];
    base.results = ofBase?.of(sessions.base);
    const task = taskOf(site, stage, ofHead);
    const items = pairs.filter(isDue);
    const recalled = pairs.map((pair) => comparison.recall(pair));
    base.results = undefined;
    await pool.prepareFor(items.length * WORK_OF.node * (stage === 'compare' ? 2 : 1));
    const done = await pool.map({ subject: stage, items, isSlow: true }, task, (count) =>
      progress.update(stage === 'compare' ? 'Comparing catalogs' : 'Evaluating catalogs', count, items.length),
    );
    ofBase?.close(false);
    ofHead?.close();
    const byPair = new Map(items.map((pair, index) => [pair, done[index]]));
    return pairs.map((pair, index) => byPair.get(pair) ?? recalled[index]);
  };

  try {
    if (usesCache(setup)) await inStage('learn', (pair) => comparison.isUnheardOf(pair));
    const outcomes = await inStage('compare', (pair) => !comparison.recall(pair));
    return summarize(
      comparison,
      pairs.map((pair, index) => ({ ...pair, ...outcomes[index]! })),
    );
  } finally {
    pool.close();
    progress.clear();
  }
}

export function openInWorker(setup: WorkerSetup): (stage: Stage) => Promise<Task<Pair, Outcome | undefined>> {
  const { linters } = openRevisions(setup);
  for (const linter of [linters.base, linters.head]) linter.admit(setup.admitted);
  const site = openSite(setup, linters, setup.directory, setup.changed);
  const caches = usesCache(setup) ? linters.head.openCaches(PURPOSE) : undefined;
  return async (stage) => taskOf(await site, stage, caches);
}
