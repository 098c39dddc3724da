import { ALWAYS, NEVER } from '../logic/condition.ts';
import { describeAnswers, describeCondition } from '../logic/describe.ts';
import type { Witness } from '../logic/proof.ts';
import type { Fault } from '../model.ts';
import { labeller } from '../values/labels.ts';
import { containersAround } from '../world/container.ts';
import { chainOf } from '../world/describe.ts';
import type { Suspect, World } from '../world/world.ts';
import { causesOf } from './causes.ts';
import { weigh } from './evidence.ts';

/** The facts that were found, or where it takes more than facts, the whole condition. */
function describeWhen({ conditions, project }: World, { when }: Suspect, { answers }: Witness): string | undefined {
  if (when === ALWAYS) return undefined;
  if (conditions.forCertain(when) === NEVER) return describeCondition(conditions, when, labeller(project));
  return describeAnswers(answers, labeller(project)) || undefined;
}

/** The suspects that hold up, one for each place. */
export function faultsAmong(world: World, suspects: readonly Suspect[]): Fault[] {
  const faults = new Map<string, Fault>();
  for (const suspect of suspects) {
    const { at, within, also } = suspect;
    const place = `${at.start} ${at.path}`;
    if (faults.get(place)?.proven) continue;
    const { verdict, witness } = weigh(world, suspect);
    if (verdict === 'idle' || (faults.has(place) && verdict !== 'proven')) continue;
    const containers = [...containersAround(within), ...containersAround(also)];
    const paths = containers.flatMap(({ definedAt }) => definedAt?.path ?? []);
    faults.set(place, {
      ...suspect.detail(),
      at,
      chain: chainOf(world, within),
      proven: verdict === 'proven',
      when: describeWhen(world, suspect, witness!),
      causes: (also ? [within, also] : [within]).map((side) => causesOf(world, side, suspect.value)),
      involves: [...new Set([world.start.entryPoint.path, ...paths])],
    });
  }
  return [...faults.values()];
}
