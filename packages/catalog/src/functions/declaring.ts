import { argumentsOf } from '@pplint/analysis';
import { flatMap } from '@pplint/base/collections';
import { normalName } from '@pplint/grammar/names';
import type { Location } from '@pplint/project';
import { spread } from '../body/attributes.ts';
import { resolveName } from '../body/computed-names.ts';
import { classNames, declaredTitle, declareAll, type Declared, titlesOf } from '../body/declaring.ts';
import type { Frame } from '../body/frame.ts';
import { isAssigned } from '../body/variables.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import { either, fromCondition, itemsOf, mapOptions, testOptions } from '../values/choices.ts';
import { placesOfEntry } from '../values/data.ts';
import { forEachOption } from '../values/derive.ts';
import { NO_SETTINGS, type Settings, UNKNOWN_SETTINGS, withFallback } from '../values/settings.ts';
import { hasAnyItems } from '../values/tests.ts';
import { typeNameOf } from '../values/types.ts';
import {
  asReference,
  Choice,
  DataType,
  Hash,
  List,
  Reference,
  type Title,
  Text,
  Unknown,
  type Value,
} from '../values/value.ts';
import { ASK, DO } from '../world/operations.ts';
import { argumentAt, type Call, type Handler, type Model, type Models } from './call.ts';

const declaring = (call: Handler): Model => ({ call, hasEffects: true, takesAnything: true });

/** The arguments, with the elements of a literal array apart, each with its place. */
function placed(frame: Frame, call: Call, count = call.values.length): { value: Value; at: Location }[] {
  const nodes = argumentsOf(call.node);
  return flatMap(call.values.slice(0, count), (value, index) => {
    const node = nodes.length === call.values.length ? nodes[index]! : call.node;
    if (node.type !== 'Array' || !(value instanceof List) || node.elements.length !== value.items.length) {
      return [{ value, at: frame.locate(node) }];
    }
    return value.items.map((item, position) => ({ value: item, at: frame.locate(node.elements[position]) }));
  });
}

const includeLike = (how: 'include' | 'contain' | 'require'): Model =>
  declaring((frame, call) => {
    // All are in the catalog before the first is evaluated.
    const names = flatMap(placed(frame, call), ({ value, at }) =>
      classNames(frame, value, at).map((name) => frame.declareClass(name.value, how, name.when, at)),
    );
    for (const name of names) frame.evaluateClass(name);
    return call.isDiscarded ? undefined : new List(names.map((name) => new Reference('class', name)));
  });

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

/** Calls `declare` with the name of the type, less any `@`. */
function withType(
  frame: Frame,
  call: Call,
  declare: (declared: Pick<Declared, 'typeName' | 'typeAt' | 'form'>) => void,
): Value {
  return mapOptions(frame, call.values[0], (type) => {
    const written = typeNameOf(type);
    if (written === undefined) return void frame.gap('name', `the type given to ${call.name}()`);
    const form = written.startsWith('@@') ? 'exported' : written.startsWith('@') ? 'virtual' : 'regular';
    declare({ typeName: normalName(written.replace(/^@+/, '')), typeAt: argumentAt(frame, call, 0), form });
    return undefined;
  });
}

/** Calls `declare` for each title of a hash of resources. An unknown hash stands for any number of them. */
function forEachEntry(
  frame: Frame,
  resources: Value,
  defaults: Settings,
  at: Location,
  declare: (titles: Value, settings: Settings, at: Location) => void,
): void {
  mapOptions(frame, resources, (hash) => {
    if (hash instanceof Unknown) {
      const title = frame.unknown({ kind: 'string', min: 1, max: Infinity }, hash.label);
      const declareAny = (): undefined => void declare(title, UNKNOWN_SETTINGS, at);
      return either(frame, hasAnyItems(frame, hash), declareAny, () => undefined);
    }
    if (!(hash instanceof Hash)) return undefined;
    for (const [title, attributes] of hash.entries) {
      declare(
        title,
        withFallback(frame, spread(frame, attributes, at), defaults),
        placesOfEntry(hash, title)?.key ?? at,
      );
    }
    return undefined;
  });
}

