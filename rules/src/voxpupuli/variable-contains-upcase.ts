import { defineRule } from '@pplint/linter/api';
import { onVariablesToLower } from '../shared/lower-case-variables.ts';

export default defineRule({
  name: 'variable_contains_upcase',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-variable_contains_upcase' },
  summary: 'The name of a variable has a capital.',
  why: 'Variable names are case-sensitive, so one spelling throughout avoids misses. Unlike `variable_is_lowercase`, this rule can rename.',
  mayBeWrong: 'A fact or a parameter of the ENC may have that spelling.',
  bad: `$logDir = '/var/log'`,
  good: `$log_dir = '/var/log'`,
  fix: 'unsafe',
  fixSafety: 'It renames the variable in this file only, and another file may read it.',
  onBrokenCode: true,
  create: (context) =>
    onVariablesToLower(context, /[A-Z]/, (at, fix) =>
      context.report({
        at,
        message: `the variable name $${at.name} has a capital`,
        help: 'rename it in lower case',
        fix,
      }),
    ),
});
