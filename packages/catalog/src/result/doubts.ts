import type { Body } from '../definitions.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import type { CatalogDoubts } from '../model.ts';
import type { World } from '../world/world.ts';

export const idOf = ({ signature, name }: Body): string => `${signature.kind} ${name}`;

export function doubtsOf({ table, reached, conditions, alive, blind, isFinished }: World): CatalogDoubts {
  const runs = new Map<Body | undefined, Condition>();
  for (const { body, evaluated } of table.all)
    if (body) runs.set(body.code, conditions.or(runs.get(body.code) ?? NEVER, evaluated));
  return {
    conditional: [...reached].filter((body) => !conditions.implies(alive, runs.get(body) ?? NEVER)).map(idOf),
    mayHaveMore: blind !== NEVER || alive === NEVER || !isFinished,
  };
}
