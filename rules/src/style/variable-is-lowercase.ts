import { defineRule } from '@pplint/linter/api';

export default defineRule({
  name: 'variable_is_lowercase',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'The name of a variable has a capital.',
  why: 'Variable names are case-sensitive, so one spelling throughout avoids misses. Puppet refuses a leading capital.',
  bad: `$logDir = '/var/log'`,
  good: `$log_dir = '/var/log'`,
  onBrokenCode: true,
  create: ({ report }) => ({
    Variable(node) {
      if (!/[A-Z]/.test(node.name)) return;
      report({
        at: node,
        message: `the variable name $${node.name} is not in lower case`,
        help: 'use lower-case letters, digits and underscores',
      });
    },
  }),
});
