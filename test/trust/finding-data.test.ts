// Sites whose Hiera configuration is not the plain one at the root. Each names a package twice if its data is read rightly.
import { expect, test } from 'vitest';
import { open } from '../../packages/project/src/test-support/repo.ts';
import { checkSite } from '../test-support/check-site.ts';

const CODE = {
  'environment.conf': 'modulepath = site\n',
  'manifests/site.pp': "node 'a.example.com' { include app }\nnode 'b.example.com' { include app }",
  'site/app/manifests/init.pp': "class app (String $tool = 'vim') {\n  package { 'curl': }\n  package { $tool: }\n}",
};
const TWICE = 'site/app/manifests/init.pp:3 duplicate_declaration';
const dataIn = (folder) => ({
  [`${folder}/common.yaml`]: 'app::tool: jq',
  [`${folder}/nodes/b.example.com.yaml`]: 'app::tool: curl',
});
const version5 = (datadir, first = '') => `version: 5
defaults: { datadir: "${datadir}", data_hash: yaml_data }
hierarchy:
${first}
  - { name: node, path: "nodes/%{trusted.certname}.yaml" }
  - { name: common, path: common.yaml }
`;
const version3 = (datadir) => `:backends: [eyaml, yaml]
:eyaml:
  :datadir: "${datadir}"
:yaml:
  :datadir: "${datadir}"
:hierarchy:
  - "nodes/%{::clientcert}"
  - common
`;
const IN_ENVIRONMENT = '/etc/puppetlabs/code/environments/%{environment}/hieradata';
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

// prettier-ignore
test.each([
  ['site/profile/files/hiera.yaml', version5(IN_ENVIRONMENT), 'hieradata'],
  ['site/profile/files/puppet/server/hiera.yaml', version5('environments/%{environment}/data'), 'data'],
  ['site/puppetmaster/files/hiera/production.yaml', version5('/etc/puppet/hieradata'), 'hieradata'],
  ['site/profile/templates/puppet/hiera.yaml.erb', version5('<%= @codedir %>/hieradata'), 'hieradata'],
  ['site/profile/files/hiera.yaml', version5('data'), 'data'],
  ['config/hiera.yaml', version5('../hieradata'), 'hieradata'],
  ['config/hiera.yaml', version5('/etc/puppetlabs/code/environments/production/values'), 'values'],
  ['config/hiera.yaml', version5('/etc/puppet/hieradata/%{environment}'), 'hieradata'],
  ['config/hiera.yaml', version5('/srv/%{environment}/data'), 'data'],
  ['hiera/hiera.yaml', version5('data'), 'hiera/data'],
  ['server/hiera.yaml', version3('/var/lib/hiera'), 'hieradata'],
  ['server/hiera.yaml', version3('/usr/local/etc/puppet/hiera'), 'hiera'],
  ['server/hiera.yaml', ':backends: yaml\n# The hierarchy is the default one.', 'hieradata'],
])('the copy %s is found, and its datadir', async (path, text, folder) => {
  const files = { ...CODE, ...dataIn(folder), [path]: text, 'site/profile/manifests/.keep': '', 'site/puppetmaster/manifests/.keep': '' };
  expect(open(files).hiera.config()).toMatchObject({ path: `/repo/${path}`, origin: 'found' });
  const { errors, warnings, faults } = await checkSite(files);
  expect([errors, warnings]).toEqual([[], [TWICE]]);
  expect(faults[0].message).toMatch(/for node b\.example\.com \(assuming hiera_config\)$/);
  expect(await checkSite({ ...files, 'pplint.yaml': 'assume: [hiera_config]' })).toMatchObject({ errors: [TWICE] });
});

