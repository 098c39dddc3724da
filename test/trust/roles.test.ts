// Roles by what they do. In each site the data of `db` makes it name a package twice, and would do so for `web` as well.
import { expect, test } from 'vitest';
import { open } from '../../packages/project/src/test-support/repo.ts';
import { checkSite } from '../test-support/check-site.ts';

const config = (...paths) =>
  `version: 5\nhierarchy:\n${[...paths, 'common.yaml'].map((path, at) => `  - { name: L${at}, path: "${path}" }\n`).join('')}`;
const TWICE = 'site/app/manifests/init.pp:3 duplicate_declaration';
const BASE = {
  'environment.conf': 'modulepath = site\n',
  'data/common.yaml': 'app::tool: jq',
  'site/app/manifests/init.pp': "class app (String $tool) {\n  package { 'curl': }\n  package { $tool: }\n}",
};

function classesIn(namespace) {
  const [module, ...folders] = namespace.split('::');
  const file = (name) => [
    ['site', module, 'manifests', ...folders, `${name}.pp`].join('/'),
    `class ${namespace}::${name} { include app }`,
  ];
  return Object.fromEntries([file('web'), file('db')]);
}

const rolesOf = (files) =>
  open(files)
    .entryPoints()
    .all()
    .flatMap(({ kind, name }) => (kind === 'role' ? name : []));
const messagesOf = async (files) =>
  (await checkSite(files)).faults.flatMap(({ rule, message }) => (rule === 'duplicate_declaration' ? message : []));

// prettier-ignore
test.each([
  ['include "role::${role}"', '%{role}', 'role'],
  ['node default { if $facts[role] { include "::roles::${facts[\'role\']}" } }', '%{facts.role}', 'roles'],
  ['include "acme::role::${trusted[\'extensions\'][\'pp_role\']}"', '%{trusted.extensions.pp_role}', 'acme::role'],
  ['$role = $trusted[extensions][pp_role]\ninclude "role::${role}"', '%{trusted.extensions.pp_role}', 'role'],
  ['$kind = regsubst($facts[networking][hostname], \'\\d+\', \'\')\ninclude "role::${kind}"', '%{::kind}', 'role'],
  ['include "acme::kinds::${server_role}"', '%{::server_role}', 'acme::kinds'],
  ['$role = lookup(\'role\', String, \'first\', \'web\')\ninclude "role::${role}"', '%{::role}', 'role'],
  ['node default {}', '%{::role}', 'acme::roles'],
])('%s with the level %s', async (code, variable, namespace) => {
  const files = {
    ...BASE,
    ...classesIn(namespace),
    'manifests/site.pp': code,
    'hiera.yaml': config(`role/${variable}.yaml`),
    'data/role/db.yaml': 'app::tool: curl',
  };
  expect(rolesOf(files)).toEqual([`${namespace}::db`, `${namespace}::web`]);
  const [message, ...more] = await messagesOf(files);
  expect([message, more]).toEqual([expect.stringContaining(`${namespace}::db`), []]);
  expect(message).not.toContain('other role');
});

test("the roles of a published module are not the site's", () => {
  const files = { ...BASE, ...classesIn('keys::roles'), 'manifests/site.pp': 'node default {}' };
  expect(rolesOf({ ...files, 'site/keys/metadata.json': '{ "name": "example-keys" }' })).toEqual([]);
  expect(rolesOf({ ...files, ...classesIn('role') })).toEqual(['role::db', 'role::web']);
});

const LISTS = {
  ...BASE,
  'hiera.yaml': config('site/%{site}.yaml', 'role/%{role}.yaml'),
  'data/role/web.yaml': 'classes: [app]',
  'data/role/db.yaml': 'classes: [app]\napp::tool: curl',
  'data/site/east.yaml': 'classes: []',
};

test.each([
  "hiera_include('classes')",
  "node default { lookup('classes', Array[String], 'unique').include }",
  '$all = lookup({ name => classes, merge => unique })\n$all.each |$one| { include $one }',
])('lists of classes are roles: %s', async (code) => {
  const files = { ...LISTS, 'manifests/site.pp': code };
  expect(rolesOf(files)).toEqual(['role=db', 'role=web']);
  const { errors, faults } = await checkSite(files);
  expect(errors).toEqual([TWICE]);
  expect(faults[0].sightings).toSatisfy((all) => Object.values(all).flat().includes('role role=db'));
});

