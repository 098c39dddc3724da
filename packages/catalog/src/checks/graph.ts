import type { Location } from '@pplint/project';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { CycleStep } from '../model.ts';
import type { Option } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { World } from '../world/world.ts';
import { Digraph } from './digraph.ts';
import type { Link, Links } from './links.ts';

export interface Step extends Omit<Link, 'how'> {
  readonly how: CycleStep['how'];
}

export interface Arc {
  readonly to: number;
  /** Undefined from the start of a container to its own end. */
  readonly step: Step | undefined;
  /** A bundle is a vertex. A step into or out of it has only the one resource, and the next or last has the other. */
  readonly half?: 'in' | 'out';
}

const isContainer = ({ type }: Resource): boolean => !type.native || type.name === 'stage';

/** As on the agent, a class, define or stage is two vertices, between which lies what it contains. */
const startOf = ({ index }: Resource): number => 2 * index;
const endOf = (resource: Resource): number => 2 * resource.index + (isContainer(resource) ? 1 : 0);

/** The stage's name; null if it is not known. A class takes that of the class that declares it. */
function stageOf(resource: Resource): string | null {
  // Until its body is evaluated, it is not known whether a parameter's default gives it one.
  if (!resource.body && resource.get('stage') === undefined) return null;
  const stage = resource.getBound('stage');
  if (stage !== undefined || resource.isOpen) return typeof stage === 'string' ? stage : null;
  const outer = resource.container.resource;
  return outer?.type.name === 'class' ? stageOf(outer) : 'main';
}

/** `listFor` is told of every arc, and gives a list to put it in if it is wanted. */
function forEachArc(
  world: World,
  { single, bundles }: Links,
  listFor: (from: number, to: number) => Arc[] | void,
): void {
  const { table } = world;
  const add = (from: number, to: number, step: Arc['step']): unknown => listFor(from, to)?.push({ to, step });
  const within = (start: number, end: number, from: Resource, to: Resource, when: Condition, at: Location): unknown =>
    listFor(start, end)?.push({ to: end, step: { from, to, when, also: ALWAYS, how: 'contains', at } });
  const contain = (outer: Resource, inner: Resource, when: Condition, at: Location): void => {
    within(startOf(outer), startOf(inner), outer, inner, when, at);
    within(endOf(inner), endOf(outer), inner, outer, when, at);
  };

  const hasStages = table.of('stage').resources.length > 1;
  const inStage = (resource: Resource): void => {
    const name = resource.type.name === 'class' ? stageOf(resource) : 'main';
    for (const stage of (name === null ? undefined : table.find('stage', name)?.holders) ?? [])
      contain(stage.resource, resource, resource.realized, resource.at);
  };
  for (const resource of table.all) {
    const { realized, type, container } = resource;
    if (realized === NEVER) continue;
    if (isContainer(resource)) add(startOf(resource), endOf(resource), undefined);
    if (type.name === 'stage') continue;
    if (type.name !== 'class' && container.resource) contain(container.resource, resource, realized, resource.at);
    else if (hasStages && (type.name === 'class' || !world.policy.isAlone)) inStage(resource);
  }
  for (const { by, state, what } of world.included) {
    const { how, when, at } = what;
    if (how !== 'contain' || !by.resource) continue;
    for (const inner of state.resources) contain(by.resource, inner, when, at);
  }
  for (const link of single) add(endOf(link.from), startOf(link.to), link);
  bundles.forEach(({ sources, targets, how, at }, index) => {
    const middle = 2 * table.all.length + index;
    const addHalf = (from: number, to: number, { value, when }: Option<Resource>, half: 'in' | 'out'): unknown =>
      listFor(from, to)?.push({ to, half, step: { from: value, to: value, when, also: ALWAYS, how, at } });
    for (const target of targets) addHalf(middle, startOf(target.value), target, 'out');
    for (const source of sources) addHalf(endOf(source.value), middle, source, 'in');
  });
}

/** Vertices that can reach one another, whatever the conditions, and the arcs that lead from each to another. */
export type Tangle = ReadonlyMap<number, readonly Arc[]>;

/** Few arcs lie in one, so only those are made. */
export function tanglesOf(world: World, links: Links): Tangle[] {
  const graph = new Digraph(2 * world.table.all.length + links.bundles.length);
  forEachArc(world, links, (from, to) => graph.add(from, to));
  const tangles = graph.stronglyConnected().map((group) => new Map(group.map((vertex) => [vertex, [] as Arc[]])));
  if (tangles.length === 0) return tangles;
  const tangleAt = new Int32Array(graph.size).fill(-1);
  tangles.forEach((tangle, index) => tangle.forEach((_, vertex) => (tangleAt[vertex] = index)));
  forEachArc(world, links, (from, to) => {
    const index = tangleAt[from]!;
    return index !== -1 && index === tangleAt[to] ? tangles[index]!.get(from) : undefined;
  });
  return tangles;
}

/** The tangles that are left of it with only some of its arcs. */
export function untangle(tangle: Tangle, isLeft: (arc: Arc) => boolean): Tangle[] {
  const vertices = [...tangle.keys()];
  const indexes = new Map(vertices.map((vertex, index) => [vertex, index]));
  const left = vertices.map((vertex) => tangle.get(vertex)!.filter(isLeft));
  const graph = new Digraph(vertices.length);
  left.forEach((arcs, from) => arcs.forEach(({ to }) => graph.add(from, indexes.get(to)!)));
  return graph.stronglyConnected().map((group) => {
    const members = new Set(group.map((index) => vertices[index]!));
    return new Map(group.map((index) => [vertices[index]!, left[index]!.filter(({ to }) => members.has(to))]));
  });
}
