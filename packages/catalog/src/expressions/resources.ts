import type { Expression, Resource as ResourceNode, ResourceDefaults, ResourceOverride } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/common';
import type { Location } from '@pplint/project';
import { evaluateAttributes, NO_SETTINGS, onlyWhen, overlay, withFallback } from '../declare/attributes.ts';
import { classNames, declareClass, evaluateClass } from '../declare/classes.ts';
import { addOverride } from '../declare/overrides.ts';
import type { Attribute, Form, Settings } from '../declare/resource.ts';
import { addResource, findType, titlesOf, withDefaults } from '../declare/resources.ts';
import type { Evaluation } from '../evaluation.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/conditions.ts';
import { itemsOf, mapOptions } from '../values/choices.ts';
import { Choice, DEFAULT, EMPTY_LIST, List, Reference, type Title, type Value } from '../values/value.ts';
import { typeNameOf } from './access.ts';
import { evaluate } from './evaluate.ts';

export interface Declared {
  readonly typeName: string;
  readonly typeAt: Location;
  readonly form: Form;
  readonly titles: Value;
  readonly settings: Settings;
  readonly at: Location;
}

function referenceWhen(run: Evaluation, type: string, title: Title, when: Condition): Value {
  const value = new Reference(type, title);
  if (when === run.path) return value;
  return new Choice([
    { when, value },
    { when: not(when), value: EMPTY_LIST },
  ]);
}

/** Declares each title, and gives the references. */
export function declareAll(run: Evaluation, { typeName, typeAt, form, titles, settings, at }: Declared): Value[] {
  if (run.path === NEVER) return [];
  if (typeName === 'class') {
    return classNames(run, titles, at).map(({ when, value }) => {
      const state = declareClass(run, value, 'declare', when, at, settings);
      evaluateClass(run, state);
      return referenceWhen(run, 'class', state.name, when);
    });
  }
  const type = findType(run, typeName, typeAt);
  const complete = withDefaults(run, typeName, settings);
  return titlesOf(run, titles).map(({ when, value: title }) => {
    addResource(run, { type, title, when, form, settings: complete, at });
    return referenceWhen(run, typeName, title, when);
  });
}

function withTypeName(run: Evaluation, node: Expression, compute: (name: string) => Value): Value {
  if (node.type === 'Name' || node.type === 'TypeName') return compute(normalName(node.value));
  return mapOptions(run, evaluate(run, node), (value) => {
    const name = typeNameOf(value);
    if (name !== undefined) return compute(name);
    run.gap('name', run.file.text.slice(node.start, node.end), run.path, run.locate(node));
    return run.unknown();
  });
}

export function evaluateResource(run: Evaluation, node: ResourceNode): Value {
  return withTypeName(run, node.resourceType, (typeName) => {
    const typeAt = run.locate(node.resourceType);
    const bodies: { titles: Value; settings: Settings; at: Location }[] = [];
    let fallback = NO_SETTINGS;
    for (const { title, attributes } of node.bodies) {
      // Each element of a literal array is a place of its own.
      const places = title.type === 'Array' ? title.elements : [title];
      const titles = places.map((place) => evaluate(run, place));
      const settings = evaluateAttributes(run, attributes);
      places.forEach((place, index) => {
        if (titles[index] === DEFAULT) fallback = settings;
        else bodies.push({ titles: titles[index], settings, at: run.locate(place) });
      });
    }
    const references: Value[] = [];
    for (const { titles, settings: own, at } of bodies) {
      run.node = at;
      const settings = fallback === NO_SETTINGS ? own : withFallback(run, own, fallback);
      for (const it of declareAll(run, { typeName, typeAt, form: node.form, titles, settings, at }))
        references.push(it);
    }
    return new List(references);
  });
}

export function evaluateDefaults(run: Evaluation, node: ResourceDefaults): Value {
  withTypeName(run, node.resourceType, (typeName) => {
    const { container } = run.scope;
    const { attributes, isOpen } = evaluateAttributes(run, node.attributes);
    const defaults = new Map((container.defaults ??= new Map()).get(typeName) as Map<string, Attribute> | undefined);
    const when = run.path === container.when ? ALWAYS : run.path;
    for (const [name, attribute] of attributes) {
      defaults.set(name, overlay(run, onlyWhen(run, { ...attribute, how: 'default' }, when), defaults.get(name)));
    }
    container.defaults.set(typeName, defaults);
    if (isOpen) (container.openDefaults ??= new Set()).add(typeName);
    return undefined;
  });
  return undefined;
}

export function evaluateOverride(run: Evaluation, node: ResourceOverride): Value {
  const targets = evaluate(run, node.target);
  const { target: written } = node;
  // `Resource[$type] { … }` sets defaults.
  if (written.type === 'Access' && !(targets instanceof Reference) && typeNameOf(targets) !== undefined) {
    return evaluateDefaults(run, { ...node, type: 'ResourceDefaults', resourceType: written });
  }
  const settings = evaluateAttributes(run, node.attributes);
  for (const { when, value: target } of itemsOf(run, targets)) {
    if (!(target instanceof Reference)) continue;
    addOverride(run, { target, settings, when, at: run.locate(written), by: run.scope.container });
  }
  return targets;
}
