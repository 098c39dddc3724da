import { layout } from '@pplint/linter/api';
import { blanksMatching, emptyLinesIn, startOf } from './support/blanks.ts';
import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_two_empty_lines',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: 'Several empty lines follow each other.',
  why: 'One is enough to set things apart, and more code fits on the screen.',
  bad: 'include apt\n\n\ninclude ntp\n',
  good: 'include apt\n\ninclude ntp\n',
  create({ file, report }) {
    for (const run of blanksMatching(file, /\n(?:[ \t\r]*\n){2,}/g)) {
      // The lines that open a heredoc's text follow a line break that is outside it.
      if (layout.covers(file.tokens, run.start + 1)) continue;
      for (const line of emptyLinesIn(file.text, run).slice(1)) {
        report({ at: startOf(line), message: 'more than one empty line', fix: replace('Remove the line', line, '') });
      }
    }
  },
});
