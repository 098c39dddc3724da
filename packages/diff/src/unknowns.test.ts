import { describe, expect, test } from 'vitest';
import { briefly, diffAfter, diffOf, HIERA, rubyFunction, siteWith } from './test-support/compare.ts';

const MAYBE = "~? Notify['a'] message";
const withMessage = (value: string, files = {}, before = '') =>
  siteWith(`${before} $port = 80 $other = 1 notify { 'a': message => ${value} }`, { 'hiera.yaml': HIERA, ...files });
const RUBY = 'site/m/lib/puppet/functions/m/f.rb';

describe('what is not known may change with', () => {
  test.each([
    ['its argument', withMessage('m::f($port)', { [RUBY]: rubyFunction('f') }), '80', '81'],
    ["a Ruby function's source", withMessage('m::f()', { [RUBY]: rubyFunction('f') }), 'join', 'first'],
    [
      'what that requires',
      withMessage('m::f()', {
        [RUBY]: rubyFunction('f', "require 'puppet_x/m'; PuppetX.f"),
        'site/m/lib/puppet_x/m.rb': 'OLD',
      }),
      'OLD',
      'NEW',
    ],
    [
      'a function that that calls',
      withMessage('m::f()', {
        [RUBY]: rubyFunction('f', "Socket.try { call_function('m::g', 1) }"),
        'site/m/functions/g.pp': 'function m::g($x) { 7 }',
      }),
      '{ 7 }',
      '{ 8 }',
    ],
    [
      'a key that that looks up',
      withMessage('m::f()', {
        [RUBY]: rubyFunction('f', "Socket.try { call_function('lookup', 'k') }"),
        'data/common.yaml': 'k: old',
      }),
      'old',
      'new',
    ],
    [
      'a file that it is given',
      withMessage('m::f("${facts[home]}/data/users.yaml")', {
        [RUBY]: rubyFunction('f'),
        'site/m/data/users.yaml': 'old',
      }),
      'old',
      'new',
    ],
    [
      'a parameter of the class that that is called in',
      siteWith("class m ($port = 80) { $other = 1 notify { 'a': message => m::f() } }", {
        [RUBY]: rubyFunction('f', 'scope.resource.to_hash'),
      }),
      '80',
      '81',
    ],
    [
      'a resource that that looks for',
      withMessage('m::f()', { [RUBY]: rubyFunction('f', 'closure_scope.catalog.resources') }, "package { 'old': }"),
      'old',
      'new',
    ],
    [
      'data that that asks Hiera for by itself',
      withMessage('m::f()', {
        [RUBY]: rubyFunction('f', 'Puppet::Pops::Lookup.lookup(*args)'),
        'data/common.yaml': 'k: old',
      }),
      'old',
      'new',
    ],
    ['ciphertext', withMessage("lookup('k')", { 'data/common.yaml': 'k: ENC[PKCS7,AAAA]' }), 'AAAA', 'BBBB'],
    [
      'a key that its name may be',
      withMessage('lookup("k_${facts[x]}")', { 'data/common.yaml': 'k_1: old' }),
      'old',
      'new',
    ],
    [
      'a template that its name may be',
      withMessage('template("m/${facts[x]}.erb")', { 'site/m/templates/x.erb': 'old' }),
      'old',
      'new',
    ],
    [
      'a variable in a part of a template that is not run',
      withMessage("template('m/t.erb')", {
        'site/m/templates/t.erb': '<% Dir.glob("*").weird { %><%= @port %><% } %>',
      }),
      '80',
      '81',
    ],
    [
      'the classes that a template asks for',
      withMessage(
        "template('m/t.erb')",
        {
          'site/m/templates/t.erb': "<%= classes.include?('m::new') %>",
          'site/m/manifests/old.pp': 'class m::old {}',
          'site/m/manifests/new.pp': 'class m::new {}',
        },
        'include m::old',
      ),
      'include m::old',
      'include m::new',
    ],
    [
      'a parameter that it gets from another resource',
      withMessage(
        "getparam(M::D['x'], $facts[x])",
        { 'site/m/manifests/d.pp': 'define m::d ($size) {}' },
        "m::d { 'x': size => 17 }",
      ),
      '17',
      '18',
    ],
    ['a block that is not run', withMessage('sort($facts[x]) |$a, $b| { compare($a, $b) * $port }'), '80', '81'],
    [
      'the source of a fact',
      withMessage('$facts[rack]', { 'site/m/lib/facter/rack.rb': "Facter.add(:rack) { setcode 'old' }" }),
      'old',
      'new',
    ],
    [
      "an absent module's pin",
      withMessage('clock::now()', { Puppetfile: "mod 'acme-clock', '1.0.0'" }),
      '1.0.0',
      '2.0.0',
    ],
    [
      'a type alias that it is tested against',
      withMessage('if $facts[x] =~ M::Port { 1 } else { 2 }', {
        'site/m/types/port.pp': 'type M::Port = Integer[1, 99]',
      }),
      '99',
      '98',
    ],
  ])('%s', (_, site, from, to) => {
    expect(briefly(diffAfter(site, from, to))).toContain(MAYBE);
    expect(briefly(diffAfter(site, '$other = 1', '$other = 2'))).toEqual([]);
  });
});

test('Ruby that passes its scope on may read any variable', () => {
  const site = withMessage('m::f()', { [RUBY]: rubyFunction('f', 'Helper.new(scope).text') });
  expect(briefly(diffAfter(site, '80', '81'))).toEqual([MAYBE]);
});

