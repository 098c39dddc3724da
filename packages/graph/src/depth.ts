import { groupBy } from '@pplint/base/collections';
import type { Graph } from './model.ts';

/** Keeps what is at most that many arrows from a root. */
export function toDepth(graph: Graph, limit: number): Graph {
  const leaving = groupBy(graph.arrows, ({ from }) => from);
  const depths = new Map(graph.roots.map((id) => [id, 0]));
  for (const [id, depth] of depths) {
    if (depth >= limit) break;
    for (const { to } of leaving.get(id) ?? []) if (!depths.has(to)) depths.set(to, depth + 1);
  }
  const isOpen = (id: number): boolean => (depths.get(id) ?? limit) < limit;
  return {
    ...graph,
    vertices: graph.vertices
      .filter(({ id }) => depths.has(id))
      .map((vertex) => ({ ...vertex, isCut: !isOpen(vertex.id) && leaving.has(vertex.id) })),
    arrows: graph.arrows.filter(({ from }) => isOpen(from)),
  };
}
