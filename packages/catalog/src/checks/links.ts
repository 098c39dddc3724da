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
    const opposed = new Map(automatic.map(({ from, to }) => [keyOf(to, from), NEVER]));
    const oppose = (link: Link): void => {
      const key = keyOf(link.from, link.to);
      if (opposed.has(key)) opposed.set(key, conditions.or(opposed.get(key)!, conditionOf(world, link)));
    };
    this.single.forEach(oppose);
    for (const { sources, targets, how, at } of this.bundles) {
      const [before, after] = [sources, targets].map((side) => new Map(side.map(({ value, when }) => [value, when])));
      for (const { from: to, to: from } of automatic) {
        const [when, also] = [before!.get(from), after!.get(to)];
        if (when !== undefined && also !== undefined) oppose({ from, to, when, also, how, at });
      }
    }
    for (const link of automatic) {
      const when = conditions.without(link.when, opposed.get(keyOf(link.to, link.from))!);
      // Of two automatic ones between the same resources, the agent keeps the first.
      const key = keyOf(link.from, link.to);
      if (opposed.has(key)) opposed.set(key, conditions.or(opposed.get(key)!, when));
      if (when !== NEVER) this.single.push(when === link.when ? link : { ...link, when });
    }
  }
}
