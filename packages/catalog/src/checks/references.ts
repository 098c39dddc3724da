import { groupBy, perObject } from '@pplint/base/collections';
import type { Location } from '@pplint/project';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { FaultOf } from '../model.ts';
import { itemsOf } from '../values/choices.ts';
import { labeller } from '../values/labels.ts';
import { printReference } from '../values/print.ts';
import { placeOf } from '../values/settings.ts';
import { asReference, Collected, type Option, Reference, Unknown, type Value } from '../values/value.ts';
import type { Container, Resource } from '../world/container.ts';
import { declarationOf } from '../world/describe.ts';
import type { Collector, Operand } from '../world/records.ts';
import type { Holder, Slot } from '../world/table.ts';
import type { Suspect, World } from '../world/world.ts';
import { Links } from './links.ts';
import { relationsOf } from './relations.ts';
import { nearMisses } from './titles.ts';
import { isOutOfReach, isStrayTitle } from './unseen.ts';

const collectedBy = ({ collectors }: World, { collector }: Collected): readonly Option<Resource>[] =>
  collectors.get(collector as Collector)!.collected;

const isRegular = ({ resource }: Holder): boolean => resource.form === 'regular';

const areAlike = (a: Resource, b: Resource): boolean =>
  a.declaredBy === b.declaredBy && a.realized === b.realized && a.settings === b.settings;

const isWithin = (inner: Location | undefined, outer: Location): inner is Location =>
  inner?.path === outer.path && inner.start >= outer.start && inner.end <= outer.end;

/** Makes a function that gives the resource, of those of one type, that a title was probably meant for. */
function similarAmong(resources: readonly Resource[]): (title: string) => Resource | undefined {
  const byTitle = groupBy(resources, ({ title }) => title);
  const byCommand = groupBy(resources, (it) => (it.type.name === 'exec' ? it.get('command') : undefined));
  const nearMiss = nearMisses([...byTitle.keys()].filter((title) => typeof title === 'string'));
  return (title) => (byCommand.get(title) ?? byTitle.get(nearMiss(title) ?? title))?.[0];
}

/** Resolves every relationship of a finished evaluation. */
export class References {
  readonly links = new Links();
  readonly suspects: Suspect[] = [];
  readonly #similarAmong = perObject(similarAmong);

  constructor(readonly world: World) {
    if (!world.isFinished) return;
    const resources = world.table.all;
    for (let index = 0; index < resources.length;) index = this.#metaparameters(resources, index);
    for (const resource of world.table.of('class').resources) this.#stage(resource);
    for (const { what, by } of world.realizations)
      this.#resolve(what.target, what.when, what.when, what.at, by, 'realize');
    for (const { by, state, what } of world.included) {
      const { how, when, at } = what;
      if (how !== 'require' || !by.resource) continue;
      this.links.add(
        state.resources.map((value) => ({ when, value })),
        [{ when: ALWAYS, value: by.resource }],
        'order',
        at,
      );
    }
    for (const { what, by } of world.arrows) {
      const { left, right, operator, at, when } = what;
      const how = operator.includes('~') ? 'refresh' : 'order';
      const isReversed = operator.startsWith('<');
      // An empty collector on one side makes no relationship, so the other side need not exist.
      const [sources, targets] = [left, right].map((side) => {
        const other = side === left ? right : left;
        return this.#operand(side, when, this.#hasItems(other, when), by, side === left && !isReversed);
      });
      if (isReversed) this.links.add(targets!, sources!, how, at);
      else this.links.add(sources!, targets!, how, at);
    }
  }

