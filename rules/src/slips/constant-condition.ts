import { defineRule, type Expression, type Node, type RuleContext } from '@pplint/linter/api';
import { CODE_FILES } from '../names/support.ts';
import { sourceOf } from '../shared/edits.ts';

const isText = ({ type }: Node): boolean => type === 'String' || type === 'Name' || type === 'InterpolatedString';

function check(context: RuleContext, test: Expression): void {
  const { file, report } = context;
  if (test.type === 'Parenthesized') return check(context, test.expression);
  if (test.type === 'Unary' && test.operator === '!') return check(context, test.operand);
  if (test.type === 'Binary' && (test.operator === 'and' || test.operator === 'or')) {
    check(context, test.left);
    return check(context, test.right);
  }
  if (test.type === 'Assignment' && isText(test.right))
    return report({ at: test.operatorRange, message: 'this assigns, and is always true', help: 'compare with ==' });
  if (!isText(test) && test.type !== 'Regex') return;
  const help = test.type === 'Name' ? `did you mean $${test.value}?` : `compare something with ${sourceOf(file, test)}`;
  report({ at: test, message: `${test.type === 'Regex' ? 'a regex' : 'a string'} is always true`, help });
}

export default defineRule({
  name: 'constant_condition',
  presets: ['recommended'],
  category: 'fault',
  summary: 'A string or a regex stands as a condition, or as one side of `and` or `or`.',
  why: 'Only `false` and `undef` are false, so it always holds. A `$` or a comparison has been left out.',
  mayBeWrong: 'The condition may have been made constant on purpose, to force a branch.',
  bad: `if $facts['os']['name'] == 'Debian' or 'Ubuntu' { include apt }`,
  good: `if $facts['os']['name'] in ['Debian', 'Ubuntu'] { include apt }`,
  files: CODE_FILES,
  create(context) {
    const visit = ({ test }: { readonly test: Expression }): void => check(context, test);
    return { If: visit, Elsif: visit, Unless: visit };
  },
});
