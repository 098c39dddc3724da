import { defineRule } from '@pplint/linter/api';
import { reportUnquotedLabel } from './unquoted-label.ts';

export default defineRule({
  name: 'unquoted_string_in_selector',
  summary: 'A selector label is a word without quotes.',
  why: 'With a capital it is a type and with a `$` a variable, so quotes make the meaning plain.',
  bad: `$tool = $os ? { debian => 'apt', default => 'dnf' }`,
  good: `$tool = $os ? { 'debian' => 'apt', default => 'dnf' }`,
  fix: 'safe',
  create: (context) => ({
    Selector({ entries }) {
      for (const { key } of entries) reportUnquotedLabel(context, key);
    },
  }),
});
