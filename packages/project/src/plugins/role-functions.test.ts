import { Lines } from '@pplint/grammar';
import { expect, test } from 'vitest';
import { readFunction } from './ruby-functions.ts';

const INCLUDE = "call_function('include', 'role::' + name)";

// prettier-ignore
test.each([
  [INCLUDE, { variable: undefined }],
  [`scope['role'] = name\n${INCLUDE}`, { variable: 'role', separator: '::' }],
  [`name = given.sub(/^::/, '')\nscope['r'] = name.gsub('::', '/')\n${INCLUDE}`, { variable: 'r', separator: '/' }],
  ["name = args[0]\ncompiler.topscope.setvar('role', name)\nfunction_include([\"role::#{name}\"])", { variable: 'role' }],
  [`whole = 'role::' + name\nscope['role'] = whole\n${INCLUDE}`, undefined],
  [`scope['role'] = name.upcase\n${INCLUDE}`, undefined],
  [`call_function('include', 'base')\n${INCLUDE}`, undefined],
  [`names.each { |name| ${INCLUDE} }`, undefined],
])('%j gives a role as %j', (body, expected) => {
  const text = `Puppet::Functions.create_function(:f) do\ndef f(name, given, args)\n${body}\nend\nend`;
  const { givesRole } = readFunction({ path: '/f.rb', text, lines: new Lines(text) }, 'f');
  expect(givesRole).toEqual(expected && expect.objectContaining({ prefix: 'role::', ...expected }));
});
