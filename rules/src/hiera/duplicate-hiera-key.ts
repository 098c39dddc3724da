import { defineRule } from '@pplint/linter/api';
import { EXAMPLE_CONFIG } from './layer.ts';

export default defineRule({
  name: 'duplicate_hiera_key',
  presets: ['recommended'],
  category: 'fault',
  summary: 'A key is set twice in one hash of a Hiera file.',
  why: 'The last value replaces the first without a word. The two are not merged, whatever `lookup_options` says.',
  mayBeWrong: 'The later value may be the one that is meant, and then only the earlier one is a leftover.',
  bad: {
    'hiera.yaml': EXAMPLE_CONFIG,
    'data/common.yaml': 'ntp::servers: [a.example.com]\nntp::servers: [b.example.com]\n',
  },
  good: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': 'ntp::servers: [a.example.com, b.example.com]\n' },
  files: ['hieraData', 'hieraConfig'],
  checkText({ file, project, report }) {
    for (const { first, again } of project.data(file.path)?.duplicates ?? []) {
      report({
        at: again.key,
        message: `'${again.name}' is set twice, and only this value counts`,
        related: [{ at: first.key, message: 'first set here' }],
        help: 'keep one of them',
      });
    }
  },
});
