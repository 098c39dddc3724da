// The tags of resources, as collectors ask about them.
import { perObject } from '@pplint/base/collections';
import type { TypeInfo } from '../definitions.ts';
import { ALWAYS, type Condition, NEVER, when } from '../logic/condition.ts';
import { itemsOf } from '../values/choices.ts';
import { equals } from '../values/tests.ts';
import { flatten, type Value } from '../values/value.ts';
import type { Container, Resource } from './container.ts';
import type { World } from './world.ts';

export const isTag = (text: string): boolean => /^[\p{Alpha}\p{N}_][\p{Alpha}\p{N}_:.-]*$/u.test(text);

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
  if (typeof title === 'string' && isTag(title)) names.push(title);
  return given === undefined ? [...names, ...extraTags] : [...names, given, ...extraTags];
}

/** What a class's unknown arguments could change is its parameters, and hardly its tags. */
export const mayMatch = (world: World, { type }: Resource): Condition =>
  type.name === 'class' ? NEVER : world.unsure();

/** Null unless they are all known. Few differ from those of the type, so most are one shared set. */
function knownTagsOf(resource: Resource): ReadonlySet<string> | null {
  const names = flatten(namesOf(resource));
  if (resource.isOpen || !names.every((name) => typeof name === 'string')) return null;
  return names.length === 1 ? tagsOfType(resource.type) : new Set(names.flatMap(tagsIn));
}

const tagsOfType = perObject(({ name }: TypeInfo) => new Set(tagsIn(name)));

/** Which resources have one tag, as the catalog stands now. */
export class Tagged {
  readonly #tag: string;
  /** By the index of a class or define that has resources in it, the answer plus one. */
  readonly #inherited: Int32Array;

  constructor(
    readonly world: World,
    tag: string,
  ) {
    this.#tag = tag.toLowerCase();
    this.#inherited = new Int32Array(world.table.all.length);
  }

  /** A resource also has the tags of what declared it. */
  holdsFor(resource: Resource): Condition {
    const own = this.#own(resource);
    const outer = (resource.body?.parent ?? resource.container).resource;
    if (own === ALWAYS || !outer) return own;
    const inherited = (this.#inherited[outer.index] ||= this.holdsFor(outer) + 1) - 1;
    return inherited === NEVER ? own : this.world.conditions.or(own, inherited);
  }

  #own(resource: Resource): Condition {
    const { examined } = resource;
    if (resource.extraTags) return this.#ownByValues(resource);
    if (examined.tags === undefined) examined.tags = knownTagsOf(resource);
    return examined.tags ? when(examined.tags.has(this.#tag)) : this.#ownByValues(resource);
  }

  #ownByValues(resource: Resource): Condition {
    const { world } = this;
    const tag = this.#tag;
    let tagged = NEVER;
    for (const { when: given, value } of namesOf(resource).flatMap((names) => itemsOf(world, names, ALWAYS))) {
      const holds = typeof value === 'string' ? when(tagsIn(value).includes(tag)) : equals(world, value, tag);
      tagged = world.conditions.or(tagged, world.conditions.and(given, holds));
      if (tagged === ALWAYS) return tagged;
    }
    return resource.isOpen ? world.conditions.or(tagged, mayMatch(world, resource)) : tagged;
  }
}

/** As `tagged()` answers now. Where `holds` does not, it is false only if `isComplete`. */
export function isTagged(
  world: World,
  { resource }: Container,
  name: string,
): { holds: Condition; isComplete: boolean } {
  const { conditions, start } = world;
  const tag = name.toLowerCase();
  const tagged = new Tagged(world, tag);
  const classes = world.table.types.get('class')?.resources ?? [];
  // The catalog has the name of each class as a tag, and the other tags of some.
  const named = classes.filter(({ title }) => typeof title === 'string' && tagsIn(title).includes(tag));
  const holds = named.reduce(
    (any, { when: there }) => conditions.or(any, there),
    resource ? tagged.holdsFor(resource) : NEVER,
  );
  const ofNode = [
    'class',
    'node',
    'main',
    'settings',
    'default',
    start.entryPoint.name,
    ...(start.enc?.classes ?? []).map((it) => it.name),
  ];
  const isComplete =
    world.open === NEVER &&
    !ofNode.flatMap(tagsIn).includes(tag) &&
    classes.every((each) => conditions.implies(conditions.and(each.when, tagged.holdsFor(each)), holds));
  return { holds, isComplete };
}
