import type { Location } from '@pplint/project';
import type { Evaluation } from '../evaluation.ts';
import { chainOf, labeller } from '../faults.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/conditions.ts';
import type { FaultOf } from '../model.ts';
import type { Container } from '../scope.ts';
import { List, type Reference } from '../values/value.ts';
import { printReference } from '../values/print.ts';
import { onlyWhen, overlay } from './attributes.ts';
import { type Attribute, placeOf, type Resource, type Settings } from './resource.ts';

/** `File['/a'] { mode => '0600' }` */
export interface Override {
  readonly target: Reference;
  readonly settings: Settings;
  readonly when: Condition;
  readonly at: Location;
  readonly by: Container;
}

/** Sets the attributes under the condition, whatever they were. */
export function amend(run: Evaluation, resource: Resource, { attributes, isOpen }: Settings, when: Condition): void {
  if (attributes.size === 0 && !isOpen) return;
  run.spend(resource.attributes.size);
  const within = run.conditions.implies(resource.when, when) ? ALWAYS : when;
  // A hash that is not known could replace any of them.
  const amended = new Map(isOpen ? [] : resource.attributes);
  for (const [name, attribute] of attributes) {
    const current = amended.get(name);
    const isAdded = attribute.how === '+>' && current?.value !== undefined;
    const items = isAdded
      ? [current.value, attribute.value].flatMap((it) => (it instanceof List ? it.items : [it]))
      : [];
    const next = isAdded ? { ...attribute, value: new List(items) } : attribute;
    amended.set(name, overlay(run, onlyWhen(run, next, within), current));
  }
  resource.attributes = amended;
  resource.isOpen ||= isOpen;
}

function suspectOverride(
  run: Evaluation,
  { target, when: reach, by }: Override,
  at: Location,
  when: Condition,
  detail: Pick<FaultOf<'override'>, 'problem' | 'attribute'>,
  declared?: { readonly at: Location; readonly by: Container },
): void {
  if (when === NEVER) return;
  run.suspects.push({
    kind: 'override',
    at,
    when,
    reach,
    within: by,
    also: declared?.by,
    detail: () => ({
      ...detail,
      kind: 'override',
      reference: printReference(target.type, target.title, labeller(run)),
      declared: declared && { at: declared.at, chain: chainOf(run, declared.by) },
    }),
  });
}

function hasDefault(from: Container | undefined, type: string, name: string): boolean {
  return from !== undefined && (from.defaults?.get(type)?.has(name) || hasDefault(from.parent, type, name));
}

function mayReplace({ by }: Override, resource: Resource, name: string, current: Attribute): boolean {
  // Puppet compares the values with the defaults, so with a default in force either may pass.
  return by.isSubclassOf(current.setBy) || hasDefault(resource.container, resource.type.name, name);
}

function apply(run: Evaluation, override: Override, resource: Resource, when: Condition): void {
  const { by, settings } = override;
  if (!by.hasCodeOf(resource.container) && !by.isSubclassOf(resource.container)) {
    // The parent of a class may be one that is not on disk.
    if (by.isOpen || resource.type.name === 'class') return amend(run, resource, settings, when);
    const declared = { at: resource.at, by: resource.declaredBy };
    return suspectOverride(
      run,
      override,
      override.at,
      when,
      { problem: 'notSubclass', attribute: undefined },
      declared,
    );
  }
  for (const [name, attribute] of settings.attributes) {
    const current = resource.attributes.get(name);
    if (!current || mayReplace(override, resource, name, current)) continue;
    const clash = run.conditions.and(when, run.conditions.and(current.when, attribute.when));
    const declared = { at: placeOf(current, current.nameRange), by: current.setBy };
    const at = placeOf(attribute, attribute.nameRange);
    suspectOverride(run, override, at, clash, { problem: 'alreadySet', attribute: name }, declared);
  }
  amend(run, resource, settings, when);
}

/** Applies it to what is declared so far. Gives the condition under which its resource is not. */
function applyToDeclared(run: Evaluation, override: Override): Condition {
  const { conditions } = run;
  const slot = run.table.find(override.target.type, override.target.title);
  for (const holder of slot?.targets ?? []) {
    const when = conditions.and(override.when, holder.when);
    if (when !== NEVER) apply(run, override, holder.resource, when);
  }
  return conditions.without(override.when, slot?.when ?? NEVER);
}

export function addOverride(run: Evaluation, override: Override): void {
  const when = applyToDeclared(run, override);
  if (when !== NEVER) run.overrides.push({ ...override, when });
}

/** The overrides that came before their resources. */
export function finishOverrides(run: Evaluation): void {
  const { conditions, table } = run;
  for (const override of run.overrides) {
    const { type, title } = override.target;
    const unseen = conditions.or(run.open, table.mayHave(conditions, type, title));
    const absent = conditions.without(applyToDeclared(run, override), unseen);
    suspectOverride(run, override, override.at, absent, { problem: 'absent', attribute: undefined });
  }
}
