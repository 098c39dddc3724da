import { expect, test } from 'vitest';
import { catalogOf } from '../test-support/site.ts';

const automaticIn = (code) => catalogOf(code).edges.filter(({ how }) => how === 'autorequire');
const nameOf = ({ type, title }) => `${type}[${title}]`;

// As the relationship graph of Puppet 8 has them.
test.each([
  [
    `file { '/a': } file { '/a/b/c': owner => ['u', 'v'], group => 7 } user { ['u', 'v']: } group { '7': }`,
    ['file[/a] file[/a/b/c]', 'user[u] file[/a/b/c]'],
  ],
  [`file { '/a': } file { '/l': ensure => '/a' }`, ['file[/a] file[/l]']],
  [
    `file { ['/a', '/b', '/c d', '/e']: } exec { 'x': command => "\\"/c d\\" /e\\n/a", unless => [['/b', '/e']] }`,
    ['file[/a] exec[x]', 'file[/b] exec[x]', 'file[/c d] exec[x]'],
  ],
  [
    `group { 'g': gid => 500 } group { 'h': } user { 'u': gid => '500', groups => ['h'] }`,
    ['group[g] user[u]', 'group[h] user[u]'],
  ],
  [`user { 'root': } cron { 'c': command => 'x' }`, ['user[root] cron[c]']],
  [
    `mount { ['/', '/a', '/a/b']: } file { ['/a', '/a/b/c']: }`,
    [
      'file[/a] file[/a/b/c]',
      'mount[/] mount[/a/b]',
      'mount[/] mount[/a]',
      'mount[/a/b] file[/a/b/c]',
      'mount[/a] file[/a/b/c]',
      'mount[/a] mount[/a/b]',
    ],
  ],
  [`mount { '/a': require => File['/a/b'] } file { '/a/b': }`, []],
  [`file { '/a': } file_line { 'l': path => '/a', line => 'x' }`, ['file[/a] file_line[l]']],
  [
    `file { '/usr/share/selinux/targeted/m.pp': } selmodule { 'm': }`,
    ['file[/usr/share/selinux/targeted/m.pp] selmodule[m]'],
  ],
])('%s', (code, edges) => {
  expect(
    automaticIn(code)
      .map(({ from, to }) => `${nameOf(from)} ${nameOf(to)}`)
      .sort(),
  ).toEqual(edges);
});

test('an owner that depends on a fact gives an edge under that condition', () => {
  const code = `user { 'www': } file { '/a': owner => $facts['kernel'] ? { 'Linux' => 'www', default => 'root' } }`;
  expect(automaticIn(code)).toMatchObject([{ from: { title: 'www' }, certain: false }]);
});

test.each([
  ['C:\\a', 'C:\\a\\b\\c'],
  ['C:/a', 'C:\\a\\b'],
  ['C:\\a', 'C:/a/b'],
])('on Windows, %s comes before %s', (outer, inner) => {
  const edges = automaticIn(`file { ['${inner}', '${outer}']: }`);
  expect(edges.map(({ from, to }) => [from.title, to.title])).toEqual([[outer, inner]]);
});

test('elsewhere a backslash is a part of the name', () => {
  expect(automaticIn(`file { ['/a', '/a\\b']: }`)).toEqual([]);
});
