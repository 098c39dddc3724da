import { defineRule, type Node } from '@pplint/linter/api';
import { isMistakenForType } from '../shared/mistaken-type.ts';
import { quoteWord } from '../shared/words.ts';

const COMPARISONS: ReadonlySet<string> = new Set(['==', '!=', 'in']);

/** Where a string is far likelier than a type from a module that is not installed. */
function standsForString(node: Node, ancestors: readonly Node[]): boolean {
  const index = ancestors.findLastIndex(({ type }) => type !== 'Array' && type !== 'Parenthesized');
  const user = ancestors[index];
  switch (user?.type) {
    case 'Binary':
      return COMPARISONS.has(user.operator);
    case 'Entry':
      return ancestors[index - 1]?.type === 'Selector';
    case 'Parameter':
      return !user.dataType && user.defaultValue !== undefined;
    case 'Assignment':
      return user.right === node || ancestors.at(-1)?.type === 'Array';
    default:
      return user?.type === 'CaseOption' || user?.type === 'Attribute' || user?.type === 'ResourceBody';
  }
}

export default defineRule({
  name: 'capitalized_bare_word',
  presets: ['upgrade'],
  category: 'fault',
  summary: 'A capitalised word without quotes is compared or used as a value.',
  why: 'Puppet 3 read it as a string. Now it is a type, so it equals no string, and Puppet fails if there is no such type.',
  mayBeWrong: 'A module that is not installed may have a type of that name.',
  bad: `if $facts['os']['family'] == Debian {\n  include apt\n}`,
  good: `if $facts['os']['family'] == 'Debian' {\n  include apt\n}`,
  fix: 'unsafe',
  fixSafety: 'A comparison that never held may now hold.',
  create: ({ project, report }) => ({
    TypeName(node, ancestors) {
      const { value } = node;
      if (!standsForString(node, ancestors) || !isMistakenForType(project, node)) return;
      report({
        at: node,
        message: `${value} is read as a type since Puppet 4, not as a string`,
        help: `write '${value}'`,
        fix: { ...quoteWord(node), safety: 'unsafe' },
      });
    },
  }),
});
