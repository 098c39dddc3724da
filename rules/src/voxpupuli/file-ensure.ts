import { defineRule } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';
import { attributeOf, onAttribute } from '../shared/resources.ts';
import { insideQuotes, simpleText } from '../shared/words.ts';

export default defineRule({
  name: 'file_ensure',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-file_ensure-check' },
  summary: 'A file has `ensure => present`.',
  why: 'That accepts whatever is at the path, so a directory or link there stays, and the content is not managed.',
  mayBeWrong: 'Any kind of file may do, as where an administrator may put a link in its place.',
  bad: `file { '/etc/motd': ensure => present }`,
  good: `file { '/etc/motd': ensure => file }`,
  fix: 'unsafe',
  fixSafety: 'A link or directory at that path is no longer accepted.',
  create: ({ report }) =>
    onAttribute(['file'], 'ensure', ({ value }, body) => {
      if (simpleText(value) !== 'present') return;
      const kind = attributeOf(body, 'target') ? 'link' : 'file';
      // A recursive copy is a directory, which `file` would replace.
      const fix = attributeOf(body, 'recurse')
        ? undefined
        : unsafeFix(`Ensure a ${kind}`, replace(insideQuotes(value), kind));
      report({
        at: value,
        message: 'ensure => present accepts any kind of file',
        help: 'use file, directory or link',
        fix,
      });
    }),
});