test('of several copies, the one that explains most data wins, and then the one for production', () => {
  const chosen = (copies) => open({ ...CODE, ...dataIn('hieradata'), ...copies }).hiera.config().path;
  const onlyCommon = 'version: 5\nhierarchy: [{ name: c, path: common.yaml, datadir: ../hieradata }]';
  const whole = version5(IN_ENVIRONMENT);
  expect(chosen({ 'a/hiera.yaml': onlyCommon, 'b/hiera.yaml': whole })).toBe('/repo/b/hiera.yaml');
  expect(chosen({ 'ci/hiera.yaml': whole, 'server/hiera.yaml': whole })).toBe('/repo/server/hiera.yaml');
  expect(chosen({ 'a/hiera.yaml': whole, 'b/hiera-prod.yaml': whole })).toBe('/repo/b/hiera-prod.yaml');
});

test("a copy that reads only the specs' own data is not the site's", () => {
  expect(open({ ...CODE, ...dataIn('spec/data'), 'spec/hiera.yaml': version5('data') }).hiera.config()).toBeUndefined();
});

test('a private datadir is not taken for the folder of the same name', () => {
  const first = '  - { name: private, path: common.yaml, datadir: /etc/puppet/private/hieradata }';
  const files = { ...CODE, ...dataIn('hieradata'), 'server/hiera.yaml': version5('/etc/puppet/hieradata', first) };
  expect(
    open(files)
      .hiera.config()
      .levels.map(({ directory }) => directory),
  ).toEqual(['/etc/puppet/private/hieradata', '/repo/hieradata', '/repo/hieradata']);
});

test("the environment's own hiera.yaml may name it as the server does", async () => {
  const files = (datadir) => ({ ...CODE, ...dataIn('hieradata'), 'hiera.yaml': version5(datadir) });
  expect(await checkSite(files('/etc/puppetlabs/code/environments/production/hieradata'))).toMatchObject({
    errors: [TWICE],
  });
  expect(await checkSite(files('/etc/puppet/hieradata'))).toMatchObject({
    errors: [],
    warnings: [TWICE],
    unseen: ['hiera_level hiera.yaml'],
  });
  expect(await checkSite(files('/srv/private/%{environment}/hieradata'))).toMatchObject({ errors: [] });
});

test('a checkout of the whole code directory has its data above the environment', async () => {
  const files = {
    '.git/HEAD': '',
    'hiera.yaml': version5('/etc/puppetlabs/code/hieradata'),
    ...dataIn('hieradata'),
    ...under('environments/production', CODE),
  };
  expect((await checkSite(files)).warnings).toContain(`environments/production/${TWICE}`);
});

test('a key that the chosen copy lacks is a warning, unless a file that it does not reach has it', async () => {
  const files = {
    ...CODE,
    'site/app/manifests/init.pp': 'class app (String $tool) { package { $tool: } }',
    'server/hiera.yaml': version5(IN_ENVIRONMENT),
    'hieradata/common.yaml': '{}',
    'hieradata/nodes/a.example.com.yaml': 'app::tool: jq',
  };
  expect(await checkSite(files)).toMatchObject({ errors: [], warnings: ['manifests/site.pp:2 missing_parameter'] });
  expect(await checkSite({ ...files, 'hieradata/teams/x.yaml': 'app::tool: jq' })).toMatchObject({
    errors: [],
    warnings: [],
  });
});

test('without any copy, hosts go before common data, and other files may count for any node', async () => {
  const files = { ...CODE, ...dataIn('hieradata') };
  expect(open(files).hiera.config().origin).toBe('inferred');
  expect(await checkSite(files)).toMatchObject({ errors: [], warnings: [TWICE] });
  const inCommon = { ...CODE, 'data/common.yaml': 'app::tool: curl' };
  expect(await checkSite(inCommon)).toMatchObject({ errors: [], warnings: [TWICE] });
  expect(await checkSite({ ...inCommon, 'data/sites/x.yaml': 'app::tool: jq' })).toMatchObject({
    errors: [],
    warnings: [],
  });
});

