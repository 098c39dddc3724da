// The tags of resources, as collectors ask about them.
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import { hashText } from '../logic/hashing.ts';
import { itemsOf } from '../values/choices.ts';
import { equals } from '../values/tests.ts';
import { flatten, type Value } from '../values/value.ts';
import type { Resource } from './container.ts';
import type { World } from './world.ts';

const EVERY_BIT = -1;

const bitOf = (tag: string): number => 1 << ((hashText(tag) >>> 8) & 31);

/** A name is a tag, and so is each of its parts. */
function tagsIn(name: string): string[] {
  const tag = name.toLowerCase();
  return tag.includes('::') ? [tag, ...tag.split('::')] : [tag];
}

/** All that gives a resource tags of its own. A title does only if it is a word, and most are paths. */
function namesOf(resource: Resource): Value[] {
  const { type, title, extraTags = [] } = resource;
  const given = resource.get('tag');
  const names: Value[] = [type.name];
  if (typeof title === 'string' && title[0] !== '/') names.push(title);
  return given === undefined ? [...names, ...extraTags] : [...names, given, ...extraTags];
}

/** What a class's unknown arguments could change is its parameters, and hardly its tags. */
export const mayMatch = (world: World, { type }: Resource): Condition =>
  type.name === 'class' ? NEVER : world.unsure();

function bitsOf(resource: Resource): number {
  let bits = resource.isOpen ? EVERY_BIT : 0;
  for (const name of flatten(namesOf(resource))) {
    if (typeof name !== 'string') return EVERY_BIT;
    for (const tag of tagsIn(name)) bits |= bitOf(tag);
  }
  return bits;
}

/** Which resources have one tag, as the catalog stands now. */
export class Tagged {
  readonly #tag: string;
  readonly #bit: number;
  /** For the classes and defines around the resources, which many have in common. */
  readonly #inherited = new Map<Resource, Condition>();

  constructor(
    readonly world: World,
    tag: string,
  ) {
    this.#tag = tag.toLowerCase();
    this.#bit = bitOf(this.#tag);
  }

  /** A resource also has the tags of what declared it. */
  holdsFor(resource: Resource): Condition {
    const own = this.#own(resource);
    const outer = (resource.body?.parent ?? resource.container).resource;
    if (own === ALWAYS || !outer) return own;
    let inherited = this.#inherited.get(outer);
    if (inherited === undefined) this.#inherited.set(outer, (inherited = this.holdsFor(outer)));
    return inherited === NEVER ? own : this.world.conditions.or(own, inherited);
  }

  #own(resource: Resource): Condition {
    const { world } = this;
    const tag = this.#tag;
    if (!resource.extraTags && ((resource.examined.tagBits ||= bitsOf(resource)) & this.#bit) === 0) return NEVER;
    let tagged = NEVER;
    for (const { when, value } of namesOf(resource).flatMap((names) => itemsOf(world, names, ALWAYS))) {
      const holds =
        typeof value === 'string' ? (tagsIn(value).includes(tag) ? ALWAYS : NEVER) : equals(world, value, tag);
      tagged = world.conditions.or(tagged, world.conditions.and(when, holds));
      if (tagged === ALWAYS) return tagged;
    }
    return resource.isOpen ? world.conditions.or(tagged, mayMatch(world, resource)) : tagged;
  }
}
