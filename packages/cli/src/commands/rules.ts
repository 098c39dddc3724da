import { categoryOf } from '@pplint/linter';
import { listOf } from '../arguments.ts';
import { defineCommand } from '../command.ts';
import { CONFIG_OPTIONS, openSession } from '../open.ts';
import { byName, presetsOf } from '../rule-facts.ts';
import { harmless, print, printJson } from '../terminal.ts';
import { table } from '../wording.ts';

export default defineCommand({
  description:
    "Shows each built-in and custom rule with its severity under this directory's settings, and its kind of fix.",
  options: {
    preset: { value: 'A,B', help: 'Show the severities that these presets give' },
    format: { value: 'NAME', choices: ['text', 'json'], help: 'One of' },
    ...CONFIG_OPTIONS,
  },
  async run(values): Promise<0> {
    const { configuration } = await openSession(values, '.', values.preset ? { presets: listOf(values.preset) } : {});
    const rules = byName(configuration.allRules).map((rule) => ({
      name: rule.name,
      severity: configuration.enabledRules.find((enabled) => enabled.rule === rule)?.severity ?? 'off',
      category: categoryOf(rule),
      fix: rule.fix ?? null,
      presets: presetsOf(rule).map(({ preset }) => preset),
      summary: rule.summary,
    }));
    const rows = rules.map(({ name, severity, category, fix, summary }) => [
      name,
      severity,
      category,
      fix ?? '',
      harmless(summary),
    ]);
    if (values.format === 'json') printJson(rules);
    else print(table([['RULE', 'SEVERITY', 'CATEGORY', 'FIX', 'REPORTS'], ...rows], ''));
    return 0;
  },
});
