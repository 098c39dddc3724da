import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asPuppet, evaluated, rendered } from '../test-support/templates.ts';

const { variables, cases } = JSON.parse(fs.readFileSync('test/cases/erb.json', 'utf8'));
const VARIABLES = Object.entries(variables)
  .map(([name, value]) => `$${name} = ${asPuppet(value)}`)
  .join('\n');
const rows = (isWanted) => cases.filter(isWanted).map((row) => [row.template, row.text]);

describe('as Ruby does', () => {
  test.each(rows((row) => !row.error))('%j gives its text', (template, text) => {
    expect(rendered(template, VARIABLES)).toMatchObject({ value: text, faults: [] });
  });

  test.each(rows((row) => row.error))('%j fails', (template) => {
    const { value, faults } = rendered(template, VARIABLES);
    expect(faults).toMatchObject([{ kind: 'ruby', proven: true, at: { path: '/repo/modules/app/templates/a.erb' } }]);
    expect(value).toBeUndefined();
  });
});

describe("in its caller's scope", () => {
  test.each([
    [`<%= scope['app::port'] %> <%= scope.lookupvar('port') %> <%= @module_name %> <%= @title %>`, '80 80 app app'],
    [`<%= has_variable?('port') %> <%= has_variable?('none') %> <%= scope.exist?('none') %>`, 'true false true'],
    [`<%= scope.call_function('versioncmp', ['1.10', '1.9']) %> <%= scope.function_versioncmp(['1', '1']) %>`, '1 0'],
    [`<%= scope.call_function('inline_template', ['<%= @port %%>']) %>`, '80'],
    [`<%= @secret.unwrap %> <%= @secret %>`, 'hush Sensitive [value redacted]'],
  ])('%s', (template, value) => {
    expect(rendered(template, `$port = 80 $none = undef $secret = Sensitive('hush')`)).toMatchObject({
      value,
      faults: [],
    });
  });

  test("it sees a lambda's variables, and several templates give one text", () => {
    const code = `[1, 2].map |$n| { template('app/a.erb', 'app/b.erb') }`;
    expect(evaluated(code, { 'templates/a.erb': '<%= @n %>', 'templates/b.erb': '!\n' }).value).toEqual([
      '1!\n',
      '2!\n',
    ]);
  });

  test('what it changes in place is changed for its caller', () => {
    const files = {
      'templates/a.erb': `<% @list << 'c' %><%= scope['list'].size %><%= instance_variable_get('@list').size %>`,
    };
    const code = `$list = ['b']\n[template('app/a.erb'), $list]`;
    expect(evaluated(code, files).value).toEqual(['22', ['b', 'c']]);
  });

  test('another variable that may be the same object is no longer known', () => {
    const files = { 'templates/a.erb': `<% @list << 'c' %>` };
    const code = `$list = ['b'] $same = $list $around = { a => $list } $other = ['d'] $text = template('app/a.erb')`;
    const sizeOf = (value) => evaluated(`${code}\nlength(${value})`, files).value;
    expect([sizeOf('$list'), sizeOf('$other')]).toEqual([2, 1]);
    for (const value of ['$same', '$around[a]']) expect(sizeOf(value)).not.toBe(1);
  });

  test.each([
    ['class app::b { $own = $app::c::list $text = template("app/a.erb") }', '$app::c::list'],
    ['class app::b inherits app::c { $text = template("app/a.erb") }', '$app::c::list'],
    ['class app::b inherits app::c { $text = template("app/a.erb") }', '$app::c::around[a]'],
    ['class app::b inherits app::c { $text = template("app/a.erb") }', '$mine'],
  ])('so is one of another class: %s', (changer, value) => {
    const files = {
      'templates/a.erb': `<% (@own || @list) << 'c' %>`,
      'manifests/b.pp': changer,
      'manifests/c.pp': "class app::c { $list = ['b'] $around = { a => $list } $other = ['d'] }",
    };
    const sizeOf = (it) =>
      evaluated(`include app::c $mine = $app::c::list $before = ${it}[0] include app::b\nlength(${it})`, files).value;
    expect([sizeOf(value), sizeOf('$app::c::other')]).toEqual([undefined, 1]);
  });

  test('so is one that was handed to a function', () => {
    const files = { 'functions/f.pp': `function app::f($given) { inline_template('<% @given << 1 %>') }` };
    const sizeOf = (it) => evaluated(`$list = ['b'] $other = ['d'] app::f($list)\nlength(${it})`, files).value;
    expect([sizeOf('$list'), sizeOf('$other')]).toEqual([undefined, 1]);
  });

  test('a resource that is declared already has a copy, as in Puppet', () => {
    const code = `$list = ['b'] notify { 'early': message => { k => $list } }\ntemplate('app/a.erb')`;
    const { catalog } = evaluated(code, { 'templates/a.erb': `<% @list << 'c' %>` });
    expect(catalog.resources.find(({ title }) => title === 'early').attributes.get('message').value).toEqual({
      k: ['b'],
    });
  });

  test('a class that it includes is in the catalog', () => {
    const files = {
      'templates/a.erb': `<% scope.call_function('include', ['app::b']) %>`,
      'manifests/b.pp': 'class app::b {}',
    };
    expect(evaluated(`template('app/a.erb')`, files).catalog.resources.map(({ title }) => title)).toContain('app::b');
  });

  test.each([
    [`<%= scope['app::prot'] %>`, 'unknownVariable'],
    [`<%= scope.call_function('app::none', []) %>`, 'unknownFunction'],
    [`<%= scope.function_template(['app/none.erb']) %>`, 'missingTemplate'],
    [`<%= scope.function_lookup(['a']) %>`, 'ruby'],
    [`<%= scope.function_join([[], '']) %>`, 'ruby'],
    [`<%= scope.lookup('a') %>`, 'ruby'],
    [`<%= @facts[:os][:family] %>`, 'ruby'],
    [`<%= scope.function_versioncmp('1', '2') %>`, 'ruby'],
    [`<% if @port == 80 %><%= port %><% end %>`, 'bareName'],
  ])('%s is a fault', (template, kind) => {
    expect(rendered(template, '$port = 80').faults).toMatchObject([{ kind, proven: true }]);
  });

  test.each([
    [`<%= @prot %>`, [{ name: 'prot', meant: 'port', proven: false }]],
    [`<% @servers.each do |s| %><% end %>`, [{ name: 'servers', method: 'each', proven: false }]],
    [`<% if @servers %><%= @servers.join %><% end %><%= @extra %><%= @kernel.downcase %>`, []],
  ])('of what nothing sets, %s', (template, faults) => {
    expect(rendered(template, '$port = 80').faults).toMatchObject(faults);
  });
});

