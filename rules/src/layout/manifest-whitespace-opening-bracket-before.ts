import { isToken } from './support/arrows.ts';
import { defineLayoutRule } from './support/define-layout-rule.ts';
import { gapAt } from './support/gaps.ts';
import { expectGap, PREFIXES } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_opening_bracket_before',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: "There is other than one space before an array's `[`.",
  why: 'Even spacing makes code quicker to scan, and keeps matters of taste out of reviews. After `(` or `[` there is no space.',
  bad: '$ports =[80, 443]\n',
  good: '$ports = [80, 443]\n',
  create: ({ file, report }) => ({
    Array({ start }) {
      const gap = isToken(file, start) ? gapAt(file, start) : undefined;
      if (!gap || gap.lineBreaks > 0 || PREFIXES.has(gap.before.kind)) return;
      const { kind } = gap.before;
      expectGap(report, gap, kind === '(' || kind === '[' ? '' : ' ', "before '['", gap.after);
    },
  }),
});
