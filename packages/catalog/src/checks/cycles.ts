import { BUDGETS } from '../budgets.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { Conditions } from '../logic/conditions.ts';
import { declarationOf } from '../world/describe.ts';
import type { Suspect, World } from '../world/world.ts';
import { type Arc, type Step, type Tangle, tanglesOf, untangle } from './graph.ts';
import type { Links } from './links.ts';

/** A way from the start of the search to a vertex. */
interface Trail {
  readonly arc: Arc;
  readonly when: Condition;
  readonly before: Trail | undefined;
}

/** The steps of a loop, in order, with the two halves of a step through a bundle joined. */
function stepsOf(trail: Trail): Step[] {
  const arcs: Arc[] = [];
  for (let at: Trail | undefined = trail; at; at = at.before) if (at.arc.step) arcs.push(at.arc);
  arcs.reverse();
  return arcs.flatMap(({ step, half }, index) => {
    if (half === 'in') return [];
    return half === 'out' ? { ...step!, from: arcs.at(index - 1)!.step!.from } : step!;
  });
}

/** Which loops are sought: the condition under which a step counts, and whether a loop may go on with it. */
interface Sought {
  readonly conditionOf: (step: Step) => Condition;
  readonly mayFollow: (when: Condition, next: Condition) => boolean;
  /** Such a loop is never proven. */
  readonly isSupposed?: boolean;
}

const onFacts = (conditions: Conditions, factsOf: (part: Condition) => Condition): Sought => ({
  conditionOf: ({ from, to, when, also }) =>
    [from.realized, to.realized, when, also].reduce(
      (all, part) => (all === NEVER ? all : conditions.and(all, factsOf(part))),
      ALWAYS,
    ),
  mayFollow: () => true,
});

/** Only three kinds of loop are ever reported, and the others would take far more work to tell apart. */
const kindsOfLoop = ({ conditions, policy }: World): readonly Sought[] => [
  // Some facts bring it about, whatever else is unknown.
  onFacts(conditions, (part) => conditions.forCertain(part)),
  // It is there whenever its resources are, and they all come and go together.
  {
    conditionOf: ({ from: { realized }, to, when, also }) =>
      realized === to.realized && conditions.implies(realized, when) && conditions.implies(realized, also)
        ? realized
        : NEVER,
    mayFollow: (when, next) => next === ALWAYS || next === when,
  },
  // Some facts bring it about, unless code that is not seen declares what `defined()` asks for.
  ...(policy.isAlone ? [] : [{ ...onFacts(conditions, (part) => conditions.forLikely(part)), isSupposed: true }]),
];

const PASSES = 20;

const arcsIn = (tangle: Tangle): { vertex: number; arc: Arc }[] =>
  [...tangle].flatMap(([vertex, arcs]) => arcs.map((arc) => ({ vertex, arc })));

class CycleSearch {
  /** How many more it may take. */
  steps = 0;
  /** NEVER for an arc that is on no loop. */
  readonly #when = new Map<Arc, Condition>();

  constructor(
    readonly world: World,
    readonly sought: Sought,
  ) {}

  /** One loop only, since one wrong arrow makes many. */
  find(whole: Tangle): Trail | undefined {
    const all = arcsIn(whole);
    // A loop without conditions takes one pass over the tangle, however large that is.
    this.steps = BUDGETS.cycleSteps + PASSES * all.length;
    for (const { arc } of all) this.#when.set(arc, arc.step ? this.sought.conditionOf(arc.step) : ALWAYS);
    const isLeft = (arc: Arc): boolean => this.world.isPossible(this.#when.get(arc)!);
    const tangles = untangle(whole, isLeft);
    for (const tangle of tangles) {
      const arcs = arcsIn(tangle);
      const explicit = arcs
        .filter(({ arc }) => arc.step !== undefined && arc.step.how !== 'autorequire')
        .sort((a, b) => Number(a.arc.step!.how === 'contains') - Number(b.arc.step!.how === 'contains'));
      const before = this.steps;
      for (const { vertex, arc } of explicit) {
        const trail = this.#through(tangle, vertex, arc);
        if (trail || this.steps < 0) return trail;
        const when = this.#when.get(arc)!;
        this.#when.set(arc, NEVER);
        if (before - this.steps < arcs.length / 2) continue;
        this.#ruleOut(tangle, when);
        // Without the arcs that are ruled out, it soon falls apart.
        tangles.push(...untangle(tangle, isLeft));
        break;
      }
    }
    return undefined;
  }

  /** Rules out at once the arcs of that condition which lie on no loop of the arcs that can go with it. */
  #ruleOut(tangle: Tangle, when: Condition): void {
    const mayGoWith = (arc: Arc): boolean => this.world.conditions.overlap(this.#when.get(arc)!, when);
    const onLoops = new Set(untangle(tangle, mayGoWith).flatMap((part) => [...part.values()].flat()));
    for (const { arc } of arcsIn(tangle))
      if (this.#when.get(arc) === when && !onLoops.has(arc)) this.#when.set(arc, NEVER);
  }

  /** The shortest loop that begins with the arc and whose conditions can hold together. */
  #through(tangle: Tangle, vertex: number, first: Arc): Trail | undefined {
    const { conditions } = this.world;
    const covered = new Map<number, Condition>();
    const trails: Trail[] = [];
    const extend = (arc: Arc, before: Trail | undefined): void => {
      const own = this.#when.get(arc)!;
      if (this.steps-- < 0 || (before && !this.sought.mayFollow(before.when, own))) return;
      const when = conditions.and(before?.when ?? ALWAYS, own);
      const seen = covered.get(arc.to) ?? NEVER;
      if (!this.world.isPossible(when) || conditions.implies(when, seen)) return;
      covered.set(arc.to, conditions.or(seen, when));
      trails.push({ arc, when, before });
    };
    extend(first, undefined);
    for (const trail of trails) {
      if (trail.arc.to === vertex) return trail;
      for (const arc of tangle.get(trail.arc.to)!) extend(arc, trail);
    }
    return undefined;
  }
}

function loopIn(world: World, tangle: Tangle): (Trail & Pick<Sought, 'isSupposed'>) | undefined {
  let hasGivenUp = false;
  for (const sought of kindsOfLoop(world)) {
    const search = new CycleSearch(world, sought);
    const trail = search.find(tangle);
    if (trail) return { ...trail, isSupposed: sought.isSupposed ?? false };
    hasGivenUp ||= search.steps < 0;
  }
  if (hasGivenUp) world.limitsMet.set('cycleSteps', undefined);
  return undefined;
}

export function findCycles(world: World, links: Links): Suspect[] {
  const { conditions } = world;
  if (!world.isFinished) return [];
  return tanglesOf(world, links).flatMap((tangle) => {
    const trail = loopIn(world, tangle);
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
      proof: trail.isSupposed ? 'doubtful' : undefined,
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
