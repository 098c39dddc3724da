// What `pplint rules`, `pplint explain` and the rule reference say about a rule.
import type { Example, Rule } from '@pplint/linter';
import { ruleSet } from '@pplint/rules';

export const byName = (rules: readonly Rule[]): Rule[] => rules.toSorted((a, b) => (a.name < b.name ? -1 : 1));

export function presetsOf({ name }: Rule): { preset: string; severity: string }[] {
  return Object.entries(ruleSet.presets).flatMap(([preset, severities]) => {
    const severity = severities[name];
    return severity ? [{ preset, severity }] : [];
  });
}

export function optionsOf({ options = {} }: Rule): { name: string; initial: string }[] {
  return Object.entries(options).map(([name, value]) => ({ name, initial: JSON.stringify(value) }));
}

/** A string is one nameless manifest. */
export function filesOf(example: Example): { path: string | undefined; text: string }[] {
  const files = typeof example === 'string' ? [[undefined, example] as const] : Object.entries(example);
  return files.map(([path, text]) => ({ path, text: text.replace(/\n$/, '') }));
}

export const FIX_FLAGS = { safe: '--fix', unsafe: '--fix --unsafe-fixes' } as const;
