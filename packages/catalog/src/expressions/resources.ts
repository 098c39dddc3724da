import type {
  Collector as CollectorNode,
  Expression,
  Resource as ResourceNode,
  ResourceDefaults,
  ResourceOverride,
} from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { bareCode, type Location } from '@pplint/project';
import { evaluateAttributes } from '../body/attributes.ts';
import { declareAll } from '../body/declaring.ts';
import type { Frame } from '../body/frame.ts';
import { checkItems, checkValues, type WhyRefused, refuse } from '../body/refusals.ts';
import { itemsOf, mapOptions } from '../values/choices.ts';
import { NO_SETTINGS, type Settings, withFallback } from '../values/settings.ts';
import { describe, isNot } from '../values/sorts.ts';
import { MAY, typeNameOf } from '../values/types.ts';
import { Collected, DataType, DEFAULT, Hash, List, Reference, type Value } from '../values/value.ts';
import { DO } from '../world/operations.ts';
import type { Query } from '../world/records.ts';
import { evaluate } from './evaluate.ts';
import { asTypeName } from './operands.ts';

function withTypeName(frame: Frame, node: Expression, compute: (name: string) => Value): Value {
  if (node.type === 'Name' || node.type === 'TypeName') return compute(normalName(node.value));
  const type = evaluate(frame, node);
  checkValues(frame, 'declaration', node, [type], asTypeName);
  return mapOptions(frame, type, (value) => {
    const name = typeNameOf(value);
    if (name !== undefined) return compute(name);
    frame.gap('name', bareCode(frame.file, node), frame.path, frame.locate(node));
    return frame.unknown();
  });
}

const asTitle: WhyRefused = (title) => {
  if (title === '') return 'the title of a resource cannot be empty';
  const isType = title instanceof Reference || (title instanceof DataType && title.type.kind !== 'alias');
  if (title === DEFAULT || (!isType && !isNot(title, MAY.string | MAY.array | MAY.other))) return undefined;
  const help = title instanceof Hash ? 'for its keys, use keys()' : typeof title === 'number' ? 'quote it' : undefined;
  return { message: `the title of a resource must be a String, not ${describe(title)}`, help };
};

export function evaluateResource(frame: Frame, node: ResourceNode): Value {
  return withTypeName(frame, node.resourceType, (typeName) => {
    const typeAt = frame.locate(node.resourceType);
    const bodies: { titles: Value; settings: Settings; at: Location }[] = [];
    let fallback = NO_SETTINGS;
    for (const { title, attributes } of node.bodies) {
      // Each element of a literal array is a place of its own.
      const places = title.type === 'Array' ? title.elements : [title];
      const titles = places.map((place) => evaluate(frame, place));
      const settings = evaluateAttributes(frame, attributes);
      places.forEach((place, index) => {
        if (typeof titles[index] !== 'string' || titles[index] === '')
          checkItems(frame, 'declaration', place, titles[index], asTitle);
        if (titles[index] === DEFAULT && fallback !== NO_SETTINGS)
          refuse(frame, 'declaration', place, "a resource may have only one 'default' body", []);
        if (titles[index] === DEFAULT) fallback = settings;
        else bodies.push({ titles: titles[index], settings, at: frame.locate(place) });
      });
    }
    const references: Value[] = [];
    for (const { titles, settings: own, at } of bodies) {
      frame.node = at;
      const settings = withFallback(frame, own, fallback);
      for (const it of declareAll(frame, { typeName, typeAt, form: node.form, titles, settings, at }))
        references.push(it);
    }
    return new List(references);
  });
}

export function evaluateDefaults(frame: Frame, node: ResourceDefaults): Value {
  withTypeName(frame, node.resourceType, (typeName) => {
    const settings = evaluateAttributes(frame, node.attributes);
    if (typeName === 'class')
      refuse(frame, 'declaration', node.resourceType, 'classes cannot have resource defaults', []);
    frame.ask(DO.setDefaults, { type: typeName, settings, when: frame.path, isAtTop: frame.scope.isAtTop });
    return undefined;
  });
  return undefined;
}

export function evaluateOverride(frame: Frame, node: ResourceOverride): Value {
  const targets = evaluate(frame, node.target);
  const { target: written } = node;
  // `Resource[$type] { … }` sets defaults.
  if (written.type === 'Access' && !(targets instanceof Reference) && typeNameOf(targets) !== undefined) {
    return evaluateDefaults(frame, { ...node, type: 'ResourceDefaults', resourceType: written });
  }
  const settings = evaluateAttributes(frame, node.attributes);
  for (const { when, value: target } of itemsOf(frame, targets)) {
    if (!(target instanceof Reference)) continue;
    if (target.type === 'class') {
      const help = 'give the value in Hiera, or where the class is declared';
      refuse(frame, 'declaration', written, { message: 'a class cannot be overridden', help }, [], [when]);
    }
    frame.ask(DO.override, { target, settings, when, at: frame.locate(written), isAtTop: frame.scope.isAtTop });
  }
  return targets;
}

function queryOf(frame: Frame, node: Expression | undefined): Query {
  if (!node) return { kind: 'all' };
  if (node.type === 'Parenthesized') return queryOf(frame, node.expression);
  if (node.type !== 'Binary') return { kind: 'unknown' };
  const { operator, left, right } = node;
  if (operator === 'and' || operator === 'or')
    return { kind: operator, left: queryOf(frame, left), right: queryOf(frame, right) };
  const name = evaluate(frame, left);
  const value = evaluate(frame, right);
  return typeof name === 'string' ? { kind: operator === '!=' ? '!=' : '==', name, value } : { kind: 'unknown' };
}

export function evaluateCollector(frame: Frame, node: CollectorNode): Value {
  if (node.resourceType.type !== 'TypeName') return frame.unknown();
  if (normalName(node.resourceType.value) === 'class')
    refuse(
      frame,
      'declaration',
      node.resourceType,
      { message: 'classes cannot be collected', help: "name each, as in Class['a']" },
      [],
    );
  const collector = {
    type: normalName(node.resourceType.value),
    isExported: node.exported,
    onlyRealizes: frame.discarded === node && node.attributes.length === 0,
    query: queryOf(frame, node.query),
    settings: evaluateAttributes(frame, node.attributes, true),
    when: frame.path,
    at: frame.locate({ start: node.start, end: node.queryRange.end }),
  };
  return new Collected(frame.ask(DO.collect, collector));
}
