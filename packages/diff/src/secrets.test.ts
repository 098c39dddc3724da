import { expect, test } from 'vitest';
import { diffAfter, diffOf, HIERA, siteWith } from './test-support/compare.ts';

const SERVED = "file { '/a': source => 'puppet:///modules/m/a.yaml' }";
const data = (text: string) => ({ 'hiera.yaml': HIERA, 'data/common.yaml': text });
const served = (text: string) => ({ 'site/m/files/a.yaml': text });

test.each([
  ["file { '/a': content => Sensitive('hunter1') }", {}],
  ["file { '/a': content => 'hunter1', show_diff => false }", {}],
  ["File { show_diff => false } file { '/a': source => 'puppet:///modules/m/a.yaml' }", served('hunter1\n')],
  ["concat { '/a': show_diff => false } concat::fragment { 'f': target => '/a', content => 'hunter1' }", {}],
  ["file { '/etc/api.token': content => 'hunter1' }", {}],
  ["user { 'a': password => 'hunter1' }", {}],
  [
    'class m ($db_password) { file { "/a": content => "a\\nconnect ${db_password} now\\n" } }',
    data('m::db_password: hunter1'),
  ],
  ['class m ($db_password) { exec { "login ${db_password}": } }', data('m::db_password: hunter1')],
  ['class m ($token) { file { "/a": content => base64("encode", $token) } }', data('m::token: hunter1')],
  ['class m ($token) { if $facts[x] == $token { package { "a": } } }', data('m::token: hunter1')],
  [
    'class m ($token) { file { "/a": content => "a\\n${generate("/bin/x", "--token", "hunter1")}\\n" } }',
    data('m::token: hunter1'),
  ],
  ['class m ($db) { file { "/a": content => "a\\n${db[0][password]}\\n" } }', data('m::db: [{ password: hunter1 }]')],
  [
    'class m ($x) { file { "/a": content => $x.unwrap } }',
    data('m::x: hunter1\nlookup_options: { m::x: { convert_to: Sensitive } }'),
  ],
  [
    'class m ($password) { fail("bad ${password}") }'
      .replace('fail', 'if $password =~ /2/ { fail')
      .replace(') }', ') } }'),
    data('m::password: hunter1'),
  ],
  ["clock::peer { 'a': settings => { 'secret' => 'hunter1' } }", { Puppetfile: "mod 'acme-clock', '1.0.0'" }],
  ['include clock', { Puppetfile: "mod 'acme-clock', '1.0.0'", ...data('clock::auth_token: hunter1') }],
  [SERVED, served('user: a\npassword: hunter1\n')],
  [SERVED, served('user: a\nprivate_key: |\n  first\n  hunter1\n')],
  [SERVED, served('user a\nbindpw hunter1\n')],
  [SERVED, served('<db>\n<password>hunter1</password>\n')],
  [SERVED, served('a\nurl mysql://me:hunter1@db/x\n')],
])('%s with %j', (code, files) => {
  const site = siteWith(code, files);
  const diffs = [
    diffAfter(site, 'hunter1', 'hunter2'),
    diffAfter(site, 'hunter1', 'hunter2', { showsContainers: true }),
    diffOf({ ...site, 'site/m/manifests/init.pp': 'class m {}' }, diffEdits(site)),
  ];
  for (const diff of diffs) {
    expect(diff.changes.length + diff.events.length).toBeGreaterThan(0);
    expect(JSON.stringify(diff)).not.toMatch(/hunter|aHVudGVy/);
  }
});

const diffEdits = (site) => ({ 'site/m/manifests/init.pp': site['site/m/manifests/init.pp'].replace('/2/', '/1/') });

test('what is a secret on one side is hidden on the other', () => {
  const site = siteWith("file { '/a': content => 'hunter1' }");
  for (const now of ["Sensitive('hunter2')", "'hunter2', show_diff => false"])
    expect(JSON.stringify(diffAfter(site, "'hunter1'", now))).not.toContain('hunter');
});

test('a secret beside a change is hidden, and a changed one has its line', () => {
  const site = siteWith(SERVED, served('port: 1\npassword: hunter1\n'));
  const diffLines = (from: string, to: string) => diffAfter(site, from, to).changes[0].attributes[0].diff;
  expect(diffLines('port: 1', 'port: 2')).toEqual(['-port: 1', '+port: 2', ' password: [redacted]']);
  expect(diffLines('hunter1', 'x9')).toEqual([' port: 1', '-password: [redacted]', '+password: [redacted]']);
});

test("a define's parameter is hidden where its file has show_diff => false", () => {
  const site = siteWith("m::d { 'a': text => 'hunter1' }", {
    'site/m/manifests/d.pp': 'define m::d ($text) { file { "/${title}": content => $text, show_diff => false } }',
  });
  expect(JSON.stringify(diffAfter(site, 'hunter1', 'hunter2', { showsContainers: true }))).not.toContain('hunter');
});
