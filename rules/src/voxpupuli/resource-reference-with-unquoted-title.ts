import { defineRule } from '@pplint/linter/api';
import { isBareWord, quoteWord } from '../shared/words.ts';
import { onReferenceTitle } from './references.ts';

export default defineRule({
  name: 'resource_reference_with_unquoted_title',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-resource_reference_syntax', severity: 'error' },
  summary: 'The title in a resource reference has no quotes.',
  why: 'A title is a string, and only some titles can be written without quotes.',
  bad: `service { 'ntp': require => Package[ntp] }`,
  good: `service { 'ntp': require => Package['ntp'] }`,
  fix: 'safe',
  fixSafety: 'A bare word is the same string as the word in quotes.',
  create: ({ report }) =>
    onReferenceTitle((title) => {
      if (!isBareWord(title)) return;
      report({
        at: title,
        message: `title ${title.value} in a reference has no quotes`,
        help: `write '${title.value}'`,
        fix: quoteWord(title),
      });
    }),
});
