import { expect, test } from 'vitest';
import { lint, linterFor } from './test-support/lint.ts';

test.each([
  ['after code it covers that line', '$a = foo # lint:ignore:no_foo\n$b = foo\n', ['a.pp:2 no_foo']],
  [
    'alone it opens a block',
    '# lint:ignore:no_foo\n$a = foo\n$b = bar\n# lint:endignore\n$c = foo\n',
    ['a.pp:3 no_bar', 'a.pp:5 no_foo'],
  ],
  ['several names', '$a = [foo, bar] # lint:ignore:no_foo lint:ignore:no_bar\n', []],
  [
    'an end closes the latest block',
    '# lint:ignore:no_foo\n# lint:ignore:no_bar\n# lint:endignore\n$a = [foo, bar]\n# lint:endignore\n',
    ['a.pp:4 no_bar'],
  ],
  ['an unclosed block ignores nothing', '# lint:ignore:no_foo\n$a = foo\n', ['a.pp:2 no_foo']],
  ['the comment must start with it', '$a = foo # see lint:ignore:no_foo\n', ['a.pp:1 no_foo']],
  ['not inside a string', "$a = [foo, '# lint:ignore:no_foo']\n", ['a.pp:1 no_foo']],
  ['in a block comment', '$a = foo /* lint:ignore:no_foo */\n', []],
  ['with CRLF and a tab', '\t#\tlint:ignore:no_foo\r\n$a = foo\r\n#lint:endignore\r\n', []],
  ['never a syntax error', '$a = ) # lint:ignore:syntax\n', ['a.pp:1 syntax error']],
])('%s', async (_, text, expected) => {
  expect(await lint({ 'a.pp': text })).toEqual(expected);
});

test('an ignored finding keeps its reason', async () => {
  const { findings } = await linterFor({ 'a.pp': '$a = foo # lint:ignore:no_foo the vendor wants it\n' }).check([
    '/repo',
  ]);
  expect(findings.map(({ ignored }) => ignored)).toEqual([{ reason: 'the vendor wants it' }]);
});
