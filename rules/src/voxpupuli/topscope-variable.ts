import { defineRule } from '@pplint/linter/api';
import { isClassOrDefine } from '../shared/definitions.ts';
import { replace, safeFix } from '../shared/edits.ts';

export default defineRule({
  name: 'topscope_variable',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-topscope-variable-check' },
  summary: "A class's variable is read with a leading `::`.",
  why: 'Since Puppet 4 qualified names are always absolute, so the `::` says nothing.',
  bad: `class ntp::config {\n  notice($::ntp::servers)\n}`,
  good: `class ntp::config {\n  notice($ntp::servers)\n}`,
  fix: 'safe',
  fixSafety: 'Puppet resolves the name in the same way with and without the `::`.',
  create({ file, report }) {
    if (!file.tree.statements.some(isClassOrDefine)) return undefined;
    return {
      Variable(node) {
        const { name } = node;
        if (!name.startsWith('::') || !name.includes('::', 2)) return;
        const start = node.end - name.length;
        report({
          at: node,
          message: `$${name} starts with ::`,
          help: `write $${name.slice(2)}`,
          fix: safeFix('Remove ::', replace({ start, end: start + 2 }, '')),
        });
      },
    };
  },
});
