import { defineRule } from '@pplint/linter/api';
import { UNSEEN_USERS } from '../shared/caveats.ts';
import { reportUnused } from './support.ts';

export default defineRule({
  name: 'unused_class',
  presets: ['unused'],
  summary: 'No code, Hiera data or ENC output names a class.',
  why: 'Dead code is still read, searched and kept up. Roles are never reported. In a module with a `metadata.json`, or outside a control repo, only what is marked private is reported.',
  mayBeWrong: UNSEEN_USERS,
  bad: { 'manifests/site.pp': 'node default { }', 'site/profile/manifests/ftp.pp': 'class profile::ftp { }' },
  good: {
    'manifests/site.pp': `node default { include profile::ftp }`,
    'site/profile/manifests/ftp.pp': 'class profile::ftp { }',
  },
  create: (context) => reportUnused(context, 'class'),
});
