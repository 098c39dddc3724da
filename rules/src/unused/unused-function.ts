import { defineRule } from '@pplint/linter/api';
import { reportUnused } from './support.ts';

export default defineRule({
  name: 'unused_function',
  presets: ['unused'],
  summary: 'Nothing calls a function that is written in Puppet.',
  why: 'Dead code is still read, searched and kept up. In a module with a `metadata.json`, or outside a control repo, only what is marked private is reported.',
  mayBeWrong: 'Ruby, an ENC without its output, or another repository may use it.',
  bad: { 'manifests/site.pp': 'node default { }', 'site/profile/functions/port.pp': 'function profile::port() { 21 }' },
  good: {
    'manifests/site.pp': `node default { notice(profile::port()) }`,
    'site/profile/functions/port.pp': 'function profile::port() { 21 }',
  },
  create: (context) => reportUnused(context, 'function'),
});
