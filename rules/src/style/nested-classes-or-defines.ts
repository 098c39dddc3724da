import { defineRule } from '@pplint/linter/api';
import { describe, onClassOrDefine } from '../shared/definitions.ts';

export default defineRule({
  name: 'nested_classes_or_defines',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A class or defined type is defined inside a class.',
  why: 'Its real name then starts with that of the outer class, and no file has that name.',
  bad: `class ntp {\n  class config {}\n}`,
  good: `class ntp {}\nclass ntp::config {}`,
  create: ({ report }) =>
    onClassOrDefine((node, ancestors) => {
      if (!ancestors.some((ancestor) => ancestor.type === 'ClassDefinition')) return;
      report({
        at: { start: node.start, end: node.name.end },
        message: `${describe(node)} is defined inside a class`,
        help: 'move it to a file of its own, under its full name',
      });
    }),
});
