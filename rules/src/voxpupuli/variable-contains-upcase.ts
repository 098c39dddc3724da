import { defineRule } from '@pplint/linter/api';
import { onVariablesToLower } from '../shared/lower-case-variables.ts';

export default defineRule({
  name: 'variable_contains_upcase',
  summary: 'The name of a variable has a capital.',
  why: 'Variable names are case-sensitive, so one spelling throughout avoids misses. Unlike `variable_is_lowercase`, this rule can rename.',
  bad: `$logDir = '/var/log'`,
  good: `$log_dir = '/var/log'`,
  fix: 'unsafe',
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
