import { NEVER } from '../logic/condition.ts';
import { hasChoice } from '../values/choices.ts';
import { keyOf } from '../values/symbols.ts';
import { flatten, Text } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { Need } from '../world/examined.ts';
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

export function pathOf(resource: Resource): string | undefined {
  const path = resource.get('path') ?? resource.get('name') ?? resource.title;
  const isPlain = typeof path === 'string' || (path instanceof Text && !hasChoice(path));
  return isPlain && !resource.isOpen ? withoutEndSlash(keyOf(path)) : undefined;
}

function directoriesAround(path: string | undefined): string[] {
  const directories: string[] = [];
  while (path?.includes('/') && path !== '/') directories.push((path = path.slice(0, path.lastIndexOf('/')) || '/'));
  return directories;
}

function needsOf(resource: Resource): Need[] {
  const { name: own } = resource.type;
  const needs: Need[] = [];
  for (const [name, type] of NAMED_BY.get(own)!)
    for (const key of flatten([resource.get(name)])) if (typeof key === 'string') needs.push({ type, keys: [key] });
  if (own === 'exec') {
    const commands = [resource.get('command') ?? resource.title, resource.get('onlyif'), resource.get('unless')];
    for (const command of flatten(commands)) {
      const program = typeof command === 'string' && /^\/\S+/.exec(command)?.[0];
      if (program) needs.push({ type: 'file', keys: [program] });
    }
  }
  if (own === 'file') needs.push({ type: 'file', keys: directoriesAround(pathOf(resource)) });
  return needs;
}

/** The relationships that the agent adds for Puppet's own types. An explicit one the other way cancels each. */
export function autorequires({ conditions, table }: World): Link[] {
  const links: Link[] = [];
  const add = (to: Resource, { type, keys }: Need): void => {
    for (let index = 0, when = to.realized; index < keys.length && when !== NEVER; index++) {
      const slot = table.find(type, keys[index]!);
      if (!slot) continue;
      for (const { resource: from, when: also } of slot.targets)
        if (from.realized !== NEVER && from !== to) links.push({ from, to, when, also, how: 'autorequire', at: to.at });
      if (index + 1 < keys.length) when = conditions.without(when, slot.when);
    }
  };
  for (const type of NAMED_BY.keys()) {
    for (const resource of table.types.get(type)?.resources ?? []) {
      if (resource.realized === NEVER) continue;
      for (const need of (resource.examined.needs ??= needsOf(resource))) add(resource, need);
    }
  }
  return links;
}
