import { defineRule } from '@pplint/linter/api';
import { flatten, isBareWord, quoteWord } from '../shared/words.ts';

export default defineRule({
  name: 'unquoted_resource_title',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A resource title has no quotes.',
  why: 'A title is a string, and only some titles can be written without quotes.',
  bad: `package { vim: }`,
  good: `package { 'vim': }`,
  fix: 'safe',
  fixSafety: 'A bare word is the same string as the word in quotes.',
  create: ({ report }) => ({
    ResourceBody(body) {
      for (const title of flatten(body.title)) {
        if (!isBareWord(title)) continue;
        report({
          at: title,
          message: `resource title ${title.value} has no quotes`,
          help: `write '${title.value}'`,
          fix: quoteWord(title),
        });
      }
    },
  }),
});
