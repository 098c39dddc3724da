import { groupBy } from '@pplint/base/collections';
import type { Conditional } from '@pplint/catalog';
import { anyOf, beyond } from './conditions.ts';
import type { Arrow, Vertex } from './model.ts';

/** Collects a graph in which a vertex or an arrow may be added many times. */
export class Builder {
  readonly vertices: Vertex[] = [];
  readonly #ids = new Map<string, number>();
  readonly #arrows: Arrow[] = [];

  vertex(kind: Vertex['kind'], name: string, unknown?: string, resources: readonly Conditional[] = []): number {
    const key = `${kind} ${name}`;
    let id = this.#ids.get(key);
    if (id === undefined) {
      this.#ids.set(key, (id = this.vertices.length));
      const condition = anyOf(resources.map((resource) => resource.condition));
      this.vertices.push({ id, kind, name, condition, unknown, isCut: false });
    }
    return id;
  }

  arrow(arrow: Omit<Arrow, 'inCycle'>, inCycle = false): void {
    this.#arrows.push({ ...arrow, inCycle });
  }

  /** With repeats merged, and without the conditions that their sources already have. */
  arrows(): Arrow[] {
    return Array.from(groupBy(this.#arrows, ({ from, to, how }) => `${from} ${to} ${how}`).values(), (same) => ({
      ...same[0]!,
      condition: beyond(anyOf(same.map(({ condition }) => condition)), this.vertices[same[0]!.from]!.condition),
      inCycle: same.some(({ inCycle }) => inCycle),
    }));
  }

  /** The given roots, then what nothing points at, then one vertex of each loop that is still out of reach. */
  roots(first: readonly number[] = []): number[] {
    const leaving = groupBy(this.#arrows, ({ from }) => from);
    const targets = new Set(this.#arrows.map(({ to }) => to));
    const ids = this.vertices.map(({ id }) => id);
    const reached = new Set<number>();
    return [...first, ...ids.filter((id) => !targets.has(id)), ...ids].filter((root) => {
      if (reached.has(root)) return false;
      const queue = [root];
      for (const id of queue) {
        if (reached.has(id)) continue;
        reached.add(id);
        for (const { to } of leaving.get(id) ?? []) queue.push(to);
      }
      return true;
    });
  }
}
