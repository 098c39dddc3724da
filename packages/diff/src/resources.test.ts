import { describe, expect, test } from 'vitest';
import { briefly, diffAfter, diffOf, HIERA, siteWith } from './test-support/compare.ts';

const between = (before: string, after: string, options = {}) => diffOf(siteWith(before), siteWith(after), options);
const DEBIAN = "$facts['os']['family'] == 'Debian'";

test.each([
  ["package { 'a': }", "package { 'b': }", ["+ Package['b']", "- Package['a']"]],
  ["file { '/a': mode => '0644' }", "file { '/a': owner => 'x' }", ["~ File['/a'] owner mode"]],
  ["file { '/a': }", "File { mode => '0600' } file { '/a': }", ["~ File['/a'] mode"]],
  ["file { '/a': }", "file { '/a': } File <| |> { mode => '0600' }", ["~ File['/a'] mode"]],
  ["@user { 'a': }", "@user { 'a': } realize(User['a'])", ["+ User['a']"]],
  ["@@host { 'a': ip => '::1' }", "@@host { 'a': ip => '::2' }", ["~ @@Host['a'] ip"]],
  [
    'notify { "a ${facts[x]}": message => "1${facts[y]}" }',
    'notify { "a ${facts[x]}": message => "2${facts[y]}" }',
    [`~ Notify["a \${x}"] message`],
  ],
  ["notify { 'a': message => $facts[x] }", "notify { 'a': message => $facts[y] }", ["~? Notify['a'] message"]],
  ["notify { 'a': message => [1, $facts[x]] }", "notify { 'a': message => [2, $facts[x]] }", ["~ Notify['a'] message"]],
  ['notify { "a${facts[x]}": }', 'notify { "a${facts[y]}": }', [`~? Notify["a\${y}"] title`]],
  ["notify { 'ab': }", 'notify { "a${facts[y]}": }', [`+? Notify["a\${y}"]`, "-? Notify['ab']"]],
])('%s, then %s', (before, after, told) => expect(briefly(between(before, after))).toEqual(told));

test.each([
  ["file { '/a': mode => '1', owner => 'x' }", "file { '/a/': owner => x, mode => '1', group => undef }"],
  ["file { '/a': }", "file { '/a': path => '/a' }"],
  ["package { ['a', 'b']: }", "['b', 'a'].each |$p| { package { $p: } }"],
  ["notify { 'a': message => { a => 1, b => $facts[x] } }", "notify { 'a': message => { b => $facts[x], a => 1 } }"],
  ["@user { 'a': uid => 1 }", "@user { 'a': uid => 2 }"],
  ["notify { 'a': message => $::osfamily }", "notify { 'a': message => $facts['os']['family'] }"],
  [
    `if ${DEBIAN} { file { '/a': mode => '1' } } else { file { '/a': mode => '2' } }`,
    "file { '/a': mode => $facts['os']['family'] ? { 'Debian' => '1', default => '2' } }",
  ],
  ["if $facts[a] { if $facts[b] { package { 'a': } } }", "if $facts[b] and $facts[a] { package { 'a': } }"],
  [
    "if ($facts[z] and $facts[a] == x) or (!$facts[z] and $facts[a] == y) { package { 'a': } }",
    "case $facts[a] { x: { if $facts[z] { package { 'a': } } } y: { unless $facts[z] { package { 'a': } } } }",
  ],
  ["file { '/a': notify => Service['s'] } service { 's': }", "file { '/a': } ~> service { 's': }"],
  ["file { '/a': before => Service['s'] } service { 's': }", "file { '/a': } service { 's': require => [File['/a']] }"],
])('%s is the same as %s', (before, after) => expect(briefly(between(before, after))).toEqual([]));

test('a long array has a diff of its items', () => {
  const items = Array.from({ length: 9 }, (_, at) => `{ 'name' => 'item, ${at}', 'on' => [1, 2] }`);
  const site = siteWith(`notify { 'a': message => [${items}] }`);
  const edits = diffAfter(site, 'item, 4', 'other').changes[0].attributes[0].diff!.filter((line) => line[0] !== ' ');
  expect(edits).toEqual(["-{'name' => 'item, 4', 'on' => [1, 2]}", "+{'name' => 'other', 'on' => [1, 2]}"]);
});

