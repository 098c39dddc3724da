import { defineRule, type Node } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';

/** In `Enum['true']`, a title or a hash key only the string will do. */
function mustBeString(node: Node, parent: Node | undefined): boolean {
  return (
    parent?.type === 'Access' || parent?.type === 'ResourceBody' || (parent?.type === 'Entry' && parent.key === node)
  );
}

export default defineRule({
  name: 'quoted_booleans',
  presets: [],
  origin: { tool: 'puppet-lint' },
  summary: '`true` or `false` is in quotes.',
  why: "It is then a string, and `'false'` counts as true in a condition.",
  mayBeWrong: 'The receiver may want the text, as a line of a configuration file does.',
  bad: `$enabled = 'false'`,
  good: `$enabled = false`,
  fix: 'unsafe',
  fixSafety: "The value changes its type, and `'false'` its truth.",
  create: ({ report }) => ({
    String(node, ancestors) {
      if (node.value !== 'true' && node.value !== 'false') return;
      report({
        at: node,
        message: `'${node.value}' is a string, not a Boolean`,
        help: 'remove the quotes if a Boolean is meant',
        fix: mustBeString(node, ancestors.at(-1))
          ? undefined
          : unsafeFix('Remove the quotes', replace(node, node.value)),
      });
    },
  }),
});
