import { groupBy } from '@pplint/base/collections';
import { type Catalog, Digraph, type Gap } from '@pplint/catalog';
import type { Project } from '@pplint/project';
import { Builder } from './builder.ts';
import { describeGaps, encloses, isFollowed, whyUnreadable } from './gaps.ts';
import type { Arrow, Graph } from './model.ts';

/** The class or defined type whose code holds the gap. */
function ownerOf(project: Project, { at }: Gap): string | undefined {
  if (!at) return undefined;
  return project
    .definitionsIn(at.path)
    .filter(({ node }) => node.type === 'ClassDefinition' || node.type === 'DefineDefinition')
    .findLast(({ node }) => encloses({ path: at.path, start: node.start, end: node.end }, at))?.name;
}

function withCycles(builder: Builder): Pick<Graph, 'arrows' | 'cycles'> {
  const arrows = builder.arrows();
  const graph = new Digraph(builder.vertices.length, arrows.length);
  for (const { from, to } of arrows) graph.add(from, to);
  const groups = graph.stronglyConnected();
  const groupOf = new Map(groups.flatMap((group) => group.map((id) => [id, group] as const)));
  const inCycle = ({ from, to }: Arrow): boolean => groupOf.has(from) && groupOf.get(from) === groupOf.get(to);
  return {
    arrows: arrows.map((arrow) => ({ ...arrow, inCycle: inCycle(arrow) })),
    cycles: groups.map((group) => group.map((id) => builder.vertices[id]!.name)),
  };
}

/** Who includes what. A defined type is there only if it leads to a class. */
export function includeGraph(project: Project, catalog: Catalog): Graph {
  const { entryPoint, resources, includes } = catalog;
  const builder = new Builder();
  const byName = groupBy(resources, ({ type, title }) => (type === 'class' ? title : type));
  const isDefine = (name: string): boolean =>
    project.findClass(name).status !== 'found' && project.findDefine(name).status === 'found';
  const classVertex = (name: string): number =>
    builder.vertex('class', name, whyUnreadable(project, name), byName.get(name));
  const vertexOf = (name: string | undefined): number => {
    if (name === undefined)
      return builder.vertex('node', entryPoint.kind === 'node' ? entryPoint.name : 'main manifest');
    return isDefine(name) ? builder.vertex('define', name, undefined, byName.get(name)) : classVertex(name);
  };
  const subject = entryPoint.kind === 'node' ? undefined : entryPoint.name;
  const root = vertexOf(subject);

  for (const { from, to, how, condition, at } of includes) {
    const isSubject = from === undefined && to === subject;
    if (!isSubject) builder.arrow({ from: vertexOf(from), to: classVertex(to), how, condition, at });
  }
  const unknowns = new Set(
    catalog.gaps.filter((gap) => gap.kind === 'name' || (gap.kind === 'function' && !isFollowed(catalog, gap))),
  );
  for (const gap of unknowns) {
    const from = vertexOf(ownerOf(project, gap));
    const to =
      gap.kind === 'name'
        ? builder.vertex('unknown', gap.subject, 'the name is computed')
        : builder.vertex('unknown', `${gap.subject}()`, 'the function may declare anything');
    builder.arrow({ from, to, how: 'declare', condition: undefined, at: gap.at });
  }
  // The list grows as defined types turn out to be declared by others.
  for (const { id, kind, name } of builder.vertices) {
    for (const { container, condition, at } of kind === 'define' ? (byName.get(name) ?? []) : []) {
      const from = container?.type === 'class' ? container.title : container?.type;
      if (from !== undefined || name !== subject)
        builder.arrow({ from: vertexOf(from), to: id, how: 'declare', condition, at });
    }
  }

  const drawn = new Set(builder.vertices.map(({ name }) => name));
  const gaps = catalog.gaps.filter((gap) => !unknowns.has(gap) && !(gap.kind === 'absent' && drawn.has(gap.subject)));
  return {
    kind: 'includes',
    name: entryPoint.name,
    roots: builder.roots([root]),
    vertices: builder.vertices,
    ...withCycles(builder),
    notes: describeGaps(project, catalog, gaps),
  };
}
