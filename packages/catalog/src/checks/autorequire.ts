import { NEVER } from '../logic/condition.ts';
import { hasChoice } from '../values/choices.ts';
import { keyOf } from '../values/symbols.ts';
import { flatten, Text, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import { withoutEndSlash } from '../world/table.ts';
import type { World } from '../world/world.ts';
import type { Link } from './links.ts';

/** For each built-in type, the attributes that name something that it comes after, and the type of that. */
const NAMED_BY: ReadonlyMap<string, readonly (readonly [attribute: string, type: string])[]> = new Map(
  Object.entries({
    file: [
      ['owner', 'user'],
      ['group', 'group'],
      ['target', 'file'],
    ],
    exec: [
      ['user', 'user'],
      ['cwd', 'file'],
    ],
    user: [
      ['gid', 'group'],
      ['groups', 'group'],
    ],
    package: [
      ['responsefile', 'file'],
      ['adminfile', 'file'],
      ['source', 'file'],
    ],
    cron: [['user', 'user']],
    ssh_authorized_key: [['user', 'user']],
  } as const),
);

const keyFor = (value: Value): string | undefined => (typeof value === 'string' ? value : undefined);

export function pathOf(resource: Resource): string | undefined {
  const path = resource.get('path') ?? resource.get('name') ?? resource.title;
  const isPlain = typeof path === 'string' || (path instanceof Text && !hasChoice(path));
  return isPlain && !resource.isOpen ? withoutEndSlash(keyOf(path)) : undefined;
}

/** The relationships that the agent adds for Puppet's own types. An explicit one the other way cancels each. */
export function autorequires(world: World): Link[] {
  const { conditions, table } = world;
  const links: Link[] = [];
  const add = (to: Resource, type: string, key: string | undefined, within = to.realized): void => {
    if (key === undefined) return;
    for (const { resource: from, when: named } of table.find(type, key)?.targets ?? []) {
      if (from.realized !== NEVER && from !== to)
        links.push({ from, to, when: within, also: named, how: 'autorequire', at: to.at });
    }
  };

  for (const [type, attributes] of NAMED_BY) {
    for (const resource of table.types.get(type)?.resources ?? []) {
      if (resource.realized === NEVER) continue;
      for (const [name, other] of attributes) {
        const value = resource.get(name);
        if (value !== undefined) for (const item of flatten([value])) add(resource, other, keyFor(item));
      }
      if (type === 'exec') {
        for (const command of flatten([
          resource.get('command') ?? resource.title,
          resource.get('onlyif'),
          resource.get('unless'),
        ])) {
          add(resource, 'file', /^\/\S+/.exec(keyFor(command) ?? '')?.[0]);
        }
      }
      // Only the nearest managed directory counts.
      let path = type === 'file' ? pathOf(resource) : undefined;
      for (let rest = resource.realized; path?.includes('/') && path !== '/' && rest !== NEVER;) {
        path = path.slice(0, path.lastIndexOf('/')) || '/';
        const slot = table.find('file', path);
        if (!slot) continue;
        add(resource, 'file', path, rest);
        rest = conditions.without(rest, slot.when);
      }
    }
  }
  return links;
}
