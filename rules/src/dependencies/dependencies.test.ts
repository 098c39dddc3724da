import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { exampleMetadata } from './example.ts';
import { dependencyRules } from './index.ts';
import metadataConvention from './metadata-convention.ts';

const profile = (body, Puppetfile = "mod 'a/stdlib', '9.0.0'") => ({
  Puppetfile,
  'site/profile/manifests/init.pp': `class profile { ${body} }`,
});
const alone = (body, dependencies = {}) => ({
  'metadata.json': exampleMetadata('web', dependencies),
  'manifests/init.pp': `class web { ${body} }`,
});
const ntp = (Puppetfile) => ({
  Puppetfile,
  'modules/ntp/metadata.json': exampleMetadata('ntp', { 'a/stdlib': '>= 9.0.0 < 10.0.0' }),
});
const metadata = (from, to) => ({
  'site/web/metadata.json': exampleMetadata('web', { 'a/b': '1.x' }).replace(from, to),
});
const withField = (key, value) => metadata('{', `{ "${key}": ${JSON.stringify(value)},`);

/** For each rule: files, and part of its one finding, or nothing for silence. */
// prettier-ignore
const CASES = {
  undeclared_dependency: [
    [profile("nginx::server { 'a': } include nginx"), 'module nginx is used here'],
    [{ ...profile('include nginx'), '.gitignore': 'modules', 'modules/nginx/manifests/init.pp': 'class nginx { }' }, 'the Puppetfile does not list it'],
    [alone("concat::fragment { 'a': }"), 'metadata.json does not list it'],
    [profile("if defined('nginx') { include nginx } stdlib::merge({}, {})")],
    [profile('include nginx', "mod 'a/stdlib', '~> 9.0'")],
    [{ ...profile('include secrets'), 'environment.conf': 'modulepath = site:/etc/private' }],
    [{ ...profile('include local'), 'manifests/site.pp': 'class local { }' }],
    [alone("include apt if $x { include selinux } concat::fragment { 'a': }", { 'a/concat': '1.x' })],
  ],
  dependency_version: [
    [ntp("mod 'a/stdlib', git: 'u', tag: 'v8.0.0'"), 'Puppetfile warning: stdlib is at 8.0.0, but ntp needs'],
    [ntp("mod 'a/stdlib', '~> 8.1'"), 'stdlib is at ~> 8.1'],
    [{ ...ntp(''), 'modules/stdlib/metadata.json': exampleMetadata('stdlib') }, 'metadata.json warning: stdlib 1.0.0 is installed'],
    [ntp("mod 'a/stdlib', :latest")],
    [ntp("mod 'a/stdlib', '8.0.0'\nmod 'a/ntp', '0.9.0'")],
  ],
  missing_dependency: [
    [ntp("mod 'a/ntp', '1.0.0'"), 'Puppetfile warning: ntp needs module stdlib'],
    [{ ...ntp("mod 'a/ntp', '1.0.0'"), 'Puppetfile.lock': '' }],
    [{ Puppetfile: '', 'site/web/metadata.json': exampleMetadata('web', { 'puppetlabs/cron_core': '1.x' }) }],
  ],
  duplicate_module: [
    [{ Puppetfile: "mod 'a/b'\nmod 'b', git: 'u'" }, 'error: module b is listed twice'],
    [{ 'site/web/metadata.json': exampleMetadata('web', { 'a/b': '1.x', 'a-b': '2.x' }) }, 'warning: module b is listed twice'],
    [{ Puppetfile: "mod 'a/b' if ENV['X']\nmod 'c/b' unless ENV['X']" }, 'warning: module b'],
  ],
  invalid_metadata: [
    [metadata('"MIT"', 'null'), 'error: metadata.json has no "license"'],
    [metadata(/\[.*\]/, '{}'), 'must be a list'],
    [metadata('1.0.0', '1.0'), "warning: '1.0' is no version"],
    [metadata('1.x', 'v1.0.0'), 'is no version range'],
    [metadata('1.0.0', '1.0.0 '), 'is no version of'],
    [metadata('1.x', 'newest'), 'is no version range'],
    [metadata('1.x', '>= 2.0.0 < 1.0.0'), 'allows no version'],
    [metadata('a/b', 'b'), 'owner-name'],
    [metadata('"1.0.0"', '1'), 'warning: "version" must be a string'],
    [metadata('"1.x"', '1'), 'warning: a dependency is an object'],
    [withField('tags', 'web'), 'warning: "tags" must be a list'],
    [withField('requirements', { puppet: '8.x' }), '"requirements" must be a list'],
    [withField('operatingsystem_support', ['Ubuntu']), 'warning: an item of "operatingsystem_support" must be an object with "operatingsystem"'],
    [withField('operatingsystem_support', [{ os: 'Ubuntu' }]), 'must be an object with "operatingsystem"'],
    [withField('operatingsystem_support', [{ operatingsystem: 'Debian', operatingsystemrelease: [12] }]), 'must be a string'],
    [withField('operatingsystem_support', [{ operatingsystem: 'Debian', operatingsystemrelease: ['12'] }, { operatingsystem: 'Archlinux' }])],
    [withField('description', null)],
    [withField('pdk-version', [3])],
    [metadata(/\n/g, '\r\n\t')],
  ],
  metadata_convention: [
    [metadata(/"summary.*/, ''), 'warning: metadata.json has no "summary"'],
    [metadata('Manages web', 'é'.repeat(145)), 'longer than 144'],
    [metadata('Manages web', '😀'.repeat(144))],
    [metadata('MIT', 'Apache License, Version 2.0'), 'no SPDX identifier'],
    [metadata('MIT', 'GPL-3.0+')],
    [metadata('MIT', 'proprietary')],
    [metadata('Manages web', String.raw`C:\\Web \Web`), String.raw`no escape \W`],
    [metadata('"MIT"', 'null')],
    [metadata('example-web', 'example/web'), 'no slash'],
    [metadata('1.x', '>= 1.x'), 'wildcard after an operator'],
    [metadata('1.x', '>= 1.0.0')],
    [metadata('version_requirement', 'version_range'), '"version_range"'],
    [metadata(/\n$/, ''), 'line break'],
    [withField('issues_url', null), '"issues_url" is null'],
    [withField('data_provider', null)],
    [withField('project_page', 'git@example.com:web'), 'no URL'],
    [withField('types', []), 'deprecated'],
    [withField('requirements', [{ name: 'pe', version_requirement: '3.x' }]), "'pe'"],
    [withField('requirements', [{ name: 'puppet' }, { name: 'Puppet' }]), 'listed twice'],
    [{ 'site/web/metadata.json': '{}\n' }, '"name", "summary", "source"'],
  ],
};

for (const [name, cases] of Object.entries(CASES)) {
  const tester = new RuleTester(dependencyRules.find((rule) => rule.name === name));
  test.each(cases.map(([files, expected]) => ({ files, expected })))(`${name} %#: $expected`, ({ files, expected }) => {
    const findings = tester.check(files).map(({ path, severity, message }) => `${path} ${severity}: ${message}`);
    expect(findings).toEqual(expected ? [expect.stringContaining(expected)] : []);
  });
}

test.each([
  [{ strict_license: false }, metadata('MIT', 'ours'), 0],
  [{ strict_dependencies: true }, metadata('1.x', '>= 1.0.0'), 1],
  [{ strict_dependencies: true }, metadata('1.x', '~1.2'), 0],
  [
    { strict_puppet_version: true },
    withField('requirements', [{ name: 'puppet', version_requirement: '>= 4.0.0' }]),
    2,
  ],
  [{ strict_puppet_version: true }, withField('requirements', [{ name: 'puppet', version_requirement: '8.x' }]), 0],
])('metadata_convention with %j, case %#', (options, files, count) => {
  expect(new RuleTester(metadataConvention, { options }).check(files)).toHaveLength(count);
});
