// The built-in rules, and the presets that they declare.
// It must not know more of pplint than a custom rule can, which is `@pplint/linter/api`.
import type { BlindSpot, RuleSet } from '@pplint/linter/api';
import { families } from './families.ts';
import { presetsOf } from './presets.ts';

function absentModule(message: string): BlindSpot {
  const subject = /'(.+)'/.exec(message)![1]!;
  const help = 'install it, or put it on the modulepath';
  return { kind: 'module', subject, message: `the module ${subject} is not installed`, help };
}

const rules = Object.values(families).flat();

export const ruleSet: RuleSet = {
  rules,
  presets: presetsOf(rules),
  blindSpots: { absent_module: absentModule },
};
