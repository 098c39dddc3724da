// Which nodes and roles get a piece of code.
import type { EntryPoint } from '@pplint/catalog';
import type { NodeDefinition } from '@pplint/grammar';
import { bareCode, type SourceFile } from '@pplint/project';
import type { Session } from '@pplint/linter';
import { type Code, Refusal, sourceAt } from '../code.ts';
import { callersOf } from '../erb/callers.ts';
import { isErb } from '../files.ts';
import type { Place } from './wanted.ts';

/** A class or defined type by the id of its entry point, or a node definition. */
export type Owner =
  { readonly id: string; readonly name: string } | { readonly file: SourceFile; readonly node: NodeDefinition };

export const isTemplate = ({ project }: Code, path: string): boolean =>
  isErb(project, path) || project.fileKind(path) === 'epp';

export function requireTemplate(code: Code, path: string): void {
  if (!isTemplate(code, path)) throw new Refusal('This file is not a template of a module.');
}

/** Undefined where any node may run the code, as in a function or the top scope. */
export function ownersAt(code: Code, { path, start }: Place, seen = new Set<string>()): Owner[] | undefined {
  if (isTemplate(code, path)) {
    if (seen.size === seen.add(path).size) return [];
    const owners = callersOf(code, path).map(({ file, call }) => ownersAt(code, { ...file, start: call.start }, seen));
    return owners.length === 0 || owners.includes(undefined) ? undefined : owners.flatMap((some) => some!);
  }
  const file = sourceAt(code, path);
  const around =
    file && code.analysis.definitions(file).findLast(({ node }) => node.start <= start && start < node.end);
  if (!around) return undefined;
  const { node, name } = around;
  if (node.type === 'NodeDefinition') return [{ file, node }];
  const kind = node.type === 'ClassDefinition' ? 'class' : node.type === 'DefineDefinition' ? 'define' : undefined;
  return kind && [{ id: `${kind} ${name}`, name }];
}

export interface Audience {
  /** By their last evaluation. */
  readonly getters: readonly EntryPoint[];
  /** Those that have never been evaluated. */
  readonly pending: readonly EntryPoint[];
  /** Those of the rest that may get it in ways that are not seen. */
  readonly unsure: readonly EntryPoint[];
  /** Those of the unsure whose catalog fails, which tells nothing of the code that they ran until then. */
  readonly failing: readonly EntryPoint[];
  /** Where no node or role gets it: its classes and defined types, to be evaluated by themselves. */
  readonly standIns: readonly EntryPoint[];
}

export function audienceOf({ census, catalogs, project }: Session, owners: readonly Owner[] | undefined): Audience {
  const { entryPoints } = census;
  if (!owners) return { getters: entryPoints, pending: [], unsure: [], failing: [], standIns: [] };
  const named = [...new Map(owners.flatMap((owner) => ('id' in owner ? [[owner.id, owner.name]] : [])))];
  const runsBlock = (entryPoint: EntryPoint): boolean =>
    owners.some((owner) => {
      if ('id' in owner) return false;
      const { block } = project.entryPoints().startOf(entryPoint);
      if (!block || block.node === owner.node) return block !== undefined;
      const isAlike = entryPoint.alike !== undefined && owner.node.matches.some(({ type }) => type === 'Regex');
      return isAlike && bareCode(block.file, block.node.body) === bareCode(owner.file, owner.node.body);
    });
  const getters: EntryPoint[] = [];
  const pending: EntryPoint[] = [];
  const unsure: EntryPoint[] = [];
  for (const entryPoint of entryPoints) {
    const tally = census.tallyOf(entryPoint);
    if (named.some(([id]) => tally?.reached.has(id)) || runsBlock(entryPoint)) getters.push(entryPoint);
    else if (named.length > 0 && !tally) pending.push(entryPoint);
    else if (named.length > 0 && tally!.mayHaveMore) unsure.push(entryPoint);
  }
  const isUnused = getters.length + pending.length === 0;
  const standIns = isUnused ? named.flatMap(([, name]) => catalogs.findEntryPoint(`::${name}`) ?? []) : [];
  const failing = unsure.filter((entryPoint) => census.tallyOf(entryPoint)!.reached.size === 0);
  return { getters, pending, unsure, failing, standIns };
}
