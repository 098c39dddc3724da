import { defineRule } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';
import { onAttribute } from '../shared/resources.ts';
import { simpleText } from '../shared/words.ts';

const SYMBOLIC = /^[ugoa]*[-=+][-=+rstwxXugo]*$/;

export default defineRule({
  name: 'file_mode',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A file mode is neither four octal digits nor symbolic.',
  why: 'Four digits make it plain that the setuid, setgid and sticky bits are managed too.',
  bad: `file { '/etc/motd': mode => '644' }`,
  good: `file { '/etc/motd': mode => '0644' }`,
  fix: 'unsafe',
  fixSafety: 'Code in any file may compare the mode as text, and `420` may be meant as the number that `0644` is.',
  create: ({ report }) =>
    onAttribute(['file', 'concat'], 'mode', ({ value }) => {
      const mode = value.type === 'Number' ? value.raw : simpleText(value);
      if (mode === undefined || /^[0-7]{4}$/.test(mode) || mode.split(',').every((part) => SYMBOLIC.test(part))) return;
      const padded = /^[0-7]{3}$/.test(mode) ? `'0${mode}'` : undefined;
      report({
        at: value,
        message: 'mode is neither four octal digits nor symbolic',
        help: `write ${padded ?? "it like '0644' or 'u=rw,go=r'"}`,
        // Code in any file may compare the mode as text, and 420 may be meant as the number that 0644 is.
        fix: padded ? unsafeFix(`Write ${padded}`, replace(value, padded)) : undefined,
      });
    }),
});
