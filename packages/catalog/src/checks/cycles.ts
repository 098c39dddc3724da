import { BUDGETS } from '../budgets.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import { declarationOf } from '../world/describe.ts';
import type { Suspect, World } from '../world/world.ts';
import { type Arc, type Tangle, tanglesOf } from './graph.ts';
import { conditionOf, type Links } from './links.ts';

/** A way from the start of the search to a vertex. */
interface Trail {
  readonly arc: Arc;
  readonly when: Condition;
  readonly before: Trail | undefined;
}

/** The steps of a loop, in order, with the two halves of a step through a bundle joined. */
function stepsOf(trail: Trail): NonNullable<Arc['step']>[] {
  const arcs: Arc[] = [];
  for (let at: Trail | undefined = trail; at; at = at.before) if (at.arc.step) arcs.push(at.arc);
  arcs.reverse();
  return arcs.flatMap(({ step, half }, index) => {
    if (half === 'in') return [];
    return half === 'out' ? { ...step!, from: arcs.at(index - 1)!.step!.from } : step!;
  });
}

const PASSES = 20;

class CycleSearch {
  #steps = 0;

  constructor(
    readonly world: World,
    readonly tangle: Tangle,
  ) {}

  /** The shortest loop that begins with the arc and whose conditions can hold together. */
  through(vertex: number, first: Arc, mustBeProvable: boolean): Trail | undefined {
    const { conditions } = this.world;
    const covered = new Map<number, Condition>();
    const trails: Trail[] = [];
    const extend = (arc: Arc, before: Trail | undefined): void => {
      if (this.#steps-- < 0) return;
      const own = arc.step ? conditionOf(this.world, arc.step) : ALWAYS;
      if (mustBeProvable && !conditions.isOnFacts(own)) return;
      const when = conditions.and(before?.when ?? ALWAYS, own);
      const seen = covered.get(arc.to) ?? NEVER;
      if (!this.world.isPossible(when) || conditions.implies(when, seen)) return;
      covered.set(arc.to, conditions.or(seen, when));
      trails.push({ arc, when, before });
    };
    extend(first, undefined);
    for (const trail of trails) {
      if (trail.arc.to === vertex) return trail;
      for (const arc of this.tangle.get(trail.arc.to)!) extend(arc, trail);
    }
    return undefined;
  }

  /** One loop only, since one wrong arrow makes many. */
  find(): Trail | undefined {
    const all = [...this.tangle].flatMap(([vertex, arcs]) => arcs.map((arc) => ({ vertex, arc })));
    const explicit = all
      .filter(({ arc }) => arc.step !== undefined && arc.step.how !== 'autorequire')
      .sort((a, b) => Number(a.arc.step!.how === 'contains') - Number(b.arc.step!.how === 'contains'));
    for (const mustBeProvable of [true, false]) {
      // A loop without conditions takes one pass over the tangle, however large that is.
      this.#steps = BUDGETS.cycleSteps + PASSES * all.length;
      for (const { vertex, arc } of explicit) {
        const trail = this.through(vertex, arc, mustBeProvable);
        if (trail) return trail;
      }
    }
    if (this.#steps < 0) this.world.limitsMet.set('cycleSteps', undefined);
    return undefined;
  }
}

export function findCycles(world: World, links: Links): Suspect[] {
  const { conditions } = world;
  if (!world.isFinished) return [];
  return tanglesOf(world, links).flatMap((tangle) => {
    const trail = new CycleSearch(world, tangle).find();
    if (!trail) return [];
    const loop = stepsOf(trail);
    // The same loop must be reported on the same line for every node, wherever the search met it.
    const places = loop.map(
      ({ how, at }) => `${how === 'order' || how === 'refresh' ? 1 : 0} ${at.path} ${String(at.start).padStart(9)}`,
    );
    const first = places.indexOf(places.toSorted().at(-1)!);
    const steps = [...loop.slice(first), ...loop.slice(0, first)];
    const reach = steps.reduce((all, { from }) => conditions.and(all, from.realized), ALWAYS);
    return {
      kind: 'cycle',
      at: steps[0]!.at,
      when: trail.when,
      reach: conditions.isOnFacts(reach) || steps.every(({ from }) => from.realized === reach) ? reach : ALWAYS,
      within: steps[0]!.to.declaredBy,
      also: steps[0]!.from.declaredBy,
      detail: () => ({
        kind: 'cycle',
        steps: steps.map(({ from, to, how, at }) => ({
          from: declarationOf(world, from).reference,
          to: declarationOf(world, to).reference,
          how,
          at,
        })),
      }),
    } satisfies Suspect;
  });
}
