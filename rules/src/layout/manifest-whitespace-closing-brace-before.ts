import { defineLayoutRule } from './support/define-layout-rule.ts';
import { forEachGap } from './support/gaps.ts';
import { expectBeforeCloser } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_closing_brace_before',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: '`}` is preceded by neither one space nor one line break.',
  why: 'Even spacing makes code quicker to scan, and keeps matters of taste out of reviews. Empty braces are written `{}`.',
  bad: "$ports = { 'http' => 80}\n",
  good: "$ports = { 'http' => 80 }\n",
  create({ file, report }) {
    forEachGap(file, 'before', '}', (gap) => expectBeforeCloser(report, gap, gap.before.kind === '{' ? '' : ' '));
  },
});
