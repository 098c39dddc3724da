// What the agent does with the content of files.
import { isSameValue } from '../values/same.ts';
import { isKnown, type Value } from '../values/value.ts';
import { containersAround, type Resource } from '../world/container.ts';
import type { World } from '../world/world.ts';

/** The files that a fragment of the concat module may go into. */
export function assembledFrom({ table }: World, fragment: Resource): Resource[] {
  if (!/^concat(?:_|::)fragment$/.test(fragment.type.name)) return [];
  const target = fragment.get('target');
  const mayBeTarget = (name: Value): boolean =>
    name !== undefined && (isSameValue(target, name) || (!isKnown(target) && !isKnown(name)));
  const files = ['concat', 'concat_file'].flatMap((type) => table.types.get(type)?.resources ?? []);
  return files.filter((it) => [it.title, it.get('path'), it.get('tag')].some(mayBeTarget));
}

function hidesDiff(resource: Resource): boolean {
  const value = resource.getBound('show_diff');
  return value !== undefined && value !== true && value !== 'true' && value !== 'yes';
}

/** Those with `show_diff => false`, their fragments, and the classes and defines that may have handed down the content. */
export function withheldIn(world: World): Set<Resource> {
  const { all } = world.table;
  const hasAny = all.some(hidesDiff);
  const own = hasAny ? all.filter((it) => hidesDiff(it) || assembledFrom(world, it).some(hidesDiff)) : [];
  const around = own.flatMap((it) => [...containersAround(it.declaredBy)].flatMap(({ resource }) => resource ?? []));
  return new Set([...own, ...around]);
}
