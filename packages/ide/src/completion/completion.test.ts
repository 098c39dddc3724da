import { applyEdits } from '@pplint/grammar';
import { describe, expect, test } from 'vitest';
import { signatureHelp } from '../signature-help.ts';
import { open } from '../test-support/cursor.ts';
import { completion } from './index.ts';

const data = (text: string) => ({ 'data/nodes/b.yaml': text });
const epp = (text: string) => ({ 'site/web/templates/new.epp': text });

async function complete(example, typed?) {
  const { session, path, offset, text } = await open(example);
  const found = completion(session, path, offset, typed);
  return { text, found, names: found?.items.map(({ name }) => name) ?? [] };
}

test.each([
  ['include web::‸', ['web::server']],
  ['class web::scratch {\n  include role::web, prof‸\n', ['profile::web']],
  ["class { 'web::s‸' }", ['web::server']],
  ["class { 'web::s‸", ['web::server']],
  ['class web::scratch inherits web::se‸', ['web::server']],
  ['class ‸', ['web::scratch']],
  ['web::vh‸', ['web::vhost']],
  ["web::vhost { 'a':\n  ‸\n}", ['docroot', 'aliases']],
  ["web::vhost { 'a':\n  ‸\n  docroot => ['a', 'b'],\n}", ['aliases']],
  ["web::vhost { 'a': docroot => 1; 'b': ‸", ['docroot', 'aliases']],
  ["class { 'web::server':\n  port => f(1, 2),\n  ‸", ['mode']],
  ["if true { service { 'a': ‸ } }", ['ensure']],
  ['Web::Vhost { ‸ }', ['docroot']],
  ['Web::Vhost <| |> { ‸ }', ['docroot']],
  ["Web::Vhost['a'] { ‸ }", ['docroot']],
  ["web_user { 'a': le‸ }", ['level']],
  ["web_user { 'a': level => ‸ }", ['admin', 'guest']],
  ["class { 'web::server': mode => '‸' }", ['fast', 'safe']],
  ["service { 'a': ensure => run‸ }", ['running']],
  ["file { 'a': ensure => ‸ }", ['file', 'directory', 'present', 'link', 'absent', 'false']],
  ["file { 'a': ensure => f‸ }", ['file', 'false']],
  ["package { 'a': ensure => ‸ }", ['installed', 'present', 'latest']],
  ["service { 'a': enable => ‸ }", ['true', 'false']],
  ["file { 'a': notify => Serv‸ }", ['Service']],
  ["file { 'a': notify => Service[‸", ['httpd']],
  ["file { 'a': notify => [Service['‸']] }", ['httpd']],
  ["file { 'a': source => 'puppet:///modules/web/‸' }", ['web/index.html']],
  ['class web::scratch ($first) {\n  $second = 1\n  notice($‸)\n  $later = 2\n}', ['first', 'second', 'zone']],
  ['$one = 1\nnotice("a ${o‸}")', ['one']],
  ['$one = 1\n$b = @("END")\n  $o‸\n  END\n', ['one']],
  ['[1].each |$item| { $it‸', ['item']],
  ['$web::server::‸', ['web::server::port', 'web::server::mode', 'web::server::daemon']],
  ["$facts['web_‸']", ['web_version']],
  ["$facts['os']['release'][‸", ['full', 'major', 'minor']],
  ["\"${facts['os']['fam‸']}\"", ['family']],
  ["$facts.get('os.fam‸')", ['family']],
  ["$trusted['cert‸", ['certname']],
  ['$a = web::d‸', ['web::double']],
  ['[1].fil‸', ['file', 'filter']],
  ['class web::scratch (\n  Web::‸', ['Web::Port']],
  ['class web::scratch (Optional[Stri‸', ['String']],
  ["epp('web/‸')", ['web/web.conf.epp']],
  ["template('web/b‸", ['web/banner.erb']],
  ["epp('web/web.conf.epp', { ‸ })", ['listen']],
  ["lookup('motd‸')", ['motd_text']],
  [epp('<% | $size | %><%= $si‸ %>'), ['size']],
  [data('web::ser‸'), ['web::server::']],
  [data('web::server::port: 1\nweb::server::‸\n'), ['web::server::mode']],
  [data('web::server::mode: ‸'), ['fast', 'safe']],
  [data('classes:\n  - role::‸'), ['role::web']],
  [data('a: "%{facts.os.fam‸}"'), ['family']],
])('%j offers %j first', async (example, expected) => {
  expect((await complete(example)).names.slice(0, expected.length)).toEqual(expected);
});

test.each([
  ['class web::scratch {\n  ‸\n}', ['include', 'file', 'web::vhost', 'notice'], ['ensure', 'run_task']],
  ['if $a == present {\n  ‸\n}', ['include'], ['require_']],
  ['if $a =~ Array[String] {\n  ‸\n}', ['include'], ['before']],
  ['function web::f() >> String {\n  ‸\n}', ['if'], ['before']],
  [{ 'site/web/plans/new.pp': 'plan web::new {\n  run_‸\n}' }, ['run_task'], []],
  ["file { 'a': ensure => ‸ }", ['file', 'directory', 'absent'], ['true']],
  ["$facts['‸']", ['os'], ['osfamily']],
])('%j offers %j and not %j', async (example, present, absent) => {
  const { names } = await complete(example);
  expect(names).toEqual(expect.arrayContaining(present));
  expect(names.filter((name) => absent.includes(name))).toEqual([]);
});

