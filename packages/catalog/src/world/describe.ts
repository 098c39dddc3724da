import type { Declaration } from '../model.ts';
import { labeller } from '../values/labels.ts';
import { printReference } from '../values/print.ts';
import { type Container, containersAround, type Resource } from './container.ts';
import type { World } from './world.ts';

export function chainOf({ project }: World, within: Container): string[] {
  return [...containersAround(within)].reverse().flatMap(({ kind, name, resource }) => {
    if (kind === 'class') return [name];
    return kind === 'define' ? [printReference(name, resource!.title, labeller(project))] : [];
  });
}

export function declarationOf(world: World, { type, title, at, declaredBy }: Resource): Declaration {
  return {
    at,
    chain: chainOf(world, declaredBy),
    reference: printReference(type.name, title, labeller(world.project)),
  };
}
