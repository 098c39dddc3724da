import { describe, expect, test } from 'vitest';
import { hierarchyRoots, incomingCalls, outgoingCalls } from './call-hierarchy.ts';
import { definition } from './definition.ts';
import { hover } from './hover.ts';
import { highlights, references } from './references.ts';
import { inSite, open, SCRATCH } from './test-support/cursor.ts';

const SERVER = 'site/web/manifests/server.pp';
const CLASS = ['server.pp:5 web::server'];
const PORT = ['server.pp:6 $port'];
const VHOST = ['vhost.pp:5 web::vhost'];

describe('definition', () => {
  test.each([
    ['include web::ser‸ver', CLASS],
    ['include web::server‸', CLASS],
    ["contain '::‸web::server'", CLASS],
    ['require(role::web, ‸web::server)', CLASS],
    ["['web::ser‸ver'].include", CLASS],
    ["class { 'web::‸server': }", CLASS],
    ["Class['Web::‸Server'] -> Class['a']", CLASS],
    ['class web::scratch inherits web::‸server {}', CLASS],
    ['notice($web::ser‸ver::port)', CLASS],
    ['class web::scratch {\n  include web::ser‸ver\n  file { \n', CLASS],
    [{ 'data/common.yaml': 'classes:\n  - web::‸server\n' }, CLASS],
    ["web::v‸host { 'a': }", VHOST],
    ['Web::V‸host <| |>', VHOST],
    ["create_resources('web::v‸host', {})", VHOST],
    ["class { 'web::server': po‸rt => 1 }", PORT],
    ['notice("${web::server::po‸rt}")', PORT],
    ['class web::scratch inherits web::server { notice($po‸rt) }', PORT],
    [inSite('data/common.yaml', 'web::server::po‸rt:'), PORT],
    [inSite(SERVER, '@param po‸rt'), PORT],
    [inSite(SERVER, '$po‸rt = 80'), ["a.yaml:1 'web::server::port'", 'common.yaml:1 web::server::port']],
    ["Web::Vhost { doc‸root => '/' }", ['vhost.pp:6 $docroot']],
    [inSite(SERVER, "'lis‸ten' =>"), ['web.conf.epp:1 $listen']],
    [inSite('site/web/templates/web.conf.epp', '<%= $lis‸ten'), ['web.conf.epp:1 $listen']],
    ['$a = 1\n[2].each |$a| { notice($‸a) }', ['scratch.pp:2 $a']],
    ['if $x { $a = 1 }\nelse { $a = 2 }\nnotice($‸a)', ['scratch.pp:1 $a', 'scratch.pp:2 $a']],
    ['$a = 1\n$b = @("END")\n  ${‸a}\n  END\n', ['scratch.pp:1 $a']],
    ['class web::scratch { notice($::zo‸ne) }', ['site.pp:1 $zone']],
    [inSite(SERVER, "Service['ht‸tpd']"), ['server.pp:17 $daemon']],
    [
      { 'site/role/manifests/x.pp': "class role::x { File['/etc/we‸b.conf'] -> File['b'] }" },
      ['server.pp:10 /etc/web.conf'],
    ],
    ["file { 'a': path => '/b' }\nFile['/‸b']", ["scratch.pp:1 'a'"]],
    ['1.web::dou‸ble', ['double.pp:3 web::double']],
    ['Array[Web::Po‸rt]', ['port.pp:2 Web::Port']],
    ["web_u‸ser { 'a': }", ['web_user.rb:1 :web_user']],
    ["web_user { 'a': le‸vel => admin }", ['web_user.rb:5 :level']],
    ["web::sl‸ug('a')", ["slug.rb:2 :'web::slug'"]],
    ["$facts['web_ver‸sion']", ['web_version.rb:1 web_version']],
    [inSite(SERVER, "epp('web/we‸b"), ['web.conf.epp:1']],
    [inSite(SERVER, "template('web/ba‸n"), ['banner.erb:1']],
    [inSite('site/web/manifests/vhost.pp', 'modules/web/in‸dex'), ['index.html:1']],
    ["lookup('motd‸_text')", ['common.yaml:2 motd_text']],
    [inSite('data/common.yaml', 'motd‸_text'), ['web.pp:10 motd_text']],
    [inSite('data/common.yaml', "lookup('web::‸"), ["a.yaml:1 'web::server::port'", 'common.yaml:1 web::server::port']],
    [{ 'site/web/plans/all.pp': "plan web::all { run_plan('web::de‸ploy') }" }, ['deploy.pp:2 web::deploy']],
    ['include absent::th‸ing', []],
    ["fi‸le { 'a': }", []],
    ['# web::ser‸ver', []],
  ])('%j', async (example, expected) => {
    const { session, path, offset, show } = await open(example);
    expect(definition(session, path, offset)?.locations.map(show) ?? []).toEqual(expected);
  });
});

