// Functions that ask what has been declared so far.
import { types } from '@pplint/analysis';
import { normalName } from '@pplint/grammar/names';
import { resolveName } from '../body/computed-names.ts';
import { declaredTitle } from '../body/declaring.ts';
import type { Frame } from '../body/frame.ts';
import { isAssigned } from '../body/variables.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import { either, fromCondition, mapOptions, testOptions } from '../values/choices.ts';
import { applyPure, type Compute, forEachOption } from '../values/derive.ts';
import { areEqual } from '../values/known.ts';
import { typeNameOf } from '../values/types.ts';
import { asReference, Choice, DataType, Hash, List, Reference, Text, UNSURE, type Value } from '../values/value.ts';
import { ASK } from '../world/operations.ts';
import { type Models } from './call.ts';

/** A class, resource type or variable, as `defined()` takes it in a string. */
function isNameDefined(frame: Frame, name: string): Condition {
  if (name.startsWith('$')) return isAssigned(frame, name.slice(1));
  const statuses = [
    frame.definitions.findType(normalName(name)).status,
    frame.definitions.findClass(normalName(name)).status,
  ];
  return statuses.includes('found') || name === 'main' ? ALWAYS : statuses.includes('unknown') ? frame.unsure() : NEVER;
}

const isThere = (frame: Frame, { type, title }: Reference): Condition =>
  frame.ask(ASK.isDeclared, { type, title: declaredTitle(title), when: frame.path });

/** It answers for each name that an `include` of the same text would be taken to mean. */
function isComputedNameDefined(frame: Frame, name: Text): Condition {
  const { conditions } = frame;
  const { names, rest } = resolveName(frame, name, frame.path);
  if (names.length === 0) return frame.unsure();
  return names.reduce(
    (any, { when, value }) => conditions.or(any, conditions.and(when, isNameDefined(frame, value))),
    rest === NEVER ? NEVER : conditions.and(rest, frame.unsure()),
  );
}

function isDefined(frame: Frame, value: Value): Condition {
  if (value instanceof Choice) return testOptions(frame, value, (option) => isDefined(frame, option));
  if (value instanceof Reference) return isThere(frame, value);
  if (typeof value === 'string') return isNameDefined(frame, value);
  if (value instanceof Text) return isComputedNameDefined(frame, value);
  const type = value instanceof DataType ? typeNameOf(value) : undefined;
  const status = type === undefined ? 'unknown' : frame.definitions.findType(type).status;
  return status === 'unknown' || type === 'type' ? frame.unsure() : status === 'found' ? ALWAYS : NEVER;
}

function ifThere(frame: Frame, value: Value, otherwise: Value, compute: (reference: Reference) => Value): Value {
  const reference = asReference(value);
  if (!reference) return frame.unknown();
  return either(
    frame,
    isThere(frame, reference),
    () => compute(reference),
    () => otherwise,
  );
}

export function attributeOf(frame: Frame, { type, title }: Reference, name: Value): Value {
  const about = { type, title: declaredTitle(title), when: frame.path };
  const value = typeof name === 'string' ? frame.ask(ASK.attribute, { ...about, name }) : null;
  return value === null ? frame.unknown() : value;
}

function hasAttributes(frame: Frame, reference: Reference, attributes: Value): Value {
  if (!(attributes instanceof Hash))
    return attributes === undefined || attributes === '' || frame.unknown(types.boolean());
  const own = new List(Array.from(attributes.entries.keys(), (name) => attributeOf(frame, reference, name)));
  const areAlike: Compute = (a, b) => areEqual(a, b, true) ?? UNSURE;
  return applyPure(frame, '==', areAlike, [own, new List([...attributes.entries.values()])], types.boolean());
}

function isTagged(frame: Frame, tag: Value): Condition {
  if (typeof tag !== 'string') return frame.unsure();
  const { holds, isComplete } = frame.ask(ASK.isTagged, tag);
  return isComplete ? holds : frame.conditions.or(holds, frame.unsure());
}

export const definedFunctions = (): Models => ({
  defined: {
    takesAnything: true,
    call: (frame, { values }) =>
      fromCondition(values.reduce<Condition>((any, value) => frame.conditions.or(any, isDefined(frame, value)), NEVER)),
  },
  defined_with_params: {
    call: (frame, { values }) =>
      forEachOption(frame, values, ([value, attributes]) =>
        ifThere(frame, value, false, (reference) => hasAttributes(frame, reference, attributes)),
      ),
  },
  tagged: {
    takesAnything: true,
    call: (frame, { values }) =>
      fromCondition(values.reduce<Condition>((all, tag) => frame.conditions.and(all, isTagged(frame, tag)), ALWAYS)),
  },
  getparam: {
    call: (frame, { values }) =>
      forEachOption(frame, values, ([value, name]) =>
        ifThere(frame, value, '', (reference) =>
          mapOptions(frame, attributeOf(frame, reference, name), (it) => it ?? ''),
        ),
      ),
  },
});
