import { defineRule } from '@pplint/linter/api';
import { UNSEEN_USERS } from '../shared/caveats.ts';
import { reportUnused } from './support.ts';

export default defineRule({
  name: 'unused_function',
  presets: ['unused'],
  summary: 'Nothing calls a function that is written in Puppet.',
  why: 'Dead code is still read, searched and kept up. In a module with a `metadata.json`, or outside a control repo, only what is marked private is reported.',
  mayBeWrong: UNSEEN_USERS,
  bad: { 'manifests/site.pp': 'node default { }', 'site/profile/functions/port.pp': 'function profile::port() { 21 }' },
  good: {
    'manifests/site.pp': `node default { notice(profile::port()) }`,
    'site/profile/functions/port.pp': 'function profile::port() { 21 }',
  },
  create: (context) => reportUnused(context, 'function'),
});
