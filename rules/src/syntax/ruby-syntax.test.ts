import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import rubySyntax from './ruby-syntax.ts';

const BROKEN = 'def (\n';
const TYPE = { 'puppet/type/t.rb': 'Puppet::Type.newtype(:t) {}' };
const FUNCTION = 'Puppet::Functions.create_function(:f) {}';

function check(lib, code = '', others = {}, options = {}) {
  const files = Object.entries(lib).map(([path, text]) => [`modules/m/lib/${path}`, text]);
  return new RuleTester(rubySyntax, options).check({
    'manifests/site.pp': code,
    ...others,
    ...Object.fromEntries(files),
  });
}

// Puppet 8 fails on the errors, and compiles with the warnings.
test.each([
  ['error', { 'puppet/functions/m/f.rb': BROKEN }, 'm::f()'],
  ['warning', { 'puppet/functions/m/f.rb': BROKEN }, 'notice(1)'],
  ['error', { 'puppet/parser/functions/f.rb': BROKEN }, '1.f'],
  ['warning', { 'puppet/functions/f.rb': FUNCTION, 'puppet/parser/functions/f.rb': BROKEN }, 'f()'],
  ['warning', { 'puppet/parser/functions/join.rb': BROKEN }, 'join([])'],
  ['error', { 'puppet/type/t.rb': BROKEN }, 't { a: }'],
  ['error', { ...TYPE, 'puppet/provider/t/p.rb': BROKEN }, 't { a: }'],
  ['warning', { ...TYPE, 'puppet/provider/t/p.rb': BROKEN }, ''],
  ['warning', { ...TYPE, 'puppet/provider/t/old/p.rb': BROKEN }, 't { a: }'],
  ['error', { 'puppet/datatypes/d.rb': BROKEN }, 'notice(1 =~ D)'],
  ['warning', { 'facter/a.rb': BROKEN }, "notice($facts['a'])"],
  [
    'error',
    {
      'puppet/functions/f.rb': `require 'puppet_x/a'\n${FUNCTION}`,
      'puppet_x/a.rb': "require_relative 'b'",
      'puppet_x/b.rb': BROKEN,
    },
    'f()',
  ],
  [
    'error',
    {
      'puppet/functions/f.rb': `require File.join(__dir__, '..', 'util', 'b')\n${FUNCTION}`,
      'puppet/util/b.rb': BROKEN,
    },
    'f()',
  ],
  ['warning', { 'puppet/functions/f.rb': `require 'json'\n${FUNCTION}`, 'puppet_x/json.rb': BROKEN }, 'f()'],
  [
    'warning',
    { 'puppet/functions/f.rb': `require 'puppet_x/b' if ENV['B']\n${FUNCTION}`, 'puppet_x/b.rb': BROKEN },
    'f()',
  ],
])('%s for %j with %j', (severity, lib, code) => expect(check(lib, code)).toMatchObject([{ severity }]));

test('a backend of Hiera is in use', () => {
  const hiera = { 'hiera.yaml': 'version: 5\nhierarchy:\n  - name: a\n    lookup_key: f\n' };
  expect(check({ 'puppet/functions/f.rb': BROKEN }, '', hiera)).toMatchObject([{ severity: 'error' }]);
});

test.each(['f(a:)', 'def a = 1', 'a => b', 'def a(&) end'])('%s is too new only for Puppet 7', (text) => {
  expect(check({ 'facter/a.rb': text })).toEqual([]);
  const found = check({ 'facter/a.rb': text }, '', {}, { settings: { puppetVersion: 7 } });
  expect(found).toMatchObject([{ severity: 'warning', message: expect.stringContaining('needs Ruby 3') }]);
});

test('Ruby that Puppet never loads is not read', () => {
  expect(check({}, '', { 'modules/m/files/lib/a.rb': BROKEN, 'modules/m/spec/a_spec.rb': BROKEN })).toEqual([]);
});

test.each([
  ['Facter.add(:a) do\n  setcode do\n    if é\n      1\n  end\nend\n', 3],
  ['Facter.add(:a) do\n  setcode do\n    if a\n      1\n    elsif b\n      2\n    end\nend\n', 2],
  ['Facter.add(:a) do\n  a = if b\n        1\n      end\n', 1],
  ["# é😀\nFacter.add(:a) do\n  setcode { 'a' )\nend\n", 3],
  ['a = [1,\n', 1],
  ['a = /b # )\n/x\nc = /^)d/\n', 3],
])('%j is blamed on line %i', (text, line) => {
  for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`])
    expect(check({ 'facter/a.rb': saved })).toMatchObject([{ line }]);
});
