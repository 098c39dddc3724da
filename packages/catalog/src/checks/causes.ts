// Follows a fault back to the code or data that brought it about, which matters where it surfaces in another's module.
import type { Cause } from '../model.ts';
import { isSameValue } from '../values/same.ts';
import { placeOf } from '../values/settings.ts';
import { Choice, Hash, List, Reference, Sensitive, Text, type Value } from '../values/value.ts';
import { type Container, containersAround } from '../world/container.ts';
import { originOf } from '../world/origins.ts';
import type { World } from '../world/world.ts';

/** A shorter text is in too many others by chance. */
const TELLING_LENGTH = 3;

/** Whether the value at fault is the given one, or a part of it, or was built from it. */
function comesFrom(atFault: Value, given: Value): boolean {
  if (isSameValue(given, atFault)) return true;
  if (given instanceof List) return given.items.some((item) => comesFrom(atFault, item));
  if (given instanceof Hash) return [...given.entries].flat().some((item) => comesFrom(atFault, item));
  if (given instanceof Choice) return given.options.some(({ value }) => comesFrom(atFault, value));
  if (given instanceof Sensitive) return comesFrom(atFault, given.value);
  if (given instanceof Reference) return comesFrom(atFault, given.title);
  if (typeof given !== 'string' || given.length < TELLING_LENGTH) return false;
  const texts = atFault instanceof Text ? atFault.parts : [atFault];
  return texts.some((text) => typeof text === 'string' && text.includes(given));
}

function* givenTo(
  world: World,
  { resource, parameters, variables, kind, name }: Container,
  value: Value,
): Generator<Cause> {
  const { attributes, title, at } = resource!;
  // A value that is given whole is likelier than one that is only a part.
  const given = [...attributes.values()].filter((attribute) => comesFrom(value, attribute.value));
  const attribute = given.find((it) => isSameValue(it.value, value)) ?? given[0];
  if (attribute) yield { at: placeOf(attribute, attribute.valueRange), givesValue: true };
  if (kind === 'define') {
    if (comesFrom(value, title)) yield { at, givesValue: true };
    return;
  }
  for (const parameter of parameters?.keys() ?? []) {
    const bound = variables.get(parameter)?.value;
    const origin =
      !attributes.has(parameter) &&
      comesFrom(value, bound) &&
      originOf(world, { value: bound, key: `${name}::${parameter}` });
    if (origin) yield { at: origin, givesValue: true };
  }
}

/** From the inside out: where the value at fault was passed on, and then each declaration on the way. */
export function causesOf(world: World, within: Container, value: Value): Cause[] {
  const containers = [...containersAround(within)].filter(({ resource }) => resource);
  const givers = value === undefined ? [] : containers.flatMap((container) => [...givenTo(world, container, value)]);
  return [...givers, ...containers.map(({ resource }) => ({ at: resource!.at, givesValue: false }))];
}
