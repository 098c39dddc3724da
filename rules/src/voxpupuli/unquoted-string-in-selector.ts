import { defineRule } from '@pplint/linter/api';
import { reportUnquotedLabel } from './unquoted-label.ts';

export default defineRule({
  name: 'unquoted_string_in_selector',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-unquoted_string-check' },
  summary: 'A selector label is a word without quotes.',
  why: 'With a capital it is a type and with a `$` a variable, so quotes make the meaning plain.',
  bad: `$tool = $os ? { debian => 'apt', default => 'dnf' }`,
  good: `$tool = $os ? { 'debian' => 'apt', default => 'dnf' }`,
  fix: 'safe',
  fixSafety:
    'A bare word is the same string as the word in quotes. A word with a capital is a type, so quoting that is no safe fix.',
  create: (context) => ({
    Selector({ entries }) {
      for (const { key } of entries) reportUnquotedLabel(context, key);
    },
  }),
});
