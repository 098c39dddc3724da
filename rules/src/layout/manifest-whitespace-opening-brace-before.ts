import { defineLayoutRule } from './support/define-layout-rule.ts';
import { forEachGap, type Gap } from './support/gaps.ts';
import { expectGap, PREFIXES } from './support/spacing.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_opening_brace_before',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: 'There is other than one space before `{`.',
  why: 'Even spacing makes code quicker to scan, and keeps matters of taste out of reviews. After `(` or `[` there is no space, and a hash may start its line unless it follows `=` or `=>`.',
  bad: 'if $enabled{\n  include apt\n}\n',
  good: 'if $enabled {\n  include apt\n}\n',
  create({ file, report }) {
    const hashes = new Set<number>();
    function check(gap: Gap): void {
      const { kind } = gap.before;
      const isHash = hashes.has(gap.end);
      if (isHash && (gap.lineBreaks > 0 ? kind !== '=' && kind !== '=>' : PREFIXES.has(kind))) return;
      // The branches of a case may be lined up.
      if (kind === ':' && gap.lineBreaks === 0 && gap.text !== '') return;
      expectGap(report, gap, kind === '(' || kind === '[' ? '' : ' ', "before '{'", gap.after);
    }
    return {
      Hash: (node) => void hashes.add(node.start),
      end: () => forEachGap(file, 'before', '{', check),
    };
  },
});
