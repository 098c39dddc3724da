import { defineRule, type Expression } from '@pplint/linter/api';
import { insert, replace, sourceOf, within } from '../shared/edits.ts';
import { kindsOf, mayBeNumber } from '../shared/values.ts';

const ORDERINGS: ReadonlySet<string> = new Set(['<', '<=', '>', '>=']);
const STRINGS: ReadonlySet<Expression['type']> = new Set(['String', 'InterpolatedString', 'Variable', 'Access']);

export default defineRule({
  name: 'version_comparison',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-version_comparison-check' },
  summary: 'A version is compared with an operator.',
  why: "Versions are strings: `'10' < '9'` is true, and comparing one with a number fails or never matches.",
  mayBeWrong: "It goes by the variable's name, and the value may be a number.",
  bad: `if $app_version >= 2 {\n  include app::v2\n}`,
  good: `if versioncmp($app_version, '2') >= 0 {\n  include app::v2\n}`,
  fix: 'unsafe',
  fixSafety: '`versioncmp()` orders differently, and refuses a value that is no string.',
  create: (context) => ({
    Binary(node) {
      const { left, operator, right } = node;
      if (left.type !== 'Variable') return;
      const compares = ORDERINGS.has(operator) || ((operator === '==' || operator === '!=') && right.type === 'Number');
      if (!compares || !/(version|release)$/.test(left.name) || mayBeNumber(context, left)) return;

      const { file } = context;
      const isString = STRINGS.has(right.type) && !mayBeNumber(context, right);
      const other = right.type === 'Number' ? `'${right.raw}'` : isString ? sourceOf(file, right) : undefined;
      const edits = [
        insert(left.start, 'versioncmp('),
        replace({ start: left.end, end: right.end }, `, ${other}) ${operator} 0`),
      ];
      // What is computed here and then compared with a number is probably a number, which versioncmp() refuses.
      const isComputed = context.analysis
        .variables(file)
        .reads.get(left)
        ?.bindings.some(({ value }) => value);
      const isGuess = right.type === 'Number' && isComputed && kindsOf(context, left).has('unknown');
      const fix = { title: 'Use versioncmp', safety: isGuess ? 'suggestion' : 'unsafe', edits } as const;
      context.report({
        at: left,
        message: `version $${left.name} is compared with ${operator}`,
        help: `use versioncmp(…) ${operator} 0`,
        fix: other && within(file.comments, node).length === 0 ? fix : undefined,
      });
    },
  }),
});
