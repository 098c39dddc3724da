import { defineRule } from '@pplint/linter/api';

const HYPHENATED = /\$?[\w:]+(-[a-z_]\w*)+/iy;

export default defineRule({
  name: 'variable_contains_dash',
  summary: 'The name of a variable has a hyphen.',
  why: 'Puppet reads `$log-dir` as a subtraction, and `"${log-dir}"` as the plain word.',
  bad: `$log-dir = '/var/log'`,
  good: `$log_dir = '/var/log'`,
  onBrokenCode: true,
  create({ file: { text }, report }) {
    const checkAt = (start: number): void => {
      HYPHENATED.lastIndex = start;
      const written = HYPHENATED.exec(text)?.[0];
      // `$total-size($list)` subtracts the result of a call.
      if (!written || text[start + written.length] === '(') return;
      const name = written.replace('$', '');
      report({
        at: { start, end: start + written.length },
        message: `the variable name $${name} has a hyphen`,
        help: `rename it to $${name.replaceAll('-', '_')}`,
      });
    };
    return {
      Variable(node, ancestors) {
        if (text[node.end] === '-' && ancestors.at(-1)?.type !== 'Interpolation') checkAt(node.start);
      },
      Interpolation({ expression }) {
        if (expression.type === 'String' && expression.quote === 'none') checkAt(expression.start);
      },
    };
  },
});
