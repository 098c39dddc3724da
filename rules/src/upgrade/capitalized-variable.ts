import { defineRule } from '@pplint/linter/api';
import { onVariablesToLower } from '../shared/lower-case-variables.ts';

export default defineRule({
  name: 'capitalized_variable',
  presets: ['upgrade'],
  summary: 'The name of a variable starts with a capital.',
  why: 'Puppet 4 and later refuse it. A capital later in the name is still allowed.',
  bad: `$Port = 80`,
  good: `$port = 80`,
  severity: 'error',
  fix: 'unsafe',
  fixSafety: 'It renames the variable in this file only, and another file may read it.',
  onBrokenCode: true,
  create: (context) =>
    onVariablesToLower(context, /(^|::)[A-Z]/, (at, fix) =>
      context.report({
        at,
        message: `$${at.name} starts with a capital, which Puppet 4 no longer allows`,
        help: `rename it to $${at.name.toLowerCase()} in manifests and templates; if it is a fact, use $facts`,
        fix,
      }),
    ),
});
