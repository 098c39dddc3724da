import { defineRule } from '@pplint/linter/api';
import { UNSEEN_USERS } from '../shared/caveats.ts';
import { reportUnused } from './support.ts';

export default defineRule({
  name: 'unused_define',
  presets: ['unused'],
  summary: 'No code or Hiera data names a defined type.',
  why: 'Dead code is still read, searched and kept up. In a module with a `metadata.json`, or outside a control repo, only what is marked private is reported.',
  mayBeWrong: UNSEEN_USERS,
  bad: { 'manifests/site.pp': 'node default { }', 'site/profile/manifests/share.pp': 'define profile::share { }' },
  good: {
    'manifests/site.pp': `node default { profile::share { 'home': } }`,
    'site/profile/manifests/share.pp': 'define profile::share { }',
  },
  create: (context) => reportUnused(context, 'resourceType'),
});