describe('references', () => {
  const OF_PORT = [
    'a.yaml:1 port',
    'banner.erb:1 port',
    'common.yaml:1 port',
    'common.yaml:3 port',
    'server.pp:11 port',
    'server.pp:3 port',
    'server.pp:6 port',
    'web.pp:10 port',
  ];
  test.each([
    [inSite(SERVER, '$po‸rt = 80'), OF_PORT],
    [inSite('data/nodes/a.yaml', 'po‸rt'), OF_PORT],
    [
      inSite(SERVER, 'class web::‸server'),
      ['common.yaml:5', 'server.pp:5', 'web.conf.epp:2', 'web.pp:10', 'web.pp:3', 'web.pp:8'].map(
        (at) => `${at} web::server`,
      ),
    ],
    [inSite(SERVER, "Service['ht‸tpd']"), ['server.pp:12 httpd']],
    [inSite(SERVER, 'Web::P‸ort'), ['port.pp:2 Web::Port', 'server.pp:6 Web::Port']],
    [inSite('data/common.yaml', 'motd‸_text'), ['common.yaml:2 motd_text', 'web.pp:10 motd_text']],
    [
      { 'site/web/examples/a.pp': 'web::dou‸ble(1)' },
      ['a.pp:1 web::double', 'double.pp:3 web::double', 'web.pp:10 web::double'],
    ],
  ])('%j', async (example, expected) => {
    const { session, path, offset, show } = await open(example);
    expect(references(session, path, offset).map(show).sort()).toEqual(expected);
  });

  test('highlights stay in the file, and tell a write from a read', async () => {
    const { session, path, offset, show } = await open(inSite(SERVER, '$po‸rt = 80'));
    expect(highlights(session, path, offset).map((one) => [show(one), one.isDefinition])).toEqual([
      ['server.pp:6 port', true],
      ['server.pp:3 port', false],
      ['server.pp:11 port', false],
    ]);
  });
});

describe('hover', () => {
  test.each([
    ['include web::ser‸ver', ['class web::server (\n  Web::Port $port = 80,', 'Runs the web server']],
    [
      "class { 'web::server': po‸rt => 1 }",
      ['Web::Port $port = 80', 'Where it listens', 'data/nodes/a.yaml: 81  # Nodes\ndata/common.yaml: 8080  # Common'],
    ],
    [inSite('data/common.yaml', 'web::server::po‸rt:'), ['Where it listens']],
    ["web::v‸host { 'a': }", ['define web::vhost (', 'One site']],
    ['web::dou‸ble(1)', ['web::double(Integer $number, Integer $times = 1) >> Integer', 'Doubles a number.']],
    ['Web::Po‸rt', ['type Web::Port = Integer[1, 65535]', 'A TCP port']],
    ["web_u‸ser { 'a': }", ['An account on the site.']],
    ["web_user { 'a': le‸vel => admin }", ['level => admin | guest', 'What it may do.']],
    ["web::sl‸ug('a')", ['web::slug(String $text)', 'Makes a slug.']],
    ["fi‸le { 'a': }", ['A file, folder', '/type.html#file)']],
    ["file { 'a': mo‸de => '0644' }", ['The permissions', '#file-attribute-mode)']],
    ["web::vhost { 'a': bef‸ore => [] }", ['Resources to apply after this one']],
    ['[1].ea‸ch |$x| {}', ['Runs the block for every element', '/function.html#each)']],
    ['Opt‸ional[String]', ['still needs a default']],
    ["$facts['os']['fam‸ily']", ["$facts['os']['family']", 'core fact']],
    ['$::osfam‸ily', ["Use `$facts['os']['family']`"]],
    ['$tru‸sted', ['certificate']],
    ["lookup('motd‸_text')", ['data/common.yaml: hello']],
    [inSite(SERVER, "Service['ht‸tpd']"), ['site/web/manifests/server.pp:17']],
    [inSite(SERVER, "epp('web/we‸b"), ['Integer $listen']],
    ['include absent::th‸ing', ['absent is not installed']],
    ["$a = '```'\nnotice($‸a)", ["````puppet\n$a = '```'\n````"]],
  ])('%j', async (example, parts) => {
    const { session, path, offset } = await open(example);
    for (const part of parts) expect(hover(session, path, offset)?.markdown).toContain(part);
  });
});

test('the call hierarchy says who includes a class, and what it includes', async () => {
  const { session, path, offset } = await open({ [SCRATCH]: 'class web::scratch { contain profile::w‸eb }' });
  const [root] = hierarchyRoots(session, path, offset);
  const names = (calls) => calls(session, root.path, root.nameRange.start).map(({ other }) => other.name);
  expect(root.name).toBe('profile::web');
  expect(names(incomingCalls)).toEqual(['role::web', 'web::scratch']);
  expect(names(outgoingCalls)).toEqual(['web::server', 'web::vhost', 'web::double']);
});
