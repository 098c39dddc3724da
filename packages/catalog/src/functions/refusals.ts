// What the functions of Puppet and stdlib refuse in their own code, beyond what their signatures say.
import type { WhyRefused } from '../body/refusals.ts';
import { CORE, CORE_WITHOUT_BLOCK } from './refusals/core.ts';
import { STDLIB } from './refusals/stdlib.ts';
import { byName } from './refusals/takes.ts';

const ALWAYS_REFUSED = byName(CORE, STDLIB);
const WITHOUT_BLOCK = byName(CORE_WITHOUT_BLOCK);

export const refusalsOf = (name: string, hasBlock: boolean): WhyRefused | undefined =>
  ALWAYS_REFUSED.get(name) ?? (hasBlock ? undefined : WITHOUT_BLOCK.get(name));
