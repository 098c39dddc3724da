import { defineLayoutRule } from './support/define-layout-rule.ts';
import { forEachGap } from './support/gaps.ts';
import { expectBeforeCloser } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_closing_bracket_before',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: '`]` is preceded by a space or an empty line.',
  why: 'Even spacing makes code quicker to scan, and keeps matters of taste out of reviews.',
  bad: '$ports = [80, 443 ]\n',
  good: '$ports = [80, 443]\n',
  create({ file, report }) {
    forEachGap(file, 'before', ']', (gap) => expectBeforeCloser(report, gap, ''));
  },
});
