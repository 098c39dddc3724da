import { defineRule } from '@pplint/linter/api';
import { onClassOrDefine } from '../shared/definitions.ts';
import { replace, unsafeFix } from '../shared/edits.ts';

export default defineRule({
  name: 'names_containing_uppercase',
  presets: ['recommended', 'puppet-lint', 'voxpupuli', 'upgrade'],
  origin: { tool: 'puppet-lint', severity: 'error' },
  summary: 'The name of a class or defined type has a capital.',
  why: 'Puppet looks for the file under the lower-case name, and refuses a capital at the start of a segment.',
  bad: `class webServer {}`,
  good: `class web_server {}`,
  fix: 'unsafe',
  fixSafety: 'The file may need renaming too.',
  onBrokenCode: true,
  create: ({ report }) =>
    onClassOrDefine(({ name }) => {
      const lower = name.value.toLowerCase();
      if (lower === name.value) return;
      report({
        at: name,
        message: `the name ${name.value} has a capital`,
        help: `write ${lower}, and name its file to match`,
        fix: unsafeFix(`Rename to ${lower}`, replace(name, lower)),
      });
    }),
});
