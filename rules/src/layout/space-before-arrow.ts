import { layout } from '@pplint/linter/api';
import { pairListsOf } from './support/arrows.ts';
import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: 'space_before_arrow',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A resource whose arrows are all on one line has other than one space before an arrow.',
  why: 'With nothing above or below to align with, the padding is a leftover.',
  bad: "package { 'nginx': ensure   => installed }\n",
  good: "package { 'nginx': ensure => installed }\n",
  create: ({ file, report }) => ({
    ResourceBody(body) {
      const { attributes } = body;
      if (attributes.length === 0) return;
      const first = attributes[0]!.arrow.start;
      if (layout.hasLineBreak(file.text, first, attributes.at(-1)!.arrow.start)) return;
      const pairs = pairListsOf(body).flat();
      if (pairs.some((pair) => layout.hasLineBreak(file.text, first, pair.arrow.start))) return;
      for (const pair of pairs) {
        const at = { start: layout.keyOf(pair).end, end: pair.arrow.start };
        if (at.end - at.start === 1 || !layout.isAlignable(file.text, pair)) continue;
        const fix = replace('Put one space before the arrow', at, ' ');
        report({ at, message: 'there should be one space before the arrow', fix });
      }
    },
  }),
});
