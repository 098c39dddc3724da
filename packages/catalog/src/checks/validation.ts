import type { PuppetType } from '@pplint/analysis';
import { useFirstFile } from '../first-file.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import { expand } from '../values/choices.ts';
import { placeOf, UNKNOWN_SETTINGS } from '../values/settings.ts';
import { typeOf } from '../values/types.ts';
import { Choice, flatten } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import { declarationOf } from '../world/describe.ts';
import type { Examined } from '../world/examined.ts';
import { Usage } from '../world/records.ts';
import type { World } from '../world/world.ts';
import { pathOf } from './needs.ts';
import { checkTitlesInAttributes } from './by-title.ts';
import { checkMetaparameters } from './metaparameters.ts';
import { type System, systemOf, systemUnder } from './platform.ts';

// What the compiler and the agent check of each resource of a type that is written in Ruby.

const isNative = ({ type, realized }: Resource): boolean => type.native !== undefined && realized !== NEVER;

/** The resources of Ruby types that still need the check. Those that passed it in an earlier catalog are left out. */
const natives = (world: World, passes: (examined: Examined) => boolean): Resource[] =>
  world.isFinished ? world.table.all.filter((resource) => isNative(resource) && !passes(resource.examined)) : [];

export function checkAttributeNames(world: World): void {
  for (const resource of natives(world, ({ hasKnownNames }) => hasKnownNames)) {
    const { type, attributes, declaredBy, realized: reach, examined } = resource;
    examined.hasKnownNames = true;
    const signature = type.signature!;
    const { metaparameters } = world.project.builtins();
    attributes.forEach((attribute, name) => {
      if (signature.open || signature.parameters.has(name) || metaparameters.has(name)) return;
      examined.hasKnownNames = false;
      if (world.analysis.accepts(signature, name)) return;
      const at = placeOf(attribute, attribute.nameRange);
      const when = world.conditions.and(reach, attribute.when);
      world.suspect(
        { at, detail: { kind: 'unknownParameter', signature, name }, when, reach, value: name },
        declaredBy,
      );
    });
  }
}

/** True if nothing is wrong with them, whatever else the catalog has. */
function checkValues(
  world: World,
  resource: Resource,
  attributes: Map<string, PuppetType>,
  when: Condition,
  system: System,
): boolean {
  const values = {
    typeName: resource.type.name,
    title: typeOf(resource.title),
    attributes,
    complete: !resource.isOpen,
    platform: systemUnder(world.conditions, when) ?? system,
  };
  const faults = world.analysis.checkAttributes(values);
  if (faults.length === 0) return true;
  // Code that was not seen may set defaults, but no module's collector is likely to supply what is wrong here.
  for (const fault of world.blind === NEVER ? faults : world.analysis.checkAttributes({ ...values, complete: false })) {
    const attribute = fault.attribute === undefined ? undefined : resource.attributes.get(fault.attribute);
    const at = attribute ? placeOf(attribute, attribute.valueRange) : resource.at;
    const value = attribute ? attribute.value : resource.title;
    world.suspect(
      { at, detail: { kind: 'attributeValue', ...fault }, when, reach: resource.realized, value },
      resource.declaredBy,
    );
  }
  return false;
}

/** Checks the values as a whole, and then each option of one attribute at a time. */
function checkOptions(world: World, resource: Resource, system: System): boolean {
  const { conditions } = world;
  const attributes = new Map<string, PuppetType>();
  const choices: [string, Choice][] = [];
  const checked = world.analysis.checkedValues(resource.type.native!).attributes;
  resource.attributes.forEach(({ value }, name) => {
    if (!checked.has(name)) return;
    attributes.set(name, typeOf(value));
    if (value instanceof Choice) choices.push([name, value]);
  });
  let isValid = checkValues(world, resource, attributes, resource.realized, system);
  for (const [name, choice] of choices) {
    const whole = attributes.get(name)!;
    for (const option of choice.options) {
      const when = conditions.and(resource.realized, option.when);
      const provable = conditions.forCertain(when) === NEVER ? NEVER : when;
      if (!checkValues(world, resource, attributes.set(name, typeOf(option.value)), provable, system)) isValid = false;
    }
    attributes.set(name, whole);
  }
  return isValid;
}

