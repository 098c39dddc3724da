import { defineRule } from '@pplint/linter/api';

export default defineRule({
  name: 'right_to_left_relationship',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A relationship is written with `<-`.',
  why: 'A chain is easiest to follow when it reads in the order that it runs.',
  bad: `Service['ntp'] <- Package['ntp']`,
  good: `Package['ntp'] -> Service['ntp']`,
  create: ({ report }) => ({
    Relationship(node) {
      if (node.operator !== '<-') return;
      report({ at: node.operatorRange, message: 'relationship runs right to left', help: 'swap the sides and use ->' });
    },
  }),
});
