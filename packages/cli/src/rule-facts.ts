// What `pplint rules`, `pplint explain` and the rule reference say about a rule.
import { categoryOf, type Example, type Rule } from '@pplint/linter';
import { ruleSet } from '@pplint/rules';

export const byName = (rules: readonly Rule[]): Rule[] => rules.toSorted((a, b) => (a.name < b.name ? -1 : 1));

export function presetsOf({ name }: Rule): { preset: string; severity: string }[] {
  return Object.entries(ruleSet.presets).flatMap(([preset, severities]) => {
    const severity = severities[name];
    return severity ? [{ preset, severity }] : [];
  });
}

function optionsOf({ options = {} }: Rule): { name: string; initial: string }[] {
  return Object.entries(options).map(([name, value]) => ({ name, initial: JSON.stringify(value) }));
}

/** A string is one nameless manifest. */
export function filesOf(example: Example): { path: string | undefined; text: string }[] {
  const files = typeof example === 'string' ? [[undefined, example] as const] : Object.entries(example);
  return files.map(([path, text]) => ({ path, text: text.replace(/\n$/, '') }));
}

const FIX_FLAGS = { safe: '--fix', unsafe: '--fix --unsafe-fixes' } as const;

/** The labelled lines of a rule's page. `code` marks what the user types. */
export function factsOf(rule: Rule, code: (text: string) => string): [label: string, text: string][] {
  const { origin, mayBeWrong, fix, fixSafety } = rule;
  const presets = presetsOf(rule).map(({ preset, severity }) => `${code(preset)} (${severity})`);
  const facts: [string, string | undefined][] = [
    ['Presets', presets.join(', ') || 'none'],
    ['Category', categoryOf(rule)],
    ['Origin', origin?.tool],
    ['May be wrong', mayBeWrong],
    ['Fix', fix && `${fix}, with ${code(FIX_FLAGS[fix])}. ${fixSafety ?? ''}`.trimEnd()],
    ...optionsOf(rule).map(({ name, initial }): [string, string] => [
      'Option',
      `${code(name)}, by default ${code(initial)}`,
    ]),
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== undefined);
}
