import { expect, test } from 'vitest';
import { catalogOf } from '../test-support/site.ts';
import { evaluated } from '../test-support/templates.ts';

const FILES = {
  'templates/list.epp': `<%- | Array $items, $mark = '*' | -%>
<% $items.each |$item| { -%>
  <%- if $item == 'skip' { next() } -%>
<%= $mark %> <%= epp('app/item.epp', { 'item' => $item }) %>
<% } -%>
`,
  'templates/item.epp': `<%# one %><%= $item %>@<%= $app::port %>`,
  'templates/local.epp': `<%= $port %>`,
  'files/motd': 'hello\r\n',
};

test.each([
  [`epp('app/list.epp', { 'items' => ['a', 'skip', [1, undef]] })`, '* a@80\n* [1, ]@80\n'],
  [`epp('app/item', { 'item' => 1.5 })`, '1.5@80'],
  [`inline_epp('<%% <%= $port %> <%= word %> %%>')`, '<% 80 word %>'],
  [`inline_epp('<%| $a, $b = 2 |%><%= $a + $b + $port %>', { 'a' => 1 })`, '83'],
  [`inline_epp('p=<%= $p %>', { 'p' => Sensitive('hush') }).unwrap`, 'p=hush'],
  [`inline_epp('p=<%= $p %>', { 'p' => Sensitive('hush') }) =~ Sensitive`, true],
  [`file('app/none', 'app/motd')`, 'hello\r\n'],
])('%s', (code, value) => {
  expect(evaluated(`$port = 80\n${code}`, FILES)).toMatchObject({ value, faults: [] });
});

test("a file does not see its caller's variables", () => {
  expect(evaluated(`$port = 80\nepp('app/local.epp')`, FILES).faults).toMatchObject([
    { kind: 'unknownVariable', name: 'port', elsewhere: { path: '/repo/modules/app/manifests/init.pp' } },
  ]);
});

test('what may be a secret may make the text one', () => {
  expect(evaluated(`inline_epp('a<%= app::unseen() %>')`).text).toMatch(/^"a\$\{.*\}" or Sensitive/);
  expect(evaluated(`inline_epp('a<%= $facts[kernel] %>')`).text).toBe(`"a\${facts['kernel']}"`);
});

test("a file sees the node's variables, unless a function renders it", () => {
  const catalog = catalogOf({
    'manifests/site.pp': `$tier = 'top' node default { $tier = 'node' include app notify { "n-\${epp('app/a.epp')}": } }`,
    'modules/app/manifests/init.pp': `class app { $tier = 'class' notify { ["c-\${epp('app/a.epp')}", "f-\${app::f()}"]: } }`,
    'modules/app/functions/f.pp': `function app::f() { epp('app/a.epp') }`,
    'modules/app/templates/a.epp': '<%= $tier %>',
  });
  const titles = catalog.resources.filter(({ type }) => type === 'notify').map(({ title }) => title);
  expect(titles).toEqual(['c-node', 'f-top', 'n-node']);
});
