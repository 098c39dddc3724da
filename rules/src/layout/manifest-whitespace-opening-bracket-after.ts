import { defineLayoutRule } from './support/define-layout-rule.ts';
import { forEachGap } from './support/gaps.ts';
import { expectAfterOpener } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_opening_bracket_after',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: '`[` is followed by a space or an empty line.',
  why: 'Even spacing makes code quicker to scan, and keeps matters of taste out of reviews.',
  bad: '$ports = [ 80, 443]\n',
  good: '$ports = [80, 443]\n',
  create({ file, report }) {
    forEachGap(file, 'after', '[', (gap) => expectAfterOpener(report, gap, ''));
  },
});