test('so are the files of a role variable, where only data tells nodes apart', () => {
  const files = { ...BASE, 'hiera.yaml': config('%{::role}.yaml'), 'data/web.yaml': 'app::tool: vim' };
  const code = 'if $trusted[extensions][pp_role] { $role = $trusted[extensions][pp_role] } else { $role = none }';
  expect(rolesOf({ ...files, 'manifests/site.pp': `${code}\ninclude app` })).toEqual(['role=web']);
  expect(rolesOf({ ...files, 'manifests/site.pp': 'node a { include app }' })).toEqual([]);
});

test('the name of a role may begin within a word', () => {
  const files = {
    ...BASE,
    'manifests/site.pp': 'include "app::s_${node_class}"',
    'site/app/manifests/s_web.pp': 'class app::s_web {}',
    'site/app/manifests/server.pp': 'class app::server {}',
  };
  expect(rolesOf(files)).toEqual(['app::s_web']);
});

test('where nodes set the variable, they stand for the roles', () => {
  expect(rolesOf({ ...LISTS, 'manifests/site.pp': "node a { $role = web hiera_include('classes') }" })).toEqual([]);
});

test('a class that several alternatives of a list name is evaluated once', async () => {
  const files = {
    ...BASE,
    'hiera.yaml': config('os/%{facts.os.family}.yaml'),
    'data/common.yaml': 'classes: [app]\napp::tool: curl',
    'data/os/Debian.yaml': 'classes: [app::debian]',
    'site/app/manifests/debian.pp': 'class app::debian {}',
    'manifests/site.pp': "node 'a.example.com' { hiera_include('classes') }",
  };
  expect((await checkSite(files)).faults).toMatchObject([{ severity: 'error', when: undefined }]);
});

test('a role takes each tier that has data, and no value that only fits a deeper path', async () => {
  const files = {
    ...BASE,
    ...classesIn('role'),
    'manifests/site.pp': 'include "role::${role}"',
    'hiera.yaml': config('t/%{tier}/%{role}.yaml', 't/%{tier}.yaml'),
    'data/t/test/db.yaml': 'app::tool: curl',
    'data/t/test.yaml': 'app::tool: vim',
  };
  expect((await checkSite(files)).faults).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/for role::db$/), when: "$tier is 'test'" },
  ]);
});

test('files for a role in one cluster show where roles run', async () => {
  const files = {
    ...BASE,
    ...classesIn('role'),
    'manifests/site.pp': 'include "role::${role}"',
    'hiera.yaml': config('c/%{cluster}/%{role}.yaml', 'c/%{cluster}.yaml'),
    'data/c/one.yaml': 'app::tool: curl',
    'data/c/one/db.yaml': '{}',
  };
  expect(await messagesOf(files)).toEqual([expect.stringMatching(/for role::db$/)]);
  expect((await checkSite(files)).unseen).toEqual([]);
});

test("a key that a role's data lacks for another system is no error", async () => {
  const files = {
    ...BASE,
    ...classesIn('role'),
    'site/app/manifests/init.pp': "class app { if $facts[os][family] == 'Darwin' { notice(lookup('brew')) } }",
    'manifests/site.pp': 'include "role::${role}"',
    'hiera.yaml': config('role/%{role}.yaml'),
    'data/role/web.yaml': 'brew: 1',
  };
  const { errors, warnings } = await checkSite(files);
  expect([errors, warnings]).toEqual([[], expect.arrayContaining(['site/app/manifests/init.pp:1 missing_hiera_key'])]);
});

const ROLE_FUNCTION = `Puppet::Functions.create_function(:role) do
  def role(name)
    closure_scope['_role'] = name.gsub(/::/, '/')
    call_function('include', "role::#{name}")
  end
end`;

test('a Ruby function that includes a role and sets a variable selects its data', async () => {
  const files = {
    ...BASE,
    'site/app/lib/puppet/functions/role.rb': ROLE_FUNCTION,
    'site/role/manifests/web.pp': 'class role::web { include app }',
    'site/role/manifests/db/main.pp': 'class role::db::main { include app }',
    'manifests/site.pp': '$site = east\nnode a { role(web) }\nnode b { role(db::main) }\nnode c { role(wbe) }',
    'hiera.yaml': config('role/%{::site}/%{::_role}.yaml'),
    'data/role/east/db/main.yaml': 'app::tool: curl',
  };
  const { errors, unseen } = await checkSite(files);
  expect(errors).toEqual(['manifests/site.pp:4 unknown_class', TWICE]);
  expect(await messagesOf(files)).toEqual([expect.stringMatching(/for node b$/)]);
  expect(unseen).toEqual([]);
});
