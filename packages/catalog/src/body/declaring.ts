// From values to the resources and classes that they name.
import { types } from '@pplint/analysis';
import type { Location } from '@pplint/project';
import type { TypeInfo } from '../definitions.ts';
import { type Condition, NEVER, not } from '../logic/condition.ts';
import { itemsOf } from '../values/choices.ts';
import { labeller } from '../values/labels.ts';
import { printTitle } from '../values/print.ts';
import type { Form, Settings } from '../values/settings.ts';
import { describe, isNot } from '../values/sorts.ts';
import { derivedFrom } from '../values/symbols.ts';
import { hasAnyItems } from '../values/tests.ts';
import { MAY, mayBe } from '../values/types.ts';
import {
  Choice,
  EMPTY_LIST,
  Hash,
  isTitle,
  type Option,
  Reference,
  Text,
  type Title,
  Unknown,
  type Value,
} from '../values/value.ts';
import { DO } from '../world/operations.ts';
import { withEachOnce } from './class-order.ts';
import { resolveName } from './computed-names.ts';
import type { Frame } from './frame.ts';
import { followChangesInPlace } from './in-place.ts';
import { refuse } from './refusals.ts';

/** An unknown that may be an array is declared under a title that stands for any of its items. */
export const declaredTitle = (title: Title): Title =>
  title instanceof Unknown && mayBe(title, MAY.array) ? derivedFrom(title, false, title.label, types.string()) : title;

/** The titles in a value. */
export function titlesOf(frame: Frame, value: Value): Option<Title>[] {
  if (typeof value === 'string') return [{ when: frame.path, value }];
  return itemsOf(frame, value).flatMap(({ when, value: title }) => {
    if (!isTitle(title)) return [];
    const declared = declaredTitle(title);
    return [
      {
        when: declared === title ? when : frame.conditions.and(when, hasAnyItems(frame, title as Unknown)),
        value: declared,
      },
    ];
  });
}

function findType(frame: Frame, name: string, at: Location): TypeInfo {
  const type = frame.definitions.findType(name);
  if (type.status === 'missing') frame.suspect(at, { kind: 'unknownType', name });
  if (type.status !== 'found') frame.gap('absent', name, frame.path, at);
  return type;
}

/** The names of classes in a value. What is not known becomes a gap. */
export function classNames(frame: Frame, value: Value, at: Location, when = frame.path): readonly Option<string>[] {
  if (typeof value === 'string') return [{ when, value }];
  const all = itemsOf(frame, value, when).flatMap((item) => {
    if (isNot(item.value, MAY.string | MAY.array | MAY.other)) {
      const help = item.value instanceof Hash ? 'for its keys, use keys()' : undefined;
      const refusal = { message: `the name of a class must be a String, not ${describe(item.value)}`, help };
      refuse(frame, 'declaration', at, refusal, [item.value], [item.when]);
    }
    const name = item.value instanceof Reference ? item.value.title : item.value;
    if (typeof name === 'string') return [{ when: item.when, value: name }];
    if (!(name instanceof Text || name instanceof Unknown)) return [];
    const { names, rest } = resolveName(frame, name, item.when);
    if (frame.isPossible(rest)) frame.gap('name', printTitle(name, labeller(frame.project)), rest, at);
    const listed = name instanceof Unknown ? (name.includes ?? []) : [];
    return [
      ...names,
      ...listed.flatMap((it) => classNames(frame, it.value, at, frame.conditions.and(item.when, it.when))),
    ];
  });
  return withEachOnce(frame.conditions, all);
}

export interface Declared {
  readonly typeName: string;
  readonly typeAt: Location;
  readonly form: Form;
  readonly titles: Value;
  readonly settings: Settings;
  readonly at: Location;
}

function referenceWhen(frame: Frame, type: string, title: Title, when: Condition): Value {
  const value = new Reference(type, title);
  if (when === frame.path) return value;
  return new Choice([
    { when, value },
    { when: not(when), value: EMPTY_LIST },
  ]);
}

/** Evaluates what has been declared of the class and has not run yet. */
export function evaluateClass(frame: Frame, name: string): void {
  frame.publish();
  const outcome = frame.ask(DO.evaluateClass, { name, path: frame.path });
  if (outcome === 'ends') frame.path = NEVER;
  else if (outcome === 'changes') followChangesInPlace(frame);
}

/** Declares each title, and gives the references. */
export function declareAll(frame: Frame, { typeName, typeAt, form, titles, settings, at }: Declared): Value[] {
  if (frame.path === NEVER) return [];
  if (typeName === 'class') {
    return classNames(frame, titles, at).map(({ when, value }) => {
      const name = frame.declareClass(value, 'declare', when, at, settings);
      evaluateClass(frame, name);
      return referenceWhen(frame, 'class', name, when);
    });
  }
  const type = findType(frame, typeName, typeAt);
  return titlesOf(frame, titles).map(({ when, value: title }) => {
    frame.ask(DO.declare, { type, title, when, form, settings, at, isAtTop: frame.scope.isAtTop, examined: undefined });
    return referenceWhen(frame, typeName, title, when);
  });
}
