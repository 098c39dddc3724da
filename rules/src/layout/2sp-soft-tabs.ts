import { layout } from '@pplint/linter/api';
import { defineLayoutRule } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: '2sp_soft_tabs',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint', severity: 'error' },
  summary: 'A line is indented by an odd number of spaces.',
  why: 'Half a level makes it unclear which block a line belongs to. With an odd indent width, the indent must be a multiple of that instead.',
  bad: 'class demo {\n   include apt\n}\n',
  good: 'class demo {\n  include apt\n}\n',
  hasFix: false,
  create({ file, settings: { indentWidth }, report }) {
    const { text, comments } = file;
    // As in puppet-lint, a wider even indent is left to strict_indent.
    const step = indentWidth % 2 === 0 ? 2 : indentWidth;
    if (step === 1) return;
    const oddIndent = new RegExp(`(?:^|\\n)(?:[ \\t]{${step}})*[ \\t]{1,${step - 1}}(?![ \\t])`, 'g');
    while (oddIndent.test(text)) {
      const end = oddIndent.lastIndex;
      const start = text.lastIndexOf('\n', end - 1) + 1;
      if (layout.covers(file.tokens, start) || layout.covers(comments, start)) continue;
      report({ at: { start, end }, message: `indentation is not a multiple of ${step} spaces` });
    }
  },
});