  /** The titles of one body share their attributes, and are taken together. Gives the index after the last of them. */
  #metaparameters(resources: readonly Resource[], first: number): number {
    const resource = resources[first]!;
    const { realized, declaredBy } = resource;
    const relations = realized === NEVER ? undefined : relationsOf(resource);
    if (!relations?.length) return first + 1;
    const own = [{ when: ALWAYS, value: resource }];
    for (let other; (other = resources[first + own.length]) && areAlike(resource, other);)
      own.push({ when: ALWAYS, value: other });
    for (const { how, isReversed, at, value, references } of relations) {
      const others = references ? [] : this.#resolveAll(value, realized, at, declaredBy);
      if (references)
        for (const reference of references)
          this.#addNamed(others, reference, realized, realized, realized, at, declaredBy);
      this.links.add(isReversed ? others : own, isReversed ? own : others, how, at);
    }
    return first + own.length;
  }

  #stage(resource: Resource): void {
    const { world } = this;
    const stage = resource.attributes.get('stage');
    if (typeof stage?.value !== 'string') return;
    const when = world.conditions.and(resource.when, stage.when);
    this.#resolve(
      new Reference('stage', stage.value),
      when,
      when,
      placeOf(stage, stage.valueRange),
      resource.declaredBy,
      'stage',
    );
  }

  /** Under which the operand is known not to be empty. */
  #hasItems({ value }: Operand, when: Condition): Condition {
    const { world } = this;
    const { conditions } = world;
    let any = NEVER;
    for (const item of itemsOf(world, value, when)) {
      if (item.value instanceof Unknown) continue;
      if (!(item.value instanceof Collected)) {
        if (this.#isUsable(item.when, when)) any = conditions.or(any, item.when);
      } else {
        for (const { when: chosen, value: resource } of collectedBy(world, item.value)) {
          if (!this.#isUsable(chosen, when) || !this.#isUsable(resource.when, when)) continue;
          any = conditions.or(any, conditions.and(item.when, conditions.and(chosen, resource.when)));
          if (any === when) break;
        }
      }
      if (any === when) break;
    }
    return any;
  }

  /** Whether a fault that rests on the part could still be proven. */
  #isUsable(part: Condition, when: Condition): boolean {
    const { conditions } = this.world;
    return conditions.isOnFacts(part) || conditions.implies(when, part);
  }

  #operand(operand: Operand, when: Condition, needed: Condition, by: Container, passesOn: boolean): Option<Resource>[] {
    const resources = this.#resolveAll(operand.value, when, operand.at, by, needed);
    const isEmpty = operand.value instanceof Collected && resources.length === 0 && this.world.open === NEVER;
    return isEmpty && passesOn && operand.previous ? this.#operand(operand.previous, when, NEVER, by, true) : resources;
  }

  #resolveAll(value: Value, reach: Condition, at: Location, by: Container, needed = reach): Option<Resource>[] {
    const { world } = this;
    const { conditions } = world;
    const resources: Option<Resource>[] = [];
    for (const { when, value: item } of itemsOf(world, value, reach)) {
      if (item instanceof Collected) {
        for (const it of collectedBy(world, item))
          resources.push({
            when: when === (item.collector as Collector).when ? it.when : conditions.and(when, it.when),
            value: it.value,
          });
      }
      const reference = asReference(item);
      if (reference) this.#addNamed(resources, reference, when, conditions.and(when, needed), reach, at, by);
    }
    return resources;
  }

  /** Adds what the reference names under `when`. It must name something under `needed`. */
  #addNamed(
    resources: Option<Resource>[],
    reference: Reference,
    when: Condition,
    needed: Condition,
    reach: Condition,
    at: Location,
    by: Container,
  ): void {
    for (const { resource, when: named } of this.#resolve(reference, needed, reach, at, by, 'relationship'))
      resources.push({
        when: named === resource.when ? when : this.world.conditions.and(when, named),
        value: resource,
      });
  }

  /** Gives what the reference names, and suspects it where that is nothing. */
  #resolve(
    reference: Reference,
    when: Condition,
    reach: Condition,
    around: Location,
    within: Container,
    use: FaultOf<'unresolved'>['use'],
  ): readonly Holder[] {
    const { world } = this;
    const slot = world.table.find(reference.type, reference.title);
    const holders = slot?.targets ?? [];
    if (when === NEVER || reference.title instanceof Unknown || (world.policy.isAlone && holders.length > 0))
      return holders;
    const present = slot ? this.#presenceOf(slot, use) : NEVER;
    if (!world.conditions.implies(when, present)) {
      const at = use === 'relationship' && isWithin(reference.at, around) ? reference.at : around;
      this.#suspect(reference, use, slot, present, { at, when, reach, within });
    }
    return holders;
  }

  /** A relationship needs a virtual resource to be realized. */
  #presenceOf({ targets, when }: Slot, use: FaultOf<'unresolved'>['use']): Condition {
    if (use !== 'relationship' || targets.every(isRegular)) return when;
    let any = NEVER;
    for (const { resource } of targets) any = this.world.conditions.or(any, resource.realized);
    return any;
  }

  #suspect(
    reference: Reference,
    use: FaultOf<'unresolved'>['use'],
    slot: Slot | undefined,
    present: Condition,
    { at, when, reach, within }: Pick<Suspect, 'at' | 'when' | 'reach' | 'within'>,
  ): void {
    const { world } = this;
    const { conditions, table } = world;
    const { type, title } = reference;
    const holders = slot?.targets ?? [];
    if (world.definitions.findType(type).status === 'missing' && type !== 'class') return;

    const unseen = world.open === ALWAYS ? ALWAYS : conditions.or(world.open, table.mayHave(conditions, type, title));
    const absent = unseen === ALWAYS ? NEVER : conditions.without(conditions.without(when, present), unseen);
    const detail = (): ReturnType<Suspect['detail']> => this.#describe(reference, use, holders);
    if (absent !== NEVER)
      this.suspects.push({ kind: 'unresolved', at, when: absent, reach, within, detail, value: title });
    if (absent === conditions.without(when, present) && holders.length === 0) return;
    if (typeof title !== 'string' || (slot !== undefined && conditions.implies(when, slot.elsewhere))) return;
    const doubt = { kind: 'unresolved', at, within, detail, proof: 'doubtful' } as const;
    if (holders.length === 0) {
      // Code that runs only in some unknown case may well have the resource in just that case.
      const isSure = conditions.forLikely(when) !== NEVER;
      if ((isSure && isOutOfReach(world, type, title)) || isStrayTitle(world, type, title))
        this.suspects.push({ ...doubt, when, reach: when });
      return;
    }
    const lacking = conditions.without(when, present);
    if (conditions.forCertain(lacking) !== NEVER) {
      if (absent !== lacking && isOutOfReach(world, type, title))
        this.suspects.push({ ...doubt, when: lacking, reach });
    } else if (holders.some(({ resource }) => this.#isRenamed(resource, when))) {
      this.suspects.push({ ...doubt, when: lacking, reach: lacking });
    }
  }

  /** Whether its declaration gives it another title in some cases, while the reference keeps to this one. */
  #isRenamed({ type, title, at, when: own, declaredBy }: Resource, when: Condition): boolean {
    const { conditions, table } = this.world;
    const isOtherName = (other: Resource): boolean =>
      other.declaredBy === declaredBy &&
      other.at.start === at.start &&
      typeof other.title === 'string' &&
      other.title !== title &&
      !conditions.overlap(other.when, own) &&
      conditions.implies(when, conditions.or(other.when, own));
    return table.of(type.name).resources.some(isOtherName);
  }

  #describe(
    { type, title }: Reference,
    use: FaultOf<'unresolved'>['use'],
    holders: readonly Holder[],
  ): ReturnType<Suspect['detail']> {
    const { world } = this;
    const resource = holders[0]?.resource;
    const similar =
      resource || typeof title !== 'string'
        ? undefined
        : this.#similarAmong(world.table.types.get(type)?.resources ?? [])(title);
    return {
      kind: 'unresolved',
      reference: printReference(type, title, labeller(world.project)),
      use,
      declared: resource && { ...declarationOf(world, resource), isVirtual: resource.form !== 'regular' },
      similar: similar && declarationOf(world, similar),
    };
  }
}
