import { defineRule } from '@pplint/linter/api';
import { insert, isBlank, lineBefore, unsafeFix } from '../shared/edits.ts';
import { attributeOf, onAttribute } from '../shared/resources.ts';
import { flatten, leadingText } from '../shared/words.ts';

export default defineRule({
  name: 'ensure_not_symlink_target',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A file gives the target of a link as its `ensure`.',
  why: 'Nothing then says that the file is a link.',
  bad: `file { '/usr/bin/vi':\n  ensure => '/usr/bin/vim',\n}`,
  good: `file { '/usr/bin/vi':\n  ensure => link,\n  target => '/usr/bin/vim',\n}`,
  fix: 'unsafe',
  fixSafety: 'A default, an override or a collector in any file may set or test `ensure` or `target`.',
  create: ({ file, report }) =>
    onAttribute(['file'], 'ensure', (ensure, body) => {
      if (!leadingText(ensure.value).startsWith('/')) return;
      const before = lineBefore(file, ensure.start);
      const separator = isBlank(before) ? `\n${before}` : ' ';
      const arrow = file.text.slice(ensure.name.end, ensure.arrow.end);
      const edit = insert(ensure.value.start, `symlink,${separator}target${arrow} `);
      // Every other body would get the target, also one that is no link.
      const isShared = flatten(body.title).some(({ type }) => type === 'Default');
      report({
        at: ensure.value,
        message: 'ensure holds the target of a link',
        help: 'ensure a link, and give the path as target',
        // A default, an override or a collector in any file may set or test either attribute.
        fix: isShared || attributeOf(body, 'target') ? undefined : unsafeFix('Move the path to target', edit),
      });
    }),
});
