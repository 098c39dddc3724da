import { defineRule } from '@pplint/linter/api';
import { onClassOrDefine } from '../shared/definitions.ts';

export default defineRule({
  name: 'names_containing_dash',
  presets: ['recommended', 'puppet-lint', 'voxpupuli', 'upgrade'],
  origin: { tool: 'puppet-lint', severity: 'error' },
  summary: 'The name of a class or defined type has a hyphen.',
  why: 'Puppet 4 and later refuse it.',
  bad: `class web-server {}`,
  good: `class web_server {}`,
  onBrokenCode: true,
  create: ({ report }) =>
    onClassOrDefine(({ name }) => {
      if (!name.value.includes('-')) return;
      report({
        at: name,
        message: `the name ${name.value} has a hyphen`,
        help: `rename it to ${name.value.replaceAll('-', '_')}, with its file and its uses`,
      });
    }),
});
