// Evaluates the catalogs of a project in the order that gives open files their findings soonest.
import type { EntryPoint } from '@pplint/catalog';
import type { Failure, Finding, Session } from '@pplint/linter';
import { findEchoes } from './echoes.ts';
import { nodeCounts } from './insight/nodes.ts';
import type { SurveyStep } from './survey-step.ts';

/** After an edit, at most so many nodes and roles go before the closed files. Nine profiles in ten have fewer. */
const MAX_FIRST = 16;
const MANY_CLASSES = 50;

/** Of the progress that is shown. */
export const SHARE_OF_FILES = 0.1;
const SHARE_OF_LONE_CLASSES = 0.1;

const ACTIVITY = 'Evaluating catalogs';
const URGENT: SurveyStep = { kind: 'progress', activity: ACTIVITY, fraction: 0, isUrgent: true };

interface Outcome {
  readonly findings: readonly Finding[];
  readonly failures: readonly Failure[];
}

export class CatalogSurvey {
  readonly #session: Session;
  readonly #listed: ReadonlySet<string>;
  readonly #open: readonly string[];
  /** Installed files too, which are open and not listed. */
  readonly #withLenses: readonly string[];
  readonly #announced = new Set<string>();

  /** `listed` are the files on show. Of those that are `open`, the one that was edited last is last. */
  constructor(session: Session, listed: ReadonlySet<string>, open: ReadonlySet<string>) {
    this.#session = session;
    this.#listed = listed;
    this.#open = [...open].filter((path) => listed.has(path));
    this.#withLenses = [...open].filter((path) => listed.has(path) || session.project.moduleOf(path));
  }

  /** Redoes the first few catalogs that an edit has touched. If those are all, open files get their final findings. */
  *afterEdit(): Generator<SurveyStep> {
    const { census, evaluatesCatalogs } = this.#session;
    if (!evaluatesCatalogs || census.entryPoints.length === 0) return;
    let left = MAX_FIRST;
    for (const entryPoint of this.#inOrder()) {
      if (census.isCurrent(entryPoint)) continue;
      if (left === MAX_FIRST && this.#isSlowToWeigh(entryPoint)) {
        yield* this.#ofOpenFiles(this.#session.glanceAt(entryPoint), false);
        yield URGENT;
      }
      // A file that was just opened should not wait that long for its lens.
      if (left-- === 0) return yield this.#counts();
      yield* this.#visit(entryPoint);
      yield URGENT;
    }
    yield* this.#conclude(() => URGENT);
  }

  *inFull(): Generator<SurveyStep, Outcome> {
    const session = this.#session;
    const entryPoints = session.evaluatesCatalogs ? this.#inOrder() : [];
    const middle = entryPoints.length > 0 ? 1 - SHARE_OF_LONE_CLASSES : SHARE_OF_FILES;
    const progress = (from: number, to: number, done: number): SurveyStep => ({
      kind: 'progress',
      activity: ACTIVITY,
      fraction: from + (to - from) * done,
    });
    for (const [index, entryPoint] of entryPoints.entries()) {
      yield* this.#visit(entryPoint);
      yield progress(SHARE_OF_FILES, middle, (index + 1) / entryPoints.length);
    }
    return yield* this.#conclude((done) => progress(middle, 1, done));
  }

  /** Those that had the classes of the file that was edited last come first. */
  #inOrder(): EntryPoint[] {
    const { census, catalogs, project } = this.#session;
    const edited = this.#open.at(-1);
    const ids =
      edited && project.fileKind(edited) === 'manifest' ? catalogs.entryPointsIn(edited).map(({ id }) => id) : [];
    const getters = census.entryPoints.filter((it) => ids.some((id) => census.tallyOf(it)?.reached.has(id)));
    return [...new Set([...getters, ...census.entryPoints])];
  }

  /** A fault then takes two long evaluations, and is worth showing after the first. */
  #isSlowToWeigh(entryPoint: EntryPoint): boolean {
    const { census, project } = this.#session;
    const isLarge = (census.tallyOf(entryPoint)?.reached.size ?? 0) >= MANY_CLASSES;
    return isLarge && project.assumptions().some(({ isConfirmed }) => !isConfirmed);
  }

  #visit(entryPoint: EntryPoint): SurveyStep[] {
    const announced = this.#announced;
    const news = this.#session.census
      .count(entryPoint)
      .findings.filter(({ path, start, rule }) => announced.size < announced.add(`${rule} ${start} ${path}`).size);
    return news.length > 0 ? this.#ofOpenFiles(news, false) : [];
  }

  /** The nodes and roles are done by now. That leaves what none of them gets, and the folding of all into findings. */
  *#conclude(progress: (done: number) => SurveyStep): Generator<SurveyStep, Outcome> {
    const steps = this.#session.checkCatalogs([...this.#listed]);
    let step = steps.next();
    for (; !step.done; step = steps.next()) yield progress(step.value.done / step.value.total);
    yield* this.#ofOpenFiles(step.value.findings, true);
    yield this.#counts();
    return step.value;
  }

  #counts(): SurveyStep {
    const { evaluatesCatalogs, census, project } = this.#session;
    const entryPoints = evaluatesCatalogs ? census.entryPoints : [];
    const isCounted = entryPoints.length > 0 && entryPoints.every((it) => census.tallyOf(it));
    return { kind: 'counts', root: project.root, counts: nodeCounts(this.#session, isCounted ? this.#withLenses : []) };
  }

  #ofOpenFiles(findings: readonly Finding[], isFinal: boolean): SurveyStep[] {
    const session = this.#session;
    return this.#open.flatMap((path) => {
      const own = findings.filter((finding) => finding.path === path);
      const echoes = findEchoes(session, path, findings, this.#listed);
      if (!isFinal && own.length + echoes.length === 0) return [];
      return { kind: 'open', path, text: session.project.text(path)?.text ?? '', findings: own, echoes, isFinal };
    });
  }
}
