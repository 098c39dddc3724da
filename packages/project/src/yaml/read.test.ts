import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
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
  ['- :a\n- 2024-01-31\n- !ruby/regexp /a/', ['?', '?', '?']],
  ['a: &x {b: 1, c: 1}\nd:\n  <<: *x\n  c: 2', { a: { b: 1, c: 1 }, d: { b: 1, c: 2 } }],
  ['a: &x [*x]', { a: ['?'] }],
  ['\uFEFF# c\r\na:\tb\r\nc:\r\n', { a: 'b', c: null }],
  ['a: 1\n---\nb: 2', { a: 1 }],
  ['a:\n  b: [\n1,\n]\n  c: "x\ny"', { a: { b: [1], c: 'x y' } }],
  ['a: &k b\n*k: 1', { a: 'b', b: 1 }],
  ['a: &k b\nc: {*k: 1}', { a: 'b', c: { b: 1 } }],
  ['[[-], [-, b], b:c, {b:1}, {"b":1}, a: 1]', [['-'], ['-', 'b'], 'b:c', { 'b:1': null }, { b: 1 }, { a: 1 }]],
  ['a: "x"# c\nb: [y]# c', { a: 'x', b: ['y'] }],
  ['a: &x [{b: 1}]\nc: {<<: *x}', { a: [{ b: 1 }], c: { '<<': [{ b: 1 }] } }],
  ['a: &x {b: 1}\nc: {b: 0, <<: [*x, {b: 2, d: 3}]}', { a: { b: 1 }, c: { b: 1, d: 3 } }],
  ['{!!str <<: {b: 1}}', { '<<': { b: 1 } }],
  ['a: !vault x\nb: !pa55\nc: ! "1"\nd: !!binary eA==', { a: 'x', b: null, c: 1, d: '?' }],
  ['[2030-13-01, 2030-01-31 10:00, "2030-01-31", !!str 2030-01-31]', ['2030-13-01', '2030-01-31 10:00', '2030-01-31', '2030-01-31']],
  ['a:\n- 1\n- - 2\n-\n? k\n: v', { a: [1, [2], null], k: 'v' }],
  ['a: one\n  two\n\n  three # c\nb: \'it\'\'s\n\n  so\'', { a: 'one two\nthree', b: "it's\nso" }],
  ['a: "\\x41\\u00e9\\U0001F600\\t x\\\n  y"', { a: 'Aé😀\t xy' }],
  ['a: >\n  x\n  y\n\n   z\nb: |+\n  x\n\nc: |2-\n   x\n  \ty\nd:\n|\n x', { a: 'x y\n\n z\n', b: 'x\n\n', c: ' x\n\ty', d: 'x' }],
  ['%YAML 1.1\n%TAG !e! tag:yaml.org,2002:\n--- !e!map\na: !e!str 1\n...\n', { a: '1' }],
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
  [readYaml, 'a: *x', 'no anchor', '*x'],
  [readYaml, 'a: 1\n\t\nb: 2', 'only a tab', '\t'],
  [readYaml, "a: 'x'\n  \t\nb: 2", 'only a tab', '\t'],
  [readYaml, 'a: 1\n\t# c', 'not tabs', '\t# c'],
  [readYaml, 'a:\n-\tb', 'a space, not a tab', '\tb'],
  [readYaml, 'a: |\n  x\n\ty', 'not tabs', '\ty'],
  [readYaml, 'a: &b.c 1', "anchor's name", '&b.c 1'],
  [readYaml, 'a: *.example.com', 'starts with * or & needs quotes', '*.example.com'],
  [readYaml, 'a: [::1, 127.0.0.1]', 'starts with : needs quotes', '::1, 127.0.0.1]'],
  [readYaml, 'a: !pa#55', 'starts with ! needs quotes', '!pa#55'],
  [readYaml, '%{x}: 1', 'starts with % needs quotes', '%{x}: 1'],
  [readYaml, '# \x1B[0m\na: 1', 'control character U+001B', '\x1B[0m'],
  [readYaml, 'a: b: c', "holds ': '", ': c'],
  [readYaml, 'a: 1\n  b: 2', 'check the indent', ': 2'],
  [readYaml, 'a: 1\nb:2\nc: 3', 'expected `key: value`', 'b:2'],
  [readYaml, 'a:\n    b: 1\n  c: 2', 'not indented like', 'c: 2'],
  [readYaml, 'a: - b', 'a list starts on the line below', '- b'],
  [readYaml, 'a: "x\nb: "y"\n', 'not closed where its value ends', '"x'],
  [readYaml, "a: 'it's'", 'has ended before this', "s'"],
  [readYaml, 'a: ["x" "y"]', 'a comma', '"y"]'],
  [readYaml, 'a: {b: 1\n', 'closing } is missing', '{b: 1'],
  [readYaml, 'a: > 1.0', 'starts on the next line', '1.0'],
  [readYaml, 'a: "x"# c\nb: &k::l {c:}\nd: [', 'closing ] is missing', '['],
  [readJson, `${'['.repeat(101)}]`, '100 levels', '[]'],
  [readJson, '{"a": 1,}', 'no comma after the last', ',}'],
  [readJson, '{"a": 1\r\n\t"b": 2}', 'comma is missing', '"b": 2}'],
  [readJson, '\uFEFF{}', 'byte order mark', '\uFEFF{}'],
])('names the cause of error %#', (read, text, message, rest) => {
  const [error] = read(text).errors;
  expect(error.message).toContain(message);
  expect(text.slice(error.start).split('\n')[0]).toBe(rest);
});

