// The relationships of a catalog by the names of their ends, so that one to a resource that is not seen counts too.
import type { Location } from '@pplint/project';
import { relationsOf } from '../checks/relations.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import { forEachItem } from '../values/choices.ts';
import { asReference, isKnown, Reference, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { Relation, When } from './model.ts';
import type { View } from './view.ts';

/** An end is a reference, a collector, or a value that is not known. */
export class Edge implements Relation {
  readonly owner: string;
  readonly other: string;
  readonly #view: View;

  constructor(
    view: View,
    readonly ends: readonly [owner: Value, other: Value],
    readonly name: Relation['name'],
    public condition: Condition,
    readonly at: Location,
  ) {
    this.#view = view;
    this.owner = this.#keyOf(ends[0]);
    this.other = this.#keyOf(ends[1]);
  }

  get isReversed(): boolean {
    return this.name === 'require' || this.name === 'subscribe';
  }

  get refreshes(): boolean {
    return this.name === 'notify' || this.name === 'subscribe';
  }

  get key(): string {
    const arrow = this.refreshes ? '\0~' : '\0-';
    return this.isReversed ? this.other + arrow + this.owner : this.owner + arrow + this.other;
  }

  get ownerReference(): string {
    return this.#view.textOf(this.ends[0]);
  }

  get otherReference(): string {
    return this.#view.textOf(this.ends[1]);
  }

  get isKnown(): boolean {
    return this.ends.every(isKnown);
  }

  get when(): When {
    return this.#view.when(this.condition);
  }

  #keyOf(end: Value): string {
    return end instanceof Reference ? this.#view.keyOf(end.type, end.title) : this.#view.prints.of(end);
  }
}

const referenceTo = ({ type, title }: Resource): Reference => new Reference(type.name, title);

export function edgesOf(view: View): Map<string, Edge> {
  const { world } = view;
  const { conditions } = world;
  const edges = new Map<string, Edge>();
  const add = (owner: Value, name: Edge['name'], other: Value, when: Condition, at: Location): void => {
    const edge = new Edge(view, [owner, other], name, when, at);
    const { key } = edge;
    const twin = edges.get(key);
    if (twin) twin.condition = conditions.or(twin.condition, when);
    else edges.set(key, edge);
  };
  const forEachEnd = (value: Value, within: Condition, visit: (end: Value, when: Condition) => void): void =>
    forEachItem(value, (item, all) => {
      const when = all.reduce((both, one) => conditions.and(both, one), within);
      if (item !== undefined && when !== NEVER) visit(asReference(item) ?? item, when);
    });

  for (const resource of world.table.all) {
    const within = resource.form === 'exported' ? resource.when : resource.realized;
    for (const { how, isReversed, value, at } of within === NEVER ? [] : relationsOf(resource)) {
      const name = how === 'order' ? (isReversed ? 'require' : 'before') : isReversed ? 'subscribe' : 'notify';
      forEachEnd(value, within, (end, when) => add(referenceTo(resource), name, end, when, at));
    }
  }
  for (const { by, state, what } of world.included)
    if (what.how === 'require' && by.resource)
      add(referenceTo(by.resource), 'require', new Reference('class', state.name), what.when, what.at);
  for (const { what } of world.arrows) {
    const { left, right, operator, when: within, at } = what;
    const [from, to] = operator.startsWith('<') ? [right, left] : [left, right];
    const name = operator.includes('~') ? 'notify' : 'before';
    forEachEnd(from.value, within, (first, where) =>
      forEachEnd(to.value, where, (second, when) => add(first, name, second, when, at)),
    );
  }
  return edges;
}
