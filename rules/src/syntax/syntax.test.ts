import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import syntax from './syntax.ts';

const tester = new RuleTester(syntax);
const REPEATED_KEY = '$a = {\n  b => 1,\n  b => 2,\n}\n';

test('reports each error of a file', () => tester.invalid('$a = [1 2]\n$b = 1\n$c = = 1\n', { lines: [1, 3] }));

test('checks templates and plans in their own dialects', () => {
  tester.invalid({ 'modules/a/templates/b.epp': 'c\n<%= %>\n' }, { lines: [2] });
  tester.valid({ 'modules/a/plans/init.pp': 'plan a { apply($b) { include c } }\n' });
});

test('checks the Ruby of an ERB template', () => {
  tester.invalid({ 'modules/a/templates/b.erb': 'c\r\n<% if @d -%>\r\ne\r\n' }, { lines: [2] });
  tester.valid({ 'modules/a/templates/b.erb': '<% if @d -%>\ne\n<% end -%>\n' });
});

test('fixes typographic quotes and a byte order mark, but no missing comma', () => {
  expect(tester.fix('\uFEFFnotice(‘a’, “b”)\n')).toBe('notice(\'a\', "b")\n');
  expect(tester.fix('notice(1 2)\n')).toBe('notice(1 2)\n');
});

test.each([
  ['manifests/site.pp', '# Web\rinclude a\r'],
  ['manifests/site.pp', '# Web\rinclude a\n'],
  ['Puppetfile', "# Forge\rmod 'a-b'\r"],
])('%s with lines that end in CR alone gets a warning: %j', (path, text) => {
  expect(tester.check({ [path]: text })).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('CR alone') },
  ]);
  expect(tester.fix({ [path]: text })).toBe(text.replaceAll('\r', '\n'));
});

test.each(['include a\r\n', '# Web\r\ninclude a\r\n', '$a = "b\rc"\ninclude a\n'])(
  '%j has sound line endings',
  (text) => tester.valid(text),
);

test('a repeated hash key is an error from Puppet 8 on', () => {
  tester.invalid(REPEATED_KEY, { lines: [3] });
  new RuleTester(syntax, { settings: { puppetVersion: 7 } }).valid(REPEATED_KEY);
});
