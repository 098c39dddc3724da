// Puts resources in the table under all their names, and notices when two have one.
import { posix } from 'node:path';
import type { TypeInfo } from '../definitions.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import { itemsOf } from '../values/choices.ts';
import { printReference } from '../values/print.ts';
import { isSameValue } from '../values/same.ts';
import { NO_SETTINGS, type Settings } from '../values/settings.ts';
import { keyOf } from '../values/symbols.ts';
import { isTitle, type Label, List, type Title, type Value } from '../values/value.ts';
import { type Container, Resource } from './container.ts';
import { defaultsFor, withDefaults } from './defaults.ts';
import { declarationOf } from './describe.ts';
import { Examined } from './examined.ts';
import type { Declaration } from './records.ts';
import { type Holder, type Slot, slotKeyOf, type TypeTable } from './table.ts';
import type { World } from './world.ts';

function isWritten({ project }: World, { at, title }: Resource): boolean {
  const isLiteral = typeof title === 'string' && title.length === at.end - at.start - 2 && /\.e?pp$/.test(at.path);
  return isLiteral && project.source(at.path)!.text.startsWith(title, at.start + 1);
}

function suspectClash(world: World, slot: Slot, first: Holder, second: Holder, name: string): void {
  const { conditions } = world;
  const { resource } = second;
  const { declaredBy } = resource;
  const isEvident =
    first.resource.declaredBy === declaredBy &&
    first.when === second.when &&
    first.resource.at.start !== resource.at.start &&
    isWritten(world, first.resource) &&
    isWritten(world, resource);
  world.suspects.push({
    kind: 'duplicate',
    at: resource.at,
    when: conditions.and(second.when, conditions.or(first.when, slot.elsewhere)),
    // A switch that guards only one of the two is most likely there to keep them apart.
    reach: conditions.or(first.when, second.when),
    within: declaredBy,
    also: first.resource.declaredBy,
    value: resource.title,
    proof: isEvident ? 'evident' : undefined,
    detail: () => ({
      kind: 'duplicate',
      reference: declarationOf(world, resource).reference,
      first: declarationOf(world, first.resource),
      sharedName: keyOf(first.resource.title) === keyOf(resource.title) || name.includes('\0') ? undefined : name,
      wasIncluded: resource.type.name === 'class' && world.classes.get(name)!.included.includes(first.resource),
    }),
  });
}

/** A clash is reported with the first few holders only, since a loop may declare one title thousands of times. */
const CLASHES_CHECKED = 32;

function register(world: World, table: TypeTable, name: Title, key: string, holder: Holder): void {
  const { conditions } = world;
  const slot = table.slot(key);
  if (slot.when !== NEVER && conditions.overlap(slot.when, holder.when)) {
    for (const other of slot.holders.slice(0, CLASHES_CHECKED)) {
      const isSameName =
        (other.isTitle && holder.isTitle) || (holder.space !== undefined && other.space === holder.space);
      if (isSameName && other.resource !== holder.resource && conditions.overlap(other.when, holder.when))
        suspectClash(world, slot, other, holder, key);
    }
  }
  slot.add(holder, conditions);
  if (typeof name !== 'string') table.vague.push({ title: name, when: holder.when });
}

/** What tells two resources of one name apart; undefined if that is not known. */
function spaceOf(resource: Resource): string | undefined {
  const { type } = resource;
  if (resource.isOpen || (type.native && !type.native.isomorphic)) return undefined;
  if (type.name === 'package') {
    const provider = resource.get('provider') ?? '';
    const command = resource.get('command') ?? '';
    return typeof provider === 'string' && typeof command === 'string' ? `${provider} ${command}` : undefined;
  }
  return type.name === 'file' || !type.native || hasPlainName(type) ? '' : undefined;
}

const hasPlainName = ({ native }: TypeInfo): boolean => native?.namevars.length === 1 && !native.hasTitlePatterns;

function registerEach(
  world: World,
  resource: Resource,
  names: Value,
  space: string | undefined,
  isAlias: boolean,
): void {
  const { name: type } = resource.type;
  for (const { when, value } of itemsOf(world, names, resource.when)) {
    if (isTitle(value))
      register(world, world.table.of(type), value, slotKeyOf(type, value), { resource, when, space, isTitle: isAlias });
  }
}

/** The agent shortens such a path, and then finds it to be the same as another. */
const ROUNDABOUT = /^\/[^/].*\/\.{0,2}\//;