test.each([
  [':merge_behavior: deeper', [TWICE]],
  [':merge_behavior: deep', []],
  ['', []],
])('version 3 has levels by the calling class, and with %j merges hashes', async (setting, warnings) => {
  const files = {
    ...CODE,
    'site/app/manifests/init.pp':
      "class app {\n  package { 'curl': }\n  package { pick(hiera_hash('a')[b][c], 'jq'): }\n}",
    'server/hiera.yaml': `:hierarchy: ['classes/%{calling_class}', common]\n${setting}`,
    'hieradata/classes/app.yaml': 'a: { b: { d: 1 } }',
    'hieradata/common.yaml': 'a: { b: { c: curl } }',
    Puppetfile: "mod 'puppetlabs-stdlib'",
  };
  expect(await checkSite(files)).toMatchObject({ errors: [], warnings });
});

const custom = (level, data) => ({
  ...CODE,
  'site/app/lib/puppet/functions/app/backend.rb': "Puppet::Functions.create_function(:'app::backend') do\nend",
  'hiera.yaml': `version: 5\nhierarchy:\n  - { name: custom, lookup_key: 'app::backend', ${level} }`,
  ...under('data', data),
});
const BY_NAME = 'path: groups.yaml, options: { node: "%{facts.networking.fqdn}" }';
const section = (regex) => `one:\n  __regex: !ruby/regexp ${regex}\n  app::tool: curl\n`;

// prettier-ignore
test.each([
  ['plain keys', 'path: common.yaml', { 'common.yaml': 'app::tool: curl' }, 'a.example.com'],
  ['a tree by namespace', 'path: common', { 'common/app.yaml': 'app::tool: curl' }, 'a.example.com'],
  ['a tree for each node', 'path: "%{trusted.hostname}"', { 'b/app.yaml': 'app::tool: curl' }, 'b.example.com'],
  ['a key outside its file', 'path: common', { 'common/other.yaml': 'app::tool: curl' }, undefined],
  ['sections by regex', BY_NAME, { 'groups.yaml': section('/^b\\./') }, 'b.example.com'],
  ['a section for no node', BY_NAME, { 'groups.yaml': section('/^c\\./') }, undefined],
])('a custom backend with %s', async (_, level, data, node) => {
  const { errors, faults } = await checkSite(custom(level, data));
  expect(errors).toEqual([]);
  expect(faults.map(({ message }) => message)).toEqual(node ? [expect.stringContaining(`node ${node} (assuming hiera_backend)`)] : []);
});

test('a regex node is spared the data of hosts and sections that it cannot be', async () => {
  const files = (regex, host) => ({
    ...custom(BY_NAME, { 'groups.yaml': section(regex).replace('curl', 'jq'), [`${host}.yaml`]: 'app::tool: jq' }),
    'manifests/site.pp': 'node /^web(1|2)0[0-9]\\.east\\./ { include app }',
    'site/app/manifests/init.pp': CODE['site/app/manifests/init.pp'].replace('vim', 'curl'),
    'hiera.yaml': `${custom(BY_NAME, {})['hiera.yaml']}\n  - { name: host, path: "%{facts.networking.hostname}.yaml" }`,
  });
  const warningsOf = async (regex, host) => (await checkSite(files(regex, host))).warnings;
  expect(await warningsOf('/^db/', 'web301')).toContain(TWICE);
  expect(await warningsOf('/^web1/', 'web301')).not.toContain(TWICE);
  expect(await warningsOf('/^db/', 'web201')).not.toContain(TWICE);
});

test('ciphertext is a String', async () => {
  const files = (type) => ({
    ...CODE,
    'hiera.yaml': version5('data'),
    'data/common.yaml': 'app::tool: ENC[PKCS7,YQ==]',
    'site/app/manifests/init.pp': `class app (${type} $tool) { notice($tool) }`,
  });
  expect((await checkSite(files('Enum[a]'))).errors).toEqual([]);
  expect((await checkSite(files('Integer'))).errors).toEqual([expect.stringMatching(/parameter_type$/)]);
});
