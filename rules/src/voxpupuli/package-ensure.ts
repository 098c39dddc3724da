import { defineRule } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';
import { onAttribute } from '../shared/resources.ts';
import { insideQuotes, simpleText } from '../shared/words.ts';

export default defineRule({
  name: 'package_ensure',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-package_ensure-check' },
  summary: 'A package has `ensure => latest`.',
  why: 'Any Puppet run may then upgrade it, with no change in your code.',
  mayBeWrong: 'The site may want every upgrade at once.',
  bad: `package { 'nginx': ensure => latest }`,
  good: `package { 'nginx': ensure => installed }`,
  fix: 'unsafe',
  fixSafety: 'The package is no longer upgraded.',
  create: ({ report }) =>
    onAttribute(['package'], 'ensure', ({ value }) => {
      if (simpleText(value) !== 'latest') return;
      report({
        at: value,
        message: 'ensure => latest upgrades the package unasked',
        help: 'use installed, or a version',
        fix: unsafeFix('Ensure installed', replace(insideQuotes(value), 'installed')),
      });
    }),
});
