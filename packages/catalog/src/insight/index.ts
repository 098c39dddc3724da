// What variables hold and templates give, for an editor. Its own entry point, so that a check loads none of it.
import type { Analysis } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import { createCatalogs } from '../catalogs.ts';
import { NEVER } from '../logic/condition.ts';
import { chainOf } from '../world/describe.ts';
import type { World } from '../world/world.ts';
import { journalOf, notesOf } from './journal.ts';
import type { Observation, Observer, Rendering } from './model.ts';
import { certaintyOf, Reader } from './reader.ts';
import { variablesOf } from './variables.ts';

export type * from './model.ts';

/** Calls that give one body the same text become one. */
function renderingsOf(world: World, reader: Reader): Rendering[] {
  const calls = notesOf(world).flatMap(({ what, by }) => {
    if (what.kind !== 'rendered' || !reader.mayOccur(what.when)) return [];
    const caller = reader.secrets.hide(chainOf(world, by).at(-1) ?? 'the main manifest');
    return { when: what.when, shown: { text: reader.text(what.value), certainty: certaintyOf(what.value), caller } };
  });
  return Array.from(groupBy(calls, ({ shown }) => JSON.stringify(shown)).values(), (same) => ({
    ...same[0]!.shown,
    condition: reader.condition(same.reduce((any, { when }) => world.conditions.or(any, when), NEVER)),
  }));
}

function observationOf(world: World): Observation {
  const reader = new Reader(world);
  const watched = new Set(notesOf(world).flatMap(({ what, by }) => (what.kind === 'secret' ? [] : by)));
  const assumed = new Set([...watched].flatMap((by) => world.assumed.get(by) ?? []));
  return {
    role: [...world.classes.keys()].find(world.project.entryPoints().isRole),
    variables: variablesOf(world, reader),
    renderings: renderingsOf(world, reader),
    assumptions: [...assumed].map((name) => world.project.assumption(name).message),
    isCutShort: world.alive === NEVER || !world.isFinished,
  };
}

/** It sees the variables that these files bind, and the texts of those that are templates. */
export function createObserver(analysis: Analysis, paths: readonly string[]): Observer {
  const watched = new Set(paths);
  let latest: Observation | undefined;
  const catalogs = createCatalogs(analysis, {
    tracing: {
      journalOf: (frame) => journalOf(frame, watched),
      onCompiled: (world) => void (latest = observationOf(world)),
    },
  });
  return (entryPoint) => {
    catalogs.evaluate(entryPoint);
    return latest!;
  };
}
