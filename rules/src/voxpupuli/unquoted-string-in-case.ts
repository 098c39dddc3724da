import { defineRule } from '@pplint/linter/api';
import { reportUnquotedLabel } from './unquoted-label.ts';

export default defineRule({
  name: 'unquoted_string_in_case',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-unquoted_string-check' },
  summary: 'A case label is a word without quotes.',
  why: 'With a capital it is a type and with a `$` a variable, so quotes make the meaning plain.',
  bad: `case $os {\n  debian: { include apt }\n}`,
  good: `case $os {\n  'debian': { include apt }\n}`,
  fix: 'safe',
  fixSafety:
    'A bare word is the same string as the word in quotes. A word with a capital is a type, so quoting that is no safe fix.',
  create: (context) => ({
    CaseOption({ labels }) {
      for (const label of labels) reportUnquotedLabel(context, label);
    },
  }),
});
