// From the outcome of each node and role to the answer for the site.
import { counted } from '@pplint/base/wording';
import { firstNames } from '@pplint/graph';
import type { Comparison, Outcome } from './comparison.ts';
import { groupChanges } from './grouping.ts';
import type { Diff } from './model.ts';
import { kindOf, type Pair } from './pairs.ts';
import { onBoth } from './side.ts';
import { unplacedAmong } from './unplaced.ts';

export type Compared = Pair & Outcome;

function notesOn({ sides, changed }: Comparison, all: readonly Compared[]): string[] {
  const names = (test: (it: Compared) => boolean): string[] => all.filter(test).flatMap((it) => it.names);
  const failing = names((it) => it.alwaysFails && it.events.length === 0 && it.names[0] !== 'default');
  const open = names(({ hasUnseenClasses }) => hasUnseenClasses);
  const absent = [...new Set(all.flatMap((it) => it.absent))].sort();
  const lopsided = [...new Set(all.flatMap((it) => it.lopsided))].sort();
  const notes = [
    all.length === 0 && 'there is no node definition, ENC output or role here; --node takes a class too',
    lopsided.length > 0 &&
      `only one revision's ${firstNames(lopsided)} can be seen; \`pplint install REVISION\` fetches what the other pins`,
    failing.length > 0 && `these fail in both revisions, and are not compared: ${firstNames(failing)}`,
    absent.length > 0 &&
      `what these declare is not seen, as they are not installed: ${firstNames(absent)}; \`pplint install\` fetches them`,
    open.length > 0 &&
      `${counted(open.length, 'node or role', 'nodes and roles')} may have classes that are not seen, and changes with them: ${firstNames(open)}`,
    ...sides.head.project
      .assumptions()
      .flatMap(({ message, isConfirmed }) => (isConfirmed ? [] : `it is assumed that ${message}`)),
  ];
  return changed.size === 0 ? [] : notes.filter((note) => note !== false);
}

export function summarize(comparison: Comparison, all: readonly Compared[]): Diff {
  const shares = all.map((it) => {
    const isNode = kindOf(it) === 'node';
    return {
      ...it,
      nodes: isNode ? it.names : [],
      roles: isNode ? (it.roles ?? []) : it.names,
      hasKnownRoles: it.roles !== undefined,
    };
  });
  const seen = {
    used: new Set(all.flatMap(({ used }) => used)),
    absent: new Set(all.flatMap(({ absent, lopsided }) => [...absent, ...lopsided])),
    hasUnseenClasses:
      all.length === 0 || all.some((it) => it.hasUnseenClasses || (it.alwaysFails && it.names[0] !== 'default')),
  };
  const projects = onBoth(comparison.sides, ({ project }) => project);
  return {
    ...groupChanges(shares),
    events: all.flatMap((it) =>
      it.events.flatMap((event) => it.names.map((name) => ({ name, kind: kindOf(it), ...event }))),
    ),
    unplaced: unplacedAmong(projects, comparison.changed, seen),
    notes: notesOn(comparison, all),
    rolesOf: Object.fromEntries(shares.flatMap(({ nodes, roles }) => nodes.map((name) => [name, roles]))),
    knownNodes: shares.flatMap(({ nodes }) => nodes).length,
    knownRoles: new Set(shares.flatMap(({ roles }) => roles)).size,
  };
}
