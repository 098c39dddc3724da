import { argumentsOf } from '@pplint/analysis';
import { flatMap, normalName } from '@pplint/grammar/common';
import type { Location } from '@pplint/project';
import { beneath, NO_SETTINGS, spread, UNKNOWN_SETTINGS, withFallback } from '../declare/attributes.ts';
import { classNames, declareClass, evaluateClass } from '../declare/classes.ts';
import type { Settings } from '../declare/resource.ts';
import { isDeclared, titlesOf } from '../declare/resources.ts';
import type { Evaluation } from '../evaluation.ts';
import { typeNameOf } from '../expressions/access.ts';
import { declareAll, type Declared } from '../expressions/resources.ts';
import { isAssigned } from '../expressions/variables.ts';
import { ALWAYS, type Condition, NEVER, when as known } from '../logic/conditions.ts';
import { fromCondition, itemsOf, mapOptions, testOptions } from '../values/choices.ts';
import { forEachOption } from '../values/derive.ts';
import { hasAnyItems } from '../values/tests.ts';
import { Choice, DataType, Hash, List, Reference, type Title, Unknown, type Value } from '../values/value.ts';
import { argumentAt, type Call, type Handler, type Model, type Models } from './call.ts';
import { either } from './control.ts';

const declaring = (call: Handler): Model => ({ call, hasEffects: true, takesAnything: true });

/** The arguments, with the elements of a literal array apart, each with its place. */
function placed(run: Evaluation, call: Call, count = call.values.length): { value: Value; at: Location }[] {
  const nodes = argumentsOf(call.node);
  return flatMap(call.values.slice(0, count), (value, index) => {
    const node = nodes.length === call.values.length ? nodes[index]! : call.node;
    if (node.type !== 'Array' || !(value instanceof List) || node.elements.length !== value.items.length) {
      return [{ value, at: run.locate(node) }];
    }
    return value.items.map((item, position) => ({ value: item, at: run.locate(node.elements[position]) }));
  });
}

const includeLike = (how: 'include' | 'contain' | 'require'): Model =>
  declaring((run, call) => {
    // All are in the catalog before the first is evaluated.
    const states = flatMap(placed(run, call), ({ value, at }) =>
      classNames(run, value, at).map((name) => declareClass(run, name.value, how, name.when, at)),
    );
    for (const state of states) evaluateClass(run, state);
    return call.isDiscarded ? undefined : new List(states.map(({ name }) => new Reference('class', name)));
  });

/** A class, resource type or variable, as `defined()` takes it in a string. */
function isNameDefined(run: Evaluation, name: string): Condition {
  if (name.startsWith('$')) return isAssigned(run, name.slice(1));
  const statuses = [
    run.definitions.findType(normalName(name)).status,
    run.definitions.findClass(normalName(name)).status,
  ];
  return statuses.includes('found') || name === 'main' ? ALWAYS : statuses.includes('unknown') ? run.unsure() : NEVER;
}

function isDefined(run: Evaluation, value: Value): Condition {
  if (value instanceof Choice) return testOptions(run, value, (option) => isDefined(run, option));
  if (value instanceof Reference) return isDeclared(run, value.type, value.title);
  if (typeof value === 'string') return isNameDefined(run, value);
  const type = value instanceof DataType ? typeNameOf(value) : undefined;
  const status = type === undefined ? 'unknown' : run.definitions.findType(type).status;
  return status === 'unknown' || type === 'type' ? run.unsure() : known(status === 'found');
}

/** Calls `declare` with the name of the type, less any `@`. */
function withType(
  run: Evaluation,
  call: Call,
  declare: (declared: Pick<Declared, 'typeName' | 'typeAt' | 'form'>) => void,
): Value {
  return mapOptions(run, call.values[0], (type) => {
    const written = typeNameOf(type);
    if (written === undefined) return void run.gap('name', `the type given to ${call.name}()`);
    const form = written.startsWith('@@') ? 'exported' : written.startsWith('@') ? 'virtual' : 'regular';
    declare({ typeName: normalName(written.replace(/^@+/, '')), typeAt: argumentAt(run, call, 0), form });
    return undefined;
  });
}

/** Calls `declare` for each title of a hash of resources. An unknown hash stands for any number of them. */
function forEachEntry(
  run: Evaluation,
  resources: Value,
  defaults: Settings,
  at: Location,
  declare: (titles: Value, settings: Settings, at: Location) => void,
): void {
  mapOptions(run, resources, (hash) => {
    if (hash instanceof Unknown) {
      const title = new Unknown(hash.label, { kind: 'string', min: 1, max: Infinity });
      const declareAny = (): undefined => void declare(title, UNKNOWN_SETTINGS, at);
      return either(run, hasAnyItems(run, hash), declareAny, () => undefined);
    }
    if (!(hash instanceof Hash)) return undefined;
    for (const [title, attributes] of hash.entries) {
      declare(title, withFallback(run, spread(run, attributes, at), defaults), hash.origin?.(title)?.key ?? at);
    }
    return undefined;
  });
}

