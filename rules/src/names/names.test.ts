import { applyEdits } from '@pplint/grammar';
import { RuleTester } from '@pplint/linter/testing';
import { describe, expect, test } from 'vitest';
import { nameRules } from './index.ts';
import { CASES, SITE, siteWith } from './test-support/cases.ts';

/** The rule's half that needs no catalog. */
function check(name, example, options) {
  const rule = nameRules.find((candidate) => candidate.name === name);
  return new RuleTester({ ...rule, checkCatalog: undefined }, options).check(example);
}

describe.each(Object.entries(CASES))('%s', (rule, outcomes) => {
  const cases = Object.entries(outcomes).flatMap(([outcome, codes]) => codes.map((code) => [outcome, code]));
  test.each(cases)('%s: %s', (outcome, code) => {
    const severities = check(rule, siteWith(code)).map((finding) => finding.severity);
    expect(severities).toEqual(outcome === 'silent' ? [] : [outcome]);
  });
});

const appWith = (body) => ({ ...SITE, 'modules/app/manifests/init.pp': body });

describe('a suggestion', () => {
  test.each([
    ['unknown_class', `include '::web::parms'`, `include '::web::params'`],
    ['unknown_resource_type', `Pakage <| |>`, `Package <| |>`],
    ['unknown_function', `[1].jion`, `[1].join`],
    ['unknown_data_type', `notice(Web::Mdoe)`, `notice(Web::Mode)`],
    ['unknown_parameter', `web::site { 'a': * => { 'prot' => 1 } }`, `web::site { 'a': * => { 'port' => 1 } }`],
    ['parameter_type', `class { 'web': port => '80' }`, `class { 'web': port => 80 }`],
    ['parameter_type', `class { 'web': hosts => 'a' }`, `class { 'web': hosts => ['a'] }`],
    ['parameter_type', `web::site { 'a': login => { usr => 'a' } }`, `web::site { 'a': login => { user => 'a' } }`],
    ['invalid_attribute_value', `service { 'a': ensure => 'runing' }`, `service { 'a': ensure => 'running' }`],
    ['invalid_attribute_value', `file { '/a': mode => 644 }`, `file { '/a': mode => '0644' }`],
    ['missing_template', `epp('web/templates/free.epp')`, `epp('web/free.epp')`],
    [
      'missing_file',
      `file { '/a': source => 'puppet:///modules/web/logo.gif' }`,
      `file { '/a': source => 'puppet:///modules/web/logo.png' }`,
    ],
    ['unknown_variable', 'notice("${web::roto}")', 'notice("${web::root}")'],
    ['unknown_variable', 'notice($::web::parms::package)', 'notice($::web::params::package)'],
    ['misspelled_variable', 'notice("a $falg")', 'notice("a $flag")'],
  ])('of %s mends %s', (rule, code, fixed) => {
    const path = 'modules/app/manifests/init.pp';
    const site = siteWith(code);
    const [{ fix }] = check(rule, site);
    expect(fix.safety).toBe('suggestion');
    expect(applyEdits(site[path], fix.edits)).toBe(siteWith(fixed)[path]);
  });

  test.each([
    ['define x { }', 'define x ($size = undef) { }'],
    ['define x () { }', 'define x ($size = undef) { }'],
    ['define x (\n  $a = 1,\n) { }', 'define x (\n  $a = 1,\n  $size = undef,\n) { }'],
  ])('adds the parameter to %j', (before, after) => {
    const use = `\nx { 'a': size => 1 }`;
    expect(applyEdits(before + use, check('unknown_parameter', before + use)[0].fix.edits)).toBe(after + use);
  });
});

test.each([
  ['unknown_class', siteWith(`include web::site`), `it is a defined type: declare it as web::site { 'title': }`],
  [
    'unknown_class',
    { ...appWith('class app { include db }'), 'modules/app/manifests/db.pp': 'class app::db { }' },
    `did you mean 'app::db'?`,
  ],
  ['unknown_class', appWith('class app { include app::a::b }'), 'Puppet looks for it in app/manifests/a/b.pp'],
  ['unknown_data_type', siteWith(`notice($flag == Debian)`), `if it is a string, quote it: 'Debian'`],
  ['function_arguments', siteWith(`web::url()`), 'call it as web::url(String $host, [Integer $port])'],
])('%s gives help (%#)', (rule, example, help) => {
  expect(check(rule, example).map((finding) => finding.help)).toEqual([help]);
});

const inDefine = (body) => appWith(`define app ($port = 1) {\n${body}\n}`);

