import { defineLayoutRule } from './support/define-layout-rule.ts';
import { forEachGap } from './support/gaps.ts';
import { expectAfterOpener } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_opening_brace_after',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: '`{` is followed by neither one space nor one line break.',
  why: 'Even spacing makes code quicker to scan, and keeps matters of taste out of reviews.',
  bad: "file {'/etc/motd': }\n",
  good: "file { '/etc/motd': }\n",
  create({ file, report }) {
    forEachGap(file, 'after', '{', (gap) => {
      if (gap.after.kind !== '}' || gap.lineBreaks > 0) expectAfterOpener(report, gap, ' ');
    });
  },
});
