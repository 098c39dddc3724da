import { defineRule } from '@pplint/linter/api';
import { within } from '../shared/edits.ts';
import { isBareWord, quoteWord } from '../shared/words.ts';

export default defineRule({
  name: 'unquoted_node_name',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A node name has no quotes.',
  why: 'A node name is a string, and only some host names can be written without quotes.',
  bad: `node web01 {}`,
  good: `node 'web01' {}`,
  fix: 'safe',
  fixSafety: 'A bare word is the same string as the word in quotes.',
  create: ({ file, report }) => ({
    NodeDefinition(node) {
      for (const name of node.matches.filter(isBareWord)) {
        report({
          at: name,
          message: `node name ${name.value} has no quotes`,
          help: `write '${name.value}'`,
          // Puppet allows comments between the parts of a dotted name.
          fix: within(file.comments, name).length > 0 ? undefined : quoteWord(name),
        });
      }
    },
  }),
});
