import { defineRule } from '@pplint/linter/api';
import { isBareWord, quoteWord } from '../shared/words.ts';

export default defineRule({
  name: 'unquoted_node_name',
  summary: 'A node name has no quotes.',
  why: 'A node name is a string, and only some host names can be written without quotes.',
  bad: `node web01 {}`,
  good: `node 'web01' {}`,
  fix: 'safe',
  create: ({ report }) => ({
    NodeDefinition(node) {
      for (const name of node.matches.filter(isBareWord)) {
        report({
          at: name,
          message: `node name ${name.value} has no quotes`,
          help: `write '${name.value}'`,
          fix: quoteWord(name),
        });
      }
    },
  }),
});