test("a function's instance variables are not Puppet's", () => {
  const site = withMessage('m::f()', { [RUBY]: rubyFunction('f', 'Socket.instance_variable_get(:@port)') });
  expect(briefly(diffAfter(site, '80', '81'))).toEqual([]);
});

test("ciphertext that is folded anew, or moves to the node's own file, is the same", () => {
  const site = withMessage("lookup('k')", { 'data/common.yaml': 'k: ENC[PKCS7,AAAABBBB]' });
  const moved = { 'data/common.yaml': '', 'data/nodes/a.example.com.yaml': 'k: >-\n  ENC[PKCS7,AAAA\n  BBBB]\n' };
  expect(diffOf(site, moved)).toMatchObject({ changes: [], events: [], unplaced: [] });
});

test("another node's data does not count", () => {
  const site = withMessage('lookup("k_${facts[x]}")', { 'data/nodes/b.example.com.yaml': 'k_1: old' });
  expect(briefly(diffAfter(site, 'old', 'new'))).toEqual([]);
});

describe('a module that is not installed', () => {
  const site = siteWith("include clock clock::peer { 'x': port => 123 }", {
    Puppetfile: "mod 'acme-clock', '1.0.0'\nmod 'acme-spare', '3.0.0'",
    'hiera.yaml': HIERA,
    'data/common.yaml': 'clock::config::servers: [old]\nspare::size: 44',
  });

  test('may change with its pin and its data, and does with its arguments', () => {
    expect(diffAfter(site, '1.0.0', '2.0.0').changes).toMatchObject([
      { reference: "Class['clock']", certain: false, path: '/repo/Puppetfile', line: 1 },
    ]);
    expect(briefly(diffAfter(site, 'old', 'new'))).toEqual(["~? Class['clock'] clock::config::servers"]);
    expect(briefly(diffAfter(site, '123', '124'))).toEqual(["~ Clock::Peer['x'] port"]);
  });

  test('may use another, so a change to that is not placed', () => {
    expect(diffAfter(site, '3.0.0', '4.0.0').unplaced).toMatchObject([{ path: '/repo/Puppetfile', mayMatter: true }]);
    expect(diffAfter(site, '44', '55').unplaced).toMatchObject([{ path: '/repo/data/common.yaml', mayMatter: true }]);
  });

  test('on one side only, its resources are not taken for new', () => {
    const diff = diffOf(site, {
      'modules/clock/manifests/init.pp': "class clock ($zone = 'UTC') { package { 'ntp': } }",
      'modules/clock/manifests/peer.pp': 'define clock::peer ($port) { notify { $title: } }',
    });
    expect(briefly(diff)).toEqual(["~? Class['clock']"]);
    expect(diff.notes.join()).toContain('pplint install REVISION');
  });
});

test.each([
  ['a class by a computed name', 'include "role::${lookup("k")}"', 'AAAA', 'BBBB'],
  ['a function that declares resources', 'm::f(80)', '80', '81'],
])('%s may change with what it is given', (_, code, from, to) => {
  const site = siteWith(code, {
    'hiera.yaml': HIERA,
    'data/common.yaml': 'k: ENC[PKCS7,AAAA]',
    [RUBY]: rubyFunction('f', "Socket.try { call_function('create_resources', 'user', {}) }"),
  });
  expect(diffAfter(site, from, to).changes).toMatchObject([{ action: 'change', certain: false }]);
});

test('so may what resource defaults and collectors do to a module that is not installed', () => {
  const site = siteWith('File { backup => old } Package <| |> { noop => true } include clock', {
    Puppetfile: "mod 'acme-clock', '1.0.0'",
  });
  expect(briefly(diffAfter(site, 'old', 'new'))).toEqual(['~? File { … }']);
  expect(briefly(diffAfter(site, 'true', 'false'))).toEqual(['~? Package <| |>']);
});

test('what is collected from other nodes may change with the collector, and with the code of its type', () => {
  const site = siteWith("Host <<| tag == 'lan' |>> M::Check <<| |>>", {
    'site/m/manifests/check.pp':
      'define m::check ($port) { file { "/checks/${title}": mode => "0644", content => $port } }',
  });
  expect(briefly(diffAfter(site, 'lan', 'wan'))).toEqual([
    "+? Host <<| tag == 'wan' |>>",
    "-? Host <<| tag == 'lan' |>>",
  ]);
  expect(diffAfter(site, '0644', '0600').changes).toMatchObject([{ certain: false, attributes: [{ name: 'mode' }] }]);
});

test('a node whose class no longer parses fails, and loses nothing', () => {
  const diff = diffAfter(siteWith("package { 'p': }"), "'p': }", "'p' }");
  expect(diff).toMatchObject({ changes: [], events: [{ status: 'failing', message: 'm does not parse', line: 2 }] });
});

test.each([
  ['README.md', undefined],
  ['site/m/spec/m_spec.rb', undefined],
  ['data/common.yaml', undefined],
  ['site/m/manifests/unused.pp', false],
  ['site/m/files/unused', true],
  ['site/m/lib/puppet/provider/x/y.rb', true],
  ['scripts/config_version.sh', true],
])('a new %s is not placed: %s', (path, mayMatter) => {
  const { unplaced } = diffOf(withMessage('1'), { [path]: path.endsWith('.pp') ? 'class m::unused {}' : 'a: b' });
  expect(unplaced.map((it) => it.mayMatter)).toEqual(mayMatter === undefined ? [] : [mayMatter]);
});
