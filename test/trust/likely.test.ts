// Faults that something unseen keeps from being proven, each beside the nearest code that must stay silent.
import { describe, expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';

const hierarchy = (...levels: string[]) =>
  `version: 5\nhierarchy:\n${levels.map((level, index) => `  - { name: l${index}, ${level} }\n`).join('')}`;

/** A site whose Forge modules are not installed. */
const site = (body: string, parameters = '', others = {}) => ({
  'environment.conf': 'modulepath = site:modules\n',
  Puppetfile: "mod 'puppetlabs-ntp', '1.0.0'\nmod 'puppetlabs-stdlib', '9.0.0'\n",
  'manifests/site.pp': 'node /^web\\d\\./ { include ntp, app }\nnode default { }',
  'site/app/manifests/init.pp': `class app (${parameters}) {\n${body}\n}`,
  ...others,
});

const cases = (table: [string, Record<string, string>, string?][]) =>
  test.each(table.map(([name, files, rule]) => ({ name, files, rule })))('$name', async ({ files, rule }) => {
    const { faults } = await checkSite(files);
    const found = faults.filter(({ severity }) => severity !== 'info').map((it) => `${it.severity} ${it.rule}`);
    expect(found).toEqual(rule === undefined ? [] : [rule.includes(' ') ? rule : `warning ${rule}`]);
  });

describe('a name that a module which is not installed could have', () => {
  const committed = {
    Puppetfile: "mod 'puppetlabs-ntp', '1.0.0'\n",
    'site/stdlib/manifests/init.pp': 'class stdlib { }',
  };
  cases([
    ["a function of stdlib's", site("ensure_packages('a')")],
    ['a slip from one', site("ensure_package('a')"), 'unknown_function'],
    ['any other function', site("notice(hash2ini('a'))")],
    ['that, where few modules are absent', site("notice(hash2ini('a'))", '', committed), 'unknown_function'],
    ['unless it is named after one', site("notice(ntp_pool('a'))", '', committed)],
    ['a type in the plural', site("packages { 'a': }"), 'unknown_resource_type'],
    ["a parameter's type", site('', 'Bool $on = true'), 'unknown_data_type'],
    ['that takes references', site('', 'Optional[Type[Ini_setting]] $after = undef')],
  ]);
});

describe('a name that is built', () => {
  const files = {
    'site/app/manifests/os/debian.pp': 'class app::os::debian { }',
    'site/app/templates/os/a.erb': '',
    'site/app/files/os/a/b': '',
  };
  const built = (code: string) => site(code.replace('OS', "${facts['custom']}"), '', files);
  cases([
    ['may be a class', built('include "app::os::OS"')],
    ['or be none', built('include "app::os::::OS"'), 'unknown_class'],
    ['by its end', built('include "app::OS::repo"'), 'unknown_class'],
    ['may be a template', built('notice(template("app/os/OS.erb"))')],
    ['or be none', built('notice(template("app/oss/OS.erb"))'), 'missing_template'],
    ['may be a folder', built(`file { '/a': source => "puppet:///modules/app/os/OS/" }`)],
    ['or be nothing', built(`file { '/a': source => "puppet:///modules/app/files/OS" }`), 'missing_file'],
    [
      'unless another will do',
      built(`file { '/a': source => ["puppet:///modules/app/hosts/OS", 'puppet:///modules/app/os/a/b'] }`),
    ],
  ]);
});

describe('a variable', () => {
  const other = { 'site/app/manifests/other.pp': 'class app::other { notice($::uplink) }' };
  const partly = (read: string) => site(`if $size > 1 { $extra = 1 }\n${read}`, "$size = lookup('size')");
  cases([
    ['that nothing sets', site('notice($uplink)'), 'unknown_variable'],
    ['that other files read too', site('notice($uplink)', '', other)],
    ['that one branch sets', partly('notice($extra)'), 'unknown_variable'],
    ['and that is read under a condition', partly('if $size > 2 { notice($extra) }')],
    ['or in a loop', partly('range(2, $size).each |$n| { notice($n, $extra) }')],
    ['or after a guard', partly('notice($size > 2 and $extra)')],
  ]);
});

describe('a value in Hiera that no node is known to read', () => {
  const data = (text: string, parameter: string) =>
    site('', '', {
      'hiera.yaml': hierarchy('path: "zones/%{::zone}/%{::tier}.yaml"'),
      'data/zones/a/b.yaml': text,
      'site/app/manifests/lone.pp': `class app::lone (${parameter}) { }`,
    });
  const ports = "Array $ports = lookup('app::lone::listen'";
  cases([
    ['fits', data('app::lone::listen: [1]\n', `${ports})`)],
    ['or does not', data('app::lone::listen: 1\n', `${ports})`), 'parameter_type'],
    ['unless it is merged', data('app::lone::listen: 1\n', `${ports}, { merge => unique })`)],
    ['or is an alias', data(`app::lone::listen: "%{alias('app::lone::all')}"\napp::lone::all: [1]\n`, `${ports})`)],
    ["and so for the lookup's default", data('{}\n', `${ports}, { default_value => {} })`), 'parameter_type'],
  ]);
});

describe('a host that a regex takes', () => {
  const twice = (data: string, condition = '$a') =>
    site(`package { 'a': } if ${condition} { package { 'a': } }`, '$a = false', {
      'hiera.yaml': hierarchy('path: "hosts/%{facts.networking.hostname}.yaml"'),
      'data/hosts/web1.yaml': 'app::a: false\n',
      'data/hosts/web2.yaml': data,
    });
  const named = (host: string) => `$a and $facts['networking']['fqdn'] == '${host}.example.com'`;
  cases([
    ['is checked with its data', twice('app::a: true\n'), 'error duplicate_declaration'],
    ['which may be right', twice('app::a: false\n')],
    ['may have the full name that the code tests', twice('app::a: true\n', named('web2')), 'duplicate_declaration'],
    ["but not another host's", twice('app::a: true\n', named('web1'))],
  ]);
});

describe('a class that only an unseen ENC can give', () => {
  const beside = (nodes: string) =>
    site("package { 'git': }", '', { 'manifests/site.pp': `node default { package { 'git': } }\n${nodes}` });
  cases([
    ['comes on top of the default node', beside(''), 'duplicate_declaration'],
    ['unless there are others', beside("node 'a' { }")],
  ]);
});

describe('what defined() asks for is seldom in a module that is not installed', () => {
  const loop = (title: string) =>
    site(`file { '/a/b': before => Package['a'] } package { 'a': }
      if !defined(File['${title}']) { file { '${title}': require => Package['a'] } }`);
  cases([
    ['so what it guards may close a loop', loop('/a'), 'dependency_cycle'],
    ['or not', loop('/c')],
  ]);
});

test('a fact that must be an address hides no fault that needs facts', async () => {
  const { errors } = await checkSite({
    'manifests/site.pp': `define listen (Pattern[/\\A(\\d+\\.){3}\\d+\\z/] $ip) { }
      listen { 'a': ip => $facts['networking']['ip'] }
      package { 'a': }
      if $facts['networking']['ip'] =~ /^10\\.1\\./ { package { 'a': } }`,
  });
  expect(errors).toEqual(['manifests/site.pp:4 duplicate_declaration']);
});

describe('a node with a name has a network of its own', () => {
  const inNetwork = (code: string) =>
    site(`package { 'a': } if $facts['networking']['ip'] =~ /^10\\.1\\./ { ${code} }`);
  cases([
    ['so a value need not be there for every other', inNetwork(`notice({ 'a' => {} }['b']['c'])`)],
    ['but a duplicate is likely', inNetwork("package { 'a': }"), 'duplicate_declaration'],
  ]);
});

describe('a key that a private level could have', () => {
  const needing = (name: string, file = 'hosts/db1', others = {}) =>
    site(`notice(lookup('${name}'))`, '', {
      'hiera.yaml': hierarchy(
        'datadir: /etc/private, path: common.yaml',
        'paths: ["hosts/%{facts.networking.hostname}.yaml", common.yaml]',
      ),
      [`data/${file}.yaml`]: 'peer: a\nsigning_key: a\n',
      ...others,
    });
  const declaring = (code: string, parameters: string) =>
    needing('peer', 'common', {
      'site/app/manifests/init.pp': `class app { ${code} }`,
      'site/app/manifests/db.pp': `class app::db (${parameters}) { }`,
    });
  const quiet = (files) => ({
    ...files,
    'site/app/manifests/reads.pp':
      "class app::reads { notice(lookup('peer', undef, undef, 1), lookup('signing_key', undef, undef, 1)) }",
  });
  cases([
    ['is taken to be there', quiet(needing('account'))],
    ['but not if other hosts have it in the repository', quiet(needing('peer')), 'missing_hiera_key'],
    ['unless it is a secret', quiet(needing('signing_key'))],
    ['gives a class its parameter', quiet(declaring('include app::db', '$port = 1, $user'))],
    [
      'but hardly one that a declaration leaves out',
      quiet(declaring("class { 'app::db': port => 1 }", '$port, $user')),
      'missing_parameter',
    ],
    ['or is given as undef', quiet(declaring("class { 'app::db': port => 1, user => undef }", '$port, $user'))],
    ['unless it gives a secret too', quiet(declaring("class { 'app::db': port => 1 }", '$port, $user, $password'))],
  ]);
});

test('a long path that is not absolute is named in full', async () => {
  const { faults } = await checkSite({ 'manifests/site.pp': `file { ' ${'/folder'.repeat(12)}/end.svg': }` });
  expect(faults.map(({ message }) => message)).toEqual([expect.stringContaining('/end.svg')]);
});