describe('conditions', () => {
  const summary = (before: string, after: string) =>
    between(before, after).changes.map(({ action, condition, certain, doubt }) => [
      action,
      condition,
      certain,
      doubt !== null,
    ]);
  const onDebian = "$facts['os']['family'] is 'Debian'";

  test('a change on one platform', () => {
    const code = (mode: string) => `file { '/a': mode => if ${DEBIAN} { '${mode}' } else { '2' } }`;
    const [change] = between(code('1'), code('3')).changes;
    expect(change).toMatchObject({ condition: onDebian, certain: false, doubt: null });
    expect(change.attributes).toEqual([
      { name: 'mode', before: { text: "'1'", value: '1' }, after: { text: "'3'", value: '3' } },
    ]);
  });

  test('a resource that becomes conditional is removed elsewhere', () => {
    const [always, some] = ["package { 'a': }", `if ${DEBIAN} { package { 'a': } }`];
    expect(summary(always, some)).toEqual([['remove', `not (${onDebian})`, false, false]]);
    expect(summary(some, always)).toEqual([['add', `not (${onDebian})`, false, false]]);
    expect(summary(some, some.replace('Debian', 'RedHat'))).toEqual([['change', null, false, true]]);
  });
});

describe('containers', () => {
  const site = siteWith("class m ($port = 1) { m::d { 'x': size => 1 } }", {
    'site/m/manifests/d.pp': 'define m::d ($size) { notify { $title: } }',
  });

  test('show only on request', () => {
    expect(briefly(diffAfter(site, '1', '2'))).toEqual([]);
    expect(briefly(diffAfter(site, '1', '2', { showsContainers: true }))).toEqual([
      "~ Class['m'] port",
      "~ M::D['x'] size",
    ]);
  });

  test('what they hand down always shows', () => {
    expect(briefly(diffAfter(site, 'size => 1', 'size => 1, noop => true'))).toEqual(["~ M::D['x'] noop"]);
  });
});

describe('order', () => {
  test('a relationship shows where it is written, also to what is not seen', () => {
    const { changes } = between(
      "file { '/a': require => Package['p'] }",
      "file { '/a': require => [Package['p'], User['u']] }",
    );
    expect(changes).toMatchObject([{ certain: true, refreshes: [] }]);
    expect(changes[0].attributes).toEqual([
      { name: 'require', before: { text: "Package['p']" }, after: { text: "[Package['p'], User['u']]" } },
    ]);
  });

  test('an arrow that begins to notify', () => {
    const code = "file { '/a': } -> service { 's': }";
    expect(briefly(between(code, code.replace('->', '~>')))).toEqual(["~ File['/a'] notify before"]);
  });

  test('a resource that leaves a class which has relationships, unless that contains it', () => {
    const site = siteWith("package { 'p': } file { '/a': }", {
      'manifests/site.pp': "node 'a' { include m service { 's': require => Class['m'] } }",
      'site/m/manifests/part.pp': "class m::part { package { 'p': } }",
    });
    expect(briefly(diffAfter(site, "package { 'p': } file", 'include m::part file'))).toEqual([
      "~? Package['p'] contained in",
    ]);
    expect(briefly(diffAfter(site, "package { 'p': } file", 'contain m::part file'))).toEqual([]);
  });

  test('a define that is new shows its relationships only if they come to hold for an old resource', () => {
    const site = siteWith("package { 'p': } service { 's': }", {
      'site/m/manifests/d.pp': 'define m::d { package { $title: } }',
    });
    const told = (code: string) => briefly(diffAfter(site, "package { 'p': }", code));
    expect(told("package { 'p': } m::d { 'q': before => Service['s'] }")).toEqual(["+ Package['q']"]);
    expect(told("m::d { 'p': before => Service['s'] }")).toEqual(["+ M::D['p']"]);
  });

  test('refreshes go through containers, collectors and what is refreshed', () => {
    const site = siteWith("contain m::config, m::service Class['m::config'] ~> Class['m::service']", {
      'site/m/manifests/config.pp': "class m::config { file { '/a': content => 'old' } }",
      'site/m/manifests/service.pp': `class m::service {
        file { '/b': notify => Exec['never'] } exec { ['never', 'later']: }
        service { 's': } ~> Exec <| title == 'outside' |> }`,
      'manifests/site.pp': "node 'a' { include m exec { ['outside', 'apart']: } }",
    });
    expect(diffAfter(site, 'old', 'new').changes[0].refreshes).toEqual([
      "Exec['later']",
      "Exec['never']",
      "Exec['outside']",
      "Service['s']",
    ]);
  });
});

