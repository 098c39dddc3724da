import { defineLayoutRule } from './support/define-layout-rule.ts';
import { gapAt } from './support/gaps.ts';
import { expectGap } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_inherits_name_single_space_before',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: '`inherits` is followed by other than one space.',
  why: 'A search for `inherits NAME` should find every subclass.',
  bad: 'class demo inherits  demo::params {}\n',
  good: 'class demo inherits demo::params {}\n',
  create: ({ file, report }) => ({
    ClassDefinition({ parent }) {
      const gap = parent && gapAt(file, parent.start);
      if (gap) expectGap(report, gap, ' ', "after 'inherits'");
    },
  }),
});
