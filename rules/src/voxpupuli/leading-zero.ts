import { defineRule, matchType, type Node, type NumberLiteral, type RuleContext, types } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';
import { resourceTypeOf } from '../shared/resources.ts';
import { simpleText } from '../shared/words.ts';

const USES_THE_NUMBER: ReadonlySet<string | undefined> = new Set(['Binary', 'Unary', 'Access', 'MethodCall']);

/** Whether it is computed with, or goes to a parameter whose type refuses the string. */
function mustStayNumber({ analysis }: RuleContext, { raw }: NumberLiteral, ancestors: readonly Node[]): boolean {
  const [user, body, resource] = ancestors.filter(({ type }) => type !== 'Parenthesized').reverse();
  const quoted = types.string(raw);
  if (user?.type === 'Parameter')
    return !!user.dataType && matchType(analysis.resolveType(user.dataType), quoted).verdict === 'never';
  if (user?.type !== 'Attribute') return USES_THE_NUMBER.has(user?.type);

  const type = resourceTypeOf(body?.type === 'ResourceBody' ? resource : body);
  const name = type === 'class' && body?.type === 'ResourceBody' ? simpleText(body.title) : type;
  const signature = name ? analysis.signature({ kind: type === 'class' ? 'class' : 'resourceType', name }) : undefined;
  return (
    signature?.status === 'found' &&
    analysis.checkParameter(signature.value, user.name.value, quoted).verdict === 'never'
  );
}

export default defineRule({
  name: 'leading_zero',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-leading_zero-check' },
  summary: 'A number starts with a zero.',
  why: 'It is then octal: `0644` is the number 420, and is written out as that.',
  mayBeWrong: 'The octal number may be what is meant.',
  bad: `$umask = 022`,
  good: `$umask = '022'`,
  fix: 'unsafe',
  fixSafety: 'The value changes from a number to a string.',
  create: (context) => ({
    Number(node, ancestors) {
      if (!/^0\d+$/.test(node.raw)) return;
      context.report({
        at: node,
        message: `${node.raw} is an octal number, worth ${node.value}`,
        help: 'quote it if the digits are meant, or write it in decimal',
        fix: mustStayNumber(context, node, ancestors)
          ? undefined
          : unsafeFix('Add quotes', replace(node, `'${node.raw}'`)),
      });
    },
  }),
});