describe('served files', () => {
  const site = siteWith(
    `file { '/a': source => ['puppet:///modules/m/none', 'puppet:///modules/m/a', 'puppet:///modules/m/spare'] }
     file { '/d': source => 'puppet:///modules/m/d', recurse => true }
     file { '/os': source => "puppet:///modules/m/os/\${facts['kind']}.conf" }`,
    Object.fromEntries(
      ['a', 'spare', 'd/.one', 'os/x.conf'].map((name) => [`site/m/files/${name}`, '1\n2\n3\n4\n5\n']),
    ),
  );

  test('have a diff, and the line of the edit', () => {
    const [change] = diffOf(site, { 'site/m/files/a': '1\n2\n3\nfour\n5\n' }).changes;
    expect(change).toMatchObject({ reference: "File['/a']", certain: true, path: '/repo/site/m/files/a', line: 4 });
    expect(change.attributes).toMatchObject([{ name: 'content', diff: [' 2', ' 3', '-4', '+four', ' 5'] }]);
  });

  test.each([
    ['spare', []],
    ['d/.one', ["~ File['/d'] content of m/d/.one"]],
    ['d/two', ["~ File['/d'] content of m/d/two"]],
    ['os/x.conf', ["~? File['/os'] content of m/os/x.conf"]],
  ])('%s', (name, told) => expect(briefly(diffOf(site, { [`site/m/files/${name}`]: 'new\n' }))).toEqual(told));
});

describe('a rendered text', () => {
  const site = siteWith("$port = 80 file { '/a': content => template('m/a.erb') }", {
    'site/m/templates/a.erb': `# Made <%= Time.now.strftime('%Y') %>
port <%= @port %>
<% if @facts['os']['family'] == 'Debian' -%>
user www-data
<% end -%>
`,
  });

  test('is certain to change with a line, although what is not known in it may too', () => {
    const [{ certain, attributes }] = diffAfter(site, '80', '81').changes;
    expect(certain).toBe(true);
    expect(attributes[0].diff!.filter((line) => line[0] !== ' ')).toEqual([
      '-port 80',
      '+port 81',
      '\\ What is not known in it may differ too',
    ]);
  });

  test('changes in a branch under the condition of that', () => {
    const known = { ...site, 'site/m/templates/a.erb': site['site/m/templates/a.erb'].replace(/.*\n/, '') };
    const [change] = diffAfter(known, 'www-data', 'www').changes;
    expect(change).toMatchObject({ doubt: null, condition: expect.stringContaining('Debian') });
    expect(diffAfter(site, 'www-data', 'www').changes).toMatchObject([{ condition: null, doubt: expect.any(String) }]);
  });

  test('does not change with a comment', () => {
    expect(briefly(diffAfter(site, 'port <%=', '<%# A remark. -%>\nport <%='))).toEqual([]);
  });
});

describe('the cause', () => {
  const site = siteWith(
    'class m ($port, $user) {\n$mode = "06${port}"\nfile { "/a":\nmode => $mode,\nowner => $user,\n}\ninclude m::more\n}',
    {
      'site/m/manifests/more.pp': "class m::more { package { 'p': } }",
      'hiera.yaml': HIERA,
      'data/common.yaml': '# Ports.\nm::user: www\nm::port: 44\n',
    },
  );

  test('of a resource that comes with a key that is deleted', () => {
    const files = {
      ...site,
      'site/m/manifests/more.pp': "class m::more ($off = false) { unless $off { package { 'p': } } }",
    };
    const edits = { 'data/common.yaml': site['data/common.yaml'].replace('www', 'web') };
    const { changes } = diffOf(
      { ...files, 'data/common.yaml': `${site['data/common.yaml']}m::more::off: true\n` },
      edits,
    );
    expect(changes.find(({ action }) => action === 'add')).toMatchObject({ path: '/repo/data/common.yaml', line: 4 });
  });

  test.each([
    ['44', '55', 'data/common.yaml:3'],
    ['"06', '"07', 'site/m/manifests/init.pp:2'],
    ['owner => $user', 'owner => root', 'site/m/manifests/init.pp:5'],
    ['include m::more\n', '', 'site/m/manifests/init.pp:7'],
  ])('of %j becoming %j', (from, to, place) => {
    expect(diffAfter(site, from, to).changes.map(({ path, line }) => `${path}:${line}`)).toEqual([`/repo/${place}`]);
  });
});
