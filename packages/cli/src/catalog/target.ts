import type { Catalog } from '@pplint/catalog';
import { UserError } from '@pplint/linter';
import type { Project } from '@pplint/project';
import type { Options, Values } from '../command.ts';
import { openSession, PROJECT_OPTIONS } from '../open.ts';
import { refuseProblems, tellUnread } from '../problems.ts';
import { during } from '../progress.ts';
import { printNotice } from '../terminal.ts';
import { didYouMean } from '../wording.ts';
import { factsFor, VAR_OPTION, variablesIn } from './given.ts';

/** For the commands that take `NODE|CLASS`. */
export const TARGET_OPTIONS = {
  ...VAR_OPTION,
  ...PROJECT_OPTIONS,
} as const satisfies Options;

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
  const given = { factSet: factsFor(project, name, values.facts !== undefined), variables: variablesIn(values.var) };
  const entryPoint = catalogs.findEntryPoint(name);
  if (entryPoint?.isByDefault) {
    const others = entryPoint.factsFile === undefined ? catalogs.siteEntryPoints() : [];
    const names = others.flatMap((each) => (each.kind === 'node' && each.name !== name ? each.name : []));
    const isKnown = others.some(({ id }) => id === entryPoint.id);
    printNotice(
      `no node definition has or matches the name ${name}, so it gets node default${isKnown ? '' : didYouMean(name, names)}`,
    );
  }
  if (entryPoint) return { project, catalog: during('Evaluating', () => catalogs.evaluate(entryPoint, given)) };
  const found = project.findClass(name);
  if (found.status === 'unknown' && name.includes('::')) throw new UserError(`cannot read '${name}': ${found.reason}`);
  const similarClass = analysis.suggest({ kind: 'class', name });
  const candidates = similarClass ? [similarClass] : catalogs.siteEntryPoints().map((each) => each.name);
  throw new UserError(`there is no node, class or defined type '${name}'${didYouMean(name, candidates)}`);
}
