import { defineRule } from '@pplint/linter/api';
import { isInResourceBody } from '../shared/resources.ts';

export default defineRule({
  name: 'selector_inside_resource',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'The value of an attribute is a selector.',
  why: 'A resource is easier to read when the decisions are made before it.',
  bad: `file { '/etc/motd':\n  group => $os ? { 'FreeBSD' => 'wheel', default => 'root' },\n}`,
  good: `$group = $os ? { 'FreeBSD' => 'wheel', default => 'root' }\nfile { '/etc/motd':\n  group => $group,\n}`,
  create: ({ report }) => ({
    Selector(node, ancestors) {
      const parent = ancestors.at(-1);
      if (parent?.type !== 'Attribute' && parent?.type !== 'Entry') return;
      if (node.subject.type !== 'Variable' || parent.value !== node || !isInResourceBody(ancestors)) return;
      report({
        at: { start: parent.arrow.start, end: node.subject.end },
        message: 'selector is inside a resource',
        help: 'assign it to a variable before the resource',
      });
    },
  }),
});
