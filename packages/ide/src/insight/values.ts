// Gathers the values of a variable from the catalogs that have it, a catalog at a time.
import { perObject } from '@pplint/base/collections';
import type { EntryPoint } from '@pplint/catalog';
import { createObserver, type Observation, type Observer, type SeenVariable } from '@pplint/catalog/insight';
import type { Session } from '@pplint/linter';
import { LiveResults, type Results } from '@pplint/project';
import { audienceOf, type Owner, ownersAt } from './audience.ts';
import { describeValues, type Sighting } from './describe-values.ts';
import type { WantedVariable } from './wanted.ts';

/** Of so many files the values are kept, in memory alone. */
const MAX_KEPT = 8;

const keptBy = perObject((_session: Session) => new Map<string, Results>());

function resultsFor(session: Session, paths: readonly string[]): Results {
  const [kept, key] = [keptBy(session), paths.join('\0')];
  const results = kept.get(key) ?? new LiveResults(session.project.inputs);
  kept.delete(key);
  if (kept.set(key, results).size > MAX_KEPT) kept.delete(kept.keys().next().value!);
  return results;
}

function variablesIn({ variables }: Observation, { name, binders }: WantedVariable): SeenVariable[] {
  const named = variables.filter((variable) => variable.name === name);
  if (binders.length === 0) return named.filter(({ at }) => !at);
  const boundBy = (isAtTop: boolean): SeenVariable[] =>
    named.filter(({ at }) =>
      binders.some((it) => it.isAtTop === isAtTop && it.start === at?.start && it.path === at.path),
    );
  const nearer = boundBy(false);
  const isAlwaysHidden = nearer.some(({ values }) => values.some(({ condition }) => condition === undefined));
  return isAlwaysHidden ? nearer : [...nearer, ...boundBy(true)];
}

/** It holds for the texts as they are, so an edit ends it. What it has found is then kept, as far as it still holds. */
export class ValueSearch {
  readonly #session: Session;
  readonly #wanted: WantedVariable;
  readonly #owners: readonly Owner[] | undefined;
  readonly #results: Results;
  readonly #observe: Observer;

  constructor(session: Session, wanted: WantedVariable) {
    const { seenAt, binders } = wanted;
    const paths = [...new Set(binders.map(({ path }) => path))];
    this.#session = session;
    this.#wanted = wanted;
    // A variable of another class or of the site matters here for the nodes that get this code.
    this.#owners = ownersAt(session, seenAt) ?? (binders.length === 1 ? ownersAt(session, binders[0]!) : undefined);
    this.#results = resultsFor(session, paths);
    this.#observe = createObserver(session.analysis, paths);
  }

  /** Whether some catalog that has the code has answered. */
  get hasBegun(): boolean {
    return audienceOf(this.#session, this.#owners).getters.some(({ id }) => this.#results.has(id));
  }

  /** It yields after each evaluation. Those that are known to get the code go first. */
  *steps(): Generator<void> {
    const { census } = this.#session;
    yield* this.#observeAll();
    for (const entryPoint of this.#uncounted()) {
      if (census.isCurrent(entryPoint)) continue;
      census.count(entryPoint);
      yield;
      yield* this.#observeAll();
    }
  }

  /** What has been found so far, as Markdown. */
  describe(): string {
    const { getters, failing, standIns, unsure } = audienceOf(this.#session, this.#owners);
    const ofFailing = this.#sightings(failing).filter(({ variables }) => variables.length > 0);
    const subjects = ofFailing.length > 0 || standIns.length === 0 ? getters : standIns;
    const told = new Set([...getters, ...ofFailing.map(({ entryPoint }) => entryPoint)]);
    const pending = new Set(this.#uncounted().filter((it) => !told.has(it)));
    return describeValues(this.#session.project, {
      sightings: [...this.#sightings(subjects), ...ofFailing],
      waiting: subjects.filter(({ id }) => !this.#results.has(id)),
      pending: [...pending],
      unsure: unsure.filter((it) => !told.has(it) && !pending.has(it)),
    });
  }

  /** An edit may have given the class to a node that lacked it. */
  #uncounted(): EntryPoint[] {
    const { census } = this.#session;
    return this.#owners?.some((owner) => 'id' in owner) ? census.entryPoints.filter((it) => !census.isCurrent(it)) : [];
  }

  *#observeAll(): Generator<void> {
    const { getters, failing, standIns } = audienceOf(this.#session, this.#owners);
    for (const entryPoint of [...getters, ...standIns, ...failing])
      if (!this.#results.has(entryPoint.id)) yield void this.#observationOf(entryPoint);
  }

  /** Of those that have answered. */
  #sightings(entryPoints: readonly EntryPoint[]): Sighting[] {
    return entryPoints
      .filter(({ id }) => this.#results.has(id))
      .map((entryPoint) => {
        const observation = this.#observationOf(entryPoint);
        return { ...observation, entryPoint, variables: variablesIn(observation, this.#wanted) };
      });
  }

  #observationOf(entryPoint: EntryPoint): Observation {
    return this.#results.get(entryPoint.id, () => this.#observe(entryPoint));
  }
}
