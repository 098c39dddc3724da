import type { Affected, Reached } from '@pplint/graph';

/** One answer for the environments of a repository, by their folders. Among several, each name says where it is. */
export function joinAffected(byFolder: ReadonlyMap<string, Affected>): Affected {
  const all = [...byFolder.values()];
  if (all.length === 1) return all[0]!;
  const named = <Item extends Reached>(itemsOf: (affected: Affected) => readonly Item[]): Item[] =>
    [...byFolder].flatMap(([folder, it]) =>
      itemsOf(it).map((item) => ({ ...item, name: `${item.name} in ${folder}` })),
    );
  const [roles, nodes] = [named((it) => it.roles), named((it) => it.nodes)];
  const placed = new Set([...roles, ...nodes].flatMap(({ reasons }) => reasons.map(({ path }) => path)));
  const unplaced = new Map(all.flatMap((it) => it.unplaced).map((file) => [file.path, file]));
  return {
    roles,
    nodes,
    knownNodes: all.reduce((sum, { knownNodes }) => sum + knownNodes, 0),
    ignored: all[0]!.ignored.filter((path) => all.every(({ ignored }) => ignored.includes(path))),
    unplaced: [...unplaced.values()].filter(({ path }) => !placed.has(path)),
    notes: [...new Set(all.flatMap(({ notes }) => notes))],
  };
}
