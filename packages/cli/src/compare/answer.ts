// All that `diff` has to say, for every environment that it was run for.
import type { Audience, Diff, NodeEvent } from '@pplint/diff';
import { type CheckResult, type Finding, mergeFindings } from '@pplint/linter';
import { newsOf } from '../check/change.ts';
import { runCheck } from '../check/run.ts';
import { cwd, shown } from '../files.ts';
import { sitesAt } from '../open.ts';
import { isError } from '../reporters/text.ts';
import { type OpenRevisions, openSite } from './open.ts';
import { compareSite } from './run.ts';

/** Among several environments, each name says where it is. */
function inFolder(diff: Diff, folder: string): Diff {
  const named = (name: string): string => `${name} in ${folder}`;
  const renamed = <Item extends Audience>(it: Item): Item => ({
    ...it,
    nodes: it.nodes.map(named),
    roles: it.roles.map(named),
  });
  const events = diff.events.map((event) => ({ ...event, name: named(event.name) }));
  const rolesOf = Object.fromEntries(Object.entries(diff.rolesOf).map(([node, roles]) => [named(node), roles]));
  return { ...diff, changes: diff.changes.map(renamed), groups: diff.groups.map(renamed), events, rolesOf };
}

function joined(all: readonly Diff[]): Diff {
  const isUnplaced = (path: string): boolean => all.every(({ unplaced }) => unplaced.some((it) => it.path === path));
  const sum = (countOf: (diff: Diff) => number): number => all.reduce((total, diff) => total + countOf(diff), 0);
  return {
    changes: all.flatMap(({ changes }) => changes),
    groups: all.flatMap(({ groups }) => groups),
    events: all.flatMap(({ events }) => events),
    unplaced: all[0]!.unplaced.filter(({ path }) => isUnplaced(path)),
    notes: [...new Set(all.flatMap(({ notes }) => notes))],
    rolesOf: Object.fromEntries(all.flatMap(({ rolesOf }) => Object.entries(rolesOf))),
    knownNodes: sum(({ knownNodes }) => knownNodes),
    knownRoles: sum(({ knownRoles }) => knownRoles),
  };
}

export async function compareSites(opened: OpenRevisions): Promise<Diff> {
  const directories = await sitesAt(opened.linters.head, cwd);
  const all: Diff[] = [];
  for (const directory of directories) {
    const diff = await compareSite(opened, directory);
    all.push(directories.length > 1 ? inFolder(diff, shown(directory)) : diff);
  }
  return joined(all);
}

export interface News {
  /** With only the findings and failures that the base lacks. */
  readonly result: CheckResult;
  readonly events: readonly NodeEvent[];
}

/** As `node NAME`, those whose catalogs show an error. */
function failingIn({ findings, accepted }: CheckResult): Map<string, Finding> {
  const sighted = [...findings, ...accepted].filter(isError).flatMap((finding) =>
    Object.values(finding.sightings ?? {})
      .flat()
      .map((subject) => [subject, finding] as const),
  );
  return new Map(sighted.filter(([subject]) => /^(?:node|role) /.test(subject)).toReversed());
}

function onlyIn(own: Map<string, Finding>, others: Map<string, Finding>, status: NodeEvent['status']): NodeEvent[] {
  return [...own].flatMap(([subject, { message, when = null, path, line }]): NodeEvent | [] => {
    const [kind, name] = subject.split(/ (.*)/s) as ['node' | 'role', string];
    return others.has(subject)
      ? []
      : { name, kind, status, certain: when === null, condition: when, message, path, line };
  });
}

/** Checks both revisions. */
export async function newsSince(opened: OpenRevisions): Promise<News> {
  const { linters, hosts, changed } = opened;
  const { values, base, head, unsaved } = opened.setup;
  const linter = linters.head;
  const sites = await Promise.all((await sitesAt(linter, cwd)).map((path) => linter.session(path)));
  const roots = sites.map(({ project }) => project.root);
  const onlyHosts = roots.length === 1 ? (await openSite(opened, roots[0]!)).comparison.onlyHosts : undefined;
  const only = onlyHosts && { files: changed, hosts: onlyHosts };
  const setup = { values, settings: {}, unsaved, commit: head, only };
  const parent = { revision: base, host: hosts.base };
  // The cache is likelier to be that of the base, and is to end as that of the head.
  const earlier = await runCheck(linter, roots, setup, { ...parent, linter: linters.base, isFirst: true });
  const checked = await runCheck(linter, roots, setup);
  const { findings, failures, lost } = await newsOf(checked, roots, () => [parent], {
    linter,
    check: (paths, other) =>
      other?.revision === parent.revision ? Promise.resolve(earlier) : runCheck(linter, paths, setup, other),
  });
  const [before, after] = [failingIn(earlier), failingIn(checked)];
  return {
    result: { ...checked, findings: mergeFindings(findings, lost), failures },
    events: [...onlyIn(after, before, 'failing'), ...onlyIn(before, after, 'repaired')],
  };
}
