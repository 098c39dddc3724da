import { describe, expect, test } from 'vitest';
import { CALLS } from '../test-support/functions.ts';
import { catalogOf } from '../test-support/site.ts';

const facts = { networking: { fqdn: 'node1.example.com' }, os: { name: 'Debian', release: { major: '12' } } };

function attributeOf(code, { before = '', files = {}, reference = `Notify['a']`, name = 'message' } = {}) {
  const site = { ...files, 'manifests/site.pp': `${before}\n$value = ${code}\nnotify { 'a': message => [$value] }` };
  const { resources } = catalogOf(site, 'default', { facts });
  return resources.find((it) => it.reference === reference).attributes.get(name);
}

test.each(CALLS)('%s', (code, text) => {
  expect(attributeOf(code).text).toBe(`[${text}]`);
});

test.each([
  `['b', 'a'].sort |$a, $b| { 0 }`,
  `with([1]) |$list| { to_yaml([$list, $list]) }`,
  `to_json({ 'a' => Sensitive('b') })`,
  `sprintf('%x', -1)`,
  `parseyaml('a: :b')`,
  `base64('decode', '/w==')`,
  `range(1, 100000000)`,
  `fqdn_rand_string(100000000)`,
  `9223372036854775807 + 1`,
  `loadyaml('/etc/a.yaml', {})`,
])('%s is unknown', (code) => {
  expect(attributeOf(code).value).toBeUndefined();
});

describe('a path on the server', () => {
  const files = {
    'modules/m/metadata.json': '{"version": "1.2.3"}',
    'modules/m/manifests/init.pp': 'class m {}',
    'modules/m/files/a.yaml': 'a: [1]',
    'modules/m/files/huge.yaml': Array.from(
      { length: 40 },
      (_, at) => `k${at}: &k${at} [${at ? `*k${at - 1}, *k${at - 1}` : 1}]`,
    ).join('\n'),
    'secret.yaml': 'a: [2]',
  };

  test.each([
    [`loadyaml("\${get_module_path('m')}/files/a.yaml")`, [{ a: [1] }]],
    [`loadyaml(find_file('m/none.yaml', 'm/a.yaml'))`, [{ a: [1] }]],
    [`file("\${module_directory('m')}/files/a.yaml")`, ['a: [1]']],
    [`load_module_metadata('m')['version']`, ['1.2.3']],
    [`loadyaml("\${get_module_path('m')}/../../secret.yaml")`, undefined],
    [`loadyaml(find_file('m/huge.yaml'))`, undefined],
    [`get_module_path('m')`, undefined],
  ])('%s', (code, value) => {
    expect(attributeOf(code, { files }).value).toEqual(value);
  });
});

test.each([
  [`[getparam(User['u'], 'home'), getparam(User['u'], 'shell'), getparam(User['none'], 'home')]`, ['/u', '', '']],
  [`[getparam(Class['a::b'], 'port'), getparam(D['d'], 'size')]`, [80, '']],
  [
    `[{ 'home' => '/u' }, { 'home' => '/U' }, { 'shell' => undef }].map |$it| { defined_with_params(User['u'], $it) }`,
    [true, false, true],
  ],
  [`[tagged('a::b'), tagged('b', 'A'), tagged('c'), tagged('b', 'c')]`, [true, true, false, false]],
])('%s asks the catalog so far', (code, value) => {
  const before = `class a::b ($port = 80) {} class c {} define d ($size = 1) {}
    include a::b user { 'u': home => '/u' } d { 'd': }`;
  expect(attributeOf(code, { before }).value).toEqual([value]);
});

test.each([
  ['7.1.0', `ensure_packages('p')`, 'present'],
  ['8.5.0', `ensure_packages('p', { 'ensure' => 'present' })`, 'installed'],
  ['8.5.0', `ensure_packages({ 'p' => { 'ensure' => 'present' } })`, 'present'],
  ['9.7.0', `ensure_packages({ 'p' => { 'ensure' => 'present' } })`, 'installed'],
])('with stdlib %s, %s ensures %s', (version, before, ensure) => {
  const files = {
    'modules/stdlib/metadata.json': JSON.stringify({ version }),
    'modules/stdlib/lib/puppet/functions/ensure_packages.rb': 'Puppet::Functions.create_function(:ensure_packages) {}',
  };
  expect(attributeOf('1', { before, files, reference: `Package['p']`, name: 'ensure' }).value).toBe(ensure);
});

test.each([
  [`define d { notify { 'n': } } d { 'd': noop => true }`, 'noop', true],
  [`define d { notify { 'n': } } class c { d { 'd': noop => true } } include c`, 'noop', undefined],
  [`notify { 'n': message => [[File['/a']], 1] }`, 'message', ['File[/a]', 1]],
  [`file { '/a': mode => '0600' } notify { 'n': message => File['/a']['mode'] }`, 'message', '0600'],
  [`class c { notify { 'n': message => [$caller_module_name] } } include c`, 'message', ['']],
  [`Notify <| tag == 't' |> { message => 1 } Notify <| |> { tag +> 't' } notify { 'n': }`, 'message', 1],
  [`function f(*$r = [1]) { $r } notify { 'n': message => [f(), f(2)] }`, 'message', [[1], [2]]],
])('%s', (before, name, value) => {
  expect(attributeOf('1', { before, name, reference: `Notify['n']` })?.value).toEqual(value);
});
