import type { Entity } from '@pplint/analysis';
import { type Code, locationIn, Refusal } from '../code.ts';
import { ofEntity } from '../occurrences.ts';
import { leftovers } from './leftovers.ts';
import { computedUses, renamed, type Renaming } from './renaming.ts';

export function refuseKeyInUse(code: Code, name: string): void {
  if (ofEntity(code, { kind: 'hieraKey', name }).some(({ isDefinition }) => isDefinition)) {
    throw new Refusal(`Hiera already has the key '${name}'.`);
  }
}

export function refuseForeignKey({ project }: Code, path: string, key: string): void {
  const module = project.hiera.sourcesAt(path)[0]?.level.module;
  if (module && !key.startsWith(`${module.name}::`)) {
    throw new Refusal(
      `The data of module ${module.name} sets this, and may only have keys that start with '${module.name}::'.`,
    );
  }
}

/** For a key that is no class parameter. */
export function renameHieraKey(code: Code, key: Entity): Renaming {
  const places = ofEntity(code, key);
  const settings = places.filter(({ isDefinition }) => isDefinition);
  if (settings.length === 0 || settings.length === places.length) {
    throw new Refusal(`pplint cannot see both where '${key.name}' is set and where it is read.`);
  }
  return (name) => {
    if (!/^\w+(?:(?:::|-)\w+)*$/.test(name)) throw new Refusal(`'${name}' is not a valid Hiera key.`);
    if (name === key.name) return renamed([], []);
    refuseKeyInUse(code, name);
    for (const { path } of settings) refuseForeignKey(code, path, name);
    const edits = places.map((place) => ({ ...locationIn(place.path, place), text: name }));
    return renamed(edits, [...computedUses(code, key), ...leftovers(code, key.name, edits)]);
  };
}
