import { defineRule } from '@pplint/linter/api';
import { resourceTypeOf } from '../shared/resources.ts';
import { reportLeadingColons } from './leading-colons.ts';

const INCLUDES: ReadonlySet<string> = new Set(['include', 'contain', 'require']);

export default defineRule({
  name: 'relative_classname_inclusion',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-absolute_classname-check' },
  summary: 'A class is included, declared or inherited with a leading `::`.',
  why: 'Since Puppet 4 class names are always absolute, so the `::` says nothing.',
  bad: `include ::ntp`,
  good: `include ntp`,
  fix: 'safe',
  fixSafety: 'Puppet resolves the name in the same way with and without the `::`.',
  create: (context) => ({
    Call(node) {
      if (node.callee.type === 'Name' && INCLUDES.has(node.callee.value)) reportLeadingColons(context, node.arguments);
    },
    Resource(node) {
      if (resourceTypeOf(node) !== 'class') return;
      const titles = node.bodies.map(({ title }) => title);
      reportLeadingColons(context, titles);
    },
    ClassDefinition({ parent }) {
      if (parent) reportLeadingColons(context, [parent]);
    },
  }),
});
