import { defineRule } from '@pplint/linter/api';
import { insert, isBlank, lineBefore, safeFix } from '../shared/edits.ts';
import { attributeOf, onAttribute } from '../shared/resources.ts';
import { leadingText } from '../shared/words.ts';

export default defineRule({
  name: 'ensure_not_symlink_target',
  summary: 'A file gives the target of a link as its `ensure`.',
  why: 'Nothing then says that the file is a link.',
  bad: `file { '/usr/bin/vi':\n  ensure => '/usr/bin/vim',\n}`,
  good: `file { '/usr/bin/vi':\n  ensure => link,\n  target => '/usr/bin/vim',\n}`,
  fix: 'safe',
  create: ({ file, report }) =>
    onAttribute(['file'], 'ensure', (ensure, body) => {
      if (!leadingText(ensure.value).startsWith('/')) return;
      const before = lineBefore(file, ensure.start);
      const separator = isBlank(before) ? `\n${before}` : ' ';
      const arrow = file.text.slice(ensure.name.end, ensure.arrow.end);
      const edit = insert(ensure.value.start, `symlink,${separator}target${arrow} `);
      report({
        at: ensure.value,
        message: 'ensure holds the target of a link',
        help: 'ensure a link, and give the path as target',
        fix: attributeOf(body, 'target') ? undefined : safeFix('Move the path to target', edit),
      });
    }),
});
