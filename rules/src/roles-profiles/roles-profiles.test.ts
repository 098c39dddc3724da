import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { rolesProfilesRules } from './index.ts';

const inModule = (name, body) => ({ [`site/${name}/manifests/init.pp`]: `class ${name} { ${body} }` });
const hiera = (text) => ({
  'hiera.yaml': 'version: 5\nhierarchy: [{ name: c, path: common.yaml }]',
  'data/common.yaml': text,
});
const PROFILE = inModule('profile', '');
const NTP = {
  'site/ntp/manifests/init.pp': 'class ntp ($servers) {}',
  ...hiera('ntp::servers: []\nntp::other: 1\nplain: 1'),
};
const inOneModule = (role, profile) => ({
  'site/acme/manifests/roles/web.pp': `class acme::roles::web { ${role} }`,
  'site/acme/manifests/profiles/base.pp': `class acme::profiles::base ($greeting) { ${profile} }`,
  'site/acme/manifests/users.pp': `class acme::users { $a = lookup('a') include acme::profiles::base }`,
  ...hiera('acme::profiles::base::greeting: Welcome'),
});
const testerOf = (name, options = {}) =>
  new RuleTester(
    rolesProfilesRules.find((rule) => rule.name === name),
    { options },
  );

test.each([
  ['role_only_includes', `class role::a { if $b { class { 'profile::c': } } }`, 1],
  ['role_only_includes', `class role::a { $b = 1\n create_resources('user', {})\n include ntp }`, 3],
  [
    'role_only_includes',
    `class role::a inherits role { if $b { contain profile::c }\n Class['profile::c'] -> Class['profile::d'] }`,
    0,
  ],
  ['one_role_per_node', `node a { include role::a\n if $b { class { 'role::b': } } }`, 1],
  [
    'one_role_per_node',
    `node a { if $b { include role::a } else { include role::b } }\nnode b { include role::b, role::b }`,
    0,
  ],
  ['one_role_per_node', { 'manifests/site.pp': '', 'enc/a.yaml': 'classes: [role::a, role::b]' }, 1],
  ['upward_include', inModule('profile', 'include role::a'), 1],
  ['upward_include', { ...inModule('a', ''), 'site/a/examples/init.pp': 'include profile::a' }, 0],
  [
    'role_only_includes',
    `class role::a { system::role { 'a': description => 'b' } requires_realm('c') anchor { 'd': } Mount <| |> -> Class['e'] }`,
    0,
  ],
  ['role_only_includes', `class role::a { postgresql::server::role { 'a': superuser => true } }`, 1],
  ['role_only_includes', inOneModule('include acme::profiles::base', ''), 0],
  ['role_only_includes', inOneModule(`package { 'a': } include ntp`, ''), 2],
  ['upward_include', inOneModule('', 'include acme::roles::web'), 1],
  ['lookup_in_module', inOneModule('', `$a = lookup('a')`), 0],
  ['hiera_sets_module_parameter', inOneModule('', ''), 0],
  ['lookup_in_module', { ...PROFILE, ...inModule('a', `$b = 'b'.lookup\n $c = hiera_hash('c')`) }, 2],
  ['lookup_in_module', inModule('a', `$b = lookup('b')`), 0],
  ['lookup_in_module', { ...PROFILE, 'site/a/manifests/init.pp': `class a ($b = lookup('b')) {}` }, 0],
  [
    'lookup_in_module',
    { 'metadata.json': '{ "name": "x-a" }', 'manifests/init.pp': `class a { $b = lookup('b') }` },
    1,
  ],
  ['lookup_in_module', inModule('profile', `$b = lookup('b')`), 0],
  ['hiera_sets_module_parameter', { ...PROFILE, ...NTP }, 1],
  ['hiera_sets_module_parameter', NTP, 0],
  ['hiera_sets_module_parameter', { ...PROFILE, ...NTP, 'site/ntp/metadata.json': '{ "name": "a-ntp" }' }, 0],
  ['hiera_sets_module_parameter', { ...PROFILE, Puppetfile: `mod 'a/ntp'`, ...hiera('ntp::servers: []') }, 0],
  [
    'public_parameter',
    `# - $b: Text.\n#  $c  - Text.\n# d: Text.\nclass a (Any $b, Any $c, Any $d,\n Any $e, # Text.\n) {}`,
    0,
  ],
  ['public_parameter', `#   b => 1,\n#   $c = 2\n# d is unrelated\nclass a (Any $b, Any $c, Any $d) {}`, 3],
  ['public_parameter', `class a ($b) { assert_private() }\n# @api private\nclass c ($d) {}`, 0],
  ['public_parameter', `# [*b*] Text.\nclass a (String $b, String $c) {}`, 1],
  ['unanchored_node_regex', `node /^a|b$/, /^c/, /d$/ {}`, 3],
  ['unanchored_node_regex', `node /^(a|b)\\d$/, /^c(\\.|$)/, /.*\\.example\\.com$/, /\\A[d|]\\z/ {}`, 0],
  ['node_regex_overlap', { 'manifests/a.pp': 'node /^web/ {}', 'manifests/b.pp': `node 'WEB1.example.com' {}` }, 1],
  ['node_regex_overlap', `node /.*/ {}\nnode /^a/, 'a1' {}`, 0],
])('%s on %j finds %i', (name, example, count) => {
  expect(testerOf(name).check(example)).toHaveLength(count);
});

test('the names of the modules are options', () => {
  const tester = testerOf('role_parameters', { roles: ['acme_role'] });
  tester.invalid('class acme_role::a ($b) {}');
  tester.valid('class role::a ($b) {}');
});
