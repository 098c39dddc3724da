import type { RuleSet } from '@pplint/linter/api';
import { families } from './families.ts';
import { presets } from './presets.ts';

export { families };

const NAMES_SHOWN = 12;

function absentModulesNotice(messages: readonly string[]): string {
  const names = messages.map((message) => /'(.+)'/.exec(message)?.[1] ?? message);
  if (names.length === 1) return `the module ${names[0]} is not installed, so uses of it are not checked`;
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return `${names.length} modules are not installed, so uses of them are not checked: ${names.slice(0, NAMES_SHOWN).join(', ')}${more}`;
}

export const ruleSet: RuleSet = {
  rules: Object.values(families).flat(),
  presets,
  notices: { absent_module: absentModulesNotice },
};
