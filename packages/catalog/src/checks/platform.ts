// Whether code is applied on Windows or on another system, where it can only be one of the two.
import type { ResourceValues } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { Conditions } from '../logic/conditions.ts';
import { isPlatformFact, type Platform, PLATFORMS } from '../logic/platforms.ts';
import { valueAt } from '../world/given-facts.ts';
import type { World } from '../world/world.ts';

export type System = ResourceValues['platform'];

function mayHoldOn(conditions: Conditions, root: Condition, platform: Platform): boolean {
  const reached = new Set([root]);
  for (const condition of reached) {
    if (condition === ALWAYS) return true;
    if (condition === NEVER) continue;
    const { subject, test } = conditions.atomOf(condition)!;
    const name = subject.fact?.name ?? '';
    const holds = isPlatformFact(name) ? test.decide(platform[name]) : undefined;
    if (holds !== false) reached.add(conditions.branch(condition, true));
    if (holds !== true) reached.add(conditions.branch(condition, false));
  }
  return false;
}

const systemsIn = perObject((_conditions: Conditions) => new Map<Condition, System>());

export function systemUnder(conditions: Conditions, when: Condition): System {
  const known = systemsIn(conditions);
  const facts = conditions.possibly(when);
  if (!known.has(facts)) {
    const mayHold = (isWindows: boolean): boolean =>
      PLATFORMS.some((it) => (it.kernel === 'windows') === isWindows && mayHoldOn(conditions, facts, it));
    const [onWindows, elsewhere] = [mayHold(true), mayHold(false)];
    known.set(facts, onWindows === elsewhere ? undefined : onWindows ? 'windows' : 'posix');
  }
  return known.get(facts);
}

/** By the node's facts, or else by the systems on which its code does not call `fail()`. */
export function systemOf({ conditions, facts, alive }: World): System {
  const names = ['kernel', 'os.family'].map((name) => valueAt(facts.given, name.split('.')) ?? facts.at(name));
  const name = names.find((it) => typeof it === 'string');
  if (name === undefined) return systemUnder(conditions, alive);
  return name.toLowerCase() === 'windows' ? 'windows' : 'posix';
}
