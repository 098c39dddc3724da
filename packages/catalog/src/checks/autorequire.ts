import { perObject } from '@pplint/base/collections';
import { NEVER } from '../logic/condition.ts';
import type { Universe } from '../universe.ts';
import { hasChoice } from '../values/choices.ts';
import { keyOf } from '../values/symbols.ts';
import { flatten, List, Text } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { Need } from '../world/examined.ts';
import { type Slot, withoutEndSlash } from '../world/table.ts';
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

/** Makes each need once, so that a catalog looks it up once. */
class Needs {
  readonly #named = new Map<string, Need>();
  readonly #directories = new Map<string, Need>();

  named(type: string, title: string): Need {
    const key = `${type} ${title}`;
    let need = this.#named.get(key);
    if (!need) this.#named.set(key, (need = { type, title, otherwise: undefined }));
    return need;
  }

  /** The nearest of the directories that it lies in. */
  around(path: string): Need | undefined {
    const unmade: string[] = [];
    let need: Need | undefined;
    while (!need && path.includes('/') && path !== '/') {
      path = path.slice(0, path.lastIndexOf('/')) || '/';
      need = this.#directories.get(path);
      if (!need) unmade.push(path);
    }
    for (const title of unmade.reverse())
      this.#directories.set(title, (need = { type: 'file', title, otherwise: need }));
    return need;
  }
}

const needsIn = perObject((_universe: Universe) => new Needs());

function needsOf(resource: Resource, all: Needs): Need[] {
  const { name: own } = resource.type;
  const needs: Need[] = [];
  for (const [name, type] of NAMED_BY.get(own)!)
    for (const title of flatten([resource.get(name)]))
      if (typeof title === 'string') needs.push(all.named(type, title));
  if (own === 'exec') {
    const tests = [resource.get('onlyif'), resource.get('unless')].flatMap((it) =>
      it instanceof List ? it.items : [it],
    );
    for (const line of [resource.get('command') ?? resource.title, ...tests]) {
      // In a command that is an array, the rest are arguments.
      const command = line instanceof List ? line.items[0] : line;
      const program = typeof command === 'string' && /^\/\S+/.exec(command)?.[0];
      if (program) needs.push(all.named('file', program));
    }
  }
  const directory = own === 'file' ? all.around(pathOf(resource) ?? '') : undefined;
  return directory ? [...needs, directory] : needs;
}

/** A need that a catalog meets, and the next that it meets of those that stand in for it. */
interface Met {
  readonly slot: Slot;
  readonly otherwise: Met | null;
}

/** The relationships that the agent adds for Puppet's own types. An explicit one the other way cancels each. */
export function autorequires({ conditions, table, universe }: World): Link[] {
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
  const add = (to: Resource, need: Need): void => {
    for (let met = meet(need), when = to.realized; met && when !== NEVER; met = met.otherwise) {
      for (const { resource: from, when: also } of met.slot.targets)
        if (from.realized !== NEVER && from !== to) links.push({ from, to, when, also, how: 'autorequire', at: to.at });
      if (met.otherwise) when = conditions.without(when, met.slot.when);
    }
  };
  const all = needsIn(universe);
  for (const type of NAMED_BY.keys()) {
    for (const resource of table.types.get(type)?.resources ?? []) {
      if (resource.realized === NEVER) continue;
      for (const need of (resource.examined.needs ??= needsOf(resource, all))) add(resource, need);
    }
  }
  return links;
}
