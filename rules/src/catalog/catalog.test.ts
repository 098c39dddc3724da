// What the findings say, and what is only a warning. The errors are in test/cases/semantic.
import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import unknownVariable from '../names/unknown-variable.ts';
import dependencyCycle from './dependency-cycle.ts';
import duplicateDeclaration from './duplicate-declaration.ts';
import invalidOperation from './invalid-operation.ts';
import missingParameter from './missing-parameter.ts';
import sameWindowsFile from './same-windows-file.ts';
import unresolvedReference from './unresolved-reference.ts';

const check = (rule, example) => new RuleTester(rule).check(example);
const inModule = (code, others = {}) => ({
  'modules/app/manifests/init.pp': `class app ($flag) {\n${code}\n}`,
  ...others,
});
const ABSENT = { Puppetfile: `mod 'puppetlabs-apache'` };

test('a duplicate shows both sites, the nodes, the chains and the facts', () => {
  const findings = check(
    duplicateDeclaration,
    `class base { package { 'nginx': } }
    class proxy { if $facts['os']['family'] == 'Debian' { package { 'nginx': } } }
    class web { if $facts['os']['family'] != 'Debian' { fail('no') } include base, proxy }
    node /^a/ { include web }
    node /^b/ { include ::web }`,
  );
  expect(findings).toMatchObject([
    {
      line: 2,
      severity: 'error',
      message: "Package['nginx'] is declared twice for node /^a/ (and 1 other node)",
      label: 'again here, via web > proxy',
      when: "$facts['os']['family'] is 'Debian'",
      related: [{ line: 1, message: 'first here, via web > base' }],
    },
  ]);
});

test('a cycle prints its loop', () => {
  const [finding] = check(dependencyCycle, `file { '/a': require => File['/a/b/c'] }\nfile { ['/a/b', '/a/b/c']: }`);
  expect(finding.message).toBe(
    "dependency cycle File['/a/b/c'] -> File['/a'] -> File['/a/b'] -> File['/a/b/c'] for node default",
  );
  expect(finding.related[0].message).toBe("File['/a/b'] requires File['/a'] automatically");
});

test.each([
  [duplicateDeclaration, inModule(`if $flag { user { 'a': } user { 'a': } }`), 'error'],
  [duplicateDeclaration, inModule(`user { 'a': } if $flag { user { 'a': } }`), undefined],
  [duplicateDeclaration, `user { 'a': } node 'db' { if $facts['is_virtual'] { user { 'a': } } }`, 'warning'],
  [duplicateDeclaration, `if $facts['a'] { user { 'a': } } if $facts['b'] { user { 'a': } }`, 'warning'],
  [unresolvedReference, inModule(`user { 'a': require => Group['staff'] }`), 'warning'],
  [unresolvedReference, inModule(`user { 'a': require => Group['staff'] } $groups = ['staff']`), undefined],
  [unresolvedReference, inModule(`include apache user { 'a': require => Package['httpd'] }`, ABSENT), undefined],
  [unresolvedReference, inModule(`include apache package { 'nginx': before => Package['ngnix'] }`, ABSENT), 'warning'],
  [
    missingParameter,
    inModule(`app::job { 'a': }`, { 'modules/app/manifests/job.pp': 'define app::job ($user) { }' }),
    'warning',
  ],
  [
    missingParameter,
    inModule('include app::db', { 'modules/app/manifests/db.pp': 'class app::db ($user) { }' }),
    undefined,
  ],
  [sameWindowsFile, String.raw`file { 'c:\config': } file { 'other': path => 'C:/Config/' }`, 'warning'],
  [sameWindowsFile, `file { '/config': } file { '/Config': }`, undefined],
])('%# $name', (rule, example, severity) => {
  expect(check(rule, example).map((finding) => finding.severity)).toEqual(severity ? [severity] : []);
});

test('a variable out of its scope is a warning, unless it takes certain facts', () => {
  const site = (code) => ({ 'manifests/site.pp': `node default {\n${code}\nnotice($last)\n}` });
  expect(check(unknownVariable, site('[1].each |$n| { $last = $n }'))).toMatchObject([
    { severity: 'warning', line: 3 },
  ]);
  expect(check(unknownVariable, site(`if $facts['kernel'] == 'Linux' { $last = 1 }`))).toEqual([]);
});

test.each([
  [undefined, ['warning']],
  [7, []],
  [8, ['error']],
])('with puppet_version %s, arithmetic on a String of digits gives %j', (puppetVersion, severities) => {
  const findings = new RuleTester(invalidOperation, { settings: { puppetVersion } }).check(`notice('4' * 2)`);
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});