/** Declares each title that is not there yet. */
function ensure(
  run: Evaluation,
  typeName: string,
  typeAt: Location,
  titles: Value,
  settings: Settings,
  at: Location,
): void {
  const { conditions, path } = run;
  for (const { when, value: title } of titlesOf(run, titles)) {
    const key: Title = typeName === 'class' && typeof title === 'string' ? normalName(title) : title;
    run.path = conditions.without(when, run.table.find(typeName, key)?.when ?? NEVER);
    if (run.isPossible(run.path)) declareAll(run, { typeName, typeAt, form: 'regular', titles: title, settings, at });
  }
  run.path = path;
}

const settingsAt = (run: Evaluation, call: Call, index: number): Settings =>
  call.values[index] === undefined ? NO_SETTINGS : spread(run, call.values[index], argumentAt(run, call, index));

function ensurePackages(run: Evaluation, call: Call): Value {
  const at = argumentAt(run, call, 0);
  const given = settingsAt(run, call, 1);
  const installed = spread(run, new Hash(new Map([['ensure', 'installed']])), at).attributes;
  const settings = given.isOpen ? given : { attributes: beneath(run, given.attributes, installed), isOpen: false };
  for (const { value, at: place } of placed(run, call, 1)) {
    mapOptions(run, value, (packages) => {
      if (packages instanceof Hash)
        forEachEntry(run, packages, settings, place, (...it) => ensure(run, 'package', at, ...it));
      else ensure(run, 'package', at, packages, settings, place);
      return undefined;
    });
  }
  return undefined;
}

/** Puppet takes the text `File[/a]` for a reference too. */
export function asReference(value: Value): Reference | undefined {
  if (value instanceof Reference) return value;
  const match = typeof value === 'string' ? /^([\w:]+)\[(.+)\]$/s.exec(value) : null;
  if (!match) return undefined;
  const type = normalName(match[1]!);
  const title = match[2]!.replace(/^(['"])(.*)\1$/s, '$2');
  return new Reference(type, type === 'class' ? normalName(title) : title);
}

export const declaringFunctions = (): Models => ({
  include: includeLike('include'),
  contain: includeLike('contain'),
  require: includeLike('require'),
  realize: declaring((run, call) => {
    for (const { value, at } of placed(run, call)) {
      for (const { when, value: item } of itemsOf(run, value)) {
        const target = asReference(item);
        if (target) run.realizations.push({ target, when, at, by: run.within });
        else run.gap('name', 'what realize() is given', when, at);
      }
    }
    return undefined;
  }),
  defined: {
    takesAnything: true,
    call: (run, { values }) =>
      fromCondition(values.reduce<Condition>((any, value) => run.conditions.or(any, isDefined(run, value)), NEVER)),
  },
  defined_with_params: {
    call: (run, { values }) =>
      forEachOption(run, values, ([value, attributes]) => {
        const reference = asReference(value);
        if (!reference) return run.unknown();
        const isThere = isDeclared(run, reference.type, reference.title);
        const isPlain = attributes === undefined || (attributes instanceof Hash && attributes.entries.size === 0);
        return fromCondition(isPlain ? isThere : run.conditions.and(isThere, run.unsure()));
      }),
  },
  getparam: { call: (run) => run.unknown() },
  create_resources: {
    hasEffects: true,
    call: (run, call) =>
      withType(run, call, (type) => {
        // The type must exist only if there is something to declare.
        forEachEntry(run, call.values[1], settingsAt(run, call, 2), argumentAt(run, call, 1), (titles, settings, at) =>
          declareAll(run, { ...type, titles, settings, at }),
        );
      }),
  },
  ensure_packages: declaring(ensurePackages),
  ensure_resource: declaring((run, call) =>
    withType(run, call, ({ typeName, typeAt }) =>
      ensure(run, typeName, typeAt, call.values[1], settingsAt(run, call, 2), argumentAt(run, call, 1)),
    ),
  ),
  ensure_resources: declaring((run, call) =>
    withType(run, call, ({ typeName, typeAt }) =>
      forEachEntry(run, call.values[1], settingsAt(run, call, 2), argumentAt(run, call, 1), (...it) =>
        ensure(run, typeName, typeAt, ...it),
      ),
    ),
  ),
});
