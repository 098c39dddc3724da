// The pool only fills in the results that a check lacks. The check then gathers them in its own order, so what it says
// does not depend on who did what.
import type { EntryPoint } from '@pplint/catalog';
import type { Progress } from './finding.ts';
import { type Pool, type Task, WORK_OF } from './pool.ts';
import type { ResultsInCommon } from './results-in-common.ts';
import { fileKey, type Session } from './session.ts';
import { catalogKey, entryPointsKey, type SurveyedSite, unreachedIn, workLeft } from './survey.ts';

/** A file to check, or a manifest whose unreached classes and defines are to be evaluated, or both. */
interface FileItem {
  readonly path: string;
  readonly isChecked: boolean;
  readonly isSurveyed: boolean;
}

type Item = EntryPoint | FileItem;

export interface CheckSubject {
  /** A file of the session. */
  readonly path: string;
  /** What the main thread may read. */
  readonly admitted: readonly string[];
  readonly usesCache: boolean;
  /** The entry points that a node or role covers. */
  readonly reached?: readonly string[];
}

/** A custom rule may keep state between its calls, unless it says otherwise. */
export const mayUseWorkers = ({ configuration }: Session): boolean =>
  configuration.enabledRules.every(({ rule, origin }) => origin === undefined || rule.parallel === true);

/** One thread's part in the check of one session. */
export class WorkAhead {
  readonly #session: Session;
  readonly #paths: readonly string[];
  readonly #results: ResultsInCommon;
  readonly #site: SurveyedSite;
  /** By the catalogs that this thread evaluated, so it has parsed their files. */
  readonly #reachedHere = new Set<string>();

  /** A worker needs no paths. */
  constructor(session: Session, results: ResultsInCommon, paths: readonly string[] = []) {
    this.#session = session;
    this.#paths = paths;
    this.#results = results;
    this.#site = session.surveyedSite(paths, results);
  }

  task(reachedIds: Iterable<string> = []): Task<Item, void> {
    const { project } = this.#session;
    const reached = new Set(reachedIds);
    const isAtHand = (item: Item): boolean => {
      const name = 'id' in item ? undefined : project.autoloadName(item.path);
      return this.#reachedHere.has(`class ${name}`) || this.#reachedHere.has(`define ${name}`);
    };
    return {
      run: (item) => ('id' in item ? this.#evaluate(item) : this.#doFile(item, reached)),
      ...(this.#reachedHere.size > 0 && { isAtHand }),
      takeNews: () => this.#results.takeNews(),
      adopt: (news) => this.#results.adopt(news),
    };
  }

  /** Nodes and roles come first, since only what they do not reach is evaluated alone. */
  async spreadOver(
    pool: Pool<CheckSubject>,
    subject: CheckSubject,
    onProgress?: (progress: Progress) => void,
  ): Promise<void> {
    const results = this.#results;
    const files = new Set(this.#paths.filter((path) => !results.has(fileKey(path))));
    await pool.prepareFor(files.size);
    const { entryPoints, manifests } = this.#session.evaluatesCatalogs
      ? workLeft(this.#paths, this.#site)
      : { entryPoints: [], manifests: [] };
    const nodes = entryPoints.filter((entryPoint) => !results.has(catalogKey(entryPoint)));
    const unseen = manifests.filter((path) => !results.has(entryPointsKey(path)));
    const isShared = await pool.prepareFor(
      files.size + nodes.length * WORK_OF.node + unseen.length * WORK_OF.loneClass,
    );
    const inOrder = isShared && nodes.length > 0 ? this.#site.catalogs().inOrderOfRoles(nodes) : nodes;
    await pool.map({ subject, items: inOrder, isSlow: true }, this.task(), (done) =>
      onProgress?.({ phase: 'catalogs', done, total: nodes.length }),
    );

    const reached = manifests.length > 0 ? this.#reachedBy(entryPoints) : new Set<string>();
    const surveyed = new Set(manifests.filter((path) => !this.#isSurveyed(path, reached)));
    // In order of path, the classes of a module stand together, and each file is parsed by one thread for both ends.
    const items = [...new Set([...files, ...surveyed])]
      .sort()
      .map((path) => ({ path, isChecked: files.has(path), isSurveyed: surveyed.has(path) }));
    await pool.prepareFor(files.size + surveyed.size * WORK_OF.loneClass);
    await pool.map<Item, void>({ subject: { ...subject, reached: [...reached] }, items }, this.task(reached), (done) =>
      onProgress?.({ phase: 'files', done, total: items.length }),
    );
  }

  #reachedBy(entryPoints: readonly EntryPoint[]): Set<string> {
    const reached = new Set(entryPoints.map(({ id }) => id));
    for (const entryPoint of entryPoints) for (const id of this.#site.check(entryPoint).reached) reached.add(id);
    return reached;
  }

  #isSurveyed(path: string, reached: ReadonlySet<string>): boolean {
    const results = this.#results;
    return (
      results.has(entryPointsKey(path)) &&
      unreachedIn(path, reached, this.#site).every((entryPoint) => results.has(catalogKey(entryPoint)))
    );
  }

  #evaluate(entryPoint: EntryPoint): void {
    for (const id of this.#site.check(entryPoint).reached) this.#reachedHere.add(id);
  }

  #doFile({ path, isChecked, isSurveyed }: FileItem, reached: ReadonlySet<string>): void {
    if (isChecked) this.#session.doneWith(path, this.#session.fileOutcome(path, this.#results));
    if (isSurveyed) for (const entryPoint of unreachedIn(path, reached, this.#site)) this.#site.check(entryPoint);
  }
}
