import { defineRule } from '@pplint/linter/api';
import { reportLongLines } from '../shared/long-lines.ts';

export default defineRule({
  name: '140chars',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A line is longer than 140 characters.',
  why: 'Long lines wrap or scroll in reviews. Lines with a URL or a `template()` call are exempt.',
  mayBeWrong: 'Some strings, such as keys, cannot be split.',
  bad: `$motd = '${'All work and no play. '.repeat(7)}'`,
  good: `$motd = file('profile/motd')`,
  create: (context) => reportLongLines(context, 140),
});
