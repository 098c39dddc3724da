import { expect, test } from 'vitest';
import { checkSite } from './test-support/check-site.ts';
import { EVALUATION_CASES as CASES, siteWith } from './test-support/evaluation-cases.ts';

const findingsOf = async (code, files = {}, options = {}) => {
  const { faults, failures } = await checkSite(siteWith(code, files), options);
  expect(failures).toEqual([]);
  return faults.map(({ severity, rule }) => `${severity} ${rule}`);
};

test.each(CASES.filter(({ finding }) => finding))('$code is refused', async ({ code, files, finding }) => {
  expect(await findingsOf(code, files)).toContain(finding);
});

test.each(CASES.filter(({ finding }) => !finding))('$code is taken', async ({ code, files }) => {
  expect((await findingsOf(code, files)).filter((it) => it.startsWith('error'))).toEqual([]);
});

/** As much of stdlib 9 as these cases need. */
const STDLIB = {
  'modules/stdlib/lib/puppet/functions/merge.rb':
    "Puppet::Functions.create_function(:merge) do\n dispatch :old do\n repeated_param 'Any', :args\n end\nend",
  'modules/stdlib/lib/puppet/functions/stdlib/merge.rb':
    "Puppet::Functions.create_function(:'stdlib::merge') do\n dispatch :run do\n repeated_param 'Hash', :all\n end\nend",
  'modules/stdlib/lib/puppet/functions/validate_legacy.rb':
    "Puppet::Functions.create_function(:validate_legacy) do\n dispatch :run do\n repeated_param 'Any', :all\n end\nend",
  'modules/stdlib/lib/puppet/type/file_line.rb': `Puppet::Type.newtype(:file_line) do
    ensurable
    newparam(:name, namevar: true)
    newparam(:path)
    newparam(:line)
    newparam(:match)
    newparam(:match_for_absence)
  end`,
};

test.each([
  [`notice(merge({}, [1]))`, ['error function_arguments']],
  [`notice(merge({}, {}))`, []],
  [`validate_legacy(String, 'validate_string', 'a')`, ['warning function_arguments']],
  [`file_line { 'a': path => '/a' }`, ['error invalid_attribute_value']],
  [`file_line { 'a': line => 'a' }`, ['error invalid_attribute_value']],
  [`file_line { 'a': path => '/a', ensure => absent, match => 'a' }`, ['error invalid_attribute_value']],
  [`file_line { 'a': path => '/a', ensure => absent, match => 'a', match_for_absence => true }`, []],
  [`File_line { path => '/a' } file_line { 'a': line => 'a' }`, []],
])('with stdlib, %s gives %j', async (code, findings) => {
  expect(await findingsOf(code, STDLIB)).toEqual(findings);
});

test.each([
  [`notice({ 'a' => 1, 'a' => 2 })`, ['warning duplicate_key'], ['warning duplicate_key'], ['error duplicate_key']],
  [`notice('1' + 1)`, [], ['warning invalid_operation'], ['error invalid_operation']],
  [`notice($::osfamily)`, [], [], ['error unknown_variable']],
  [`class c { notice($enable) } include c`, [], ['warning unknown_variable'], ['warning unknown_variable']],
])('%s depends on the version of Puppet', async (code, ...expected) => {
  const settings = ['puppet_version: 7', '', 'puppet_version: 8'];
  expect(await Promise.all(settings.map((text) => findingsOf(code, { 'pplint.yaml': text })))).toEqual(expected);
});

test.each([
  [{ 'pplint.yaml': 'puppet_version: 8\ntop_scope_variables: [osfamily]' }],
  [{ 'pplint.yaml': 'puppet_version: 8', 'modules/m/lib/facter/a.rb': 'Facter.add(:osfamily) { setcode { 1 } }' }],
  [{ 'pplint.yaml': 'puppet_version: 8\nfacts: facts', 'facts/a.example.com.yaml': 'osfamily: Debian' }],
])('a legacy fact that the site still gives is no fault: %j', async (files) => {
  expect(await findingsOf('node default { notice($::osfamily) }', files)).toEqual([]);
});

test('a provider may come from a module, also from one that is not installed', async () => {
  const code = `package { 'a': provider => 'npm' }`;
  const provider = { 'modules/m/lib/puppet/provider/package/npm.rb': 'Puppet::Type.type(:package).provide :npm' };
  expect(await findingsOf(code)).toEqual(['error invalid_attribute_value']);
  expect(await findingsOf(code, provider)).toEqual([]);
  expect(await findingsOf(code, { Puppetfile: "mod 'puppet-nodejs', '10.0.0'" })).toEqual([]);
});

test('a path is judged by the system that the real facts name, node by node', async () => {
  const { faults } = await checkSite(
    siteWith(`node default { file { '/etc/a': } }`, {
      'pplint.yaml': 'facts: facts',
      'facts/a.example.com.yaml': 'kernel: Linux',
      'facts/b.example.com.yaml': 'kernel: windows',
      'facts/c.example.com.yaml': 'kernel: Linux',
    }),
  );
  expect(faults.map(({ message }) => message)).toEqual([expect.stringMatching(/not on Windows, for node b\.\S+$/)]);
});

test('no secret is quoted', async () => {
  const code = `user { 'a': password => 'hunter:2' } exec { 'b': command => Sensitive('login hunter3') }`;
  const { faults } = await checkSite(siteWith(code, {}));
  expect(faults.map(({ rule }) => rule)).toEqual(['invalid_attribute_value', 'invalid_attribute_value']);
  expect(faults.map(({ message }) => message).join()).not.toMatch(/hunter|login/);
});

test.each([
  ['template', 'templates/a.erb', '# managed\nx = <%= @facts["kernel"] %>\n'],
  ['epp', 'templates/a.epp', '# managed\nx = <%= $facts[kernel] %>\n'],
  ['file', 'files/a.sh', '#!/bin/sh\n/bin/true\n'],
])('the text that %s() gives is no source', async (name, path, text) => {
  const code = `file { '/a': source => ${name}('m/${path.split('/')[1]}') }`;
  expect(await findingsOf(code, { [`modules/m/${path}`]: text })).toContain('error invalid_attribute_value');
});