describe('with what is not known', () => {
  test('the text is known in part, and a branch on a fact is a choice', () => {
    const template = `host <%= @fqdn %>\n<% if @osfamily == 'Debian' %>apt<% else %>yum<% end %>\n`;
    expect(rendered(template).text).toBe(`"host \${facts['networking']['fqdn']}\n\${'apt' or 'yum'}\n"`);
  });

  test('a fault is proven for the facts that lead to it', () => {
    const code = `$list = $facts['os']['family'] ? { 'Debian' => ['a'], 'RedHat' => undef }`;
    expect(rendered('<%= @list.join %>', code).faults).toMatchObject([
      { proven: true, when: "$facts['os']['family'] is 'RedHat'" },
    ]);
    expect(rendered(`<%= @list.join if @osfamily == 'Debian' %>`, code).faults).toEqual([]);
  });

  test("a fact's type is known", () => {
    expect(rendered(`<% if @facts['os']['release']['major'] >= 8 %><% end %>`).faults).toMatchObject([
      { proven: true },
    ]);
    expect(rendered(`<% if @facts['os']['release']['major'].to_i >= 8 %><% end %>`).faults).toEqual([]);
  });

  test.each([
    `<% if Time.now.monday? %><%= @none.size %><% end %>`,
    `<%= (Integer(@fqdn) rescue @none.size) %>`,
    `<% require 'active_support' %><%= @none.blank? %>`,
    `<% x = nil; ENV.each { |k, v| x = v } %><%= x.size %>`,
    `<% l = []; IO.fill(l) %><%= l.first.size %>`,
  ])('%s may well work', (template) => {
    expect(rendered(template, '$none = undef')).toMatchObject({ value: undefined, faults: [] });
  });

  test.each([
    [`<% class String; end %>`, 'does not follow this Ruby'],
    [`<% while true do end %>`, 'limit of 1,000,000 steps'],
    [`<% def f(n) f(n + 1) end; f(0) %>`, 'limit of 300'],
    [`<% (1..10**9).each { } %>`, 'limit of 1,000,000 steps'],
    [`<% 30.times do %>${'x'.repeat(100_000)}<% end %>`, 'limit of 2,000,000 characters'],
  ])('case %# is unknown, and says so', (template, words) => {
    const { value, faults, catalog } = rendered(template);
    expect({ value, faults }).toEqual({ value: undefined, faults: [] });
    expect(catalog.coverage().blindSpots).toMatchObject([{ message: expect.stringContaining(words) }]);
  });

  test('a template that renders itself comes to an end', () => {
    expect(rendered(`a<%= scope.function_template(['app/a.erb']) %>`)).toMatchObject({ value: undefined, faults: [] });
  });
});

