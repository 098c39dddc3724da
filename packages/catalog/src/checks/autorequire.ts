import { groupBy } from '@pplint/base/collections';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { Resource } from '../world/container.ts';
import type { Need } from '../world/examined.ts';
import type { Slot } from '../world/table.ts';
import type { World } from '../world/world.ts';
import type { Link } from './links.ts';
import { directoriesAround, NEEDS, needsOf, pathOf } from './needs.ts';

/** The automatic relationships of this type are known here, whether or not its module is installed. */
export const hasKnownRelations = (type: string): boolean => NEEDS.has(type) || type === 'mount';

const realized = ({ table }: World, type: string): Resource[] =>
  table.types.get(type)?.resources.filter((resource) => resource.realized !== NEVER) ?? [];

const linkOf = (from: Resource, to: Resource): Link => ({
  from,
  to,
  when: ALWAYS,
  also: ALWAYS,
  how: 'autorequire',
  at: to.at,
});

/** A need that a catalog meets, and the next that it meets of those that stand in for it. */
interface Met {
  readonly slot: Slot;
  readonly otherwise: Met | null;
}

function linksByName(world: World): Link[] {
  const { conditions, table, universe } = world;
  const found = new Map<Need, Met | null>();
  const meet = (need: Need | undefined): Met | null => {
    let met = need ? found.get(need) : null;
    if (met !== undefined) return met;
    let slot: Slot | undefined;
    let nearest = need;
    for (; nearest && !(slot = table.find(nearest.type, nearest.title));) nearest = nearest.otherwise;
    found.set(need!, (met = slot ? { slot, otherwise: meet(nearest!.otherwise) } : null));
    return met;
  };
  const links: Link[] = [];
  const add = (to: Resource, need: Need, when: Condition): void => {
    for (let met = meet(need); met && when !== NEVER; met = met.otherwise) {
      for (const { resource: from, when: also } of met.slot.targets)
        if (from.realized !== NEVER && from !== to) links.push({ from, to, when, also, how: 'autorequire', at: to.at });
      if (met.otherwise) when = conditions.without(when, met.slot.when);
    }
  };
  for (const type of NEEDS.keys())
    for (const resource of realized(world, type))
      for (const { when, value } of (resource.examined.needs ??= needsOf(resource, universe)))
        add(resource, value, conditions.and(resource.realized, when));
  return links;
}

function gidOf(resource: Resource): number | undefined {
  const gid = resource.get('gid');
  return typeof gid === 'number' ? gid : typeof gid === 'string' && /^\d+$/.test(gid) ? Number(gid) : undefined;
}

/** A user comes after the first group with its gid. */
function linksByGid(world: World): Link[] {
  const users = realized(world, 'user').filter((user) => gidOf(user) !== undefined);
  const groups = groupBy(users.length > 0 ? realized(world, 'group') : [], gidOf);
  return users.flatMap(
    (user) =>
      groups
        .get(gidOf(user))
        ?.slice(0, 1)
        .map((group) => linkOf(group, user)) ?? [],
  );
}

/** A mount comes before the mounts and the files below it. */
function linksOfMounts(world: World): Link[] {
  const all = realized(world, 'mount');
  if (all.length === 0) return [];
  const mounts = groupBy(all, pathOf);
  return [...all, ...realized(world, 'file')].flatMap((inner) =>
    [...directoriesAround(pathOf(inner) ?? '')]
      .filter((directory) => directory !== '/' || inner.type.name === 'mount')
      .flatMap((directory) => mounts.get(directory) ?? [])
      .map((mount) => linkOf(mount, inner)),
  );
}

/** The relationships that the agent adds. An explicit one the other way cancels each. */
export const autorequires = (world: World): Link[] =>
  linksByName(world).concat(linksByGid(world), linksOfMounts(world));
