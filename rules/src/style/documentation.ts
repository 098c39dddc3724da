import { defineRule } from '@pplint/linter/api';
import { describe, onClassOrDefine } from '../shared/definitions.ts';
import { indexFrom } from '../shared/edits.ts';

export default defineRule({
  name: 'documentation',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A class or defined type has no comment directly above it.',
  why: 'That comment is what editors and the reference documentation show.',
  bad: `class ntp {}`,
  good: `# @summary Keeps the clock right.\nclass ntp {}`,
  create: ({ file, report }) =>
    onClassOrDefine((node) => {
      const comment = file.comments[indexFrom(file.comments, node.start) - 1];
      if (comment && /^[ \t\r]*\n?[ \t]*$/.test(file.text.slice(comment.end, node.start))) return;
      report({
        at: { start: node.start, end: node.name.end },
        message: `${describe(node)} is not documented`,
        help: 'put a comment such as "# @summary …" on the line above it',
      });
    }),
});
