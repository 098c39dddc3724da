import { layout } from '@pplint/linter/api';
import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: 'trailing_whitespace',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint', severity: 'error' },
  summary: 'A line ends in blanks.',
  why: 'They cannot be seen, and they show up in diffs when an editor removes them.',
  bad: 'include apt  \n',
  good: 'include apt\n',
  create({ file, report }) {
    const { text, comments } = file;
    const lastBlank = /[ \t](?=\r?\n|$)/g;
    while (lastBlank.test(text)) {
      const end = lastBlank.lastIndex;
      if (layout.covers(comments, end - 1) || layout.covers(file.tokens, end - 1)) continue;
      const at = { start: layout.blanksBefore(text, end), end };
      report({ at, message: 'trailing whitespace found', fix: replace('Remove the blanks', at, '') });
    }
  },
});
