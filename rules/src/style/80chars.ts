import { defineRule } from '@pplint/linter/api';
import { reportLongLines } from '../shared/long-lines.ts';

export default defineRule({
  name: '80chars',
  presets: [],
  origin: { tool: 'puppet-lint' },
  summary: 'A line is longer than 80 characters.',
  why: 'Short lines fit side by side in a diff. Lines with a URL or a `template()` call are exempt.',
  mayBeWrong: 'Some strings, such as keys, cannot be split.',
  bad: `$motd = '${'All work and no play. '.repeat(4)}'`,
  good: `$motd = file('profile/motd')`,
  create: (context) => reportLongLines(context, 80),
});
