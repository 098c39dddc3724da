import { defineRule, type Node } from '@pplint/linter/api';
import { simpleText } from '../shared/words.ts';

function isInlineTemplate(node: Node | undefined): boolean {
  const name = node?.type === 'Call' ? simpleText(node.callee) : node?.type === 'MethodCall' && node.name.value;
  return name === 'inline_epp' || name === 'inline_template';
}

export default defineRule({
  name: 'single_quote_string_with_variables',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint', severity: 'error' },
  summary: 'A single-quoted string holds `${`.',
  why: 'Nothing is interpolated between single quotes.',
  mayBeWrong: 'The `${…}` may be meant for a shell or another program.',
  bad: `notice('Hello, \${name}')`,
  good: `notice("Hello, \${name}")`,
  create: ({ report }) => ({
    String(node, ancestors) {
      if (node.quote !== 'single' || !node.value.includes('${') || isInlineTemplate(ancestors.at(-1))) return;
      report({
        at: node,
        message: '${…} in single quotes is not interpolated',
        help: 'use double quotes; if the text is meant for a shell, write "\\${…}"',
      });
    },
  }),
});
