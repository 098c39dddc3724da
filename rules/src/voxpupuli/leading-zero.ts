import { defineRule, type Node } from '@pplint/linter/api';
import { replace, sourceOf, unsafeFix } from '../shared/edits.ts';

const USES_THE_NUMBER: ReadonlySet<string | undefined> = new Set(['Binary', 'Unary', 'Access', 'MethodCall']);

export default defineRule({
  name: 'leading_zero',
  summary: 'A number starts with a zero.',
  why: 'It is then octal: `0644` is the number 420, and is written out as that.',
  bad: `$umask = 022`,
  good: `$umask = '022'`,
  fix: 'unsafe',
  create({ file, report }) {
    const needsNumber = (user: Node | undefined): boolean =>
      user?.type === 'Parameter'
        ? user.dataType !== undefined && !/String|mode/i.test(sourceOf(file, user.dataType))
        : USES_THE_NUMBER.has(user?.type);
    return {
      Number(node, ancestors) {
        if (!/^0\d+$/.test(node.raw)) return;
        const user = ancestors.findLast(({ type }) => type !== 'Parenthesized');
        report({
          at: node,
          message: `${node.raw} is an octal number, worth ${node.value}`,
          help: 'quote it if the digits are meant',
          fix: needsNumber(user) ? undefined : unsafeFix('Add quotes', replace(node, `'${node.raw}'`)),
        });
      },
    };
  },
});
