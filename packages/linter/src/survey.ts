import type { Catalogs, EntryPoint } from '@pplint/catalog';
import type { Module, Results } from '@pplint/project';
import type { CatalogOutcome } from './check-catalog.ts';
import { addCatalog, type CoverageSums, noSums } from './coverage.ts';
import { type Fault, Faults } from './faults.ts';
import type { Failure, Progress } from './finding.ts';

/** What a survey of catalogs asks of a session. */
export interface SurveyedSite {
  readonly results: Results;
  readonly catalogs: () => Catalogs;
  readonly sampleHosts: () => readonly EntryPoint[];
  /** Of one module, or of the whole project. */
  readonly ownManifests: (module?: Module) => readonly string[];
  /** The modules that hold the checked files, if each has a `metadata.json`. */
  readonly publishedModules: () => readonly Module[] | undefined;
  /** It keeps the outcome in `results`, under `catalogKey`. */
  readonly check: (entryPoint: EntryPoint) => CatalogOutcome;
}

interface Survey {
  readonly faults: readonly Fault[];
  readonly failures: readonly Failure[];
  /** The entry points that a node or role covers. */
  readonly reached: readonly string[];
  readonly manifests: readonly string[];
  readonly sums: CoverageSums;
}

const SURVEY_KEY = 'survey';
export const catalogKey = ({ id }: EntryPoint): string => `catalog ${id}`;
export const entryPointsKey = (path: string): string => `entry points ${path}`;

/** The classes and defines of a manifest that are to be evaluated alone. */
export function unreachedIn(
  path: string,
  reached: ReadonlySet<string>,
  { results, catalogs }: SurveyedSite,
): EntryPoint[] {
  return results.get(entryPointsKey(path), () => catalogs().entryPointsIn(path)).filter(({ id }) => !reached.has(id));
}

/** The nodes and roles to evaluate, and the manifests in which to seek what they do not reach. */
interface Extent {
  readonly entryPoints: readonly EntryPoint[];
  readonly manifests: readonly string[];
}

export const entryPointsOf = ({ results, catalogs, sampleHosts }: SurveyedSite): readonly EntryPoint[] =>
  results.get('site', () => [...catalogs().siteEntryPoints(), ...sampleHosts()]);

const wholeSite = (site: SurveyedSite): Extent => ({
  entryPoints: entryPointsOf(site),
  manifests: site.results.get('manifests', site.ownManifests).toSorted(),
});

/** Where no node or role ties modules together, one that is published stands alone: what its users do is their concern. */
function publishedExtent(site: SurveyedSite): Extent | undefined {
  const { results, ownManifests, publishedModules } = site;
  const modules = entryPointsOf(site).length === 0 ? publishedModules() : undefined;
  const manifests = modules?.flatMap((module) =>
    results.get(`manifests ${module.directory}`, () => ownManifests(module)),
  );
  return manifests && { entryPoints: [], manifests: manifests.sort() };
}

function manifestsBeyond(known: readonly string[], paths: readonly string[]): string[] {
  const covered = new Set(known);
  return paths.filter((path) => path.endsWith('.pp') && !covered.has(path)).sort();
}

/** What `surveyCatalogs` will ask for. Nothing, where the survey of the whole site still holds. */
export function workLeft(paths: readonly string[], site: SurveyedSite): Extent {
  const extent = publishedExtent(site) ?? (site.results.has(SURVEY_KEY) ? undefined : wholeSite(site));
  if (!extent) return { entryPoints: [], manifests: [] };
  return { ...extent, manifests: [...extent.manifests, ...manifestsBeyond(extent.manifests, paths)] };
}

/** Folds in the outcome of each node and role, then of each class or define that nothing has reached. */
function* extend(before: Survey, { entryPoints, manifests }: Extent, site: SurveyedSite): Generator<Progress, Survey> {
  const faults = new Faults(structuredClone(before.faults));
  const failures = [...before.failures];
  const sums = structuredClone(before.sums);
  const reached = new Set([...before.reached, ...entryPoints.map(({ id }) => id)]);
  const visit = (entryPoint: EntryPoint): CatalogOutcome => {
    const outcome = site.check(entryPoint);
    for (const finding of outcome.findings) faults.add(entryPoint, finding);
    failures.push(...outcome.failures);
    if (outcome.coverage) addCatalog(sums, entryPoint, outcome.coverage);
    return outcome;
  };

  const total = entryPoints.length + manifests.length;
  let done = 0;
  for (const entryPoint of entryPoints) {
    const outcome = visit(entryPoint);
    for (const id of outcome.reached) reached.add(id);
    yield { phase: 'catalogs', done: ++done, total };
  }
  for (const path of manifests) {
    for (const entryPoint of unreachedIn(path, reached, site)) visit(entryPoint);
    yield { phase: 'catalogs', done: ++done, total };
  }
  return {
    faults: faults.list(),
    failures,
    reached: [...reached],
    manifests: [...before.manifests, ...manifests],
    sums,
  };
}

const NOTHING: Survey = { faults: [], failures: [], reached: [], manifests: [], sums: noSums() };

/** The faults of just these nodes. Nothing is evaluated alone, since other nodes may reach it. */
export const surveyNodes = (entryPoints: readonly EntryPoint[], site: SurveyedSite): Generator<Progress, Survey> =>
  extend(NOTHING, { entryPoints, manifests: [] }, site);

/** The faults of the whole project, and of those of `paths` that are no part of it, such as a named third-party file. */
export function* surveyCatalogs(paths: readonly string[], site: SurveyedSite): Generator<Progress, Survey> {
  const published = publishedExtent(site);
  const main = yield* published
    ? extend(NOTHING, published, site)
    : site.results.combine(SURVEY_KEY, () => extend(NOTHING, wholeSite(site), site));
  const manifests = manifestsBeyond(main.manifests, paths);
  return manifests.length === 0 ? main : yield* extend(main, { entryPoints: [], manifests }, site);
}
