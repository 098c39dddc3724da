import { defineRule } from '@pplint/linter/api';
import { reportDetachedBrackets } from './references.ts';

export default defineRule({
  name: 'resource_reference_chain_without_whitespace',
  presets: ['voxpupuli', 'upgrade'],
  origin: { tool: 'puppet-lint-resource_reference_syntax' },
  summary: 'A space stands between `Class` or a data type and its `[`.',
  why: 'Since Puppet 4 that is a type followed by an array.',
  bad: `Class ['ntp'] -> Class['cron']`,
  good: `Class['ntp'] -> Class['cron']`,
  fix: 'unsafe',
  fixSafety: 'What Puppet reads as two expressions becomes one.',
  onBrokenCode: true,
  create: (context) => reportDetachedBrackets(context, 'dataType'),
});
