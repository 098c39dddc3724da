// What is not in the repository hides nothing that is, and makes no error.
import { expect, test } from 'vitest';
import { open } from '../../packages/project/src/test-support/repo.ts';
import { checkSite } from '../test-support/check-site.ts';

const PRIVATE = '{ name: hidden, datadir: /srv/private, path: common.yaml }';
const VAULT = '{ name: hidden, lookup_key: hiera_vault }';
const COMMON = '{ name: common, path: common.yaml }';

const site = ({ levels = [PRIVATE, COMMON], data = '{}', parameters = '', body = '', files = {} }) => ({
  'environment.conf': 'modulepath = site:$basemodulepath\n',
  'hiera.yaml': `version: 5\nhierarchy: [${levels.join(', ')}]`,
  'data/common.yaml': data,
  'manifests/site.pp': "node 'a.example.com' { include app }",
  'site/app/manifests/init.pp': `class app (${parameters}) {\n  package { 'curl': }\n  ${body}\n}`,
  ...files,
});
const TWICE = 'site/app/manifests/init.pp:3 duplicate_declaration';
const BY_DATA = { data: 'app::tool: curl', parameters: '$tool', body: 'package { $tool: }' };
const SILENT = { errors: [], warnings: [] };

test.each([
  [PRIVATE, 'private_data', /the private data of the Hiera level 'hidden'/],
  [VAULT, 'hiera_backend', /what hiera_vault serves at the Hiera level 'hidden'/],
])('below %s a fault is a warning that names %s, until that is confirmed', async (level, name, clause) => {
  const files = site({ ...BY_DATA, levels: [level, COMMON] });
  const { errors, faults } = await checkSite(files);
  expect(errors).toEqual([]);
  expect(faults).toMatchObject([
    { message: expect.stringContaining(`(assuming ${name})`), help: expect.stringMatching(clause) },
  ]);
  expect(open(files).assumptions()).toEqual([{ name, message: expect.stringMatching(clause), isConfirmed: false }]);

  const confirmed = await checkSite({ ...files, 'pplint.yaml': `assume: [${name}]` });
  expect(confirmed.errors).toEqual([TWICE]);
  expect(confirmed.faults[0].message).not.toContain('assuming');
  expect((await checkSite({ ...files, 'pplint.yaml': 'assume: [enc]' })).errors).toEqual([]);
});

// prettier-ignore
test.each([
  ['a value above the private level', { ...BY_DATA, levels: [COMMON, PRIVATE] }, { errors: [TWICE] }],
  ['a key that Vault is not asked for', { ...BY_DATA, levels: [VAULT.replace('}', ', options: { confine_to_keys: [^vault_] } }'), COMMON] }, { errors: [TWICE] }],
  ['a fault of the code alone', { ...BY_DATA, data: 'app::tool: jq', body: "package { [$tool, 'curl']: }" }, { errors: [TWICE] }],
  ['a default', { ...BY_DATA, data: '{}', parameters: "$tool = 'curl'" }, { errors: [], warnings: [TWICE] }],
  ["a lookup's default", { body: "package { lookup('tool', String, 'first', 'curl'): }" }, { errors: [], warnings: [TWICE] }],
  ['a key that is not seen', { parameters: 'String $tool', body: "notice(lookup('other'))" }, SILENT],
  ['the same, once it is confirmed', { parameters: 'String $tool', files: { 'pplint.yaml': 'assume: [private_data]' } }, SILENT],
  ['a key that is interpolated', { ...BY_DATA, data: `app::tool: "curl%{lookup('suffix')}"` }, SILENT],
  ['a default of undef', { parameters: '$user = undef', body: 'notice(length($user))' }, SILENT],
  ['a secret', { data: 'app::password: curl', parameters: '$password', body: 'package { $password: }' }, SILENT],
  ["the stand-in for a key", { data: "app::signing_key: ''", parameters: 'String[1] $signing_key' }, SILENT],
  ['a placeholder', { data: 'app::tool: ~', parameters: 'String $tool' }, SILENT],
  ['a file of stand-ins', { ...BY_DATA, data: '{}', levels: [PRIVATE, '{ name: d, path: dummy_secrets.yaml }'], files: { 'data/dummy_secrets.yaml': 'app::tool: curl' } }, { errors: [], warnings: expect.not.arrayContaining([TWICE]) }],
  ['a hash that private data may complete', { data: 'lookup_options: { app::db: { merge: deep } }\napp::db: { host: a }', parameters: 'Struct[{ host => String, login => String }] $db' }, SILENT],
  ['a site whose data is all elsewhere', { ...BY_DATA, parameters: "$tool = 'curl'", levels: [PRIVATE] }, { errors: [], warnings: expect.not.arrayContaining([TWICE]) }],
])('%s', async (_, description, expected) => {
  expect(await checkSite(site(description))).toMatchObject(expected);
});

test('a site that shows no sign of Hiera is assumed to have no data', async () => {
  const {
    'hiera.yaml': _config,
    'data/common.yaml': _data,
    ...files
  } = site({ ...BY_DATA, parameters: "$tool = 'curl'" });
  expect((await checkSite(files)).faults).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('no_hiera_data') },
  ]);
  expect((await checkSite({ ...files, 'pplint.yaml': 'assume: [no_hiera_data]' })).errors).toEqual([TWICE]);
});

test('an ENC that is not seen is assumed to give a role and no parameters', async () => {
  const roles = {
    'manifests/site.pp': 'node default {}',
    'site/role/manifests/web.pp': 'class role::web { include app }',
  };
  const files = site({ levels: [COMMON], parameters: 'String $tool', files: roles });
  const { errors, faults } = await checkSite(files);
  expect(errors).toEqual([]);
  expect(faults).toMatchObject([
    { rule: 'missing_parameter', message: expect.stringContaining('role::web (assuming enc)') },
  ]);
  const confirmed = await checkSite({ ...files, 'pplint.yaml': 'assume: [enc]' });
  expect(confirmed.errors).toEqual(['site/role/manifests/web.pp:1 missing_parameter']);
});

test('a described node gets the value below a private level once that is confirmed', () => {
  const resultOf = (assume, key) => open(site(BY_DATA), '', { assume }).hiera.lookup(key, () => undefined).result;
  expect(resultOf([], 'app::tool').status).toBe('unknown');
  expect(resultOf(['private_data'], 'app::tool')).toEqual({ status: 'found', value: 'curl' });
  expect(resultOf(['private_data'], 'other').status).toBe('unknown');
});

test('a name that is no assumption is refused', async () => {
  await expect(checkSite(site({ files: { 'pplint.yaml': 'assume: [privat_data]' } }))).rejects.toThrow(/private_data/);
});
