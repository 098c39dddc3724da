import type { Catalogs, EntryPoint } from '@pplint/catalog';
import type { Module } from '@pplint/project';
import type { Results } from './cache/results.ts';
import type { CatalogOutcome } from './check-catalog.ts';
import { addCatalog, type CoverageSums, noSums } from './coverage.ts';
import { type Fault, Faults } from './faults.ts';
import type { Failure, Progress } from './finding.ts';

interface Surveyor {
  readonly results: Results;
  readonly catalogs: () => Catalogs;
  /** Of one module, or of the whole project. */
  readonly ownManifests: (module?: Module) => readonly string[];
  /** The modules that hold the checked files, if each has a `metadata.json`. */
  readonly publishedModules: () => readonly Module[] | undefined;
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

/** Checks each of `site`, then each class or define in `manifests` that nothing has reached, alone. */
function* extend(
  before: Survey,
  site: readonly EntryPoint[],
  manifests: readonly string[],
  { results, catalogs, check }: Surveyor,
): Generator<Progress, Survey> {
  const faults = new Faults(structuredClone(before.faults));
  const failures = [...before.failures];
  const sums = structuredClone(before.sums);
  const reached = new Set([...before.reached, ...site.map(({ id }) => id)]);
  const visit = (entryPoint: EntryPoint): CatalogOutcome => {
    const outcome = results.get(`catalog ${entryPoint.id}`, () => check(entryPoint));
    for (const finding of outcome.findings) faults.add(entryPoint, finding);
    failures.push(...outcome.failures);
    if (outcome.coverage) addCatalog(sums, entryPoint, outcome.coverage);
    return outcome;
  };

  const total = site.length + manifests.length;
  let done = 0;
  for (const entryPoint of site) {
    const outcome = visit(entryPoint);
    for (const id of outcome.reached) reached.add(id);
    yield { phase: 'catalogs', done: ++done, total, found: outcome.findings };
  }
  for (const path of manifests) {
    const alone = results.get(`entry points ${path}`, () => catalogs().entryPointsIn(path));
    for (const entryPoint of alone) if (!reached.has(entryPoint.id)) visit(entryPoint);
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

/**
 * The faults of the whole project, and of those of `paths` that are no part of it, such as a named third-party file.
 * Where no node or role ties modules together, one that is published stands alone: what its users do is their concern.
 */
export function* surveyCatalogs(paths: readonly string[], surveyor: Surveyor): Generator<Progress, Survey> {
  const { results, catalogs, ownManifests, publishedModules } = surveyor;
  const site = (): readonly EntryPoint[] => results.get('site', () => catalogs().siteEntryPoints());
  const modules = site().length === 0 ? publishedModules() : undefined;
  const main = yield* modules
    ? extend(
        NOTHING,
        [],
        modules.flatMap((module) => results.get(`manifests ${module.directory}`, () => ownManifests(module))).sort(),
        surveyor,
      )
    : results.combine('survey', () =>
        extend(NOTHING, site(), results.get('manifests', ownManifests).toSorted(), surveyor),
      );
  const known = new Set(main.manifests);
  const others = paths.filter((path) => path.endsWith('.pp') && !known.has(path));
  return others.length === 0 ? main : yield* extend(main, [], others.toSorted(), surveyor);
}
