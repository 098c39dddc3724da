import { types } from '@pplint/analysis';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import { testOptions } from '../values/choices.ts';
import { type Settings, UNKNOWN_SETTINGS } from '../values/settings.ts';
import { equals, hasAnyItems, isMember } from '../values/tests.ts';
import { Choice, Collected, List, type Value } from '../values/value.ts';
import type { Resource } from './container.ts';
import { amend } from './overrides.ts';
import type { Collector, Query } from './records.ts';
import { addResource } from './resources.ts';
import { mayMatch, Tagged } from './tags.ts';
import type { Collection, World } from './world.ts';

/** One pass of one collector. */
class Matching {
  readonly #tagged = new Map<string, Tagged>();

  constructor(readonly world: World) {}

  matches(query: Query, resource: Resource): Condition {
    switch (query.kind) {
      case 'all':
        return ALWAYS;
      case 'unknown':
        return this.world.unsure();
      case 'and':
      case 'or':
        return this.world.conditions[query.kind](
          this.matches(query.left, resource),
          this.matches(query.right, resource),
        );
      case '!=':
        return not(this.#hasValue(resource, query.name, query.value, false));
      case '==':
        return query.name === 'tag'
          ? this.#hasTag(resource, query.value)
          : this.#hasValue(resource, query.name, query.value, true);
    }
  }

  #hasTag(resource: Resource, tag: Value): Condition {
    if (tag instanceof Choice) return testOptions(this.world, tag, (option) => this.#hasTag(resource, option));
    if (typeof tag !== 'string') return this.world.unsure();
    let tagged = this.#tagged.get(tag);
    if (!tagged) this.#tagged.set(tag, (tagged = new Tagged(this.world, tag)));
    return tagged.holdsFor(resource);
  }

  #hasValue(resource: Resource, name: string, wanted: Value, orHolds: boolean): Condition {
    const { world } = this;
    if (name === 'title') return equals(world, resource.title, wanted);
    if (resource.isOpen && !resource.attributes.has(name)) return mayMatch(world, resource);
    const test = (value: Value): Condition => {
      if (value instanceof Choice) return testOptions(world, value, test);
      return orHolds && value instanceof List ? isMember(world, wanted, value) : equals(world, value, wanted);
    };
    return test(resource.get(name));
  }
}

/** The code of a defined type runs where it is collected, so a comparison evaluates one instance there, to stand for any. */
function importAny(world: World, { type: name, when, at }: Collector): void {
  const type = world.definitions.findType(name);
  const title = world.universe.symbols.named(`what another node exports as ${name}`, types.string());
  if (!type.define || world.table.find(name, title)) return;
  const declared = { type, title, at, form: 'regular', settings: UNKNOWN_SETTINGS, isAtTop: true } as const;
  addResource(world, world.top, {
    ...declared,
    when: world.conditions.and(when, hasAnyItems(world, title)),
    examined: undefined,
  });
}

export function addCollector(world: World, collector: Collector): Collector {
  const { type, isExported, when, at } = collector;
  world.collectors.set(collector, { collected: [], seen: 0 });
  if (isExported && world.definitions.findType(type).native) {
    world.gaps.push({ kind: 'exported', subject: type, at });
    world.table.of(type).vague.push({ title: undefined, when });
  } else if (isExported) {
    world.gap('exported', type, when, at);
    if (world.trail) importAny(world, collector);
  }
  return collector;
}

function realize(world: World, resource: Resource, when: Condition): void {
  const realized = world.conditions.or(resource.realized, when);
  if (realized === resource.realized) return;
  resource.realized = realized;
  if (resource.type.define) world.queue.push(resource);
}

/** What the query looks at. */
function queried(query: Query, resource: Resource): Value[] {
  if ('left' in query) return [...queried(query.left, resource), ...queried(query.right, resource)];
  return 'name' in query ? [resource.get(query.name)] : [];
}

const asksAbout = (query: Query, settings: Settings): boolean =>
  'left' in query
    ? asksAbout(query.left, settings) || asksAbout(query.right, settings)
    : 'name' in query && settings.attributes.has(query.name);

/** The other collectors that may choose otherwise once this one has set its attributes. */
function affectedBy({ collectors }: World, collector: Collector): Collection[] {
  const { type, settings } = collector;
  if (settings.attributes.size === 0) return [];
  const isAffected = (other: Collector): boolean =>
    other !== collector && other.type === type && asksAbout(other.query, settings);
  return [...collectors].flatMap(([other, collection]) => (isAffected(other) ? collection : []));
}

/** Those that it has yet to look at, which it then counts as seen. */
function takeUnseen(collection: Collection, resources: readonly Resource[]): Resource[] {
  const { changed, seen } = collection;
  const unseen = resources.slice(seen);
  collection.seen = resources.length;
  collection.changed = undefined;
  if (!changed) return unseen;
  for (const { value } of collection.collected) changed.delete(value);
  return [...new Set([...changed, ...unseen])];
}

function collect(world: World, collector: Collector, collection: Collection): void {
  const { conditions } = world;
  const resources = world.table.types.get(collector.type)?.resources;
  if (!resources || (collection.seen === resources.length && !collection.changed)) return;
  const unseen = takeUnseen(collection, resources);
  world.filePath = collector.at.path;
  world.node = collector.at;
  world.spend(unseen.length);
  const matching = new Matching(world);
  const affected = affectedBy(world, collector);
  for (const resource of unseen) {
    const { form } = resource;
    if ((collector.isExported && form !== 'exported') || (collector.onlyRealizes && form === 'regular')) continue;
    world.trail?.open('collect', new Collected(collector), resource.title, ...queried(collector.query, resource));
    const holds = matching.matches(collector.query, resource);
    world.trail?.close();
    if (holds === NEVER) continue;
    const chosen = conditions.and(collector.when, holds);
    const isUntouched = form === 'regular' && collector.settings.attributes.size === 0 && !collector.settings.isOpen;
    // Few relationships ever need the two conditions joined, and conditions on unknowns are costly to join.
    const isLeftForLater =
      isUntouched && chosen !== NEVER && !conditions.isOnFacts(chosen) && !conditions.isOnFacts(resource.when);
    if (!isLeftForLater && !conditions.overlap(chosen, resource.when)) continue;
    collection.collected.push({ when: chosen, value: resource });
    if (isUntouched) continue;
    const when = conditions.and(chosen, resource.when);
    if (form !== 'regular') realize(world, resource, when);
    amend(world, resource, collector.settings, when);
    for (const other of affected) (other.changed ??= new Set()).add(resource);
  }
}

/** One round of every collector and `realize`. True if a collector has something to look at again. */
export function runCollectors(world: World): boolean {
  const { conditions, table } = world;
  world.collectors.forEach((collection, collector) => collect(world, collector, collection));
  for (const { what } of world.realizations) {
    const { target, when } = what;
    world.spend(1);
    for (const holder of table.find(target.type, target.title)?.targets ?? []) {
      realize(world, holder.resource, conditions.and(when, holder.when));
    }
    if (typeof target.title === 'string') continue;
    const maybe = conditions.ask(world.universe.symbols.named('the title that is realized'), target.type, () => ({
      decide: () => undefined,
      describe: (holds) => (holds ? 'matches' : 'does not match'),
    }));
    for (const resource of table.types.get(target.type)?.resources ?? []) {
      if (resource.form !== 'regular')
        realize(world, resource, conditions.and(conditions.and(when, resource.when), maybe));
    }
  }
  return [...world.collectors.values()].some(({ changed }) => changed);
}
