import { defineRule } from '@pplint/linter/api';
import { sourceOf } from '../shared/edits.ts';
import { onAttribute } from '../shared/resources.ts';
import { isBareWord, quoteWord } from '../shared/words.ts';

export default defineRule({
  name: 'unquoted_file_mode',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A file mode has no quotes.',
  why: 'Without quotes it is a number, and Puppet accepts only a string.',
  bad: `file { '/etc/motd': mode => 0644 }`,
  good: `file { '/etc/motd': mode => '0644' }`,
  fix: 'safe',
  fixSafety:
    'A symbolic mode is the same string in quotes. For a number the fix is unsafe, since its digits may not be the mode that was meant.',
  create: ({ file, report }) =>
    onAttribute(['file', 'concat'], 'mode', ({ value }) => {
      if (value.type !== 'Number' && !isBareWord(value)) return;
      const mode = sourceOf(file, value);
      const isMode = value.type !== 'Number' || /^[0-7]+$/.test(mode);
      report({
        at: value,
        message: `mode ${mode} has no quotes`,
        help: "write it as a string, like '0644'",
        // The digits of a number, read as octal, may be another mode than the one that was meant.
        fix: isMode
          ? { ...quoteWord({ ...value, value: mode }), safety: value.type === 'Number' ? 'unsafe' : 'safe' }
          : undefined,
      });
    }),
});
