// The nodes and roles that get a class, counted and listed.
import { groupBy } from '@pplint/base/collections';
import { counted, listed } from '@pplint/base/wording';
import type { EntryPoint } from '@pplint/catalog';
import type { Range } from '@pplint/grammar';
import type { Session } from '@pplint/linter';
import { isLoadable, type Location } from '@pplint/project';
import { type Code, locationIn, sourceAt } from '../code.ts';
import { type Audience, audienceOf, ownersAt, requireTemplate } from './audience.ts';

const KINDS = ['node', 'node pattern', 'role', 'class', 'defined type'] as const;

export interface NamedNode {
  readonly name: string;
  readonly kind: (typeof KINDS)[number];
}

/** One for each node definition that it stands for. */
export const namesOf = ({ kind, name, alike = [] }: EntryPoint): NamedNode[] =>
  [name, ...alike].map((each) => ({
    name: each,
    kind: kind === 'define' ? 'defined type' : each.startsWith('/') ? 'node pattern' : kind,
  }));

/** As in `2 nodes and 1 role`. */
export function countOf(nodes: readonly NamedNode[]): string {
  const byKind = [...groupBy(nodes, ({ kind }) => kind, KINDS)].filter(([, { length }]) => length > 0);
  return listed(
    byKind.map(([kind, { length }]) => counted(length, kind, kind === 'class' ? 'classes' : undefined)),
    'and',
  );
}

/**
 * Those that always get one of the ids, and those that do under a condition. A host that is evaluated for the sake of its
 * data adds nothing where the pattern that takes it says as much.
 */
function byCertainty(
  { census }: Session,
  getters: readonly EntryPoint[],
  ids: readonly string[],
): Record<'always' | 'maybe', EntryPoint[]> {
  const isConditional = (it: EntryPoint): boolean => ids.some((id) => census.tallyOf(it)!.reached.get(id));
  const { takersOfSamples } = census;
  const withoutRepeats = (some: readonly EntryPoint[] = [], among = some): EntryPoint[] => {
    const present = new Set(among.map(({ id }) => id));
    return some.filter(({ id }) => !takersOfSamples[id]?.some((taker) => present.has(taker)));
  };
  const groups = groupBy(getters, isConditional);
  return { always: withoutRepeats(groups.get(false)), maybe: withoutRepeats(groups.get(true), getters) };
}

/** The classes and defined types of a file that Puppet would load, each with its id in a census. */
function countableIn(code: Code, path: string): (Range & { id: string })[] {
  const file = isLoadable(code.project, path) ? sourceAt(code, path) : undefined;
  return (file ? code.analysis.definitions(file) : []).flatMap(({ kind, name, start, end }) =>
    kind === 'class' || kind === 'resourceType'
      ? { start, end, id: `${kind === 'class' ? kind : 'define'} ${name}` }
      : [],
  );
}

/** In words, who gets each class and defined type of the files, by its id. */
export function nodeCounts(session: Session, paths: readonly string[]): Map<string, string> {
  const { census } = session;
  const inWords = (id: string): string => {
    const getters = census.entryPoints.filter((it) => census.tallyOf(it)?.reached.has(id));
    const { always, maybe } = byCertainty(session, getters, [id]);
    const parts = [countOf(always.flatMap(namesOf)), maybe.length > 0 && `maybe ${countOf(maybe.flatMap(namesOf))}`];
    return parts.filter(Boolean).join('; ') || 'no known node';
  };
  return new Map(paths.flatMap((path) => countableIn(session, path).map(({ id }) => [id, inWords(id)])));
}

/** On the name of each class and defined type that has been counted. */
export function lenses(code: Code, path: string, counts: ReadonlyMap<string, string>): (Range & { title: string })[] {
  return countableIn(code, path).flatMap(({ id, ...range }) =>
    counts.has(id) ? { ...range, title: counts.get(id)! } : [],
  );
}

/** What an answer about these nodes does not cover. */
export function remarksOn({ pending, unsure }: Pick<Audience, 'pending' | 'unsure'>): string[] {
  const remarks = [
    pending.length > 0 && `Not evaluated yet, and may get it too: ${countOf(pending.flatMap(namesOf))}.`,
    unsure.length > 0 &&
      `${countOf(unsure.flatMap(namesOf))} may get it too, in code that fails or that pplint cannot see.`,
  ];
  return remarks.filter((remark) => remark !== false);
}

function definitionOf({ project, analysis }: Session, entryPoint: EntryPoint, { name, kind }: NamedNode): Location {
  const { path } = entryPoint;
  const file = project.fileKind(path) === 'manifest' ? project.source(path) : undefined;
  const block = file && entryPoint.kind === 'node' ? project.entryPoints().startOf(entryPoint).block : undefined;
  const declared = (file ? analysis.definitions(file) : []).find((one) =>
    kind === 'node pattern' ? one.name.includes(name) : block ? one.node === block.node : one.name === name,
  );
  return locationIn(path, declared ?? { start: 0, end: 0 });
}

export interface ListedNode extends NamedNode {
  /** It gets the class only under a condition. */
  readonly isConditional: boolean;
  readonly at: Location;
}

export interface NodeList {
  readonly nodes: readonly ListedNode[];
  readonly remarks: readonly string[];
}

/** Those that get the code at that place. With no place in the file, all that are worth rendering that template for. */
export function nodesAt(session: Session, path: string, start: number | undefined): NodeList {
  if (start === undefined) requireTemplate(session, path);
  const owners = ownersAt(session, { path, start: start ?? 0 });
  const audience = audienceOf(session, owners);
  const { getters, pending, failing, standIns } = audience;
  const { always, maybe } =
    start === undefined
      ? { always: [...getters, ...pending, ...failing, ...standIns], maybe: [] }
      : byCertainty(session, getters, owners?.flatMap((owner) => ('id' in owner ? owner.id : [])) ?? []);
  const list = (entryPoints: readonly EntryPoint[], isConditional: boolean): ListedNode[] =>
    entryPoints.flatMap((entryPoint) =>
      namesOf(entryPoint).map((node) => ({ ...node, isConditional, at: definitionOf(session, entryPoint, node) })),
    );
  return { nodes: [...list(always, false), ...list(maybe, true)], remarks: remarksOn(audience) };
}