function registerNames(world: World, table: TypeTable, resource: Resource): void {
  const { type, title, when, examined } = resource;
  const key = (examined.key ??= slotKeyOf(type.name, title));
  if (type.name === 'class') examined.space = '';
  if (examined.space !== undefined)
    return register(world, table, title, key, { resource, when, space: examined.space, isTitle: true });
  const { native } = type;
  const namevar = native?.namevars.length === 1 ? native.namevars[0]! : 'name';
  const name = native?.isomorphic === false ? undefined : (resource.get(namevar) ?? resource.get('name'));
  const space = spaceOf(resource);
  // A title stands in for the namevar only where that is not given.
  const isOwnName = name === undefined || isSameValue(name, title);
  const isFileOrPackage = type.name === 'package' || type.name === 'file';
  const titleSpace = isFileOrPackage ? (isOwnName ? space : undefined) : '';
  register(world, table, title, key, { resource, when, space: titleSpace, isTitle: true });
  if (!isOwnName) registerEach(world, resource, name, type.status === 'found' ? space : undefined, false);
  const path = type.name === 'file' ? (name ?? title) : undefined;
  const isRoundabout = typeof path === 'string' && ROUNDABOUT.test(path);
  if (isRoundabout) registerEach(world, resource, posix.normalize(path), space, false);
  const aliases = resource.get('alias');
  if (aliases !== undefined) registerEach(world, resource, aliases, '', true);
  if (resource.isOpen || (native && !isFileOrPackage && !hasPlainName(type)))
    table.vague.push({ title: undefined, when });
  else if (isOwnName && !isRoundabout && aliases === undefined) examined.space = titleSpace;
}

/** With `hasDefaults`, resource defaults apply to it. */
export function addResource(world: World, by: Container, declaration: Declaration, hasDefaults = true): Resource {
  const { table } = world;
  const { type, form, isAtTop } = declaration;
  const container = isAtTop ? world.top : by;
  const defaults = hasDefaults ? defaultsFor(world, container, type.name) : NO_SETTINGS;
  if (declaration.examined?.defaults !== defaults)
    declaration.examined = new Examined(withDefaults(world, declaration.settings, defaults), defaults);
  const resource = new Resource(table.all.length, declaration, declaration.examined, container, by);
  const ofType = table.of(type.name);
  world.spend(15);
  table.all.push(resource);
  ofType.resources.push(resource);
  registerNames(world, ofType, resource);
  if (type.status !== 'found') world.table.withoutCode.push(resource);
  if (type.define && form === 'regular') world.queue.push(resource);
  return resource;
}

/** A question about one resource, asked under a condition. */
export interface AboutResource {
  readonly type: string;
  readonly title: Title;
  readonly when: Condition;
}

/** As `defined()` answers now. */
export function isDeclared(world: World, { type, title, when }: AboutResource): Condition {
  const { conditions, table, open } = world;
  const seen = table.find(type, title)?.when ?? NEVER;
  if (conditions.implies(when, seen)) return ALWAYS;
  const unseen = open === ALWAYS ? ALWAYS : conditions.or(open, table.mayHave(conditions, type, title));
  if (unseen === NEVER) return seen;
  const slot = table.of(type).slot(slotKeyOf(type, title));
  if (slot.elsewhere === NEVER) {
    const label: Label = (labelOf) => `defined(${printReference(type, title, labelOf)})`;
    slot.elsewhere = conditions.and(unseen, conditions.unlikely(world.universe.symbols.about(type, title, label)));
  }
  return conditions.or(seen, slot.elsewhere);
}

export interface AboutAttribute extends AboutResource {
  readonly name: string;
}

/** The attribute as it is set now; undef if the resource lacks it. Null unless that is known. */
export function attributeNow({ conditions, table }: World, { type, title, when, name }: AboutAttribute): Value | null {
  const { resource } = table.find(type, title)?.targets.find((it) => conditions.implies(when, it.when)) ?? {};
  if (!resource || (resource.body && !resource.body.isFinished)) return null;
  // Puppet gives the title for a namevar that is not set.
  const isName = name === 'name' || name === 'title' || resource.type.native?.namevars.includes(name);
  return resource.getBound(name) ?? (resource.isOpen || isName ? null : undefined);
}

/** What `ensure_resource` wants. */
export interface Ensured extends AboutResource {
  readonly settings: Settings;
}

const isInstalled = (value: Value): boolean => value === 'present' || value === 'installed';

const isPlain = (value: Value): boolean =>
  typeof value !== 'object' || (value instanceof List && value.items.every(isPlain));

/** Whether it is certain to lack one of the attributes, or to have another value for it. */
function differs(resource: Resource, { attributes }: Settings): boolean {
  // A defined type's defaults count once its body has run, so only what it is given is certain.
  const lacksForCertain = !resource.isOpen && resource.type.native !== undefined;
  for (const [name, { value, when }] of attributes) {
    const own = resource.get(name);
    if (when !== ALWAYS || !isPlain(value) || !isPlain(own) || isSameValue(value, own)) continue;
    // Puppet takes a list of one for its item in places.
    if (value instanceof List !== own instanceof List && own !== undefined) continue;
    // Releases of stdlib differ in which of the two they ask for.
    if (resource.type.name === 'package' && name === 'ensure' && isInstalled(value) && isInstalled(own)) continue;
    if (name !== 'name' && (own !== undefined || lacksForCertain)) return true;
  }
  return false;
}

/** The part of `when` under which stdlib declares it: it is not known to be there, or is there with other attributes. */
export function whenToEnsure({ conditions, table }: World, { type, title, when, settings }: Ensured): Condition {
  const slot = table.find(type, title);
  if (!slot) return when;
  let declares = conditions.without(when, slot.when);
  for (const { resource, when: there } of settings.attributes.size > 0 ? slot.targets : [])
    if (differs(resource, settings))
      declares = conditions.or(declares, conditions.and(when, conditions.forCertain(there)));
  return declares;
}
