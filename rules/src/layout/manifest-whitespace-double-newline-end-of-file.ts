import { emptyLinesAtEnd, startOf } from './support/blanks.ts';
import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_double_newline_end_of_file',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: 'The file ends with an empty line.',
  why: 'It adds nothing, and Git reports it as a whitespace error.',
  bad: 'include apt\n\n',
  good: 'include apt\n',
  create({ file, report }) {
    for (const line of emptyLinesAtEnd(file)) {
      const fix = replace('Remove the line', line, '');
      report({ at: startOf(line), message: 'the file ends with an empty line', fix });
    }
  },
});