export function checkAttributeValues(world: World): void {
  checkMetaparameters(world);
  checkTitlesInAttributes(world);
  let last: Resource | undefined;
  let isValid = false;
  const system = systemOf(world);
  const bit = system === undefined ? 1 : system === 'posix' ? 2 : 4;
  for (const resource of natives(world, ({ validOn }) => (validOn & bit) !== 0)) {
    const { type, settings, realized, examined } = resource;
    // The titles of one body share their attributes.
    const isRepeat = last?.settings === settings && last.type === type && last.realized === realized;
    last = resource;
    const isSettled = isRepeat && !world.analysis.checkedValues(type.native!).title;
    if (!isSettled) isValid = settings === UNKNOWN_SETTINGS || checkOptions(world, resource, system);
    if (isValid) examined.validOn |= bit;
  }
}

const MODULE_URL = 'puppet:///modules/';

/** The agent fetches the first source that exists, unless the file is to be absent. */
export function checkSources(world: World): void {
  const usage = new Usage();
  world.usages.push(usage);
  for (const resource of world.isFinished ? (world.table.types.get('file')?.resources ?? []) : []) {
    if (resource.examined.isWithoutSource || resource.realized === NEVER) continue;
    const source = resource.attributes.get('source');
    if (source?.value === undefined) {
      resource.examined.isWithoutSource = true;
      continue;
    }
    const ensure = resource.get('ensure');
    for (const option of expand(world, source.value, resource.realized)) {
      const names = flatten([option.value]).map((url) =>
        typeof url === 'string' && url.startsWith(MODULE_URL) && !url.includes('%')
          ? url.slice(MODULE_URL.length)
          : undefined,
      );
      if (useFirstFile(world.project, names, usage.files)) continue;
      const isWanted = ensure === undefined || (typeof ensure === 'string' && ensure !== 'absent');
      // The check of the file finds an address in a literal hash, on a better line.
      if (!isWanted || (source.how === 'spread' && source.path.endsWith('.pp'))) continue;
      world.suspects.push({
        kind: 'missingFile',
        at: placeOf(source, source.valueRange),
        when: world.conditions.and(resource.realized, option.when),
        reach: resource.realized,
        within: resource.declaredBy,
        value: option.value,
        detail: () => ({ kind: 'missingFile', name: names[0]! }),
      });
    }
  }
}

function asWindowsCompares(path: string | undefined): string | null {
  const isOfWindows = path !== undefined && /^(?:[a-z]:[\\/]|\\\\)/i.test(path);
  return isOfWindows ? path.toLowerCase().replaceAll('\\', '/').replace(/\/$/, '') : null;
}

/** Windows ignores case and takes either slash. Puppet does not, so two resources fight over one file. */
export function checkWindowsPaths(world: World): void {
  const byPath = new Map<string, Resource[]>();
  for (const resource of world.table.types.get('file')?.resources ?? []) {
    const { examined } = resource;
    if (examined.windowsPath === undefined) examined.windowsPath = asWindowsCompares(pathOf(resource));
    const key = examined.windowsPath;
    if (key === null) continue;
    const path = pathOf(resource);
    const others = byPath.get(key) ?? [];
    for (const first of others.filter((other) => pathOf(other) !== path)) {
      world.suspects.push({
        kind: 'sameFile',
        at: resource.at,
        when: world.conditions.and(first.realized, resource.realized),
        reach: resource.realized,
        within: resource.declaredBy,
        also: first.declaredBy,
        detail: () => ({
          kind: 'sameFile',
          reference: declarationOf(world, resource).reference,
          first: declarationOf(world, first),
        }),
      });
    }
    if (others.length < 8) byPath.set(key, [...others, resource]);
  }
}
