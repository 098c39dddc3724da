import type { Analysis } from '@pplint/analysis';
import type { Catalogs } from '@pplint/catalog';
import { groupBy } from '@pplint/grammar/common';
import { describeFollowed, isFollowed, firstNames } from '../gaps.ts';
import { changeOf } from './changes.ts';
import { namesOf } from './data.ts';
import { Doubts } from './doubts.ts';
import { Footprint } from './footprint.ts';
import type { Affected, FileReach, Reached, ReachedNode } from './model.ts';

const ROLE = /^roles?::/;
const CLASSIFIED_ELSEWHERE = 'nodes may get their classes from an ENC that is not seen';

function reached(name: string, all: readonly FileReach[]): Reached {
  const ordered = all.toSorted((a, b) => Number(b.certain) - Number(a.certain));
  const reasons = Array.from(groupBy(ordered, ({ path }) => path).values(), ([first]) => first!);
  return { name, certain: reasons.some(({ certain }) => certain), reasons };
}

const inOrder = <Item extends Reached>(items: readonly Item[]): Item[] =>
  items
    .filter(({ reasons }) => reasons.length > 0)
    .sort((a, b) => Number(b.certain) - Number(a.certain) || (a.name < b.name ? -1 : 1));

/** The roles that the node is given, without those that they build on. */
function rolesOf({ catalog }: Footprint): string[] {
  const given = catalog.includes.filter(({ from = '', to }) => ROLE.test(to) && !ROLE.test(from));
  return [...new Set(given.map(({ to }) => to))];
}

/**
 * The nodes and roles that a change to the files can reach. A deleted file must be there as an empty one, so that
 * whatever used it still finds it.
 */
export function findAffected(
  analysis: Analysis,
  catalogs: Catalogs,
  paths: readonly string[],
  onProgress?: (done: number, total: number) => void,
): Affected {
  const { project } = analysis;
  const entryPoints = catalogs.siteEntryPoints();
  const doubts = new Doubts(analysis);
  const notes = new Set<string>();
  const changes = paths.map((path) => changeOf(analysis, doubts, entryPoints, path, notes));
  const nodes: ReachedNode[] = [];
  const roles = new Map<string, FileReach[]>();
  const absent = new Set<string>();
  const placed = new Set<string>();
  let hasUnseenEnc = project.blindSpots().some(({ kind }) => kind === 'classifier');
  let givesClasses = false;

  for (const [index, entryPoint] of entryPoints.entries()) {
    onProgress?.(index, entryPoints.length);
    const names = namesOf(entryPoint);
    const near = changes.filter(({ only }) => !only || names.some((name) => only.has(name)));
    if (near.length === 0) continue;
    const footprint = new Footprint(project, catalogs, entryPoint);
    const found = near.flatMap(({ path, test, only }) => {
      const reach = test(footprint);
      return reach ? { only, reach: { path, ...footprint.catalog.redactor().hideIn(reach) } } : [];
    });
    for (const { reach } of found) placed.add(reach.path);
    const own = entryPoint.kind === 'role' ? [entryPoint.name] : rolesOf(footprint);
    for (const role of own) {
      const reaches = roles.get(role) ?? roles.set(role, []).get(role)!;
      for (const { reach } of found) reaches.push(reach);
    }
    for (const name of entryPoint.kind === 'node' ? names : []) {
      const reaches = found.filter(({ only }) => !only || only.has(name)).map(({ reach }) => reach);
      nodes.push({ ...reached(name, reaches), roles: own });
    }
    if (entryPoint.kind === 'node') {
      hasUnseenEnc ||= footprint.gaps.some(({ kind }) => kind === 'callers');
      givesClasses ||= footprint.catalog.includes.length > 0;
    }
    for (const gap of footprint.catalog.gaps) {
      if (isFollowed(footprint.catalog, gap)) notes.add(describeFollowed(gap.subject));
      const module = gap.subject.split('::', 1)[0]!;
      if (gap.kind === 'absent' && !project.module(module)) absent.add(module);
    }
  }

  if (absent.size > 0)
    notes.add(`what is not installed is taken to use none of the site's own code: ${firstNames([...absent].sort())}`);
  if (entryPoints.length === 0) notes.add('there is no node definition, ENC output or role here');
  const siteDoubt = hasUnseenEnc || !givesClasses ? CLASSIFIED_ELSEWHERE : undefined;
  const unreached = changes.filter(({ path }) => !placed.has(path));
  return {
    roles: inOrder(Array.from(roles, ([name, reaches]) => reached(name, reaches))),
    nodes: inOrder(nodes),
    knownNodes: entryPoints.filter(({ kind }) => kind === 'node').flatMap(namesOf).length,
    ignored: unreached.flatMap(({ path, isAside }) => (isAside ? path : [])),
    unplaced: unreached.flatMap(({ path, isAside, only, doubt = only ? undefined : siteDoubt }) =>
      doubt && !isAside ? { path, reason: doubt } : [],
    ),
    notes: [...notes],
  };
}
