import { defineRule } from '@pplint/linter/api';
import { RESTS_ON_ASSUMPTION } from '../shared/caveats.ts';
import { reportRefusals } from './support.ts';

export default defineRule({
  name: 'erb_error',
  presets: ['recommended'],
  summary: 'The Ruby of a template fails on the values that its caller has, such as `each` on undef or on a String.',
  why: 'The catalog does not compile. A variable that is undef, and a key that a hash lacks, are nil in Ruby, and Ruby converts nothing by itself.',
  mayBeWrong: RESTS_ON_ASSUMPTION,
  bad: `$servers = undef\nfile { '/etc/ntp.conf': content => inline_template('<%= @servers.join(" ") %>') }`,
  good: `$servers = undef\nfile { '/etc/ntp.conf': content => inline_template('<%= Array(@servers).join(" ") %>') }`,
  severity: 'error',
  checkCatalog: (context) => reportRefusals(context, 'ruby'),
});
