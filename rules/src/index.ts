import type { BlindSpot, RuleSet } from '@pplint/linter/api';
import { families } from './families.ts';
import { presets } from './presets.ts';

export { families };

function absentModule(message: string): BlindSpot {
  const subject = /'(.+)'/.exec(message)![1]!;
  const help = 'install it, or put it on the modulepath';
  return { kind: 'module', subject, message: `the module ${subject} is not installed`, help };
}

export const ruleSet: RuleSet = {
  rules: Object.values(families).flat(),
  presets,
  blindSpots: { absent_module: absentModule },
};
