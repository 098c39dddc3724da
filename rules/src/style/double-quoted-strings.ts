import { defineRule } from '@pplint/linter/api';
import { replace, safeFix } from '../shared/edits.ts';
import { isVariableKey } from '../shared/words.ts';

const NEEDS_DOUBLE_QUOTES = /['\t\r\n]|\\[\\$"nrstu]/;

export default defineRule({
  name: 'double_quoted_strings',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A string has double quotes that it does not need.',
  why: 'Single quotes tell the reader that nothing is interpolated or escaped.',
  bad: `$owner = "root"`,
  good: `$owner = 'root'`,
  fix: 'safe',
  fixSafety: 'It is offered only for text that reads the same in both kinds of quotes.',
  create: ({ file, report }) => ({
    String(node, ancestors) {
      if (node.quote !== 'double') return;
      const content = file.text.slice(node.start + 1, node.end - 1);
      if (NEEDS_DOUBLE_QUOTES.test(content) || isVariableKey(node, ancestors)) return;
      report({
        at: node,
        message: 'double-quoted string interpolates nothing',
        help: 'use single quotes',
        fix: safeFix('Use single quotes', replace(node, `'${content}'`)),
      });
    },
  }),
});
