import { groupBy, perObject } from '@pplint/grammar/common';
import type { Location } from '@pplint/project';
import { isBeyondAbsentModules, mayBeOfAbsentModule } from '../absent-modules.ts';
import { type Attribute, placeOf, type Resource } from '../declare/resource.ts';
import type { Holder } from '../declare/table.ts';
import type { Evaluation } from '../evaluation.ts';
import type { Operand } from '../expressions/relationships.ts';
import { declarationOf, labeller, type Suspect } from '../faults.ts';
import { asReference } from '../functions/declaring.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/conditions.ts';
import type { Mentions } from '../mentions.ts';
import type { FaultOf } from '../model.ts';
import type { Container } from '../scope.ts';
import { mayBuild, nearMisses } from '../titles.ts';
import { itemsOf } from '../values/choices.ts';
import { printReference } from '../values/print.ts';
import { Collected, type Option, Reference, Text, Unknown, type Value } from '../values/value.ts';
import { Links } from './links.ts';

const METAPARAMETERS = [
  { name: 'require', how: 'order', isReversed: true },
  { name: 'before', how: 'order', isReversed: false },
  { name: 'notify', how: 'refresh', isReversed: false },
  { name: 'subscribe', how: 'refresh', isReversed: true },
] as const;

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

  constructor(
    readonly run: Evaluation,
    readonly mentions: Mentions,
  ) {
    if (!run.isFinished) return;
    const resources = run.table.all.filter(({ realized }) => realized !== NEVER);
    for (let index = 0; index < resources.length;) index = this.#metaparameters(resources, index);
    for (const { target, when, at, by } of run.realizations) this.#resolve(target, when, when, at, by, 'realize');
    for (const { by, state, how, when, at } of run.included) {
      if (how !== 'require' || !by.resource) continue;
      this.links.add(
        state.resources.map((value) => ({ when, value })),
        [{ when: ALWAYS, value: by.resource }],
        'order',
        at,
      );
    }
    for (const { left, right, operator, at, when, by } of run.chains) {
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
    const { attributes, realized, declaredBy } = resources[first]!;
    const isAlike = (other: Resource | undefined): boolean =>
      other?.attributes === attributes && other.realized === realized && other.declaredBy === declaredBy;
    let end = first + 1;
    while (isAlike(resources[end])) end++;
    for (const { name, how, isReversed } of METAPARAMETERS) {
      const attribute = attributes.get(name);
      if (attribute?.value === undefined) continue;
      const at = placeOf(attribute, attribute.valueRange);
      const own = resources.slice(first, end).map((value) => ({ when: ALWAYS, value }));
      const others = this.#resolveAll(attribute.value, realized, at, declaredBy);
      this.links.add(isReversed ? others : own, isReversed ? own : others, how, at);
    }
    const stage = resources[first]!.type.name === 'class' ? attributes.get('stage') : undefined;
    if (stage) this.#stage(resources[first]!, stage);
    return end;
  }

  #stage(resource: Resource, stage: Attribute): void {
    const { run } = this;
    if (typeof stage.value !== 'string') return;
    const when = run.conditions.and(resource.when, stage.when);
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
    const { run } = this;
    const { conditions } = run;
    let any = NEVER;
    for (const item of itemsOf(run, value, when)) {
      if (item.value instanceof Unknown) continue;
      for (const it of item.value instanceof Collected ? item.value.collector.collected : [item]) {
        const isUsable = it.when === when || conditions.isOnFacts(it.when);
        if (isUsable) any = conditions.or(any, conditions.and(item.when, it.when));
        if (any === when) return any;
      }
    }
    return any;
  }

  #operand(operand: Operand, when: Condition, needed: Condition, by: Container, passesOn: boolean): Option<Resource>[] {
    const resources = this.#resolveAll(operand.value, when, operand.at, by, needed);
    const isEmpty = operand.value instanceof Collected && resources.length === 0 && this.run.open === NEVER;
    return isEmpty && passesOn && operand.previous ? this.#operand(operand.previous, when, NEVER, by, true) : resources;
  }

  #resolveAll(value: Value, reach: Condition, at: Location, by: Container, needed = reach): Option<Resource>[] {
    const { run } = this;
    const { conditions } = run;
    const resources: Option<Resource>[] = [];
    for (const { when, value: item } of itemsOf(run, value, reach)) {
      if (item instanceof Collected) {
        for (const it of item.collector.collected)
          resources.push({
            when: when === item.collector.when ? it.when : conditions.and(when, it.when),
            value: it.value,
          });
      }
      const reference = asReference(item);
      if (!reference) continue;
      const place = isWithin(reference.at, at) ? reference.at : at;
      const holders = this.#resolve(reference, conditions.and(when, needed), reach, place, by, 'relationship');
      for (const { resource, when: named } of holders) {
        resources.push({ when: named === resource.when ? when : conditions.and(when, named), value: resource });
      }
    }
    return resources;
  }

  /** Gives what the reference names, and suspects it where that is nothing. */
  #resolve(
    reference: Reference,
    when: Condition,
    reach: Condition,
    at: Location,
    within: Container,
    use: FaultOf<'unresolved'>['use'],
  ): readonly Holder[] {
    const { run } = this;
    const { conditions, table } = run;
    const { type, title } = reference;
    const slot = table.find(type, title);
    const holders = slot?.targets ?? [];
    const isDormant = use === 'relationship' && holders.some(({ resource }) => resource.form !== 'regular');
    const present = isDormant
      ? holders.reduce((any, { resource }) => conditions.or(any, resource.realized), NEVER)
      : (slot?.when ?? NEVER);
    if (
      when === NEVER ||
      title instanceof Unknown ||
      (run.open === ALWAYS && holders.length > 0) ||
      conditions.implies(when, present)
    )
      return holders;
    if (run.definitions.findType(type).status === 'missing' && type !== 'class') return holders;

    const unseen = run.open === ALWAYS ? ALWAYS : conditions.or(run.open, table.mayHave(conditions, type, title));
    const absent = unseen === ALWAYS ? NEVER : conditions.without(conditions.without(when, present), unseen);
    const detail = (): ReturnType<Suspect['detail']> => this.#describe(reference, use, holders);
    if (absent !== NEVER)
      this.suspects.push({ kind: 'unresolved', at, when: absent, reach, within, detail, value: title });
    if (holders.length === 0 && absent !== when && this.#isStray(reference)) {
      this.suspects.push({ kind: 'unresolved', at, when, reach: when, within, detail, proof: 'doubtful' });
    }
    return holders;
  }

  /** Where the catalog is incomplete: whether the title is all the same unlikely to be declared. */
  #isStray({ type, title }: Reference): boolean {
    const { run } = this;
    if (typeof title !== 'string') return false;
    if (type === 'class' && run.definitions.findClass(title).status === 'missing') return true;
    if (isBeyondAbsentModules(run, type === 'class' ? title : type))
      return run.table.mayHave(run.conditions, type, title) === NEVER;
    if (type === 'class') return false;
    const names = run.table.types.get(type)?.vague ?? [];
    if (names.some((name) => name.title instanceof Text && mayBuild(name.title.parts, title))) return false;
    // A module that is not installed may declare any title, so then it takes a plain slip.
    const hasAbsentModules =
      run.gaps.some(({ kind }) => kind === 'absent') ||
      (run.blind !== NEVER && run.project.puppetfile() !== undefined && run.project.absentModules().length > 0);
    if (hasAbsentModules && mayBeOfAbsentModule(run, title)) return false;
    return this.mentions.isStray(run, type, title) && (!hasAbsentModules || this.mentions.hasSlip(run, type, title));
  }

  #describe(
    { type, title }: Reference,
    use: FaultOf<'unresolved'>['use'],
    holders: readonly Holder[],
  ): ReturnType<Suspect['detail']> {
    const { run } = this;
    const resource = holders[0]?.resource;
    const similar =
      resource || typeof title !== 'string'
        ? undefined
        : this.#similarAmong(run.table.types.get(type)?.resources ?? [])(title);
    return {
      kind: 'unresolved',
      reference: printReference(type, title, labeller(run)),
      use,
      declared: resource && { ...declarationOf(run, resource), isVirtual: resource.form !== 'regular' },
      similar: similar && declarationOf(run, similar),
    };
  }
}
