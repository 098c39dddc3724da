import type { Name } from '@pplint/linter/api';
import { defineLayoutRule } from './support/define-layout-rule.ts';
import { gapAt } from './support/gaps.ts';
import { expectGap } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_class_name_single_space_before',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: 'There is other than one space before the name of a class or defined type.',
  why: 'A search for `class NAME` should find the definition.',
  bad: 'class  demo {}\n',
  good: 'class demo {}\n',
  create({ file, report }) {
    function check({ name }: { readonly name: Name }): void {
      const gap = gapAt(file, name.start);
      if (gap) expectGap(report, gap, ' ', 'before the name');
    }
    return { ClassDefinition: check, DefineDefinition: check };
  },
});
