import type { Assumption } from '@pplint/project';
import { ALWAYS, NEVER } from '../logic/condition.ts';
import { describeAnswers, describeCondition } from '../logic/describe.ts';
import type { Witness } from '../logic/proof.ts';
import type { Fault } from '../model.ts';
import { labeller } from '../values/labels.ts';
import { type Container, containersAround } from '../world/container.ts';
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

/** For a fault that is only likely, which is not worth a second evaluation. */
function assumedAlong(world: World, { kind }: Suspect, containers: readonly Container[]): Assumption[] {
  const names = new Set(containers.flatMap((container) => world.assumed.get(container) ?? []));
  if (kind === 'missingParameter' && world.start.isByUnseenEnc && !world.project.isConfirmed('enc')) names.add('enc');
  return [...names].sort().map(world.project.assumption);
}

/** The suspects that hold up, one for each place. */
export function faultsAmong(world: World, suspects: readonly Suspect[]): Fault[] {
  const { path, factsFile } = world.start.entryPoint;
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
      assumptions: verdict === 'proven' ? [] : assumedAlong(world, suspect, containers),
      when: describeWhen(world, suspect, witness!),
      causes: (also ? [within, also] : [within]).map((side) => causesOf(world, side, suspect.value)),
      involves: [...new Set([path, factsFile ?? path, ...paths])],
    });
  }
  return [...faults.values()];
}
