// What contains what. A relationship with a class or define holds for all that it contains.
import { groupBy, perObject } from '@pplint/base/collections';
import type { Resource } from '../world/container.ts';
import type { View } from './view.ts';

export class Containment {
  readonly #view: View;
  /** By the name of a class, the inclusions that contain it. */
  readonly #contained: Map<string, { readonly by: { readonly resource?: Resource | undefined } }[]>;
  #members: Map<Resource, { readonly inner: Resource }[]> | undefined;

  constructor(view: View) {
    this.#view = view;
    const contained = view.world.included.filter(({ what }) => what.how === 'contain');
    this.#contained = groupBy(contained, ({ state }) => state.name);
  }

  parentsOf(resource: Resource): Resource[] {
    const scopes =
      resource.type.name === 'class'
        ? (this.#contained.get(resource.title as string) ?? []).map(({ by }) => by)
        : [resource.container];
    return scopes.flatMap((scope) => scope.resource ?? []);
  }

  membersOf(container: Resource): Resource[] {
    this.#members ??= groupBy(
      this.#view.world.table.all.flatMap((inner) => this.parentsOf(inner).map((outer) => ({ inner, outer }))),
      ({ outer }) => outer,
    );
    return (this.#members.get(container) ?? []).map(({ inner }) => inner);
  }

  /** At any depth. */
  keysAround(resource: Resource): readonly string[] {
    const parents = this.parentsOf(resource);
    return parents.length === 1 ? this.#keysFrom(parents[0]!) : parents.flatMap(this.#keysFrom);
  }

  readonly #keysFrom = perObject((container: Resource): readonly string[] => {
    const all = new Set([container]);
    for (const inner of all) for (const outer of this.parentsOf(inner)) all.add(outer);
    return Array.from(all, ({ type, title }) => this.#view.keyOf(type.name, title));
  });
}
