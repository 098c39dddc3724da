import { defineRule } from '@pplint/linter/api';

export default defineRule({
  name: 'names_containing_dash',
  summary: 'The name of a class or defined type has a hyphen.',
  why: 'Puppet 4 and later refuse it.',
  bad: `class web-server {}`,
  good: `class web_server {}`,
  onBrokenCode: true,
  create({ file: { errors, tokens }, report }) {
    if (errors.length === 0) return;
    tokens.forEach((token, index) => {
      const keyword = tokens[index - 1]?.text;
      if (token.kind !== 'word' || !token.text.includes('-') || (keyword !== 'class' && keyword !== 'define')) return;
      report({
        at: token,
        message: `the name ${token.text} has a hyphen`,
        help: `rename it to ${token.text.replaceAll('-', '_')}, with its file and its uses`,
      });
    });
  },
});
