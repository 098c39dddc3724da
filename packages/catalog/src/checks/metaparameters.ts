// The values of metaparameters that the compiler refuses, on a resource of any type.
import { listed } from '@pplint/base/wording';
import { builtins } from '@pplint/project';
import { NEVER } from '../logic/condition.ts';
import { forEachItem } from '../values/choices.ts';
import { type Attribute, placeOf } from '../values/settings.ts';
import { describe, isNot } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { asReference, DataType, Hash, Reference, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import { isTag } from '../world/tags.ts';
import type { World } from '../world/world.ts';

type Problem = { readonly message: string; readonly help?: string } | undefined;

function ofRelation(name: string, item: Value): Problem {
  const isNoReference =
    typeof item === 'string'
      ? !asReference(item)
      : item instanceof DataType || isNot(item, MAY.undef | MAY.string | MAY.array | MAY.other);
  if (typeof item === 'string' && /\[(['"]).*\1\]$/s.test(item))
    return {
      message: `the quotes in ${describe(item)} count as a part of the title`,
      help: 'in a String, leave them out',
    };
  if (!isNoReference) return undefined;
  return {
    message: `'${name}' needs a reference to a resource, not ${describe(item)}`,
    help: "write the type and the title, as in Package['nginx']",
  };
}

const ofTag = (_name: string, item: Value): Problem =>
  item instanceof Hash || (typeof item === 'string' && !isTag(item.replace(/\n$/, '')))
    ? {
        message: `${describe(item)} is no tag`,
        help: "a tag has letters, digits and '_', and after its start ':', '.' and '-'",
      }
    : undefined;

/** Puppet looks only as the resource is declared, so a stage that a collector gives it passes. */
function ofStage(name: string, item: Value, { type, declaration }: Resource): Problem {
  if (!declaration.settings.attributes.has(name)) return undefined;
  if (item instanceof Reference)
    return { message: `'stage' needs the name of a stage, not ${describe(item)}`, help: 'give its title alone' };
  return typeof item === 'string' && type.name !== 'class'
    ? { message: `only a class can have a stage, and this is a ${type.name}`, help: 'move it into a class of its own' }
    : undefined;
}

/** The values of a type that is written in Ruby are checked with its other attributes. */
function ofListed(name: string, item: Value, { type }: Resource): Problem {
  const literals = builtins().metaparameters.get(name)!.values!.literals;
  if (type.native || typeof item !== 'string' || literals.includes(item)) return undefined;
  return { message: `'${name}' must be ${listed(literals)}, not ${describe(item)}` };
}

const PROBLEMS = new Map<string, (name: string, item: Value, resource: Resource) => Problem>([
  ...['require', 'before', 'notify', 'subscribe'].map((name) => [name, ofRelation] as const),
  ['tag', ofTag],
  ['stage', ofStage],
  ['noop', ofListed],
  ['loglevel', ofListed],
]);

/** True if nothing is wrong with it, whatever else the catalog has. */
function checkAttribute(world: World, resource: Resource, name: string, attribute: Attribute): boolean {
  let isValid = true;
  forEachItem(attribute.value, (value, when) => {
    const problem = PROBLEMS.get(name)!(name, value, resource);
    if (!problem) return;
    isValid = false;
    const here = when.reduce((all, it) => world.conditions.and(all, it), resource.realized);
    const detail = { kind: 'attributeValue', attribute: name, ...problem } as const;
    const at = placeOf(attribute, attribute.valueRange);
    world.suspect({ at, detail, when: here, reach: resource.realized, value }, resource.declaredBy);
  });
  return isValid;
}

export function checkMetaparameters(world: World): void {
  for (const resource of world.isFinished ? world.table.all : []) {
    const { examined } = resource;
    if (examined.hasValidMetaparameters || resource.realized === NEVER) continue;
    let isValid = true;
    for (const name of PROBLEMS.keys()) {
      const attribute = resource.attributes.get(name);
      if (attribute && !checkAttribute(world, resource, name, attribute)) isValid = false;
    }
    examined.hasValidMetaparameters = isValid;
  }
}
