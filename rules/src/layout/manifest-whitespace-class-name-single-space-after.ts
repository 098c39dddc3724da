import type { Name } from '@pplint/linter/api';
import { defineLayoutRule } from './support/define-layout-rule.ts';
import { gapAt } from './support/gaps.ts';
import { expectGap } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_class_name_single_space_after',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: 'There is other than one space after the name of a class or defined type.',
  why: 'The space tells a definition from a function call.',
  bad: 'class demo($port = 80) {}\n',
  good: 'class demo ($port = 80) {}\n',
  create({ file, report }) {
    function check({ name }: { readonly name: Name }): void {
      const gap = gapAt(file, name.end);
      if (gap) expectGap(report, gap, ' ', 'after the name', name);
    }
    return { ClassDefinition: check, DefineDefinition: check };
  },
});
