import { defineLayoutRule } from './support/define-layout-rule.ts';
import { forEachGap } from './support/gaps.ts';
import { expectGap } from './support/spacing.ts';

const MAY_END_LINE = new Set<string>(['(', '[', '{', ',', ';']);

export default defineLayoutRule({
  name: 'manifest_whitespace_opening_brace_before',
  summary: 'There is other than one space before `{`.',
  why: 'Even spacing makes code quicker to scan, and keeps matters of taste out of reviews. After `(` or `[` there is no space, and an item of a list may start its line.',
  bad: 'if $enabled{\n  include apt\n}\n',
  good: 'if $enabled {\n  include apt\n}\n',
  create({ file, report }) {
    forEachGap(file, 'before', '{', (gap) => {
      const { kind } = gap.before;
      // The branches of a case may be lined up.
      if (kind === ':' && gap.lineBreaks === 0 && gap.text !== '') return;
      if (gap.lineBreaks > 0 && MAY_END_LINE.has(kind)) return;
      expectGap(report, gap, kind === '(' || kind === '[' ? '' : ' ', "before '{'", gap.after);
    });
  },
});
