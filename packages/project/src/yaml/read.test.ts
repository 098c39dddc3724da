import { expect, test } from 'vitest';
import { mutations } from '../test-support/repo.ts';
import { readJson } from './read-json.ts';
import { readYaml } from './read-yaml.ts';

function plain(node) {
  if (node.kind === 'list') return node.items.map(plain);
  if (node.kind === 'map')
    return Object.fromEntries([...node.entries].map(([name, { value }]) => [name, plain(value)]));
  return node.kind === 'scalar' ? node.value : '?';
}

// prettier-ignore
test.each([
  ['[yes, Off, y, ~, "no", !!str 1]', [true, false, 'y', null, 'no', '1']],
  ['[0644, 0x1F, 1_000, -7, 089, 1.50, 1e3, 1.2.3]', [420, 31, 1000, -7, '089', 1.5, '1e3', '1.2.3']],
  ['[:a, 2024-01-31, !ruby/regexp /a/]', ['?', '?', '?']],
  ['a: &x {b: 1, c: 1}\nd:\n  <<: *x\n  c: 2', { a: { b: 1, c: 1 }, d: { b: 1, c: 2 } }],
  ['a: &x [*x]', { a: ['?'] }],
  ['\uFEFF# c\r\na:\tb\r\nc:\r\n', { a: 'b', c: null }],
  ['a: 1\n---\nb: 2', { a: 1 }],
  ['a:\n  b: [\n1,\n]\n  c: "x\ny"', { a: { b: [1], c: 'x y' } }],
  ['a: &k b\n*k: 1', { a: 'b', b: 1 }],
])('reads %j as Ruby does', (text, value) => expect(plain(readYaml(text).root)).toEqual(value));

test('positions hold after lines that only Ruby accepts', () => {
  const text = 'a: [\n1,\n2]\nb: "x\ny"\nlast: 3\n';
  const { key, value } = readYaml(text).root.entries.get('last');
  expect([text.slice(key.start, key.end), text.slice(value.start, value.end)]).toEqual(['last', '3']);
});

test.each([
  [readYaml, 'a:\n\tb: 1', 'not tabs', '\tb: 1'],
  [readYaml, 'a: "x\nb: 1', 'never closed', '"x'],
  [readYaml, 'a: %{x}', 'starts with % needs quotes', '%{x}'],
  [readYaml, 'a: "c:\\dir"', 'no escape', '\\dir"'],
  [readYaml, 'a: *x', 'no anchor &x', '*x'],
  [readJson, '{"a": 1,}', 'no comma after the last', ',}'],
  [readJson, '{"a": 1\r\n\t"b": 2}', 'comma is missing', '"b": 2}'],
  [readJson, '\uFEFF{}', 'byte order mark', '\uFEFF{}'],
])('names the cause of error %#', (read, text, message, rest) => {
  const [error] = read(text).errors;
  expect(error.message).toContain(message);
  expect(text.slice(error.start).split('\n')[0]).toBe(rest);
});

test('aliases stop expanding', () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
  const { root } = readYaml(['a0: &a0 x', ...levels].join('\n'));
  expect(JSON.stringify(plain(root)).length).toBeLessThan(2_000_000);
});

test('any text gives data or errors within it', () => {
  const sample = 'a: &x\n  b: [1, "two"]\nc:\n  <<: *x\nd: |\n  text\n';
  for (const text of [
    ...mutations(sample, ['"', '[', '}', '\t', ': ', '\n', '*', '\r', '- '], 300),
    '['.repeat(20_000),
  ]) {
    for (const { start, end } of [...readYaml(text).errors, ...readJson(text).errors])
      expect(start >= 0 && end <= text.length, text).toBe(true);
  }
});

test('a lone CR ends a line', () => expect(plain(readYaml('a: 1\r# b\rc: 2\r').root)).toEqual({ a: 1, c: 2 }));
