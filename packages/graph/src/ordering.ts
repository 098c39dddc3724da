import { groupBy } from '@pplint/base/collections';
import type { Catalog, CatalogResource, Conditional } from '@pplint/catalog';
import type { Location, Project } from '@pplint/project';
import { Builder } from './builder.ts';
import { describeGaps, firstNames, whyUnreadable } from './gaps.ts';
import type { Graph } from './model.ts';

interface Containment extends Pick<Conditional, 'condition'> {
  readonly outer: CatalogResource;
  readonly inner: CatalogResource;
  readonly at: Location;
}

function containments({ resources, includes }: Catalog): Containment[] {
  const classes = new Map(resources.filter(({ type }) => type === 'class').map((each) => [each.title, each]));
  const stages = new Map(resources.filter(({ type }) => type === 'stage').map((each) => [each.title, each]));
  const declared = resources.flatMap((inner) => {
    const stage = inner.type === 'class' ? inner.attributes.get('stage')?.value : undefined;
    const outer = typeof stage === 'string' ? stages.get(stage) : inner.container;
    if (!outer || inner.form !== 'regular' || inner.type === 'stage') return [];
    return { outer, inner, at: inner.at, condition: inner.condition };
  });
  const contained = includes.flatMap(({ from, to, how, at, condition }) => {
    const [outer, inner] = [classes.get(from ?? ''), classes.get(to)];
    return how === 'contain' && outer && inner ? { outer, inner, at, condition } : [];
  });
  return [...declared, ...contained];
}

/** Those that lie between two ordered resources, since only they tell how one order bears on another. */
function between(all: readonly Containment[], ordered: ReadonlySet<string>): Containment[] {
  const closure = (from: 'outer' | 'inner', to: 'outer' | 'inner'): Set<string> => {
    const steps = groupBy(all, (each) => each[from].reference);
    const reached = new Set(ordered);
    for (const reference of reached) for (const step of steps.get(reference) ?? []) reached.add(step[to].reference);
    return reached;
  };
  const [below, above] = [closure('outer', 'inner'), closure('inner', 'outer')];
  return all.filter(({ outer, inner }) => below.has(outer.reference) && above.has(inner.reference));
}

function whyUnknown(project: Project, { type, title, titleKnown }: CatalogResource): string | undefined {
  if (!titleKnown) return 'the title is computed';
  if (type === 'class') return whyUnreadable(project, title);
  const isKnown = project.findResourceType(type).status === 'found' || project.findDefine(type).status === 'found';
  return isKnown ? undefined : 'its type is not installed';
}

/** What is applied before what. Resources that have no relationship of their own are left out. */
export function orderingGraph(project: Project, catalog: Catalog): Graph {
  const builder = new Builder();
  const resources = new Map(catalog.resources.map((resource) => [resource.reference, resource]));
  const declarations = groupBy(catalog.resources, ({ reference }) => reference);
  const vertexOf = (reference: string): number => {
    const resource = resources.get(reference);
    const kind = resource?.type === 'class' ? 'class' : 'resource';
    return builder.vertex(kind, reference, resource && whyUnknown(project, resource), declarations.get(reference));
  };
  for (const { from, to, how, condition, at } of catalog.edges)
    builder.arrow({ from: vertexOf(from.reference), to: vertexOf(to.reference), how, condition, at });

  const all = containments(catalog);
  for (const { outer, inner, condition, at } of between(all, new Set(builder.vertices.map(({ name }) => name))))
    builder.arrow({ from: vertexOf(outer.reference), to: vertexOf(inner.reference), how: 'contains', condition, at });

  const cycles = catalog.faults('cycle');
  const holds = new Set(all.map(({ outer, inner }) => `${outer.reference} ${inner.reference}`));
  const conditions = new Map(
    builder.arrows().map(({ from, to, how, condition }) => [`${from} ${to} ${how}`, condition]),
  );
  for (const { how, at, ...step } of cycles.flatMap(({ steps }) => steps)) {
    // A loop passes out of a container as well as into it, but the arrow always points inward.
    const isOutward =
      how === 'contains' && (holds.has(`${step.to} ${step.from}`) || resources.get(step.to)?.type === 'stage');
    const [from, to] = (isOutward ? [step.to, step.from] : [step.from, step.to]).map(vertexOf) as [number, number];
    builder.arrow({ from, to, how, at, condition: conditions.get(`${from} ${to} ${how}`) }, true);
  }

  const drawn = new Set(builder.vertices.map(({ name }) => name));
  const unordered = [...resources.values()].filter(
    ({ type, form, reference }) => form === 'regular' && type !== 'class' && type !== 'stage' && !drawn.has(reference),
  );
  const unresolved = catalog.faults('unresolved').filter(({ use }) => use === 'relationship');
  const notes = describeGaps(project, catalog, catalog.gaps);
  if (unresolved.length > 0)
    notes.push(
      `relationships name these, which are not declared: ${firstNames(unresolved.map((each) => each.reference))}`,
    );
  if (unordered.length > 0)
    notes.push(`left out, with no relationship of their own: ${firstNames(unordered.map((each) => each.reference))}`);
  return {
    kind: 'resources',
    name: catalog.entryPoint.name,
    roots: builder.roots(),
    vertices: builder.vertices,
    arrows: builder.arrows(),
    cycles: cycles.map(({ steps }) => steps.map(({ from }) => from)),
    notes,
  };
}
