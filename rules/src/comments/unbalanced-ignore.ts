import { defineRule } from '@pplint/linter/api';

export default defineRule({
  name: 'unbalanced_ignore',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  summary: 'A lint:ignore block is never closed, or a lint:endignore closes nothing.',
  why: 'Alone on its line, lint:ignore opens a block, and a block without its lint:endignore ignores nothing.',
  bad: `# lint:ignore:double_quoted_strings\n$motd = "Welcome"`,
  good: `# lint:ignore:double_quoted_strings\n$motd = "Welcome"\n# lint:endignore`,
  severity: 'info',
  files: ['manifest', 'plan', 'epp', 'hieraData', 'hieraConfig', 'puppetfile'],
  checkControlComments({ controlComments, report }) {
    for (const at of controlComments.filter(({ state }) => state === 'unbalanced')) {
      if (at.rule === '') report({ at, message: 'lint:endignore has no block to close', help: 'remove it' });
      else {
        report({
          at,
          message: `lint:ignore:${at.rule} opens a block that is never closed, so it ignores nothing`,
          help: "add '# lint:endignore' below the code, or move the comment to the end of its line",
        });
      }
    }
  },
});
