import { defineLayoutRule } from './support/define-layout-rule.ts';
import { forEachGap } from './support/gaps.ts';
import { expectGap } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_arrows_single_space_after',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: 'An arrow is followed by other than one space.',
  why: 'Values that start in one column are quick to read.',
  bad: "package { 'nginx': ensure =>installed }\n",
  good: "package { 'nginx': ensure => installed }\n",
  create({ file, report }) {
    forEachGap(file, 'after', '=>', (gap) => expectGap(report, gap, ' ', "after '=>'"));
  },
});