test.each([
  '# include ‸',
  "notice('inc‸')",
  "notice('$‸')",
  '$a = @(END)\n  fi‸\n  END\n',
  epp('plain fi‸'),
  data('a: b‸'),
])('%j offers nothing', async (example) => expect((await complete(example)).names).toEqual([]));

test.each([
  ['include web::se‸rv', 'include web::server'],
  ['include ::web::s‸', 'include ::web::server'],
  ['Class[web::s‸]', "Class['web::server']"],
  ["web::vhost { 'a': doc‸ }", "web::vhost { 'a': docroot =>  }"],
  ["web::vhost { 'a': doc‸x => 1 }", "web::vhost { 'a': docroot => 1 }"],
  ["class { 'web::server': mode => fa‸ }", "class { 'web::server': mode => 'fast' }"],
  ["service { 'a': ensure => run‸ }", "service { 'a': ensure => running }"],
  ['inclu‸', 'include '],
  ['"${facts[\'kernelr‸]}"', '"${facts[\'kernelrelease\']}"'],
  ['"${facts[\'kernelr‸}"', '"${facts[\'kernelrelease\']}"'],
  ["$facts['kernelr‸']", "$facts['kernelrelease']"],
  ["class { 'web::server': mode => 'fa‸, a => 'b' }", "class { 'web::server': mode => 'fast', a => 'b' }"],
  ["template('web/b‸)", "template('web/banner.erb')"],
  [data("web::server::mode: 'fa‸\n"), "web::server::mode: 'fast'\n"],
  ['$facts[o‸]', "$facts['os']"],
  ['$name1 = 1\nfile { $name1‸: }', '$name1 = 1\nfile { $name1: }'],
  [data('web::server::mo‸'), 'web::server::mode: '],
  [data('web::server::mo‸: 1'), 'web::server::mode: 1'],
])('%j becomes %j', async (example, expected) => {
  const { text, found } = await complete(example);
  const [{ name, text: inserted = name }] = found.items;
  expect(applyEdits(text, [{ ...found, text: inserted }])).toBe(expected);
});

const opensByItself = async (example: string) =>
  (await complete(example, example[example.indexOf('‸') - 1])).names.length > 0;

test.each([
  "$user = 'deploy'‸",
  '$user = "deploy"‸',
  "$facts['os'‸]",
  "$user = '‸'",
  '$pkgs = [‸]',
  'include [‸]',
  'type Web::Mode = Enum[‸]',
  "file { 'a': require => [‸] }",
  "file { 'a': require => Service[‸] }",
  "file { 'a': content => ‸ }",
  "file { 'a':‸ }",
  "file { 'a': ‸ }",
  'include web::server, ‸',
  '$half = $whole /‸',
  '$text = @‸',
])('typing the last of %j opens no list', async (example) => expect(await opensByItself(example)).toBe(false));

test.each([
  'include ‸',
  'include web::‸',
  'class web::scratch inherits ‸',
  "file { 'a': ensure => ‸ }",
  "file { 'a': require => Service['‸'] }",
  '$facts[‸]',
  '"${facts[\'‸]}"',
  "epp('web/‸')",
  '[1].‸',
  'notice($‸)',
])('typing the last of %j opens a list', async (example) => expect(await opensByItself(example)).toBe(true));

test.each([
  ['inclu‸', true],
  ["file { 'a': ensur‸ }", true],
  ["file { 'a': conten‸ }", false],
  ["file { 'a': source => 'pup‸' }", true],
  [data('web::ser‸'), true],
  [data('web::server::mo‸'), true],
  [data('web::server::po‸'), false],
])('%j leads on to another list: %s', async (example, expected) => {
  expect(Boolean((await complete(example)).found.items[0].leadsOn)).toBe(expected);
});

test.each([
  ['inclu‸', 'include'],
  ["service { 'a': enable => f‸ }", 'false'],
])('%j lists %s once', async (example, name) => {
  expect((await complete(example)).names.filter((one) => one === name)).toEqual([name]);
});

describe('signature help', () => {
  test.each([
    ['web::double(‸', 'Integer $number'],
    ['web::double([1, 2], ‸)', 'Integer $times = 1'],
    ['1.web::double(‸)', 'Integer $times = 1'],
    ['web::double(web::slug(‸', 'String $text'],
    ['web::double(1) ‸', undefined],
    ['function web::double(‸', undefined],
  ])('%j is at %j', async (example, expected) => {
    const { session, path, offset } = await open(example);
    const help = signatureHelp(session, path, offset);
    const signature = help?.signatures[help.active];
    const parameter = signature?.parameters[signature.activeParameter];
    expect(signature?.label.slice(parameter.start, parameter.end)).toBe(expected);
  });
});
