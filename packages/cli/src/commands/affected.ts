import { groupBy } from '@pplint/base/collections';
import { counted } from '@pplint/base/wording';
import type { Affected, Reached } from '@pplint/graph';
import { diskHost } from '@pplint/project';
import { blindSpotNotices } from '../check/coverage.ts';
import { defineCommand, type Values } from '../command.ts';
import { namesRevision } from '../compare/revisions.ts';
import { cwd, shown } from '../files.ts';
import { changedFiles } from '../graph/changed-files.ts';
import { findAffected, openWithDeleted } from '../graph/find-affected.ts';
import { joinAffected } from '../graph/join-affected.ts';
import { clipped } from '../graph/wording.ts';
import { openLinter, PROJECT_OPTIONS, sitesAt } from '../open.ts';
import { refuseProblems, tellUnread } from '../problems.ts';
import { colorsFor, harmless, print, printJson, printNotice } from '../terminal.ts';

const MAX_REASON = 160;
/** Of those that are unsure for one reason. */
const MAX_UNSURE = 10;

/** Those that are reached in the same way stand together, under the strongest of their reasons. */
function section(heading: string, items: readonly Reached[], showsAll: boolean): string[] {
  if (items.length === 0) return [];
  const colors = colorsFor(process.stdout);
  const groups = groupBy(items, ({ reasons }) => {
    const { path, reason } = reasons[0]!;
    return `${harmless(shown(path))}: ${clipped(reason, MAX_REASON)}`;
  });
  const lines = [...groups].flatMap(([why, group]) => {
    const names = group.map(({ name }) => `    ${harmless(name)}`);
    const more = showsAll ? 0 : names.length - MAX_UNSURE;
    return [
      `  ${colors.dim(why)}`,
      ...(more > 1 ? [...names.slice(0, MAX_UNSURE), `    … and ${more} more; --all lists them`] : names),
    ];
  });
  return [colors.bold(heading), ...lines, ''];
}

function describe({ roles, nodes, knownNodes, unplaced }: Affected, showsAll: boolean): string {
  const split = (items: readonly Reached[]): [Reached[], Reached[]] => [
    items.filter(({ certain }) => certain),
    items.filter(({ certain }) => !certain),
  ];
  const [[sureRoles, otherRoles], [sureNodes, otherNodes]] = [split(roles), split(nodes)];
  const maybe = `; maybe ${counted(otherRoles.length, 'more role')} and ${counted(otherNodes.length, 'more node')}`;
  const colors = colorsFor(process.stdout);
  const files = [...groupBy(unplaced, ({ reason }) => reason)].flatMap(([reason, group]) => [
    `  ${colors.dim(reason)}`,
    ...group.map(({ path }) => `    ${harmless(shown(path))}`),
  ]);
  return [
    ...section('Roles', sureRoles, true),
    ...section('Nodes', sureNodes, true),
    ...section('Roles, unsure', otherRoles, showsAll),
    ...section('Nodes, unsure', otherNodes, showsAll),
    ...(files.length > 0 ? [colors.bold('Not placed'), ...files, ''] : []),
    `Reaches ${counted(sureRoles.length, 'role')} and ${sureNodes.length} of ${counted(knownNodes, 'node')}` +
      `${otherRoles.length + otherNodes.length > 0 ? maybe : ''}` +
      `${unplaced.length > 0 ? `; ${counted(unplaced.length, 'file')} could not be placed, and may reach more` : ''}.\n`,
  ].join('\n');
}

const withShownPaths = <Item extends Reached>(item: Item): Item => ({
  ...item,
  reasons: item.reasons.map((reason) => ({ ...reason, path: shown(reason.path) })),
});

async function reachedBy(
  values: Values<typeof PROJECT_OPTIONS>,
  named: readonly string[],
  deleted: readonly string[],
): Promise<Affected> {
  const results = new Map<string, Affected>();
  for (const directory of await sitesAt(openLinter(values), cwd)) {
    const setup = { values, deleted, directory };
    const session = await openWithDeleted(setup);
    const { project } = session;
    const { realFacts, blindSpots } = project.entryPoints();
    const ofFacts = realFacts.index().problems.filter(({ path }) => !deleted.includes(path));
    refuseProblems(project, [...project.problems(), ...ofFacts]);
    tellUnread(project);
    blindSpotNotices(blindSpots()).forEach(printNotice);
    const paths = named.flatMap((path) => (diskHost.kind(path) === 'directory' ? project.filesBelow(path) : path));
    results.set(shown(directory), await findAffected(session, [...new Set(paths)], setup));
  }
  return joinAffected(results);
}

export default defineCommand({
  operands: '[FILE... | BASE [HEAD]]',
  description:
    'Lists the roles and nodes that a change to these files can reach, and says where that is unsure. ' +
    "With no file, or with '-', it reads the names from standard input. A file that does not exist counts as deleted. " +
    'With revisions, as for diff, it lists only those whose catalogs change.',
  options: {
    all: { help: 'Do not shorten the lists of unsure roles and nodes' },
    format: { value: 'NAME', choices: ['text', 'json'], help: 'One of' },
    ...PROJECT_OPTIONS,
  },
  async run(values, operands): Promise<0> {
    const isByRevision = namesRevision(operands);
    const named = isByRevision ? [] : await changedFiles(operands);
    const deleted = named.filter((path) => !diskHost.kind(path));
    const affected = isByRevision
      ? await (await import('../compare/affected.ts')).affectedSince(values, operands)
      : await reachedBy(values, named, deleted);

    const { roles, nodes, knownNodes, ignored, notes } = affected;
    if (values.format === 'json') {
      const files = {
        deleted: deleted.map(shown),
        ignored: ignored.map(shown),
        unplaced: affected.unplaced.map(({ path, reason }) => ({ path: shown(path), reason })),
      };
      printJson({ roles: roles.map(withShownPaths), nodes: nodes.map(withShownPaths), knownNodes, ...files, notes });
      return 0;
    }
    print(describe(affected, values.all ?? false));
    for (const path of deleted) printNotice(`${shown(path)} does not exist, and counts as deleted`);
    for (const path of ignored) printNotice(`${shown(path)} goes into no catalog`);
    for (const note of notes) printNotice(note);
    return 0;
  },
});