/** Declares each title that is not there yet. */
function ensure(
  frame: Frame,
  typeName: string,
  typeAt: Location,
  titles: Value,
  settings: Settings,
  at: Location,
): void {
  const { path } = frame;
  for (const { when, value: title } of titlesOf(frame, titles)) {
    const key: Title = typeName === 'class' && typeof title === 'string' ? normalName(title) : title;
    frame.path = frame.ask(ASK.whenToEnsure, { type: typeName, title: key, when, settings });
    if (frame.isPossible(frame.path))
      declareAll(frame, { typeName, typeAt, form: 'regular', titles: title, settings, at });
  }
  frame.path = path;
}

const settingsAt = (frame: Frame, call: Call, index: number): Settings =>
  call.values[index] === undefined ? NO_SETTINGS : spread(frame, call.values[index], argumentAt(frame, call, index));

function ensurePackages(frame: Frame, call: Call): Value {
  const at = argumentAt(frame, call, 0);
  const given = settingsAt(frame, call, 1);
  const settings = withFallback(frame, given, spread(frame, new Hash(new Map([['ensure', 'installed']])), at));
  for (const { value, at: place } of placed(frame, call, 1)) {
    mapOptions(frame, value, (packages) => {
      if (packages instanceof Hash)
        forEachEntry(frame, packages, settings, place, (...it) => ensure(frame, 'package', at, ...it));
      else ensure(frame, 'package', at, packages, settings, place);
      return undefined;
    });
  }
  return undefined;
}

export const declaringFunctions = (): Models => ({
  include: includeLike('include'),
  contain: includeLike('contain'),
  require: includeLike('require'),
  realize: declaring((frame, call) => {
    for (const { value, at } of placed(frame, call)) {
      for (const { when, value: item } of itemsOf(frame, value)) {
        const target = asReference(item);
        if (target) frame.ask(DO.realize, { target, when, at });
        else frame.gap('name', 'what realize() is given', when, at);
      }
    }
    return undefined;
  }),
  defined: {
    takesAnything: true,
    call: (frame, { values }) =>
      fromCondition(values.reduce<Condition>((any, value) => frame.conditions.or(any, isDefined(frame, value)), NEVER)),
  },
  defined_with_params: {
    call: (frame, { values }) =>
      forEachOption(frame, values, ([value, attributes]) => {
        const reference = asReference(value);
        if (!reference) return frame.unknown();
        const holds = isThere(frame, reference);
        const isPlain = attributes === undefined || (attributes instanceof Hash && attributes.entries.size === 0);
        return fromCondition(isPlain ? holds : frame.conditions.and(holds, frame.unsure()));
      }),
  },
  getparam: { call: (frame) => frame.unknown() },
  create_resources: {
    hasEffects: true,
    call: (frame, call) =>
      withType(frame, call, (type) => {
        // The type must exist only if there is something to declare.
        forEachEntry(
          frame,
          call.values[1],
          settingsAt(frame, call, 2),
          argumentAt(frame, call, 1),
          (titles, settings, at) => declareAll(frame, { ...type, titles, settings, at }),
        );
      }),
  },
  ensure_packages: declaring(ensurePackages),
  ensure_resource: declaring((frame, call) =>
    withType(frame, call, ({ typeName, typeAt }) =>
      ensure(frame, typeName, typeAt, call.values[1], settingsAt(frame, call, 2), argumentAt(frame, call, 1)),
    ),
  ),
  ensure_resources: declaring((frame, call) =>
    withType(frame, call, ({ typeName, typeAt }) =>
      forEachEntry(frame, call.values[1], settingsAt(frame, call, 2), argumentAt(frame, call, 1), (...it) =>
        ensure(frame, typeName, typeAt, ...it),
      ),
    ),
  ),
});
