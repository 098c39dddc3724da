import type { Location } from '@pplint/project';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { CycleStep } from '../model.ts';
import type { Option } from '../values/value.ts';
import { Resource } from '../world/container.ts';
import type { World } from '../world/world.ts';
import { Digraph } from './digraph.ts';
import type { Bundle, Link, Links } from './links.ts';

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

/** One resource within another. */
interface Containment {
  readonly outer: Resource;
  readonly inner: Resource;
  readonly when: Condition;
  readonly at: Location;
}

/** One end of a bundle. */
interface Half {
  readonly bundle: Bundle;
  readonly end: Option<Resource>;
}

/** Why there is an arc. A resource stands for its place in its own container; undefined, for a container's inside. */
type Cause = Link | Containment | Half | Resource | undefined;

function stagesOf({ table }: World, resource: Resource): Containment[] {
  const name = resource.type.name === 'class' ? stageOf(resource) : 'main';
  const { realized: when, at } = resource;
  const stages = name === null ? undefined : table.find('stage', name)?.holders;
  return stages?.map(({ resource: outer }) => ({ outer, inner: resource, when, at })) ?? [];
}

const isInOwnContainer = ({ type, container }: Resource): boolean =>
  container.resource !== undefined && type.name !== 'class' && type.name !== 'stage';

/** By `contain`, and in stages. */
function containmentsOf(world: World): Containment[] {
  const containments: Containment[] = [];
  if (world.table.of('stage').resources.length > 1) {
    for (const resource of world.table.all) {
      const { realized, type } = resource;
      if (realized === NEVER || type.name === 'stage' || isInOwnContainer(resource)) continue;
      if (type.name === 'class' || !world.policy.isAlone) containments.push(...stagesOf(world, resource));
    }
  }
  for (const { by, state, what } of world.included) {
    if (what.how !== 'contain' || !by.resource) continue;
    for (const inner of state.resources) containments.push({ outer: by.resource, inner, when: what.when, at: what.at });
  }
  return containments;
}

/** The order in which the agent would apply a catalog. Few arcs lie on a loop, so an arc is made only when asked for. */
class Ordering {
  readonly graph: Digraph;
  /** By the number of the arc. */
  readonly #causes: Cause[] = [undefined];

  constructor(world: World, { single, bundles }: Links) {
    const resources = world.table.all;
    const containments = containmentsOf(world);
    const halves = bundles.reduce((sum, { sources, targets }) => sum + sources.length + targets.length, 0);
    const maxArcs = 3 * resources.length + 2 * containments.length + single.length + halves;
    this.graph = new Digraph(2 * resources.length + bundles.length, maxArcs);

    for (const resource of resources) {
      if (resource.realized === NEVER) continue;
      if (isContainer(resource)) this.#add(startOf(resource), endOf(resource), undefined);
      if (isInOwnContainer(resource)) this.#contain(resource.container.resource!, resource, resource);
    }
    for (const containment of containments) this.#contain(containment.outer, containment.inner, containment);
    for (const link of single) this.#add(endOf(link.from), startOf(link.to), link);
    bundles.forEach((bundle, index) => {
      const middle = 2 * resources.length + index;
      for (const end of bundle.targets) this.#add(middle, startOf(end.value), { bundle, end });
      for (const end of bundle.sources) this.#add(endOf(end.value), middle, { bundle, end });
    });
  }

  /** Those that lead from the vertex to one of the others. */
  arcsFrom(vertex: number, among: ReadonlySet<number>): Arc[] {
    const arcs: Arc[] = [];
    for (const [arc, to] of this.graph.arcsFrom(vertex)) if (among.has(to)) arcs.push(arcTo(to, this.#causes[arc]));
    return arcs;
  }

  #add(from: number, to: number, cause: Cause): void {
    this.graph.add(from, to);
    this.#causes.push(cause);
  }

  #contain(outer: Resource, inner: Resource, cause: Cause): void {
    this.#add(startOf(outer), startOf(inner), cause);
    this.#add(endOf(inner), endOf(outer), cause);
  }
}

function arcTo(to: number, cause: Cause): Arc {
  if (cause instanceof Resource)
    return arcTo(to, { outer: cause.container.resource!, inner: cause, when: cause.realized, at: cause.at });
  if (!cause || 'how' in cause) return { to, step: cause };
  if ('outer' in cause) {
    const { outer, inner, when, at } = cause;
    const [from, other] = to === startOf(inner) ? [outer, inner] : [inner, outer];
    return { to, step: { from, to: other, when, also: ALWAYS, how: 'contains', at } };
  }
  const { value, when } = cause.end;
  const { how, at } = cause.bundle;
  const half = to === startOf(value) ? 'out' : 'in';
  return { to, half, step: { from: value, to: value, when, also: ALWAYS, how, at } };
}

/** Vertices that can reach one another, whatever the conditions, and the arcs that lead from each to another. */
export type Tangle = ReadonlyMap<number, readonly Arc[]>;

export function tanglesOf(world: World, links: Links): Tangle[] {
  const ordering = new Ordering(world, links);
  return ordering.graph.stronglyConnected().map((group) => {
    const members = new Set(group);
    return new Map(group.map((vertex) => [vertex, ordering.arcsFrom(vertex, members)]));
  });
}

/** The tangles that are left of it with only some of its arcs. */
export function untangle(tangle: Tangle, isLeft: (arc: Arc) => boolean): Tangle[] {
  const vertices = [...tangle.keys()];
  const indexes = new Map(vertices.map((vertex, index) => [vertex, index]));
  const left = vertices.map((vertex) => tangle.get(vertex)!.filter(isLeft));
  const graph = new Digraph(
    vertices.length,
    left.reduce((sum, arcs) => sum + arcs.length, 0),
  );
  left.forEach((arcs, from) => arcs.forEach(({ to }) => graph.add(from, indexes.get(to)!)));
  return graph.stronglyConnected().map((group) => {
    const members = new Set(group.map((index) => vertices[index]!));
    return new Map(group.map((index) => [vertices[index]!, left[index]!.filter(({ to }) => members.has(to))]));
  });
}
