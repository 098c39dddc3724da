import type { Location } from '@pplint/project';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import type { FaultOf } from '../model.ts';
import { choose } from '../values/choices.ts';
import { labeller } from '../values/labels.ts';
import { printReference } from '../values/print.ts';
import { asUnseen, type Attribute, onlyWhen, overlay, placeOf, Settings } from '../values/settings.ts';
import { EMPTY_LIST, List, type Value } from '../values/value.ts';
import type { Container, Resource } from './container.ts';
import { hasDefault } from './defaults.ts';
import { chainOf } from './describe.ts';
import { Examined } from './examined.ts';
import type { Override } from './records.ts';
import type { Made, World } from './world.ts';

/** To these, one item and a list of one are the same. */
const FLATTENED = new Set(['tag', 'require', 'before', 'notify', 'subscribe']);

const itemsIn = (value: Value): readonly Value[] => (value instanceof List ? value.items : [value]);

function amendedBy(world: World, resource: Resource, { attributes, isOpen }: Settings, when: Condition): Settings {
  const within = world.conditions.implies(resource.when, when) ? ALWAYS : when;
  // A hash that is not known could replace any of them.
  const amended = new Map(!isOpen ? resource.attributes : world.trail ? asUnseen(resource.settings) : []);
  for (const [name, attribute] of attributes) {
    const current = amended.get(name);
    const isAdded = attribute.how === '+>' && current?.value !== undefined;
    if (isAdded && within !== ALWAYS && FLATTENED.has(name)) {
      // One more item that may be there, where a choice of two whole lists would double with each addition.
      const added = choose(world, [
        { when: within, value: attribute.value },
        { when: not(within), value: EMPTY_LIST },
      ]);
      amended.set(name, {
        ...attribute,
        value: new List([...itemsIn(current.value), added]),
        when: world.conditions.or(current.when, within),
      });
      continue;
    }
    const next = isAdded
      ? { ...attribute, value: new List([current.value, attribute.value].flatMap(itemsIn)) }
      : attribute;
    amended.set(name, overlay(world, onlyWhen(world, next, within), current));
  }
  return new Settings(amended, resource.isOpen || isOpen);
}

/** Sets the attributes under the condition, whatever they were. */
export function amend(world: World, resource: Resource, by: Settings, when: Condition): void {
  if (by.attributes.size === 0 && !by.isOpen) return;
  world.spend(resource.attributes.size);
  const { examined } = resource;
  let result = examined.amended(by, when);
  if (!result) {
    const { unknownsMade } = world;
    result = new Examined(amendedBy(world, resource, by, when), undefined);
    // An unknown that stands for too many alternatives belongs to this catalog.
    if (world.unknownsMade === unknownsMade) examined.keep({ by, when, result });
  }
  resource.examined = result;
}

function suspectOverride(
  world: World,
  { what: { target, when: reach }, by }: Made<Override>,
  at: Location,
  when: Condition,
  detail: Pick<FaultOf<'override'>, 'problem' | 'attribute'>,
  declared?: { readonly at: Location; readonly by: Container },
): void {
  if (when === NEVER) return;
  world.suspects.push({
    kind: 'override',
    at,
    when,
    reach,
    within: by,
    also: declared?.by,
    detail: () => ({
      ...detail,
      kind: 'override',
      reference: printReference(target.type, target.title, labeller(world.project)),
      declared: declared && { at: declared.at, chain: chainOf(world, declared.by) },
    }),
  });
}

function mayReplace({ by }: Made<Override>, resource: Resource, name: string, current: Attribute): boolean {
  // Puppet compares the values with the defaults, so with a default in force either may pass.
  return by.inheritsFrom(current.setBy) || hasDefault(resource.container, resource.type.name, name);
}

function apply(world: World, override: Made<Override>, resource: Resource, when: Condition): void {
  const { by } = override;
  const { settings } = override.what;
  if (
    !by.hasCodeOf(resource.container) &&
    !(resource.container.kind === 'class' && by.inheritsFrom(resource.container.name))
  ) {
    // The parent of a class may be one that is not on disk.
    if (by.isOpen || resource.type.name === 'class') return amend(world, resource, settings, when);
    const declared = { at: resource.at, by: resource.declaredBy };
    return suspectOverride(
      world,
      override,
      override.what.at,
      when,
      { problem: 'notSubclass', attribute: undefined },
      declared,
    );
  }
  for (const [name, attribute] of settings.attributes) {
    const current = resource.attributes.get(name);
    if (!current || mayReplace(override, resource, name, current)) continue;
    const clash = world.conditions.and(when, world.conditions.and(current.when, attribute.when));
    const declared = { at: placeOf(current, current.nameRange), by: resource.declaredBy };
    const at = placeOf(attribute, attribute.nameRange);
    suspectOverride(world, override, at, clash, { problem: 'alreadySet', attribute: name }, declared);
  }
  amend(world, resource, settings, when);
}

/** Applies it to what is declared so far. Gives the condition under which its resource is not. */
function applyToDeclared(world: World, override: Made<Override>): Condition {
  const { conditions } = world;
  const slot = world.table.find(override.what.target.type, override.what.target.title);
  for (const holder of slot?.targets ?? []) {
    const when = conditions.and(override.what.when, holder.when);
    if (when !== NEVER) apply(world, override, holder.resource, when);
  }
  return conditions.without(override.what.when, slot?.when ?? NEVER);
}

export function addOverride(world: World, override: Made<Override>): void {
  const when = applyToDeclared(world, override);
  if (when !== NEVER) world.overrides.push({ by: override.by, what: { ...override.what, when } });
}

/** The overrides that came before their resources. */
export function finishOverrides(world: World): void {
  const { conditions, table } = world;
  for (const override of world.overrides) {
    const { type, title } = override.what.target;
    const unseen = conditions.or(world.open, table.mayHave(conditions, type, title));
    const absent = conditions.without(applyToDeclared(world, override), unseen);
    suspectOverride(world, override, override.what.at, absent, { problem: 'absent', attribute: undefined });
  }
}
