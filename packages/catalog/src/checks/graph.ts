import type { Location } from '@pplint/project';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { CycleStep } from '../model.ts';
import type { Option } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { World } from '../world/world.ts';
import type { Link, Links } from './links.ts';

interface Step extends Omit<Link, 'how'> {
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

/** The arcs that leave each vertex. */
export function buildGraph(world: World, { single, bundles }: Links): (Arc[] | undefined)[] {
  const { table } = world;
  const arcs: (Arc[] | undefined)[] = [];
  for (let vertex = 0; vertex < 2 * table.all.length; vertex++) arcs.push(undefined);
  const add = (from: number, to: number, step: Arc['step']): void => {
    (arcs[from] ??= []).push({ to, step });
  };
  const contain = (outer: Resource, inner: Resource, when: Condition, at: Location): void => {
    add(startOf(outer), startOf(inner), { from: outer, to: inner, when, also: ALWAYS, how: 'contains', at });
    add(endOf(inner), endOf(outer), { from: inner, to: outer, when, also: ALWAYS, how: 'contains', at });
  };

  const hasStages = table.of('stage').resources.length > 1;
  const inStage = (resource: Resource, name: string | null): void => {
    if (!hasStages || name === null) return;
    for (const stage of table.find('stage', name)?.holders ?? []) {
      contain(stage.resource, resource, resource.realized, resource.at);
    }
  };
  for (const resource of table.all) {
    const { realized, type, container } = resource;
    if (realized === NEVER) continue;
    if (isContainer(resource)) add(startOf(resource), endOf(resource), undefined);
    if (type.name === 'stage') continue;
    if (type.name === 'class') inStage(resource, stageOf(resource));
    else if (container.resource) contain(container.resource, resource, realized, resource.at);
    else if (!world.policy.isAlone) inStage(resource, 'main');
  }
  for (const { by, state, what } of world.included) {
    const { how, when, at } = what;
    if (how !== 'contain' || !by.resource) continue;
    for (const inner of state.resources) contain(by.resource, inner, when, at);
  }
  for (const link of single) add(endOf(link.from), startOf(link.to), link);
  for (const { sources, targets, how, at } of bundles) {
    const halfOf = ({ value, when }: Option<Resource>): Step => ({
      from: value,
      to: value,
      when,
      also: ALWAYS,
      how,
      at,
    });
    const middle = arcs.length;
    arcs.push(targets.map((target) => ({ to: startOf(target.value), step: halfOf(target), half: 'out' })));
    for (const source of sources)
      (arcs[endOf(source.value)] ??= []).push({ to: middle, step: halfOf(source), half: 'in' });
  }
  return arcs;
}

/** The groups of vertices that can reach one another, whatever the conditions. Tarjan's algorithm, without recursion. */
export function stronglyConnected(arcs: readonly (readonly Pick<Arc, 'to'>[] | undefined)[]): number[][] {
  const order = new Int32Array(arcs.length);
  const lowest = new Int32Array(arcs.length);
  const next = new Int32Array(arcs.length);
  const DONE = 0x7fffffff;
  const open: number[] = [];
  /** The vertices with an arc to themselves. */
  const loops = new Set<number>();
  const groups: number[][] = [];
  const path: number[] = [];
  let count = 0;
  for (let root = 0; root < arcs.length; root++) {
    if (order[root] === 0 && arcs[root]) path.push(root);
    while (path.length > 0) {
      const vertex = path[path.length - 1]!;
      if (order[vertex] === 0) {
        order[vertex] = lowest[vertex] = ++count;
        open.push(vertex);
      }
      const arc = arcs[vertex]?.[next[vertex]!];
      if (arc && order[arc.to] === 0) path.push(arc.to);
      else if (arc) {
        if (arc.to === vertex) loops.add(vertex);
        lowest[vertex] = Math.min(lowest[vertex]!, lowest[arc.to]!);
        next[vertex]!++;
      } else {
        path.pop();
        if (lowest[vertex] !== order[vertex]) continue;
        if (open[open.length - 1] === vertex && !loops.has(vertex)) {
          lowest[open.pop()!] = DONE;
          continue;
        }
        const group = open.splice(open.lastIndexOf(vertex));
        for (const member of group) lowest[member] = DONE;
        groups.push(group);
      }
    }
  }
  return groups;
}
