import type { Catalog, Data } from '@pplint/catalog';
import { UserError } from '@pplint/linter';
import { type DataNode, entriesOf, type Project } from '@pplint/project';
import type { Options, Values } from '../command.ts';
import { readFacts } from '../lookup/scope.ts';
import { existing, openSession, PROJECT_OPTIONS } from '../open.ts';
import { refuseProblems, tellUnread } from '../problems.ts';
import { during } from '../progress.ts';
import { printNotice } from '../terminal.ts';
import { didYouMean } from '../wording.ts';

/** For the commands that take `NODE|CLASS`. */
export const TARGET_OPTIONS = {
  facts: { value: 'FILE', help: "The node's facts, as YAML or JSON" },
  ...PROJECT_OPTIONS,
} as const satisfies Options;

const toHash = (node: DataNode): Record<string, Data> =>
  Object.fromEntries([...entriesOf(node)].map(([name, { value }]) => [name, toData(value)]));

function toData(node: DataNode): Data {
  if (node.kind === 'map') return toHash(node);
  if (node.kind === 'list') return node.items.map(toData);
  return node.kind === 'scalar' ? node.value : null;
}

/** The catalog of the node, class or defined type that the one operand names. */
export async function evaluateTarget(
  values: Values<typeof TARGET_OPTIONS>,
  operands: readonly string[],
  command: string,
): Promise<{ project: Project; catalog: Catalog }> {
  const [name] = operands;
  if (!name || operands.length > 1)
    throw new UserError(`${command} takes one node or class, as in: pplint ${command} role::web`);
  const { project, analysis, catalogs } = await openSession(values);
  refuseProblems(project, project.problems());
  tellUnread(project);
  const facts = values.facts === undefined ? undefined : toHash(readFacts(project, existing(values.facts, '--facts')));
  const entryPoint = catalogs.findEntryPoint(name);
  if (entryPoint?.isByDefault) {
    const names = catalogs
      .siteEntryPoints()
      .flatMap((each) => (each.kind === 'node' && each.name !== name ? each.name : []));
    const isKnown = catalogs.siteEntryPoints().some(({ id }) => id === entryPoint.id);
    printNotice(
      `no node definition has or matches the name ${name}, so it gets node default${isKnown ? '' : didYouMean(name, names)}`,
    );
  }
  if (entryPoint) return { project, catalog: during('Evaluating', () => catalogs.evaluate(entryPoint, { facts })) };
  const found = project.findClass(name);
  if (found.status === 'unknown' && name.includes('::')) throw new UserError(`cannot read '${name}': ${found.reason}`);
  const similarClass = analysis.suggest({ kind: 'class', name });
  const candidates = similarClass ? [similarClass] : catalogs.siteEntryPoints().map((each) => each.name);
  throw new UserError(`there is no node, class or defined type '${name}'${didYouMean(name, candidates)}`);
}
