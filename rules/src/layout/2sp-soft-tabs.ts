import { layout } from '@pplint/linter/api';
import { defineLayoutRule } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: '2sp_soft_tabs',
  summary: 'A line is indented by an amount that is no multiple of the indent width.',
  why: 'Half a level makes it unclear which block a line belongs to. The indent width is two spaces unless configured.',
  bad: 'class demo {\n   include apt\n}\n',
  good: 'class demo {\n  include apt\n}\n',
  hasFix: false,
  create({ file: { text, tokens, comments }, settings: { indentWidth }, report }) {
    for (let start = 0; start < text.length; start = text.indexOf('\n', start) + 1 || text.length) {
      let end = start;
      while (text[end] === ' ' || text[end] === '\t') end++;
      if ((end - start) % indentWidth === 0 || layout.covers(tokens, start) || layout.covers(comments, start)) continue;
      report({ at: { start, end }, message: `indentation is not a multiple of ${indentWidth} spaces` });
    }
  },
});
