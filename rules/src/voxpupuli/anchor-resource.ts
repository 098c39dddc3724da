import { defineRule } from '@pplint/linter/api';
import { resourceTypeOf } from '../shared/resources.ts';

export default defineRule({
  name: 'anchor_resource',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-anchor-check' },
  summary: 'An `anchor` resource is declared.',
  why: '`contain` does the same job without extra resources.',
  bad: `anchor { 'ntp::begin': }\n-> class { 'ntp::install': }\n-> anchor { 'ntp::end': }`,
  good: `contain ntp::install`,
  create: ({ report }) => ({
    Resource(node) {
      if (resourceTypeOf(node) !== 'anchor') return;
      report({ at: node.resourceType, message: 'anchor resource is declared', help: 'use contain instead' });
    },
  }),
});
