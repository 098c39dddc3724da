// The values of the watched variables in one catalog, and where each comes from.
import { REDACTED } from '@pplint/analysis';
import { groupBy, perObject } from '@pplint/base/collections';
import type { Range } from '@pplint/grammar';
import { digestOf, type Location } from '@pplint/project';
import { ALWAYS } from '../logic/condition.ts';
import { expand } from '../values/choices.ts';
import { placeIn } from '../values/data.ts';
import { isSameValue } from '../values/same.ts';
import { placeOf } from '../values/settings.ts';
import { textsIn } from '../values/texts.ts';
import { Choice, type Option, Sensitive, Text, type Value } from '../values/value.ts';
import type { Container } from '../world/container.ts';
import type { DataHit } from '../world/records.ts';
import type { World } from '../world/world.ts';
import { type Assigned, type LookedUp, notesOf, type Offer } from './journal.ts';
import type { Origin, SeenValue, SeenVariable } from './model.ts';
import { certaintyOf, type Reader } from './reader.ts';

const MAX_VALUES = 20;
const MAX_LENGTH = 300;

interface Sourced extends Option {
  readonly origin: Origin;
}

interface Variable extends Pick<SeenVariable, 'name' | 'at'> {
  readonly options: Sourced[];
}

const keyOfPlace = (at: Location | undefined): string => (at ? `${at.start} ${at.path}` : '');

function optionsOf(world: World, { when, value }: Option): Option[] {
  const options = value instanceof Choice ? value.options : value instanceof Text && expand(world, value, when);
  if (!options) return [{ when, value }];
  const within = options.map((it) => ({ when: world.conditions.and(when, it.when), value: it.value }));
  return value instanceof Choice ? within.flatMap((it) => optionsOf(world, it)) : within;
}

const hitsByKey = perObject((world: World) => groupBy(world.dataHits, ({ key }) => key));

/** A dotted key digs into the value of its first part. */
const hitsOf = (world: World, lookups: readonly LookedUp[]): DataHit[] =>
  lookups.flatMap(({ key }) => hitsByKey(world).get(key) ?? hitsByKey(world).get(key.split('.')[0]!) ?? []);

const placesOf = (hits: readonly DataHit[]): Location[] => [
  ...new Map(hits.map(({ path, node }) => [node, placeIn(path, node)])).values(),
];

const unwrapped = (value: Value): Value => (value instanceof Sensitive ? value.value : value);

const gives = (hit: DataHit, value: Value): boolean =>
  hit.value instanceof Choice
    ? hit.value.options.some((it) => isSameValue(it.value, value))
    : isSameValue(unwrapped(hit.value), unwrapped(value));

/** An option that some data has as it is comes from there. Where none does, the code has made them of all the data. */
function sourced(options: readonly Option[], hits: readonly DataHit[], { how, at }: Omit<Origin, 'data'>): Sourced[] {
  const givers = options.map(({ value }) => hits.filter((hit) => gives(hit, value)));
  const used = how === 'hiera' || givers.every(({ length }) => length === 0) ? placesOf(hits) : [];
  return options.map((option, index) => ({
    ...option,
    origin:
      givers[index]!.length > 0
        ? { how: 'hiera', at: undefined, data: placesOf(givers[index]!) }
        : { how, at, data: used },
  }));
}

function originOfOffer({ name, at }: Assigned, { origin, argument }: Offer, by: Container): Omit<Origin, 'data'> {
  if (origin === 'data') return { how: 'hiera', at: undefined };
  if (origin === 'default') return { how: 'default', at };
  const given = by.code?.file.path === at.path ? by.resource!.attributes.get(name) : argument;
  return { how: 'argument', at: given && placeOf(given, given.valueRange) };
}

/** The whole assignment or parameter, by where its variable begins. */
const sitesIn = (world: World, path: string): Map<number, Range & { readonly type: string }> => {
  const file = world.project.source(path);
  const bindings = file ? [...world.analysis.variables(file).bindings] : [];
  return new Map(bindings.map(([{ start }, { site }]) => [start, site]));
};

