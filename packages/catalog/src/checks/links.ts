import type { Location } from '@pplint/project';
import { type Condition, NEVER } from '../logic/condition.ts';
import type { Option } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { World } from '../world/world.ts';

/** One relationship. */
export interface Link {
  readonly from: Resource;
  readonly to: Resource;
  /** Both must hold, and both resources must be there. Few links need these joined, so they are not. */
  readonly when: Condition;
  readonly also: Condition;
  readonly how: 'order' | 'refresh' | 'autorequire';
  readonly at: Location;
}

/** Each of the sources comes before each of the targets. */
export interface Bundle extends Pick<Link, 'how' | 'at'> {
  readonly sources: readonly Option<Resource>[];
  readonly targets: readonly Option<Resource>[];
}

/** With more on both sides, a relationship is kept whole: two collectors can stand for millions of pairs. */
const FEW = 8;

export const conditionOf = ({ conditions }: World, { from, to, when, also }: Omit<Link, 'how'>): Condition =>
  conditions.and(conditions.and(from.realized, to.realized), conditions.and(when, also));

const NO_LINKS: readonly Link[] = [];

const isThere = ({ value }: Option<Resource>): boolean => value.realized !== NEVER;

export function* linksOf({ sources, targets, how, at }: Bundle): Generator<Link> {
  for (const a of sources)
    for (const b of targets) yield { from: a.value, to: b.value, when: a.when, also: b.when, how, at };
}

/** The relationships of one catalog. */
export class Links {
  readonly single: Link[] = [];
  readonly bundles: Bundle[] = [];

  add(
    sources: readonly Option<Resource>[],
    targets: readonly Option<Resource>[],
    how: Link['how'],
    at: Location,
  ): void {
    if (Math.min(sources.length, targets.length) > FEW) {
      this.bundles.push({ sources: sources.filter(isThere), targets: targets.filter(isThere), how, at });
      return;
    }
    for (const source of sources) {
      if (!isThere(source)) continue;
      for (const target of targets)
        if (isThere(target))
          this.single.push({ from: source.value, to: target.value, when: source.when, also: target.when, how, at });
    }
  }

  /** Adds the agent's own relationships, less where an explicit one runs the other way. */
  addAutomatic(world: World, automatic: readonly Link[]): void {
    const { conditions } = world;
    const size = world.table.all.length;
    const keyOf = (from: Resource, to: Resource): number => from.index * size + to.index;
    const [isNeeded, hasNeeds] = [new Uint8Array(size), new Uint8Array(size)];
    for (const { from, to } of automatic) isNeeded[from.index] = hasNeeds[to.index] = 1;
    // Few links could run against one of the agent's, so only those are kept by their ends.
    const contrary = new Map<number, Link[]>();
    const note = (link: Link): void => {
      if (!isNeeded[link.to.index] || !hasNeeds[link.from.index]) return;
      const key = keyOf(link.from, link.to);
      if (!contrary.get(key)?.push(link)) contrary.set(key, [link]);
    };
    this.single.forEach(note);
    for (const { sources, targets, how, at } of this.bundles) {
      if (!targets.some(({ value }) => isNeeded[value.index])) continue;
      const [before, after] = [sources, targets].map((side) => new Map(side.map(({ value, when }) => [value, when])));
      for (const { from: to, to: from } of automatic) {
        const when = before!.get(from);
        if (when !== undefined && after!.has(to)) note({ from, to, when, also: after!.get(to)!, how, at });
      }
    }
    for (const link of automatic) {
      let { when } = link;
      for (const other of contrary.get(keyOf(link.to, link.from)) ?? NO_LINKS)
        when = conditions.without(when, other.how === 'autorequire' ? other.when : conditionOf(world, other));
      if (when === NEVER) continue;
      const kept = when === link.when ? link : { ...link, when };
      this.single.push(kept);
      // Of two automatic ones between the same resources, the agent keeps the first.
      note(kept);
    }
  }
}
