// What Puppet does to attributes as it finishes a catalog.
import type { Attribute } from '../values/settings.ts';
import { flatten, List, Reference, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';

const HANDED_DOWN = new Set(['audit', 'loglevel', 'noop', 'schedule', 'tag']);

/** The metaparameters of the defined types around it, the nearest last. Puppet hands them down only outside classes. */
export function inheritedBy({ type, container }: Resource): [string, Attribute][] {
  const inherited: [string, Attribute][] = [];
  for (let outer = container.resource; outer; outer = outer.container.resource) {
    if (outer.type.name === 'class' || type.name === 'class') return [];
    inherited.unshift(...[...outer.attributes].filter(([name]) => HANDED_DOWN.has(name)));
  }
  return inherited;
}

/** An array that holds a reference loses its nesting. */
export function withReferencesFlat(value: Value): Value {
  const items = value instanceof List && value.items.some((item) => item instanceof List) ? flatten(value.items) : [];
  return items.some((item) => item instanceof Reference) ? new List(items) : value;
}
