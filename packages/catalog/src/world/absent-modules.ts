// What a module that is not installed could have added to a catalog, and what it could not.
import { joinPath, layerOf } from '@pplint/project';
import { NEVER } from '../logic/condition.ts';
import { flatten } from '../values/value.ts';
import type { World } from './world.ts';

/** A shorter word is in too many names by chance. */
const TELLING_LENGTH = 3;

/** A module with a `metadata.json` may be a copy of a published one, on which others depend. */
function isSiteCode({ project }: World, name: string): boolean {
  const module = project.module(name.split('::', 1)[0]!);
  if (!module || project.isThirdParty(module.directory)) return false;
  return layerOf(module.name) !== 'component' || !project.inputs.kind(joinPath(module.directory, 'metadata.json'));
}

/**
 * Whether the class or defined type is the site's own, and all that is unseen is modules that are not installed. Those
 * have no reason to declare it, unless they are told its name.
 */
export function isBeyondAbsentModules(world: World, name: string): boolean {
  const { definitions } = world;
  if (world.blind !== NEVER || !isSiteCode(world, name)) return false;
  if (definitions.findClass(name).status !== 'found' && !definitions.findType(name).define) return false;
  if (world.gaps.some(({ kind, subject }) => kind === 'exported' && !definitions.findType(subject).native))
    return false;
  return !world.table.withoutCode.some(({ attributes }) =>
    flatten(Array.from(attributes.values(), ({ value }) => value)).some((it) => it === name || it === `::${name}`),
  );
}

/** Modules name their packages, services and files after themselves. */
export function mayBeOfAbsentModule({ gaps, project }: World, title: string): boolean {
  const used = gaps.flatMap(({ kind, subject }) => (kind === 'absent' ? subject.split('::') : []));
  const names = used.length > 0 ? used : project.absentModules().map(({ name }) => name);
  const words = title.toLowerCase().match(/[a-z]+/g) ?? [];
  const isAkin = (a: string, b: string): boolean => b.length >= TELLING_LENGTH && a.startsWith(b);
  return names.some((name) => words.some((word) => isAkin(word, name) || isAkin(name, word)));
}
