import type { CatalogCoverage, EntryPoint, MetBlindSpot } from '@pplint/catalog';
import type { BlindSpot } from '@pplint/project';

/** A blind spot, and how much of the site lies behind it. */
export interface RankedBlindSpot extends BlindSpot {
  /** The nodes, roles and lone classes whose evaluation met it. */
  readonly entryPoints: number;
  /** How often they did. */
  readonly uses: number;
}

/** How much of a site a check saw. */
export interface Coverage {
  readonly nodes: number;
  readonly roles: number;
  /** The classes and defined types that no node or role gets, which are evaluated alone. */
  readonly alone: number;
  /** The attribute values of the nodes and roles, or without any, of what is evaluated alone. */
  readonly values: { readonly known: number; readonly total: number };
  /** The one that hides most comes first. */
  readonly blindSpots: readonly RankedBlindSpot[];
}

type Met = MetBlindSpot & { entryPoints: number; uses: number };

/** The sums over some catalogs. Plain data, so that the cache can keep it. */
export interface CoverageSums {
  nodes: number;
  roles: number;
  alone: number;
  classes: number;
  readonly values: Record<'site' | 'alone', { known: number; total: number }>;
  readonly met: Record<string, Met>;
  readonly hiddenLookups: Record<string, { entryPoints: number; uses: number }>;
}

export const noSums = (): CoverageSums => ({
  nodes: 0,
  roles: 0,
  alone: 0,
  classes: 0,
  values: { site: { known: 0, total: 0 }, alone: { known: 0, total: 0 } },
  met: {},
  hiddenLookups: {},
});

const keyOf = ({ kind, subject }: Pick<BlindSpot, 'kind' | 'subject'>): string => `${kind} ${subject}`;
const levelKey = (subject: string): string => keyOf({ kind: 'hiera_level', subject });

export function addCatalog(sums: CoverageSums, { kind, alike = [] }: EntryPoint, coverage: CatalogCoverage): void {
  const count = 1 + alike.length;
  const group = kind === 'node' ? 'nodes' : kind === 'role' ? 'roles' : 'alone';
  const values = sums.values[group === 'alone' ? 'alone' : 'site'];
  sums[group] += count;
  sums.classes += count * coverage.classes;
  values.known += count * coverage.values.known;
  values.total += count * coverage.values.total;
  const add = (sum: { entryPoints: number; uses: number }, uses: number): void => {
    sum.entryPoints += count;
    sum.uses += count * uses;
  };
  for (const spot of coverage.blindSpots)
    add((sums.met[keyOf(spot)] ??= { ...spot, entryPoints: 0, uses: 0 }), spot.uses);
  for (const [level, uses] of coverage.hiddenLookups)
    add((sums.hiddenLookups[levelKey(level)] ??= { entryPoints: 0, uses: 0 }), uses);
}

/** `named` are the blind spots that need no evaluation to be known. Their wording is kept where a catalog met them too. */
export function toCoverage(sums: CoverageSums, named: readonly BlindSpot[]): Coverage {
  const { nodes, roles, alone, classes, values, met, hiddenLookups } = sums;
  // What a blind spot hides is not known, so it is taken to be as large as the average of its like that is seen.
  const total = 1 + values.site.total + values.alone.total;
  const sizes = { value: 1, class: total / (1 + classes), catalog: total / (1 + nodes + roles + alone) };
  const spots = new Map<string, BlindSpot>();
  for (const spot of [...named, ...Object.values(met)]) if (!spots.has(keyOf(spot))) spots.set(keyOf(spot), spot);

  const levels = new Set(named.flatMap(({ kind, at, subject }) => (kind === 'hiera_level' && at ? subject : [])));
  const weighed = Array.from(spots, ([key, spot]) => {
    const { kind, subject, message, help, at, module, failure } = spot;
    // Lookups that no one level hides are put down to the blind spot of Hiera as a whole.
    const lookups =
      hiddenLookups[key] ?? (kind === 'hiera_level' && !levels.has(subject) ? hiddenLookups[levelKey('')] : undefined);
    const { entryPoints = 0, uses = 0 } = met[key] ?? lookups ?? {};
    const hides = met[key]?.hides ?? 'value';
    const weight = sizes[hides] * (hides === 'catalog' ? entryPoints : uses);
    return { weight, spot: { kind, subject, message, help, at, module, failure, entryPoints, uses } };
  });
  const blindSpots = weighed.sort((a, b) => b.weight - a.weight).map(({ spot }) => spot);
  return { nodes, roles, alone, values: nodes + roles > 0 ? values.site : values.alone, blindSpots };
}

/** Adds the coverage of several projects, and blind spots that were met outside any catalog. */
export function joinCoverage(parts: readonly Coverage[], others: readonly BlindSpot[]): Coverage {
  const sum = (count: (part: Coverage) => number): number => parts.reduce((all, part) => all + count(part), 0);
  const spots = new Map<string, RankedBlindSpot>();
  for (const spot of [...parts.flatMap((part) => part.blindSpots), ...others]) {
    if (!spots.has(keyOf(spot))) spots.set(keyOf(spot), { entryPoints: 0, uses: 0, ...spot });
  }
  return {
    nodes: sum(({ nodes }) => nodes),
    roles: sum(({ roles }) => roles),
    alone: sum(({ alone }) => alone),
    values: { known: sum(({ values }) => values.known), total: sum(({ values }) => values.total) },
    blindSpots: [...spots.values()],
  };
}
