// The relationships that the agent adds for the types that modules define in Ruby.
import { perObject } from '@pplint/base/collections';
import { normalName } from '@pplint/grammar/names';
import type { TextFile } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { NEVER } from '../logic/condition.ts';
import { pluginIn } from '../ruby/plugin.ts';
import { type Related, RELATION, relationsOf } from '../ruby/relations.ts';
import type { Resource } from '../world/container.ts';
import type { World } from '../world/world.ts';
import { hasKnownRelations } from './autorequire.ts';
import type { Link } from './links.ts';

/** By declaration, or by the file where all of its type have the same. Undefined for a type without any. */
const knownFor = perObject(({ text }: TextFile) =>
  RELATION.test(text) ? new WeakMap<object, readonly Related[]>() : undefined,
);

function relatedTo(resource: Resource, file: TextFile, newFrame: () => Frame): readonly Related[] {
  const known = knownFor(file)!;
  const found = known.get(file) ?? known.get(resource.examined);
  if (found) return found;
  const plugin = pluginIn(file);
  if (!plugin) return [];
  const { related, isSameForAll } = relationsOf(newFrame(), plugin, resource.type.native!, resource);
  known.set(isSameForAll ? file : resource.examined, related);
  return related;
}

export function rubyRelations({ table, project }: World, newFrame: () => Frame): Link[] {
  const links: Link[] = [];
  for (const [name, { resources }] of table.types) {
    const path = hasKnownRelations(name) ? undefined : resources[0]?.type.native?.location?.path;
    const file = path === undefined ? undefined : project.text(path);
    if (!file || !knownFor(file)) continue;
    for (const resource of resources) {
      const { realized: when, at } = resource;
      for (const { type, title, comesAfter } of when === NEVER ? [] : relatedTo(resource, file, newFrame)) {
        for (const { resource: other, when: also } of table.find(type, type === 'class' ? normalName(title) : title)
          ?.targets ?? []) {
          const [from, to] = comesAfter ? [resource, other] : [other, resource];
          if (other.realized !== NEVER && other !== resource)
            links.push({ from, to, when, also, how: 'autorequire', at });
        }
      }
    }
  }
  return links;
}
