import { toAbsolute } from '@pplint/project';
import { expect, test } from 'vitest';
import { open } from '../test-support/open.ts';
import { affectedBy } from './affected.ts';
import { ChangeSet } from './change-set.ts';

const findAffected = (analysis, catalogs, paths) => affectedBy(new ChangeSet(analysis, catalogs, paths));

const REPO = {
  'manifests/site.pp': "node 'web.example.com' { include role::web }\nnode 'db.example.com' { include role::db }",
  'hiera.yaml':
    'version: 5\nhierarchy:\n- { name: a, paths: ["nodes/%{trusted.certname}.yaml", "os/%{facts.kernel}.yaml", common.yaml] }',
  'data/common.yaml': 'profile::web::port: 80',
  'data/os/Linux.yaml': 'profile::web::port: 81',
  'data/nodes/db.example.com.yaml': '',
  'site/role/manifests/web.pp': 'class role::web { include profile::web }',
  'site/role/manifests/db.pp': 'class role::db { include profile::db }',
  'site/role/manifests/spare.pp': 'class role::spare { include profile::db }',
  'site/profile/manifests/web.pp': `class profile::web (Profile::Port $port) {
    file { '/a': content => template('profile/a.erb'); '/b': source => 'puppet:///modules/profile/tree' }
    if $facts['kernel'] == 'Linux' { include profile::linux }
    widget { a: label => profile::name() }
  }`,
  'site/profile/manifests/db.pp': 'class profile::db {}',
  'site/profile/manifests/linux.pp': 'class profile::linux {}',
  'site/profile/types/port.pp': 'type Profile::Port = Profile::Number',
  'site/profile/types/number.pp': 'type Profile::Number = Integer',
  'site/profile/templates/a.erb':
    "<%= scope.call_function('template', ['profile/part.erb']) %><% class A; end %><%= scope.function_template(['profile/late.erb']) %>",
  'site/profile/templates/late.erb': '',
  'site/profile/templates/part.erb': '',
  'site/profile/files/tree/a/b': '',
  'site/profile/lib/puppet/functions/profile/name.rb': "Puppet::Functions.create_function(:'profile::name') do\nend",
  'site/profile/lib/puppet/type/widget.rb': 'Puppet::Type.newtype(:widget) do\n newparam(:name)\nend',
  'site/profile/lib/puppet/provider/widget/ruby.rb': '',
  'site/profile/lib/facter/team.rb': 'Facter.add(:team) {}',
};
const db = (body) => ({ 'site/profile/manifests/db.pp': `class profile::db { ${body} }` });
const ROLE_FUNCTION = {
  'manifests/site.pp': 'node /^web\\d\\.dc\\./ { role(web) }\nnode /^db1\\./ { role(db) }\nnode /^db2\\./ { role(db) }',
  'site/profile/lib/puppet/functions/role.rb':
    "Puppet::Functions.create_function(:role) do\n def role(name)\n call_function('include', 'role::' + name)\n end\nend",
};

/** The short names of the nodes, with `?` for the unsure. */
function nodesFor(path, more = {}) {
  const { analysis, catalogs } = open({ [path]: '', ...REPO, ...more });
  const { nodes } = findAffected(analysis, catalogs, [`/repo/${path}`]);
  return nodes.map(({ name, certain }) => name.replace('.example.com', '') + (certain ? '' : '?')).join(' ');
}

test.each([
  ['site/profile/manifests/db.pp', 'db'],
  ['site/profile/manifests/linux.pp', 'web?'],
  ['site/profile/manifests/unused.pp', ''],
  ['site/profile/types/port.pp', 'web'],
  ['site/profile/types/number.pp', 'web'],
  ['site/profile/templates/a.erb', 'web'],
  ['site/profile/templates/part.erb', 'web'],
  ['site/profile/templates/late.erb', 'web?'],
  ['site/profile/files/tree/a/b', 'web'],
  ['site/profile/lib/puppet/functions/profile/name.rb', 'web'],
  ['site/profile/lib/puppet/provider/widget/ruby.rb', 'web'],
  ['site/profile/lib/facter/team.rb', 'db? web?'],
  ['site/profile/spec/web_spec.rb', ''],
  ['data/nodes/db.example.com.yaml', 'db'],
  ['data/os/Linux.yaml', 'db? web?'],
  ['data/common.yaml', 'web db?'],
  ['hiera.yaml', 'db web'],
  ['Puppetfile', 'db? web?'],
  ['manifests/site.pp', 'db web'],
])('%s reaches "%s"', (path, nodes) => {
  expect(nodesFor(path)).toBe(nodes);
});