test.each([
  ['duplicate_definition', `class a { }\ndefine a { }`, [2]],
  ['duplicate_definition', `class a { class b { } }\nclass a::b { }`, [2]],
  ['duplicate_definition', `node default { }\nnode 'default' { }`, [2]],
  ['duplicate_definition', `node 'Web1' { }\nnode web1 { }`, [2]],
  ['duplicate_definition', `node /^web.$/ { }\nnode /web.+/ { }`, [2]],
  ['duplicate_definition', `node /web/ { }\nnode web { }\nclass db { }\nfunction web() { }`, []],
  ['duplicate_definition', { 'manifests/a.pp': 'class a { }', 'manifests/b.pp': '\nclass a { }' }, [2]],
  ['variable_reassignment', { 'manifests/a.pp': '$a = 1', 'manifests/b.pp': '\n$a = 2\nnode default { $a = 3 }' }, [2]],
  ['parameter_type', `class a (\nString $a = undef,\nOptional[String] $b = undef,\nString $c = $b) { }`, [2]],
  ['unknown_class', { ...siteWith(''), 'modules/web/examples/a.pp': 'class web::demo { }\ninclude web::demo' }, []],
  ['unknown_class', appWith('class app {\ninclude web::parms\n\nfile { "/a": a = 1 }\n}'), [2]],
  ['unknown_parameter', appWith(`class app {\nfile { '/a': owner => 'a'\nservice { 'b': enable => true }\n}`), []],
  ['parameter_type', appWith(`class app {\n$port = pick $a, 1)\n\n\nclass { 'web': port => $port }\n}`), []],
  ['unknown_function', { ...SITE, 'modules/web/templates/a.epp': '\n<%= web::ulr(1) %>' }, [2]],
  ['unused_variable', inDefine(`$a = 1\nif $port { $b = 1 } else { $b = 2 }\n[1].each |$n| { $c = $n }`), [2, 3, 4]],
  ['unused_variable', inDefine(`$greeting = 1 $other = 2\nnotice(template('web/motd.erb'))`), [2]],
  ['unused_variable', inDefine('$a = 1 notice(template("web/${port}.erb"))'), []],
  [
    'unused_variable',
    inDefine(`$a = 1 $b = 2 $c = 3 notice(inline_template('<%= @a %>'), inline_epp('<%= $b %>'), getvar('c'))`),
    [],
  ],
  ['unused_variable', inDefine(`[$a, $b] = [1, 2] $_c = sprintf('a') notice([1].map |$n| { $d = $n })`), []],
  ['unused_variable', `$a = 1 class b { $c = 1 } node default { $d = 1 }`, []],
  ['misspelled_variable', inDefine('notice($prot)\nnotice($titel)'), [2, 3]],
  [
    'misspelled_variable',
    `$hostnames = [] $porte = 1 class a ($port, $disk1) { notice($hostname, $porte, $disk2, $role) }`,
    [],
  ],
  ['misspelled_variable', appWith('class app inherits web { $packages = 1 notice($package) }'), []],
  [
    'absent_module',
    { Puppetfile: `mod 'a-ntp'\nmod 'a-apt'`, 'manifests/site.pp': `include ntp\ninclude ntp::a\napt::pin { 'a': }` },
    [1, 3],
  ],
])('%s reports the right lines (%#)', (rule, example, lines) => {
  expect(check(rule, example).map((finding) => finding.line)).toEqual(lines);
});

test('an unknown variable only warns where Puppet reads it as undef', () => {
  const [finding] = check('unknown_variable', siteWith('notice($web::roto)'), { settings: { puppetVersion: 7 } });
  expect(finding.severity).toBe('warning');
});

describe('while a module is not installed', () => {
  const partial = (code) => ({
    ...siteWith(code),
    Puppetfile: "mod 'acme-profiles', '1.0.0'\n",
    'modules/profile/manifests/base.pp': 'class profile::base { }',
    'modules/firewall/manifests/init.pp': 'class firewall { }',
    'modules/mysql/manifests/init.pp': 'class mysql { }',
  });

  test.each([
    ['unknown_class', 'include proflie::base', 'profile::base'],
    ['unknown_class', 'include profil::base', 'profile::base'],
    ['unknown_class', 'include firewal1 include firwall', 'firewall'],
    ['unknown_resource_type', "pakage { 'a': }", 'package'],
    ['unknown_resource_type', "notice(Flie['/a'])", 'File'],
    ['unknown_function', "lokup('a')", 'lookup'],
  ])('%s warns of the slip in %s', (rule, code, meant) => {
    expect(check(rule, partial(code))).toMatchObject([{ severity: 'warning', help: `did you mean '${meant}'?` }]);
  });

  test.each([
    ['unknown_class', 'include profiles::base, proflie::other, firewalld, mssql'],
    ['unknown_resource_type', "ssh_key { 'a': } accounts { 'a': }"],
    ['unknown_function', 'notice(pick(1), fact(1), dig44(1))'],
    ['absent_module', "include proflie::base file_line { 'a': }"],
  ])('%s is silent on %s', (rule, code) => expect(check(rule, partial(code))).toEqual([]));
});
