import { defineRule } from '@pplint/linter/api';
import { reportDetachedBrackets } from './references.ts';

export default defineRule({
  name: 'resource_reference_without_whitespace',
  presets: ['voxpupuli', 'upgrade'],
  origin: { tool: 'puppet-lint-resource_reference_syntax', severity: 'error' },
  summary: 'A space stands between a resource type and its `[`.',
  why: 'Since Puppet 4 that is a type followed by an array, not a reference.',
  bad: `service { 'ntp': require => Package ['ntp'] }`,
  good: `service { 'ntp': require => Package['ntp'] }`,
  fix: 'unsafe',
  fixSafety: 'What Puppet reads as two expressions becomes one.',
  onBrokenCode: true,
  create: (context) => reportDetachedBrackets(context, 'resourceType'),
});
