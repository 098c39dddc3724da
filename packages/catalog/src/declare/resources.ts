import { types } from '@pplint/analysis';
import type { Location } from '@pplint/project';
import type { TypeInfo } from '../definitions.ts';
import type { Evaluation } from '../evaluation.ts';
import { declarationOf, suspect } from '../faults.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/conditions.ts';
import type { Container } from '../scope.ts';
import { itemsOf } from '../values/choices.ts';
import { hasAnyItems } from '../values/tests.ts';
import { MAY, mayBe } from '../values/types.ts';
import { type Option, Text, type Title, Unknown, type Value } from '../values/value.ts';
import { beneath } from './attributes.ts';
import { type Form, Resource, type Settings } from './resource.ts';
import { type Holder, keyOf, type Slot, withoutEndSlash } from './table.ts';

export const isTitle = (value: Value): value is Title =>
  typeof value === 'string' || value instanceof Text || value instanceof Unknown;

/** The titles in a value. An unknown that may be an array stands for any number of them. */
export function titlesOf(run: Evaluation, value: Value): Option<Title>[] {
  if (typeof value === 'string') return [{ when: run.path, value }];
  return itemsOf(run, value).flatMap(({ when, value: title }) => {
    if (!isTitle(title)) return [];
    if (!(title instanceof Unknown) || !mayBe(title, MAY.array)) return [{ when, value: title }];
    return [{ when: run.conditions.and(when, hasAnyItems(run, title)), value: itemOf(title) }];
  });
}

/** Any one title of an unknown that may be an array. */
function itemOf(titles: Unknown): Unknown {
  let item = (titles.derived ??= new Map()).get(false) as Unknown | undefined;
  if (!item) titles.derived.set(false, (item = new Unknown(titles.label, types.string())));
  return item;
}

export function findType(run: Evaluation, name: string, at: Location): TypeInfo {
  const type = run.definitions.findType(name);
  if (type.status === 'missing') suspect(run, at, { kind: 'unknownType', name });
  if (type.status !== 'found') run.gap('absent', name, run.path, at);
  return type;
}

/** The defaults in force now. Those that are set later do not apply. */
export function withDefaults(run: Evaluation, type: string, settings: Settings): Settings {
  let { attributes } = settings;
  for (let from: Container | undefined = run.scope.container; from && !settings.isOpen; from = from.parent) {
    const defaults = from.defaults?.get(type);
    if (!defaults) continue;
    attributes = beneath(run, attributes, defaults);
    if (from.openDefaults?.has(type)) return { attributes, isOpen: true };
  }
  return attributes === settings.attributes ? settings : { attributes, isOpen: false };
}

function suspectClash(run: Evaluation, slot: Slot, first: Holder, second: Holder, name: string): void {
  const { conditions } = run;
  const { resource } = second;
  const when = conditions.and(second.when, conditions.or(first.when, slot.elsewhere));
  const { declaredBy } = resource;
  const isWritten = ({ at, title }: Resource): boolean =>
    typeof title === 'string' && run.file.text.slice(at.start + 1, at.end - 1) === title;
  const isEvident =
    first.resource.declaredBy === declaredBy &&
    first.when === second.when &&
    first.resource.at.start !== resource.at.start &&
    isWritten(first.resource) &&
    isWritten(resource);
  run.suspects.push({
    kind: 'duplicate',
    at: resource.at,
    when,
    // A switch that guards only one of the two is most likely there to keep them apart.
    reach: conditions.or(first.when, second.when),
    within: declaredBy,
    also: first.resource.declaredBy,
    value: resource.title,
    proof: isEvident ? 'evident' : undefined,
    detail: () => ({
      kind: 'duplicate',
      reference: declarationOf(run, resource).reference,
      first: declarationOf(run, first.resource),
      sharedName: keyOf(first.resource.title) === keyOf(resource.title) || name.includes('\0') ? undefined : name,
      wasIncluded: resource.type.name === 'class' && run.classes.get(name)!.included.has(first.resource),
    }),
  });
}

/** A clash is reported with the first few holders only, since a loop may declare one title thousands of times. */
const CLASHES_CHECKED = 32;

