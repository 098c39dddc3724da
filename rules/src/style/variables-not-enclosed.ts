import { defineRule } from '@pplint/linter/api';
import { replace, safeFix } from '../shared/edits.ts';

/** Names that Puppet does not take for a variable between braces, unless they keep their `$`. */
const NEEDS_DOLLAR = /^(true|false|plan|apply)$|(^|::)[A-Z]|^0\d|^\d+\D/;

export default defineRule({
  name: 'variables_not_enclosed',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A variable in a string has no braces.',
  why: 'Braces show where the name ends.',
  bad: `notice("Hello, $name")`,
  good: `notice("Hello, \${name}")`,
  fix: 'safe',
  fixSafety: 'The braces enclose just the name that Puppet reads without them.',
  create: ({ report }) => ({
    Interpolation(node) {
      if (node.enclosed || node.expression.type !== 'Variable') return;
      const { name } = node.expression;
      const enclosed = `\${${NEEDS_DOLLAR.test(name) ? '$' : ''}${name}}`;
      report({
        at: node,
        message: `$${name} is not enclosed in braces`,
        help: `write ${enclosed}`,
        fix: safeFix('Add braces', replace(node, enclosed)),
      });
    },
  }),
});
