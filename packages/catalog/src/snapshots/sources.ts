// The places on which a resource may rest, from the nearest to the farthest.
import type { Location } from '@pplint/project';
import { placeIn } from '../values/data.ts';
import { placeOf } from '../values/settings.ts';
import { type Container, containersAround, type Resource } from '../world/container.ts';
import type { DataHit } from '../world/records.ts';
import { manifestsOf, type World } from '../world/world.ts';
import type { Source } from './model.ts';

const isQuotedIn = (hint: string, { value }: DataHit): boolean =>
  typeof value !== 'object' && hint.includes(`${value}`);

function dataOf(hits: readonly DataHit[], hint: string): Location[] {
  const ordered = hits.toSorted((a, b) => Number(isQuotedIn(hint, b)) - Number(isQuotedIn(hint, a)));
  return ordered.map(({ path, node }) => placeIn(path, node));
}

const declarationOf = ({ at, attributes }: Resource): Location[] => [
  ...Array.from(attributes.values(), (it) => placeOf(it, { start: it.nameRange.start, end: it.valueRange.end })),
  at,
];

function* ofBody({ dataHits }: World, { usage, code, resource }: Container, hint: string): Generator<Source[]> {
  const keys = new Set(usage?.hieraKeys.map(({ key }) => key));
  const own = dataHits.filter(({ key }) => keys.has(key));
  yield dataOf(own, hint);
  if (resource) yield declarationOf(resource);
  if (code) yield [{ path: code.file.path, start: code.node.start, end: code.node.end }];
  yield (usage?.manifests ?? []).flatMap(({ path }) => (path === code?.file.path ? [] : { path }));
}

export function* sourcesOf(
  world: World,
  resource: Resource,
  attribute: string | undefined,
  hint: string,
): Generator<Source[]> {
  const own = attribute === undefined ? undefined : resource.attributes.get(attribute);
  yield own ? [placeOf(own, own.valueRange)] : attribute === undefined ? [resource.at] : declarationOf(resource);
  for (const container of containersAround(
    attribute === undefined ? (resource.body ?? resource.declaredBy) : resource.declaredBy,
  )) {
    const { templates = [], files = [] } = container.usage ?? {};
    // A text of several lines is the likeliest to come from a file.
    if (hint.includes('\n')) yield [...templates, ...files].map((path) => ({ path }));
    yield* ofBody(world, container, hint);
  }
  yield* anywhereIn(world, hint);
}

export function* anywhereIn(world: World, hint: string): Generator<Source[]> {
  yield dataOf(world.dataHits, hint);
  yield Array.from(manifestsOf(world), ({ path }) => ({ path }));
  yield world.usages.flatMap(({ templates, files }) => [...templates, ...files].map((path) => ({ path })));
}
