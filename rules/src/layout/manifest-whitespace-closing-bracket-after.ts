import { defineLayoutRule } from './support/define-layout-rule.ts';
import { forEachGap } from './support/gaps.ts';
import { expectAfterCloser } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_closing_bracket_after',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: '`]` is followed by a space and punctuation, or touches something else.',
  why: 'Even spacing makes code quicker to scan, and keeps matters of taste out of reviews.',
  bad: "Package['nginx']->Service['nginx']\n",
  good: "Package['nginx'] -> Service['nginx']\n",
  create({ file, report }) {
    forEachGap(file, 'after', ']', (gap) => expectAfterCloser(report, gap));
  },
});
