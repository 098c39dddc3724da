import { emptyLinesIn, startOf } from './support/blanks.ts';
import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_newline_beginning_of_file',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: 'The file starts with an empty line.',
  why: 'A file should open with its documentation or its code.',
  bad: '\ninclude apt\n',
  good: 'include apt\n',
  create({ file: { text }, report }) {
    for (const line of emptyLinesIn(text, { start: 0, end: text.length - text.trimStart().length })) {
      const fix = replace('Remove the line', line, '');
      report({ at: startOf(line), message: 'the file starts with an empty line', fix });
    }
  },
});