function register(run: Evaluation, name: Title, holder: Holder): void {
  const { conditions, table } = run;
  const type = holder.resource.type.name;
  const key = type === 'file' ? withoutEndSlash(keyOf(name)) : keyOf(name);
  const slot = table.slot(type, key);
  if (conditions.overlap(slot.when, holder.when)) {
    for (const other of slot.holders.slice(0, CLASHES_CHECKED)) {
      const isSameName =
        (other.isTitle && holder.isTitle) || (holder.space !== undefined && other.space === holder.space);
      if (isSameName && other.resource !== holder.resource && conditions.overlap(other.when, holder.when)) {
        suspectClash(run, slot, other, holder, key);
      }
    }
  }
  slot.holders.push(holder);
  slot.when = conditions.or(slot.when, holder.when);
  if (typeof name !== 'string') table.of(type).vague.push({ title: name, when: holder.when });
}

/** What tells two resources of one name apart; undefined if that is not known. */
function spaceOf({ type, attributes, isOpen }: Resource): string | undefined {
  if (isOpen || (type.native && !type.native.isomorphic)) return undefined;
  if (type.name === 'package') {
    const [provider = '', command = ''] = [attributes.get('provider')?.value, attributes.get('command')?.value];
    return typeof provider === 'string' && typeof command === 'string' ? `${provider} ${command}` : undefined;
  }
  return type.name === 'file' || !type.native || hasPlainName(type) ? '' : undefined;
}

const hasPlainName = ({ native }: TypeInfo): boolean => native?.namevars.length === 1 && !native.hasTitlePatterns;

function registerNames(run: Evaluation, resource: Resource): void {
  const { type, title, when } = resource;
  const { native } = type;
  const namevar = native?.namevars.length === 1 ? native.namevars[0]! : 'name';
  const name = native?.isomorphic === false ? undefined : (resource.get(namevar) ?? resource.get('name'));
  const space = spaceOf(resource);
  // A title stands in for the namevar only where that is not given.
  const isOwnName = name === undefined || name === title;
  const titleSpace = type.name === 'package' || type.name === 'file' ? (isOwnName ? space : undefined) : '';
  register(run, title, { resource, when, space: titleSpace, isTitle: true });

  const registerAll = (names: Value, nameSpace: string | undefined, isAlias: boolean): void => {
    for (const item of names === undefined ? [] : itemsOf(run, names, when)) {
      if (isTitle(item.value))
        register(run, item.value, { resource, when: item.when, space: nameSpace, isTitle: isAlias });
    }
  };
  if (!isOwnName) registerAll(name, type.status === 'found' ? space : undefined, false);
  registerAll(resource.get('alias'), '', true);
  const hasOtherNames = native && type.name !== 'file' && type.name !== 'package' && !hasPlainName(type);
  if (resource.isOpen || hasOtherNames) run.table.of(type.name).vague.push({ title: undefined, when });
}

export interface Declaration {
  readonly type: TypeInfo;
  readonly title: Title;
  readonly when: Condition;
  readonly form: Form;
  /** With the defaults. */
  readonly settings: Settings;
  readonly at: Location;
}

export function addResource(run: Evaluation, { type, title, when, form, settings, at }: Declaration): Resource {
  run.spend(15);
  const resource = new Resource(
    run.table.all.length,
    type,
    title,
    when,
    form,
    settings,
    at,
    run.scope.container,
    run.within,
  );
  run.table.all.push(resource);
  run.table.of(type.name).resources.push(resource);
  if (type.name === 'class') register(run, title, { resource, when, space: '', isTitle: true });
  else registerNames(run, resource);
  if (type.define && form === 'regular') run.queue.push(resource);
  return resource;
}

/** As `defined()` answers now. */
export function isDeclared(run: Evaluation, type: string, title: Title): Condition {
  const { conditions, table } = run;
  const seen = table.find(type, title)?.when ?? NEVER;
  if (conditions.implies(run.path, seen)) return ALWAYS;
  const unseen = run.open === ALWAYS ? ALWAYS : conditions.or(run.open, table.mayHave(conditions, type, title));
  if (unseen === NEVER) return seen;
  const slot = table.slot(type, type === 'file' ? withoutEndSlash(keyOf(title)) : keyOf(title));
  if (slot.elsewhere === NEVER) slot.elsewhere = conditions.and(unseen, run.unsure());
  return conditions.or(seen, slot.elsewhere);
}