test.each([
  ['a: &b::c 1\nd: *b::c', 'Puppet refuses this name for an anchor', { a: 1, d: 1 }],
  ['{a:}', "Puppet refuses ':}'", { a: null }],
  ['{a: ?b}', 'starts with ?', { a: '?b' }],
  ['"\\ud83d\\ude00"', 'surrogate pair', '😀'],
  ['a: |\n  \tb\n', 'a tab at the start', { a: '\tb\n' }],
  ['a: 1\n\uFEFFb: 2', 'byte order mark', { a: 1, b: 2 }],
  ['a: b\u2028c', 'U+2028', { a: 'b\u2028c' }],
  ['a:\n\xA0b: c\xA0d', 'U+00A0', { a: null, '\xA0b': 'c\xA0d' }],
  ['a:\tb\nc:\td', 'Puppet Server may refuse a tab', { a: 'b', c: 'd' }],
  ['a: 1\n---\nb: [', 'reads nothing from here on', { a: 1 }],
  ['  a: 1\nb: 2', 'reads nothing from here on', { a: 1 }],
])('%j is read, with a doubt', (text, message, value) => {
  const { root, doubts } = readYaml(text);
  expect(doubts).toMatchObject([{ message: expect.stringContaining(message) }]);
  expect(plain(root)).toEqual(value);
});

test.each(['a: b\t# c\n', 'a: "b\tc"\n', '---\na: 1\n...\n', 'a: 1\n--- # c\n# d\n'])('%j is beyond doubt', (text) =>
  expect(readYaml(text)).toMatchObject({ readable: true, doubts: [] }),
);

test('a no-break space is named beside the error that it causes', () =>
  expect(readYaml('a:\xA0b\nc: 1')).toMatchObject({ errors: [{}], doubts: [{ start: 2 }] }));

test('dates and Ruby objects cannot be loaded, wherever they stand', () => {
  const refused = ['2030-01-31', '2030-1-1T10:00:00Z', '2030-01-31 10:00:00 +02:00', '!ruby/regexp', '!!set'];
  const text = `${refused[0]}: [${refused[1]}]\na: ${refused[2]}\nb: ${refused[3]} /x/\nc: ${refused[4]} {d}\ne: :f`;
  expect(readYaml(text).unloadable.map(({ start, end }) => text.slice(start, end))).toEqual(refused);
});

const chainOf = (count, item) =>
  ['a0: &a0 x', ...Array.from({ length: count }, (_, n) => `a${n + 1}: &a${n + 1} [${item(`*a${n}, `)}]`)].join('\n');

test.each([
  ['aliases that multiply', chainOf(30, (alias) => alias.repeat(9)), 'million values'],
  ['brackets', '['.repeat(20_000), '500 levels'],
  ['lists', '- '.repeat(20_000), '500 levels'],
  ['aliases that nest', chainOf(600, (alias) => alias), '500 levels'],
])('%s end at a limit, which is no error', (_, text, limit) =>
  expect(readYaml(text)).toMatchObject({ errors: [], readable: false, beyondLimit: expect.stringContaining(limit) }),
);

test('whatever another library writes is read back', () => {
  const text = fc.string({ unit: fc.constantFrom(...'abé \n#-"\'\\[]{},&*!|>%@') });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      text,
      fc.integer(),
      fc.boolean(),
      fc.array(tie('value')),
      fc.dictionary(text.filter(Boolean), tie('value')),
    ),
  }));
  const style = fc.record({
    collectionStyle: fc.constantFrom('block', 'flow'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'BLOCK_LITERAL'),
  });
  // The library loses the blanks of a text that has nothing else.
  const isWritable = (data) => !/"(?: |\\n)+"/.test(JSON.stringify(data));
  fc.assert(
    fc.property(value.filter(isWritable), style, (data, options) => {
      const written = stringify({ data }, { ...options, version: '1.1', defaultKeyType: 'PLAIN' });
      expect(plain(readYaml(written).root), written).toEqual({ data });
    }),
    { seed: 1, numRuns: 300 },
  );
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
