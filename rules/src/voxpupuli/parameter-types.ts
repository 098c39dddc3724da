import { defineRule } from '@pplint/linter/api';
import { onParameter } from '../shared/definitions.ts';

export default defineRule({
  name: 'parameter_types',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-param-types' },
  summary: 'A parameter of a class or defined type has no data type.',
  why: 'A wrong value then goes unnoticed until something uses it.',
  bad: `class ntp ($servers) {}`,
  good: `class ntp (Array[String] $servers) {}`,
  create: ({ report }) =>
    onParameter(({ dataType, variable }) => {
      if (dataType) return;
      report({
        at: variable,
        message: `parameter $${variable.name} has no data type`,
        help: 'put a type such as String before it',
      });
    }),
});
