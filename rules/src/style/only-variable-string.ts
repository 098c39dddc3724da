import { defineRule, type Expression } from '@pplint/linter/api';
import { replace, sourceOf, unsafeFix } from '../shared/edits.ts';
import { kindsOf } from '../shared/values.ts';
import { isVariableKey } from '../shared/words.ts';

function isVariableOrLookup(node: Expression): boolean {
  return node.type === 'Variable' || (node.type === 'Access' && isVariableOrLookup(node.target));
}

export default defineRule({
  name: 'only_variable_string',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A string holds nothing but one variable.',
  why: 'If the variable is a string the quotes do nothing, and if it is not, `String()` shows that it is converted.',
  mayBeWrong: 'The quotes may be there to turn a number or `undef` into a string.',
  bad: `notice("\${motd}")`,
  good: `notice($motd)`,
  fix: 'unsafe',
  fixSafety: 'The value is no longer converted to a string.',
  create: (context) => ({
    InterpolatedString(node, ancestors) {
      const part = node.parts[0];
      if (node.parts.length !== 1 || part?.type !== 'Interpolation' || !isVariableOrLookup(part.expression)) return;
      const parent = ancestors.at(-1);
      if ((parent?.type === 'Entry' && parent.key === node) || isVariableKey(node, ancestors)) return;

      const written = sourceOf(context.file, part.expression);
      const bare = written.startsWith('$') ? written : `$${written}`;
      const converts = [...kindsOf(context, part.expression)].some((kind) => kind !== 'string' && kind !== 'unknown');
      const hasComment =
        !/^"\$?\{?\s*$/.test(context.file.text.slice(node.start, part.expression.start)) ||
        !/^\s*\}?"$/.test(context.file.text.slice(part.expression.end, node.end));
      context.report({
        at: part.expression,
        message: 'string holds nothing but a variable',
        help: converts ? `write String(${bare}) to convert it` : `write ${bare}`,
        fix: converts || hasComment ? undefined : unsafeFix('Remove the quotes', replace(node, bare)),
      });
    },
  }),
});
