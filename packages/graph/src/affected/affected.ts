import { groupBy } from '@pplint/base/collections';
import type { EntryPoint } from '@pplint/catalog';
import { firstNames } from '../gaps.ts';
import type { ChangeSet, Effect } from './change-set.ts';
import { namesOf } from './data.ts';
import type { Affected, FileReach, Reached, ReachedNode } from './model.ts';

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

/** The nodes and roles that the changes can reach. `effectOn` may give what has been worked out before. */
export function affectedBy(
  changeSet: ChangeSet,
  effectOn = (entryPoint: EntryPoint): Effect => changeSet.effectOn(entryPoint),
): Affected {
  const { analysis, entryPoints, changes } = changeSet;
  const notes = new Set(changeSet.notes);
  const nodes: ReachedNode[] = [];
  const roles = new Map<string, FileReach[]>();
  const absent = new Set<string>();
  const placed = new Set<string>();
  let hasUnseenEnc = analysis.project.blindSpots().some(({ kind }) => kind === 'classifier');
  let givesClasses = false;

  for (const entryPoint of changeSet.candidates()) {
    const effect = effectOn(entryPoint);
    const found = effect.reaches.map(({ change, ...reach }) => {
      const { path, only } = changes[change]!;
      return { only, reach: { path, ...reach } };
    });
    for (const { reach } of found) placed.add(reach.path);
    for (const role of effect.roles) {
      const reaches = roles.get(role) ?? roles.set(role, []).get(role)!;
      for (const { reach } of found) reaches.push(reach);
    }
    for (const note of effect.notes) notes.add(note);
    for (const module of effect.absent) absent.add(module);
    if (entryPoint.kind !== 'node') continue;
    for (const name of namesOf(entryPoint)) {
      const reaches = found.filter(({ only }) => !only || only.has(name)).map(({ reach }) => reach);
      nodes.push({ ...reached(name, reaches), roles: effect.roles });
    }
    hasUnseenEnc ||= effect.hasUnknownCallers;
    givesClasses ||= effect.hasClasses;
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