const condition = fc.constantFrom(
  '@facts["a"]',
  '!@facts["b"]',
  '@facts["a"] && @facts["b"]',
  'n > 1',
  'list.empty?',
  'text == "x"',
  'same.size == 1',
);
const { code: program } = fc.letrec((tie) => ({
  code: fc.array(tie('statement'), { minLength: 1, maxLength: 3 }).map((all) => all.join('')),
  statement: fc.oneof(
    { maxDepth: 3, depthSize: 'small' },
    fc.constantFrom(
      't',
      '<%= n %>',
      '<%= same.join %>',
      '<%= text %>',
      '<% n += 1 %>',
      '<% list << n %>',
      '<% text << "x" %>',
      '<% same = [] %>',
      '<% list.clear %>',
      '<%= list[0].succ %>',
    ),
    fc.tuple(condition, tie('code'), tie('code')).map(([test, a, b]) => `<% if ${test} %>${a}<% else %>${b}<% end %>`),
    fc
      .tuple(
        fc.constantFrom('[1, 2]', '@facts["items"]'),
        tie('code'),
        fc.constantFrom('next', 'break'),
        condition,
        tie('code'),
      )
      .map(([items, a, exit, test, b]) => `<% ${items}.each do |i| %>${a}<% ${exit} if ${test} %>${b}<% end %>`),
  ),
}));

test('what is said of a template without the facts holds with any facts', () => {
  let compared = 0;
  fc.assert(
    fc.property(program, fc.boolean(), fc.boolean(), fc.array(fc.nat(), { maxLength: 2 }), (code, a, b, items) => {
      const files = { 'templates/a.erb': `<% n = 0; same = list = []; text = '' %>${code}<%= n %><%= list %>` };
      // Within the branch the choices of the text are settled, as a function of it shows.
      const test = `${a ? '' : '!'}$facts['a'] and ${b ? '' : '!'}$facts['b']`;
      const manifest = `$text = template('app/a.erb')\nif ${test} { notify { 'settled': message => $text.strip } }\n1`;
      const [open, given] = [{}, { facts: { a, b, items } }].map((options) => evaluated(manifest, files, options));
      const textOf = ({ catalog }) =>
        catalog.resources.find(({ title }) => title === 'settled').attributes.get('message').value;
      if (open.faults.some(({ proven, when }) => proven && !when)) expect(given.faults).not.toEqual([]);
      if (given.faults.length > 0) return;
      expect(textOf(given)).toBeTypeOf('string');
      if (textOf(open) !== undefined && ++compared) expect(textOf(open)).toBe(textOf(given));
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_ROUNDS ?? 200) },
  );
  expect(compared).toBeGreaterThan(30);
});

describe('a secret stays hidden', () => {
  test.each([
    [`user=app\npassword=hunter-two\n`, 'hunter-two'],
    [`password = <%= @word %>\n`, 'open-sesame'],
    [`<%= @db_password.reverse %>`, 'dleif-nepo'],
    [`<%= Base64.strict_encode64("app:#{@db_password}") %>`, btoa('app:open-field')],
    [`<%= @db_password.match(/-(.*)/)[1] %>`, 'field'],
    [`<%= @db_password.gsub(/e/) { '3' } %>`, 'op3n-fi3ld'],
  ])('in %j', (template, secret) => {
    const { value, catalog } = rendered(template, `$word = 'open-sesame' $db_password = 'open-field'`);
    expect(value).toContain(secret);
    expect(catalog.redactor().hide(value)).not.toContain(secret);
  });

  test("in a Sensitive text, whose template's own lines are no secret elsewhere", () => {
    const code = `$word = 'open-sesame'\n$script = Sensitive(template('app/a.erb'))\n1`;
    const { hide } = evaluated(code, {
      'templates/a.erb': '#!/bin/sh\nlogin <%= @word %>\nexit 0\n',
    }).catalog.redactor();
    expect(hide('#!/bin/sh\nlogin open-sesame\nexit 0\n')).toBe('[redacted]\n');
    expect(hide('#!/bin/sh\nlogin open-sesame\n')).toBe('#!/bin/sh\n[redacted]\n');
  });
});

test('where only faults are wanted, a file has no text and is not counted', () => {
  const { value, faults, catalog } = rendered('<%= @fqdn %><%= @port.each %>', '$port = 80', { skipsText: true });
  expect({ value, faults }).toMatchObject({ value: undefined, faults: [{ kind: 'ruby', proven: true }] });
  expect(catalog.coverage().values).toEqual({ known: 0, total: 0 });
  expect(evaluated(`inline_template('<%= 1 + 1 %>')`, {}, { skipsText: true }).value).toBe('2');
  const files = { 'templates/a.erb': 'a: <%= 1 + 1 %>' };
  expect(evaluated(`template('app/a.erb').parseyaml`, files, { skipsText: true }).value).toEqual({ a: 2 });
});

test('a variable that its caller sets only on other paths is nil', () => {
  const code = `$port = 80 if $port == 443 { $_port = 1 }`;
  expect(rendered(`<% if @_port %>a<% else %>b<% end %>`, code)).toMatchObject({ value: 'b', faults: [] });
});