function assignedIn(world: World): Variable[] {
  const variables = new Map<string, Variable>();
  const sites = new Map<string, ReturnType<typeof sitesIn>>();
  /** Each belongs to the next assignment around it. */
  const pending = perObject((_by: Container) => new Map<string, LookedUp>());
  for (const { what, by } of notesOf(world)) {
    if (what.kind === 'lookedUp') pending(by).set(`${what.key} ${keyOfPlace(what.at)}`, what);
    if (what.kind !== 'assigned') continue;
    const { name, at, offers } = what;
    if (!sites.has(at.path)) sites.set(at.path, sitesIn(world, at.path));
    const site = sites.get(at.path)!.get(at.start);
    const lookups = [...pending(by)].flatMap(([id, it]) => {
      const isWithin = site && it.at.path === at.path && site.start <= it.at.start && it.at.end <= site.end;
      return isWithin && pending(by).delete(id) ? it : [];
    });
    // Puppet's own lookup of a parameter is made at its name.
    const hitsFor = ({ origin }: Offer): DataHit[] =>
      origin === 'argument'
        ? []
        : hitsOf(
            world,
            lookups.filter((it) => (it.at.start === at.start) === (origin === 'data')),
          );
    const isAssignment = site?.type === 'Assignment';
    const options = offers
      ? offers.flatMap((offer) => sourced(optionsOf(world, offer), hitsFor(offer), originOfOffer(what, offer, by)))
      : sourced(optionsOf(world, what), hitsOf(world, lookups), {
          how: isAssignment ? 'assignment' : 'binding',
          at: isAssignment ? at : undefined,
        });
    const id = `${name} ${keyOfPlace(at)}`;
    if (!variables.has(id)) variables.set(id, { name, at, options: [] });
    variables.get(id)!.options.push(...options);
  }
  return [...variables.values()];
}

function setByEnc({ top, start: { enc } }: World): Variable[] {
  return [...top.variables].flatMap(([name, binding]) => {
    if (binding.path !== enc?.path) return [];
    const origin = { how: 'enc', at: placeOf(binding, binding.range), data: [] } as const;
    return { name, at: undefined, options: [{ when: ALWAYS, value: binding.value, origin }] };
  });
}

const isSameOrigin = (a: Origin, b: Origin): boolean => JSON.stringify(a) === JSON.stringify(b);

function shown(reader: Reader, name: string, value: Value): Pick<SeenValue, 'text' | 'identity' | 'certainty'> {
  const text = reader.code(name, value, MAX_LENGTH);
  // Which nodes share a secret is not told.
  const mayDifferUnseen = text.endsWith('…') && !text.includes(REDACTED);
  const identity = mayDifferUnseen ? text + digestOf(textsIn(value).join('\0')) : text;
  return { text, identity, certainty: certaintyOf(value) };
}

/** Options that read alike and have one origin become one. */
function seen(world: World, reader: Reader, { name, at, options }: Variable): SeenVariable {
  const distinct: (Sourced & { words: ReturnType<typeof shown> })[] = [];
  for (const option of options) {
    if (distinct.length > MAX_VALUES) break;
    if (!reader.mayOccur(option.when)) continue;
    const words =
      distinct.find(({ value }) => isSameValue(value, option.value))?.words ?? shown(reader, name, option.value);
    const index = distinct.findIndex(
      (it) => it.words.identity === words.identity && isSameOrigin(it.origin, option.origin),
    );
    if (index === -1) distinct.push({ ...option, words });
    else distinct[index] = { ...option, words, when: world.conditions.or(distinct[index]!.when, option.when) };
  }
  const values = distinct
    .slice(0, MAX_VALUES)
    .map(({ words, when, origin }) => ({ ...words, origin, condition: reader.condition(when) }));
  return { name, at, values, hasMore: distinct.length > MAX_VALUES };
}

export const variablesOf = (world: World, reader: Reader): SeenVariable[] =>
  [...assignedIn(world), ...setByEnc(world)].map((variable) => seen(world, reader, variable));
