// Code that Puppet 8 compiles, each beside the nearest code that it refuses.
import { describe, expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';

const site = (node: string, classes: Record<string, string>, others = {}) => ({
  'manifests/site.pp': node,
  ...Object.fromEntries(
    Object.entries(classes).map(([name, code]) => {
      const [module, ...rest] = name.split('::');
      return [`modules/${module}/manifests/${rest.join('/') || 'init'}.pp`, code];
    }),
  ),
  ...others,
});
const one = (code: string, others = {}, node = 'default') =>
  site(`node ${node} { include app }`, { app: code }, others);

/** As `error RULE` and `warning RULE`. */
const faultsOf = async (files) => (await checkSite(files)).faults.map(({ severity, rule }) => `${severity} ${rule}`);
const cases = (table: [string, Record<string, string>, string[]][]) =>
  test.each(table)('%s', async (_name, files, expected) => expect(await faultsOf(files)).toEqual(expected));

const HIERA = { 'hiera.yaml': 'version: 5\n' };
const FAMILY = "$facts['os']['family']";

describe('a run stage', () => {
  const staged = (early: string, others = {}) =>
    site(
      "stage { 'first': before => Stage['main'] }\nnode default { include early, late }",
      {
        early: `class early ${early} { notify { 'early': } }`,
        late: "class late { class { 'late::repo': stage => 'first' } Class['early'] -> Class['late::repo'] }",
        'late::repo': "class late::repo { notify { 'repo': } }",
      },
      others,
    );
  cases([
    ["from a parameter's default", staged("($stage = 'first')"), []],
    ['from Hiera', staged("($stage = 'main')", { ...HIERA, 'data/common.yaml': 'early::stage: first\n' }), []],
    ['that is not known', staged("($stage = $facts['phase'])"), []],
    ['that is main by default', staged("($stage = 'main')"), ['error dependency_cycle']],
    ['that is not given', staged(''), ['error dependency_cycle']],
  ]);
});

describe('an assignment behind defined()', () => {
  cases([
    ['to a parameter', one("class app ($a = undef) { if ! defined('$a') { $a = 1 } notice($a) }"), []],
    ['with unless', one("class app { $a = 1 unless defined('$a') { $a = 2 } notice($a) }"), []],
    ['in the else', one("class app { $a = 1 if defined('$a') { notice($a) } else { $a = 2 } }"), []],
    [
      'in a later main manifest',
      { 'manifests/a.pp': '$a = 1', 'manifests/site.pp': "unless defined('$::a') { $a = 2 }\nnotice($a)" },
      [],
    ],
    [
      'of another variable',
      one("class app { $a = 1 if defined('$a') { $a = 2 } notice($a) }"),
      ['error variable_reassignment'],
    ],
    [
      'by its value',
      one('class app ($a = undef) { if $a == undef { $a = 1 } notice($a) }'),
      ['error variable_reassignment'],
    ],
  ]);
});

describe('$name', () => {
  const TEMPLATE = { 'modules/app/templates/a.erb': '' };
  const loop = (name: string) => `class app { ['a'].each |$${name}| { notice(template("app/\${${name}}.erb")) } }`;
  const named = 'class app { notice(template("app/${name}.erb")) }';
  cases([
    ["as a lambda's parameter", one(loop('name'), TEMPLATE), []],
    ['$title likewise', one(loop('title'), TEMPLATE), []],
    ["as a lambda's parameter that names nothing", one(loop('name')), ['error missing_template']],
    ['given to the class', site("class { 'app': name => 'a' }", { app: named }, TEMPLATE), []],
    [
      'given to the class, and wrong',
      site("class { 'app': name => 'b' }", { app: named }, TEMPLATE),
      ['error missing_template'],
    ],
    ["as the class's own", one(named, TEMPLATE), ['error missing_template']],
  ]);
});

describe('a branch that no node can take', () => {
  const refuse = `unless ${FAMILY} in ['Debian', 'RedHat'] { fail('no') }`;
  const branch = (family: string) => `if ${FAMILY} == '${family}' { include app::gone }`;
  const WARNED = ['warning unknown_class'];
  cases([
    ['after fail()', one(`class app { ${refuse} ${branch('windows')} }`), WARNED],
    ['before fail()', one(`class app { ${branch('windows')} ${refuse} }`), WARNED],
    [
      'after fail() in a parent',
      site('include app', {
        app: `class app inherits app::params { ${branch('windows')} }`,
        'app::params': `class app::params { ${refuse} }`,
      }),
      WARNED,
    ],
    [
      "under its caller's test",
      site(`if ${FAMILY} == 'Debian' { include app }`, { app: `class app { ${branch('windows')} }` }),
      WARNED,
    ],
    ['is told from one that it can', one(`class app { ${refuse} ${branch('Debian')} }`), ['error unknown_class']],
    ['also on a named node', one(`class app { ${branch('Debian')} }`, {}, "'a.example.com'"), ['error unknown_class']],
    [
      'also in a class that no node gets',
      site('', { app: `class app { ${branch('Debian')} }` }),
      ['error unknown_class'],
    ],
  ]);

  test('the finding says which facts lead to it', async () => {
    const { faults } = await checkSite(one(`class app { ${branch('Debian')} }`));
    expect(faults[0].when).toBe(`${FAMILY} is 'Debian'`);
  });
});

describe('a regex node', () => {
  const clash = (pattern: string, condition: string) =>
    one(`class app { $a = 'a' package { $a: } if ${condition} { package { $a: } } }`, {}, pattern);
  const DOMAIN = "$facts['networking']['domain']";
  cases([
    ['has the domain of its pattern', clash(String.raw`/^web\d+\.a\.example$/`, `${DOMAIN} != 'a.example'`), []],
    ['even with bare dots', clash(String.raw`/^web\d+.a.example$/`, `$trusted['domain'] != 'a.example'`), []],
    ['or one of several', clash(String.raw`/^web\d+\.(a|b)\.example$/`, `${DOMAIN} == 'c.example'`), []],
    [
      'any of which it may have',
      clash(String.raw`/^web\d+\.(a|b)\.example$/`, `${DOMAIN} != 'a.example'`),
      ['warning duplicate_declaration'],
    ],
    [
      'fails for that domain',
      clash(String.raw`/^web\d+\.b\.example$/`, `${DOMAIN} != 'a.example'`),
      ['error duplicate_declaration'],
    ],
    [
      'may have a longer domain',
      clash(String.raw`/\.example$/`, `${DOMAIN} != 'example'`),
      ['warning duplicate_declaration'],
    ],
    ['has a system of its own', clash('/^web/', `${FAMILY} == 'windows'`), ['warning duplicate_declaration']],
    [
      'unless all others are refused',
      clash('/^web/', `${FAMILY} != 'windows' { fail('no') } if ${FAMILY} == 'windows'`),
      ['error duplicate_declaration'],
    ],
    ['unlike the default node', clash('default', `${FAMILY} == 'windows'`), ['error duplicate_declaration']],
  ]);
});

describe('facts that go together', () => {
  const both = (first: string, second: string) =>
    site('include a, b', {
      a: `class a { if ${first} { package { 'p': } } }`,
      b: `class b { if ${second} { package { 'p': } } }`,
    });
  const [CODENAME, MAJOR, FULL] = ["['distro']['codename']", "['release']['major']", "['release']['full']"].map(
    (it) => `$facts['os']${it}`,
  );
  const LIKELY = ['warning duplicate_declaration'];
  cases([
    ['the environment', both("$environment == 'test'", "$server_facts['environment'] != 'test'"), []],
    ['virtual', both("$facts['virtual'] == 'physical'", "$facts['is_virtual']"), []],
    ['virtual, agreeing', both("$facts['virtual'] == 'kvm'", "$facts['is_virtual']"), LIKELY],
    ['a code name', both(`${CODENAME} == 'bookworm'`, `${MAJOR} != '12'`), []],
    ['a release', both(`${CODENAME} != 'bookworm'`, `${MAJOR} == '12'`), []],
    ['a code name, agreeing', both(`${CODENAME} == 'bookworm'`, `${MAJOR} == '12'`), LIKELY],
    ['a full release', both(`${FULL} == '8.4'`, `${MAJOR} == '9'`), []],
    ['a full release, agreeing', both(`${FULL} == '8.4'`, `${MAJOR} == '8'`), LIKELY],
  ]);
});

describe('an ENC that is not seen', () => {
  const classified = (node: string, parameters: string, login = '$login') =>
    site(node, {
      'role::mail': 'class role::mail { include profile::relay }',
      'profile::relay': `class profile::relay (${parameters}) { profile::route { 'a': login => ${login} } }`,
      'profile::route': 'define profile::route (String[1] $login) { notice($login) }',
    });
  cases([
    ['may replace an undef', classified('node default {}', '$login = undef'), ['warning parameter_type']],
    ['may replace any default', classified('node default {}', "$login = ''"), ['warning parameter_type']],
    [
      'also of a class that every node gets',
      classified('node default { include profile::relay }', '$login = undef'),
      ['warning parameter_type'],
    ],
    ['cannot mend a literal', classified('node default {}', '', '25'), ['error parameter_type']],
    [
      'is not supposed where the manifests classify',
      classified('node default { include role::mail }', '$login = undef'),
      ['error parameter_type'],
    ],
  ]);
});

describe("a module's Ruby", () => {
  const ruby = (code: string) => ({ 'modules/extra/lib/puppet/type/extra.rb': code });
  const file = "class app { file { '/a': colour => 'red' } }";
  cases([
    ['adds a parameter to file', one(file, ruby('Puppet::Type.type(:file).newparam(:colour) do\nend\n')), []],
    ['adds a metaparameter', one(file, ruby('Puppet::Type.newmetaparam(:colour) do\nend\n')), []],
    [
      'adds one to another type',
      one(file, ruby('Puppet::Type.type(:exec).newparam(:colour) do\nend\n')),
      ['error unknown_parameter'],
    ],
    ['adds another', one(file, ruby('Puppet::Type.newmetaparam(:shade) do\nend\n')), ['error unknown_parameter']],
  ]);
});

describe('a guard', () => {
  cases([
    ['by find_template()', one("class app { $t = 'app/a.erb' if find_template($t) { notice(template($t)) } }"), []],
    [
      'by find_file()',
      one(
        `class app { $f = 'app/a' $found = find_file($f) if $found { file { '/a': source => "puppet:///modules/\${f}" } } }`,
      ),
      [],
    ],
    ['by module_directory()', one("class app { $m = 'extra' if module_directory($m) { include $m } }"), []],
    [
      'by ensure',
      one("class app { $e = 'absent' file { '/a': ensure => $e, source => 'puppet:///modules/app/a' } }"),
      [],
    ],
    [
      'by ensure, in a default body',
      one("class app { file { default: ensure => absent; '/a': source => 'puppet:///modules/app/a' } }"),
      [],
    ],
    [
      'by ensure, in resource defaults',
      one("class app { File { ensure => absent } file { '/a': source => 'puppet:///modules/app/a' } }"),
      [],
    ],
    [
      'by ensure, of an assigned address',
      one("class app { $s = 'puppet:///modules/app/a' file { '/a': ensure => absent, source => $s } }"),
      [],
    ],
    [
      'by ensure, in a defined type',
      site("app::conf { '/a': ensure => absent, source => 'puppet:///modules/app/a' }", {
        'app::conf': 'define app::conf ($ensure, $source) { file { $title: ensure => $ensure, source => $source } }',
      }),
      [],
    ],
    [
      'by ensure, from a parameter',
      one("class app ($ensure = 'absent') { file { '/a': ensure => $ensure, source => 'puppet:///modules/app/a' } }"),
      [],
    ],
  ]);
});

describe('a module that is not installed', () => {
  const absent = (code: string, classes = {}) =>
    site(
      'node default { include profile::web }',
      { 'profile::web': `class profile::web { include ntp ${code} }`, ...classes },
      {
        Puppetfile: "mod 'puppetlabs-ntp', '10.0.0'\nmod 'puppetlabs-apache', '12.0.0'\n",
      },
    );
  const REPO = { 'profile::repo': "class profile::repo { $url = 'a' }" };
  const LIKELY = ['warning unresolved_reference'];
  const NOTIFIES = "notify { 'a': notify => Service['inetd'] }";
  cases([
    ["does not include the site's classes", absent("notify { 'a': require => Class['profile::repo'] }", REPO), LIKELY],
    ['nor evaluate them', absent('notice($profile::repo::url)', REPO), ['warning unknown_variable']],
    [
      "nor declare the site's defined types",
      absent("notify { 'a': require => Profile::Site['b'] }", { 'profile::site': 'define profile::site { }' }),
      LIKELY,
    ],
    [
      'unless it is told their name',
      absent("ntp::peer { 'b': after => 'profile::repo' } notify { 'a': require => Class['profile::repo'] }", REPO),
      [],
    ],
    [
      'may declare what is named after it',
      absent("service { 'ntp-wait': } notify { 'a': notify => Service['ntpd-wait'] }"),
      [],
    ],
    ['or what it is given', absent("ntp::peer { 'b': user => 'clock' } notify { 'a': require => User['clock'] }"), []],
    ['or a tool', absent("notify { 'a': require => Package['curl'] }"), []],
    ['or what it is known to call otherwise', absent("include apache notify { 'a': require => Service['httpd'] }"), []],
    [
      'or what much of the site relies on',
      absent(NOTIFIES, {
        'profile::a': `define profile::a { ${NOTIFIES} }`,
        'profile::b': `define profile::b { ${NOTIFIES} }`,
      }),
      [],
    ],
    ['but hardly what one place names', absent(NOTIFIES), LIKELY],
    [
      'or what another profile declares',
      absent(NOTIFIES, { 'profile::a': "class profile::a { service { 'inetd': } }" }),
      LIKELY,
    ],
    [
      'or what the site declares on other systems',
      absent(
        `if ${FAMILY} == 'Debian' { service { 'inetd': } } elsif ${FAMILY} == 'RedHat' { service { 'xinetd': } } ${NOTIFIES}`,
      ),
      LIKELY,
    ],
    ['but hardly a slip', absent("package { 'chrony': } notify { 'a': require => Package['chorny'] }"), LIKELY],
  ]);
});

describe('a reference', () => {
  const LIKELY = ['warning unresolved_reference'];
  const beside = (name: string, title: string) =>
    site(`node default { include "${name}" notify { 'a': require => Package['${title}'] } }`, {
      'raid::md': "class raid::md { package { 'mdadm': } }",
      web: "class web { package { 'nginx': } }",
    });
  const renamed = (title: string) =>
    one(
      `class app { $p = if fqdn_rand(2) == 0 { 'squid3' } else { 'squid' } package { $p: } notify { 'a': require => Package[${title}] } }`,
    );
  cases([
    ['may be to a module whose class is chosen by a fact', beside("raid::${facts['raid']}", 'mdadm'), []],
    ['but hardly to another', beside("raid::${facts['raid']}", 'nginx'), LIKELY],
    ['unless any class may be chosen', beside("${facts['class']}", 'nginx'), []],
    [
      'may be to a defined type whose title is not known',
      site(
        "node default { app::cert { $facts['site_name']: } notify { 'a': require => App::Cert['a.example.com'] } }",
        {
          'app::cert': 'define app::cert { }',
          other: "class other { app::cert { 'a.example.com': } }",
        },
      ),
      [],
    ],
    ['follows a title that varies', renamed('$p'), []],
    ['or keeps to one of its names', renamed("'squid3'"), LIKELY],
  ]);
});

describe('a fault inside an installed module', () => {
  const using = (code: string, others = {}) => ({
    Puppetfile: "mod 'example-web', '1.0.0'\n",
    'environment.conf': 'modulepath = site:modules\n',
    'manifests/site.pp': 'node default { include profile }',
    'site/profile/manifests/init.pp': `class profile {\n${code}\n}`,
    'modules/web/manifests/init.pp': "class web ($state = running) { class { 'web::service': wanted => $state } }",
    'modules/web/manifests/service.pp': "class web::service ($wanted) { service { 'web': ensure => $wanted } }",
    'modules/web/manifests/site.pp': 'define web::site ($folder) { file { "${folder}/index": } }',
    'modules/web/manifests/needy.pp': 'class web::needy { include web::strict }',
    'modules/web/manifests/strict.pp': 'class web::strict ($key) { }',
    'modules/web/manifests/odd.pp': `class web::odd { if ${FAMILY} == 'AIX' { include web::strict } }`,
    ...others,
  });
  const PROFILE = 'site/profile/manifests/init.pp';
  test.each([
    ['at the argument', using("class { 'web':\nstate => 'runing' }"), [`${PROFILE}:3 invalid_attribute_value`]],
    [
      'at the data',
      using('include web', { ...HIERA, 'data/common.yaml': '\nweb::state: runing\n' }),
      ['data/common.yaml:2 invalid_attribute_value'],
    ],
    [
      'at the second of two',
      using("web::site { 'a': folder => '/srv' }\nweb::site { 'b': folder => '/srv' }"),
      [`${PROFILE}:3 duplicate_declaration`],
    ],
    ['at the include', using('include web::needy'), [`${PROFILE}:2 missing_parameter`]],
    [
      'unless it is ignored there',
      using("class { 'web': state => 'runing' } # lint:ignore:invalid_attribute_value"),
      [],
    ],
    ["or is the module's own, on some system", using('include web::odd'), []],
  ])('is shown %s', async (_name, files, errors) => expect((await checkSite(files)).errors).toEqual(errors));
});

describe('size', () => {
  const many = (order: string, back = "File['/f7'] -> Package['p9']") => ({
    'manifests/site.pp': `$p = Integer[1, 2000].map |$i| { "p\${i}" }\n$f = Integer[1, 2000].map |$i| { "/f\${i}" }\n${order}\n${back}`,
  });
  const DECLARED = 'package { $p: } file { $f: }';
  cases([
    ['hides no cycle between collectors', many(`${DECLARED} Package <| |> -> File <| |>`), ['error dependency_cycle']],
    ['nor between arrays', many('package { $p: } file { $f: require => Package[$p] }'), ['error dependency_cycle']],
    ['and makes none', many(`${DECLARED} Package <| |> -> File <| |>`, ''), []],
    [
      'nor one that an explicit relationship cancels',
      many("package { $p: source => '/f1' } file { $f: } Package <| |> -> File <| |>", ''),
      [],
    ],
  ]);

  test('a long loop is named in few words', async () => {
    const steps = Array.from(
      { length: 300 },
      (_, index) => `notify { 'n${index}': before => Notify['n${(index + 1) % 300}'] }`,
    );
    const { faults } = await checkSite({ 'manifests/site.pp': steps.join('\n') });
    expect(faults[0].message).toMatch(/^dependency cycle .{100,170} -> \d+ more, and back for node default$/);
    expect(faults[0].related).toHaveLength(299);
  });
});

describe('a message', () => {
  test('names the variables that a title is built from', async () => {
    const { faults } = await checkSite({
      'manifests/site.pp': `$id = upcase(regsubst($facts['networking']['fqdn'], '^([^.]+)[.].*$', 'x'))\nfile { "/srv/\${id}": }\nfile { "/srv/\${id}": }`,
    });
    expect(faults[0].message).toBe('File["/srv/${id}"] is declared twice for node default');
  });

  test('shows a condition that is no fact', async () => {
    const { faults } = await checkSite(one("class app { if fqdn_rand(2) == 1 { $p = 'a' package { [$p, $p]: } } }"));
    expect(faults.map(({ severity, when }) => [severity, when])).toEqual([['warning', 'fqdn_rand(2) is 1']]);
  });
});

describe('a reference where the catalog is incomplete', () => {
  const app = (guard: string) =>
    one(
      `class app { include $facts['extra'] notify { 'a': } if ${guard} { Notify['a'] -> Service['never-heard-of'] } }`,
    );
  cases([
    ['behind defined()', app("defined(Service['never-heard-of'])"), []],
    ['without that guard', app('true'), ['warning unresolved_reference']],
  ]);
});

test('a condition shows a comparison beside a match of the same fact', async () => {
  const major = "$facts['os']['release']['major']";
  const { faults } = await checkSite(
    one(`class app { notify { 'a': } if ${major} =~ /\\d+/ and Integer(${major}) >= 12 { notify { 'a': } } }`),
  );
  expect(faults.map(({ when }) => when)).toEqual([expect.stringContaining('is at least 12')]);
});

describe('defaults, on a site that has no Hiera data and lacks a module', () => {
  const PUPPETFILE = { Puppetfile: "mod 'acme-absent', '1.0.0'\n" };
  const clash = (parameters: string, more = '') =>
    `class app (${parameters}) { ${more} notify { 'n1': } notify { "n\${size}": } }`;
  cases([
    ['stand', one(clash('$size = 1'), PUPPETFILE), ['warning duplicate_declaration']],
    ['are not needed', one(clash('$size'), PUPPETFILE), []],
    ['fall where the code looks data up', one(clash('$size = 1', "notice(lookup('a'))"), PUPPETFILE), []],
    ['fall where the Puppetfile names data', one(clash('$size = 1'), { Puppetfile: "mod 'acme-hieradata'\n" }), []],
    [
      'stop nothing by a fail()',
      site(
        "node default { include app notify { 'a': } notify { 'a': } }",
        { app: "class app ($key = '') { if $key == '' { fail('no key') } }" },
        PUPPETFILE,
      ),
      ['error duplicate_declaration'],
    ],
  ]);
});

describe('work that conditions could multiply', () => {
  const lines = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, it) => line(it)).join('\n');

  test('tags that collectors may add', async () => {
    const additions = lines(40, (n) => `if $facts['f${n}'] { Notify <| title == 'a' |> { tag +> 't${n}' } }`);
    const { errors, unseen } = await checkSite(
      one(
        `class app { notify { 'a': tag => 'own' } notify { 'b': before => Notify['a'] }\n${additions}\nNotify <| tag == 't39' |> -> Notify['b'] }`,
      ),
    );
    expect({ errors, unseen }).toEqual({ errors: ['modules/app/manifests/init.pp:42 dependency_cycle'], unseen: [] });
  });

  test('a long chain that runs one way on Debian, and the other way elsewhere', async () => {
    const chain = (arrow: string) => lines(400, (n) => `Notify['n${n}'] ${arrow} Notify['n${n + 1}']`);
    const all = lines(401, (n) => `notify { 'n${n}': }`);
    const close = `if $facts['kernel'] == 'Linux' { Notify['n400'] -> Notify['n0'] }`;
    const code = (more: string) =>
      one(`class app {\n${all}\nif ${FAMILY} == 'Debian' {\n${chain('->')}\n} else {\n${chain('<-')}\n}\n${more} }`);
    const { faults, unseen } = await checkSite(code(''));
    expect({ faults, unseen }).toEqual({ faults: [], unseen: [] });
    expect(await faultsOf(code(close))).toEqual(['error dependency_cycle']);
  });
});

describe('a guard with defined()', () => {
  const logs = (guard: string) =>
    site(
      "node default { $dir = unknown::dir() app::log { ['a', 'b']: dir => $dir } }",
      {
        'app::log': `define app::log ($dir) { if ${guard} { file { $dir: } } }`,
      },
      { Puppetfile: "mod 'acme-unknown'\n" },
    );
  const repo = (guard: string) =>
    site('node default { include app }', {
      app: `class app { unless ${FAMILY} in ['Debian', 'Suse'] { fail('no') } $name_ = "app::\${downcase(${FAMILY})}" if ${guard} { include $name_ } }`,
      'app::debian': 'class app::debian { }',
    });
  cases([
    ['of a title that may be an array', logs('!defined(File[$dir])'), []],
    ['that is missing there', logs('true'), ['warning duplicate_declaration']],
    ['of a class whose name is built from a fact', repo('defined($name_)'), []],
    ['that is missing there too', repo('true'), ['error unknown_class']],
  ]);
});
