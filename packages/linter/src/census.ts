// Which nodes and roles get which classes. It outlives edits, so it also tells whom to evaluate first after one.
import type { EntryPoint } from '@pplint/catalog';
import type { Project } from '@pplint/project';
import type { CatalogOutcome } from './check-catalog.ts';
import { catalogKey, entryPointsOf, type SurveyedSite } from './survey.ts';

/** What an entry point had when it was last evaluated. */
export interface Tally {
  /** By the id of each class and defined type, as `class web`: whether it has that only under a condition. */
  readonly reached: ReadonlyMap<string, boolean>;
  /** The catalog always fails, or code that was not followed may declare more. */
  readonly mayHaveMore: boolean;
}

/** An outcome that still holds has the same list of ids, whatever places have moved. */
const talliesByIds = new WeakMap<readonly string[], Tally>();

function tallyOf({ reached, doubts }: CatalogOutcome): Tally {
  if (!talliesByIds.has(reached)) {
    const conditional = new Set(doubts?.conditional ?? reached);
    const byId = new Map(reached.map((id) => [id, conditional.has(id)]));
    talliesByIds.set(reached, { reached: byId, mayHaveMore: doubts?.mayHaveMore ?? true });
  }
  return talliesByIds.get(reached)!;
}

export class Census {
  readonly #project: Project;
  readonly #site: SurveyedSite;
  readonly #tallies = new Map<string, Tally>();

  constructor(project: Project, site: SurveyedSite) {
    this.#project = project;
    this.#site = site;
  }

  /** The nodes and roles that a check evaluates. */
  get entryPoints(): readonly EntryPoint[] {
    return entryPointsOf(this.#site);
  }

  /** By the id of each host that is evaluated for the sake of its data, the ids of the patterns that take it. */
  get takersOfSamples(): Readonly<Record<string, readonly string[]>> {
    const { results, catalogs, sampleHosts } = this.#site;
    return results.get('takers of samples', () => {
      const patternsOf = (it: EntryPoint): readonly string[] => this.#project.entryPoints().startOf(it).patterns ?? [];
      const regexes = catalogs()
        .siteEntryPoints()
        .filter(({ alike }) => alike);
      const ids = new Map(regexes.flatMap((it) => patternsOf(it).map((pattern) => [pattern, it.id])));
      return Object.fromEntries(
        sampleHosts().map((it) => [it.id, patternsOf(it).flatMap((one) => ids.get(one) ?? [])]),
      );
    });
  }

  /** No edit has touched it since it was counted. */
  isCurrent(entryPoint: EntryPoint): boolean {
    return this.#tallies.has(entryPoint.id) && this.#site.results.has(catalogKey(entryPoint));
  }

  /** It may be out of date. */
  tallyOf({ id }: EntryPoint): Tally | undefined {
    return this.#tallies.get(id);
  }

  /** Evaluates it, unless its result still holds. The survey of catalogs shares that result. */
  count(entryPoint: EntryPoint): CatalogOutcome {
    const outcome = this.#site.check(entryPoint);
    this.#tallies.set(entryPoint.id, tallyOf(outcome));
    return outcome;
  }
}
