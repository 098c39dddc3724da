import { hasChoice } from '../values/choices.ts';
import { placeOf } from '../values/settings.ts';
import { asReference, Collected, flatten, type Reference, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { Relation } from '../world/examined.ts';

const METAPARAMETERS = [
  { name: 'require', how: 'order', isReversed: true },
  { name: 'before', how: 'order', isReversed: false },
  { name: 'notify', how: 'refresh', isReversed: false },
  { name: 'subscribe', how: 'refresh', isReversed: true },
] as const;

const NO_RELATIONS: readonly Relation[] = [];

function plainReferences(value: Value): Reference[] | undefined {
  const references: Reference[] = [];
  for (const item of flatten([value])) {
    if (hasChoice(item) || item instanceof Collected) return undefined;
    const reference = asReference(item);
    if (reference) references.push(reference);
  }
  return references;
}

function read({ attributes }: Resource): readonly Relation[] {
  let relations = NO_RELATIONS;
  for (const { name, how, isReversed } of METAPARAMETERS) {
    const attribute = attributes.get(name);
    if (attribute?.value === undefined) continue;
    const { value, valueRange } = attribute;
    const at = placeOf(attribute, valueRange);
    relations = [...relations, { how, isReversed, at, value, references: plainReferences(value) }];
  }
  return relations;
}

/** The relationships that a resource's own attributes make. */
export const relationsOf = (resource: Resource): readonly Relation[] =>
  (resource.examined.relations ??= read(resource));
