// Which resources a change refreshes. The agent passes an event up to each container of the resource, along their
// relationships, and down to all that the target contains. What it refreshes sends an event in turn.
import { groupBy } from '@pplint/base/collections';
import { NEVER } from '../logic/condition.ts';
import { printValue } from '../values/print.ts';
import { Collected, Reference, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { Collector } from '../world/records.ts';
import type { Surroundings } from './declared.ts';
import { assembledFrom } from './files.ts';
import type { Edge } from './relations.ts';

const REFRESHABLE = new Set(['service', 'exec', 'mount', 'reboot']);

export class Refreshes {
  readonly #around: Surroundings;
  /** By the resource that sends the event. */
  readonly #targets: Map<Resource, { readonly to: Value }[]>;

  constructor(around: Surroundings, edges: Iterable<Edge>) {
    this.#around = around;
    const links = [...edges].flatMap(({ refreshes, isReversed, ends }) => {
      const [from, to] = isReversed ? ends.toReversed() : ends;
      return refreshes ? this.#resolve(from).map((sender) => ({ sender, to })) : [];
    });
    this.#targets = groupBy(links, ({ sender }) => sender);
  }

  of(changed: readonly Resource[]): string[] {
    const { view, containment } = this.#around;
    const refreshed = new Set<string>();
    const senders = new Set(changed.flatMap((it) => [it, ...assembledFrom(view.world, it)]));
    const received = new Set<Resource>();
    const receive = (resource: Resource): void => {
      if (received.has(resource) || resource.realized === NEVER) return;
      received.add(resource);
      const { type, title, body } = resource;
      if (body) return containment.membersOf(resource).forEach(receive);
      // What a class or type that is not installed does with an event is not known.
      if (!REFRESHABLE.has(type.name) && type.name !== 'class' && type.status === 'found') return;
      refreshed.add(view.referenceOf(type.name, title));
      senders.add(resource);
    };
    for (const sender of senders) {
      for (const outer of containment.parentsOf(sender)) senders.add(outer);
      for (const { to } of this.#targets.get(sender) ?? []) {
        const resources = this.#resolve(to);
        resources.forEach(receive);
        if (resources.length === 0 && to instanceof Reference) refreshed.add(printValue(to, view.label));
      }
    }
    return [...refreshed].sort();
  }

  #resolve(end: Value): Resource[] {
    const { table, collectors } = this.#around.view.world;
    if (end instanceof Collected)
      return collectors.get(end.collector as Collector)?.collected.map(({ value }) => value) ?? [];
    const slot = end instanceof Reference ? table.find(end.type, end.title) : undefined;
    return slot?.targets.map(({ resource }) => resource) ?? [];
  }
}
