import { defineRule } from '@pplint/linter/api';
import { quoteWord } from '../shared/words.ts';
import { onReferenceTitle } from './references.ts';

export default defineRule({
  name: 'resource_reference_without_title_capital',
  presets: ['voxpupuli', 'upgrade'],
  origin: { tool: 'puppet-lint-resource_reference_syntax', severity: 'error' },
  summary: 'The title in a resource reference is a capitalised word without quotes.',
  why: 'Since Puppet 4 such a word is a type, not a string.',
  bad: `service { 'ntp': require => Package[Ntp] }`,
  good: `service { 'ntp': require => Package['ntp'] }`,
  create: ({ report }) =>
    onReferenceTitle((title) => {
      if (title.type !== 'TypeName') return;
      report({
        at: title,
        message: `title ${title.value} in a reference is read as a type`,
        help: 'quote it, in the case that the resource was declared with',
        fix: { ...quoteWord(title), safety: 'suggestion' },
      });
    }),
});
