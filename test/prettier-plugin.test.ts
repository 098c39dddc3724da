import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratchFolders } from './test-support/scratch.ts';

const scratch = scratchFolders();
const COMMAND = [
  path.join(ROOT, 'node_modules/prettier/bin/prettier.cjs'),
  '--plugin',
  path.join(ROOT, 'dist/prettier.mjs'),
];
const prettier = (folder, args, input?) => folder.run(process.execPath, [...COMMAND, ...args], { input });

test('rewrites files as pplint format does, and keeps their line endings', async () => {
  const wide = `[${'1111, '.repeat(20)}1]`;
  const cases = {
    'wide.pp': [`$a=${wide}\n`, `$a = ${wide}\n`],
    'crlf.pp': ["$a='b\r\nc'\r\n", "$a = 'b\r\nc'\r\n"],
    'mixed.pp': ["$a=1\n$b='c\r\nd\re'\n", "$a = 1\n$b = 'c\r\nd\re'\n"],
    'four/a.pp': ['if $a {\nb()\n}\n', 'if $a {\n    b()\n}\n'],
    'tabs/a.pp': ['if $a {\nb()\n}\n', 'if $a {\n  b()\n}\n'],
    'm/plans/a.pp': ['plan m::a(){}\n', 'plan m::a() {}\n'],
    'broken.pp': ['$a=]\n', '$a=]\n'],
  };
  const folder = scratch(Object.fromEntries(Object.entries(cases).map(([name, [before]]) => [name, before])));
  folder.write({
    '.editorconfig':
      'root = true\n[*]\nend_of_line = lf\n[four/*.pp]\nindent_size = 4\n[tabs/*]\nindent_style = tab\nindent_size = 8\nmax_line_length = off\n',
  });

  const { code, stderr } = await prettier(folder, ['--write', '**/*.pp']);
  expect(code).toBe(2);
  expect(stderr).toMatch(/broken\.pp: SyntaxError: .*\(1:\d\)/);
  for (const [name, [, after]] of Object.entries(cases)) expect(folder.read(name), name).toBe(after);
});

test('keeps CRLF in text that is not saved', async () => {
  const { stdout } = await prettier(scratch(), ['--stdin-filepath', 'a.pp'], "$a='b\r\nc'\r\n");
  expect(stdout).toBe("$a = 'b\r\nc'\r\n");
});

test.each(['lf', 'crlf', 'auto'])('a fenced block in a CRLF page has its line endings under %s', async (endOfLine) => {
  const folder = scratch({ 'a.md': '# A\r\n\r\n```puppet\r\n$a=1\r\n$b=2\r\n```\r\n' });
  await prettier(folder, ['--write', '--end-of-line', endOfLine, 'a.md']);
  const lines = ['# A', '', '```puppet', '$a = 1', '$b = 2', '```', ''];
  expect(folder.read('a.md')).toBe(lines.join(endOfLine === 'lf' ? '\n' : '\r\n'));
});

test.each([
  ['--require-pragma', "$a='# @format'\n", "$a='# @format'\n"],
  ['--require-pragma', '# @format\n$a=1\n', '# @format\n$a = 1\n'],
  ['--insert-pragma', '# Docs.\r\nclass a{}\r\n', '# @format\r\n\r\n# Docs.\r\nclass a {}\r\n'],
  ['--insert-pragma', '# @format\n$a=1\n', '# @format\n$a = 1\n'],
  ['--check-ignore-pragma', '# @noformat\n$a=1\n', '# @noformat\n$a=1\n'],
])('%s with %j', async (flag, before, after) => {
  const folder = scratch({ 'a.pp': before });
  await prettier(folder, ['--write', flag, 'a.pp']);
  expect(folder.read('a.pp')).toBe(after);
});

test('refuses unsaved changes to a file that mixes line endings', async () => {
  const folder = scratch({ 'a.pp': "$a=1\n$b='c\r\nd'\n" });
  const { code, stderr } = await prettier(folder, ['--stdin-filepath', 'a.pp'], "$a=2\n$b='c\r\nd'\n");
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('mixes line endings') });
});