test.each([
  ['a deleted class', 'site/profile/manifests/gone.pp', db('include profile::gone'), 'db'],
  ['a computed name', 'site/profile/manifests/linux.pp', db('include "role::${facts[\'a\']}"'), 'db? web?'],
  ['a computed name elsewhere', 'site/profile/manifests/web.pp', db('include "team::${facts[\'a\']}"'), 'web'],
  [
    'a computed template',
    'site/profile/templates/a.erb',
    db('$a = template("profile/${facts[\'a\']}.erb")'),
    'web db?',
  ],
  ['a syntax error', 'site/profile/manifests/web.pp', db('include ]'), 'web db?'],
  [
    'exported resources',
    'site/profile/manifests/web.pp',
    { ...db('Host <<| |>>'), 'site/profile/manifests/web.pp': 'class profile::web { @@host { a: } }' },
    'web db?',
  ],
  ['ENC output', 'enc/new.yaml', { 'enc/new.yaml': 'classes: [role::db]' }, 'new'],
  ['a role function', 'site/profile/manifests/db.pp', ROLE_FUNCTION, '/^db1\\./ /^db2\\./'],
  [
    'host data without a hierarchy',
    'data/hosts/db2.yaml',
    { ...ROLE_FUNCTION, 'data/hosts/db2.yaml': 'a: 1' },
    '/^db2\\./?',
  ],
])('%s', (_, path, more, nodes) => {
  expect(nodesFor(path, more)).toBe(nodes);
});

test('a role is listed through its nodes, or by itself if it has none', () => {
  const { analysis, catalogs } = open(REPO);
  const { roles, nodes, ignored } = findAffected(analysis, catalogs, [
    '/repo/site/profile/manifests/db.pp',
    '/repo/README',
  ]);
  expect(roles.map(({ name }) => name)).toEqual(['role::db', 'role::spare']);
  expect(nodes).toMatchObject([{ roles: ['role::db'], reasons: [{ reason: 'has profile::db' }] }]);
  expect(ignored).toEqual(['/repo/README']);
});

const SERVER = '/etc/puppetlabs/code/environments/production';
const absent = { ...db('include ntp'), Puppetfile: "mod 'puppetlabs-ntp', '10.0.0'" };

test.each([
  ['a path on the server', 'texts/motd', db(`$a = file('${SERVER}/texts/motd')`), 'db?'],
  ['a file at the top', 'README.md', db(`$a = file('${SERVER}/README.md')`), 'db?'],
  ["a module's file by its path", 'site/role/files/a', db(`$a = file('${SERVER}/site/role/files/a')`), 'db?'],
  ['a custom mount', 'shared/issue', db("file { '/i': source => 'puppet:///shared/issue' }"), 'db?'],
  ['a path in data', 'shared/a', { ...db("$a = lookup('src')"), 'data/common.yaml': 'src: puppet:///shared/a' }, 'db?'],
  [
    'a template for an absent module',
    'site/role/templates/a.epp',
    { ...absent, 'data/common.yaml': 'ntp::epp: role/a.epp' },
    'db?',
  ],
  [
    'a class for an absent module',
    'site/role/manifests/x.pp',
    { ...absent, 'data/common.yaml': 'ntp::also: role::x' },
    'db?',
  ],
  ['data for an absent module', 'data/os/Linux.yaml', { ...absent, 'data/os/Linux.yaml': 'ntp::a: 1' }, 'db? web?'],
  ['a deleted file that held further classes', 'site/profile/manifests/a.pp', db('include profile::a::b'), 'db?'],
])('%s', (_, path, more, nodes) => {
  expect(nodesFor(path, more)).toBe(nodes);
});

test.each([
  ['texts/motd', {}, 'unplaced'],
  ['shared/README.md', {}, 'unplaced'],
  ['scripts/enc.rb', {}, 'unplaced'],
  ['site/gone', {}, 'unplaced'],
  ['site/profile/metadata.json', {}, 'unplaced'],
  ['site/profile/config/a.yaml', {}, 'unplaced'],
  ['site/profile/templates/unused.erb', {}, 'unplaced'],
  ['../elsewhere/a.pp', {}, 'unplaced'],
  ['site/profile/manifests/unused.pp', { 'manifests/site.pp': '' }, 'unplaced'],
  ['site/profile/manifests/unused.pp', { 'manifests/site.pp': 'node default { }' }, 'unplaced'],
  ['site/profile/manifests/unused.pp', {}, 'neither'],
  ['README.md', {}, 'ignored'],
  ['.github/workflows/ci.yml', {}, 'ignored'],
  ['site/profile/spec/web_spec.rb', {}, 'ignored'],
  ['modules/profile/manifests/web.pp', {}, 'ignored'],
])('%s, for which no node is found, with %j: %s', (path, more, verdict) => {
  const { analysis, catalogs } = open({ [path]: '', ...REPO, ...more });
  const { nodes, ignored, unplaced } = findAffected(analysis, catalogs, [toAbsolute(path, '/repo')]);
  expect(nodes).toEqual([]);
  expect(unplaced.length > 0 ? 'unplaced' : ignored.length > 0 ? 'ignored' : 'neither').toBe(verdict);
});
