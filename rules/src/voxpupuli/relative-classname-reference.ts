import { defineRule } from '@pplint/linter/api';
import { reportLeadingColons } from './leading-colons.ts';

export default defineRule({
  name: 'relative_classname_reference',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-absolute_classname-check' },
  summary: 'A `Class[…]` reference has a leading `::`.',
  why: 'Since Puppet 4 class names are always absolute, so the `::` says nothing.',
  bad: `Class['::ntp'] -> Class['cron']`,
  good: `Class['ntp'] -> Class['cron']`,
  fix: 'safe',
  fixSafety: 'Puppet resolves the name in the same way with and without the `::`.',
  create: (context) => ({
    Access({ target, keys }) {
      if (target.type === 'TypeName' && target.value === 'Class') reportLeadingColons(context, keys);
    },
  }),
});
