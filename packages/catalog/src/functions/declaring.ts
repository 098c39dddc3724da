import { argumentsOf } from '@pplint/analysis';
import { normalName } from '@pplint/grammar/names';
import type { Location } from '@pplint/project';
import { spread } from '../body/attributes.ts';
import { classNames, declareAll, type Declared, evaluateClass, titlesOf } from '../body/declaring.ts';
import type { Frame } from '../body/frame.ts';
import { either, itemsOf, mapOptions } from '../values/choices.ts';
import { placesOfEntry } from '../values/data.ts';
import { isSameValue } from '../values/same.ts';
import { NO_SETTINGS, Settings, UNKNOWN_SETTINGS, withFallback } from '../values/settings.ts';
import { hasAnyItems } from '../values/tests.ts';
import { typeNameOf } from '../values/types.ts';
import { asReference, Hash, List, Reference, type Title, Unknown, type Value } from '../values/value.ts';
import { ASK, DO } from '../world/operations.ts';
import { argumentAt, type Call, type Handler, type Model, type Models } from './call.ts';

const declaring = (call: Handler): Model => ({ call, hasEffects: true, takesAnything: true });

/** The arguments, with the elements of a literal array apart, each with its place. */
function placed(frame: Frame, call: Call, count = call.values.length): { value: Value; at: Location }[] {
  const nodes = argumentsOf(call.node);
  return call.values.slice(0, count).flatMap((value, index) => {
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
    const names = placed(frame, call).flatMap(({ value, at }) =>
      classNames(frame, value, at).map((name) => frame.declareClass(name.value, how, name.when, at)),
    );
    for (const name of names) evaluateClass(frame, name);
    return call.isDiscarded ? undefined : new List(names.map((name) => new Reference('class', name)));
  });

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

/** Of the release that is installed, or else of the latest. */
export function majorOfStdlib({ project }: Frame): number {
  const stdlib = project.module('stdlib');
  return parseInt((stdlib && project.metadata(stdlib)?.version?.value) ?? '') || Infinity;
}

/** Since its release 8, stdlib says `installed`, even where it is given `present`. */
function asInstalled(frame: Frame, settings: Settings): Settings {
  const ensured = settings.attributes.get('ensure');
  const value = mapOptions(frame, ensured?.value, (it) => (it === 'present' ? 'installed' : it));
  if (!ensured || isSameValue(value, ensured.value)) return settings;
  return new Settings(new Map(settings.attributes).set('ensure', { ...ensured, value }), settings.isOpen);
}

function ensurePackages(frame: Frame, call: Call): Value {
  const at = argumentAt(frame, call, 0);
  const major = majorOfStdlib(frame);
  const given = withFallback(
    frame,
    settingsAt(frame, call, 1),
    spread(frame, new Hash(new Map([['ensure', 'present']])), at),
  );
  const settings = major < 8 ? given : asInstalled(frame, given);
  for (const { value, at: place } of placed(frame, call, 1)) {
    mapOptions(frame, value, (packages) => {
      if (packages instanceof Hash)
        forEachEntry(frame, packages, settings, place, (titles, own, entry) =>
          ensure(frame, 'package', at, titles, major < 9 ? own : asInstalled(frame, own), entry),
        );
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
