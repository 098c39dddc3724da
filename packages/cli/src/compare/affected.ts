// `affected` with a revision: the nodes whose catalogs change.
import { groupBy } from '@pplint/base/collections';
import type { Diff } from '@pplint/diff';
import type { Affected, FileReach, Reached } from '@pplint/graph';
import { compareSites } from './answer.ts';
import { openRevisions, type Setup } from './open.ts';
import { revisionsOf } from './revisions.ts';

const VERBS = { add: 'gains', remove: 'loses', change: 'changes' } as const;
const STATUSES = { new: 'is new', failing: 'comes to fail', repaired: 'no longer fails' } as const;

function reachedIn({ changes, events }: Diff, kind: 'node' | 'role'): Reached[] {
  const all = [
    ...changes.flatMap(({ action, reference, certain, path, nodes, roles }) =>
      (kind === 'node' ? nodes : roles).map((name) => ({
        name,
        certain,
        path,
        reason: `${VERBS[action]} ${reference}`,
      })),
    ),
    ...events.flatMap(({ name, certain, path, status, kind: own }) =>
      own === kind && status !== 'gone' ? { name, certain, path, reason: STATUSES[status] } : [],
    ),
  ].sort((a, b) => Number(b.certain) - Number(a.certain));
  const reached = Array.from(
    groupBy(all, ({ name }) => name),
    ([name, own]) => {
      const byFile = groupBy(own, ({ path }) => path).values();
      const reasons = Array.from(byFile, ([first]): FileReach => ({
        path: first!.path,
        certain: first!.certain,
        reason: first!.reason,
      }));
      return { name, certain: own[0]!.certain, reasons };
    },
  );
  return reached.sort((a, b) => Number(b.certain) - Number(a.certain) || (a.name < b.name ? -1 : 1));
}

export async function affectedSince(values: Setup['values'], operands: readonly string[]): Promise<Affected> {
  const diff = await compareSites(openRevisions(values, revisionsOf(operands)));
  return {
    roles: reachedIn(diff, 'role'),
    nodes: reachedIn(diff, 'node').map((node) => ({ ...node, roles: diff.rolesOf[node.name] ?? [] })),
    knownNodes: diff.knownNodes,
    ignored: [],
    unplaced: diff.unplaced.filter(({ mayMatter }) => mayMatter),
    notes: diff.notes,
  };
}
