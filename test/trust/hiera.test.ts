// Sites whose outcome rests on Hiera. Each verdict is that of Puppet 8.
import { expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';

const config = (...levels) =>
  `version: 5\nhierarchy:\n${levels.map((level, index) => `  - { name: L${index}, ${level} }\n`).join('')}`;
const COMMON = 'path: common.yaml';
const BY_NODE = 'path: "nodes/%{trusted.certname}.yaml"';
const PRIVATE = `${COMMON}, datadir: /srv/private`;
const NODE = "node 'a.example.com' { include app }";

/** A site with the class `app`. `data` is by path below `data/`, and a string stands for `common.yaml`. */
function site({ levels = [COMMON], data = {}, parameters = 'Integer $port', body = '', code = NODE, files = {} }) {
  const texts = Object.entries(typeof data === 'string' ? { 'common.yaml': data } : data);
  const all = {
    'environment.conf': 'modulepath = site\n',
    'hiera.yaml': config(...levels),
    'manifests/site.pp': code,
    'site/app/manifests/init.pp': `class app (${parameters}) { ${body} }`,
    ...Object.fromEntries(texts.map(([path, text]) => [`data/${path}`, text])),
    ...files,
  };
  return checkSite(Object.fromEntries(Object.entries(all).filter(([, text]) => text !== undefined)));
}

const [GOOD, BAD] = ['app::port: 80', 'app::port: eighty'];
const MISSING = 'manifests/site.pp:1 missing_parameter';
const wrongIn = (path, line = 1) => `data/${path}:${line} parameter_type`;
const options = (key, text) => `lookup_options: { ${key}: { ${text} } }\n`;
const GROUPS = {
  levels: ['mapped_paths: [groups, it, "g/%{it}.yaml"]'],
  data: { 'g/web.yaml': GOOD, 'g/base.yaml': BAD },
};
const SECRET = `${options('app::port', 'convert_to: Sensitive')}app::port: x`;
const STAND_INS = {
  'sandbox/hiera.yaml': config('datadir: ../data, path: sandbox.yaml'),
  'data/sandbox.yaml': GOOD,
};
const BY_HOST = ['path: "hosts/%{facts.networking.hostname}.yaml"', COMMON];
const inModule = (metadata, files) => ({
  files: { 'site/app/metadata.json': JSON.stringify(metadata), ...files },
  data: 'x:',
});
const METADATA = {
  name: 'a-app',
  version: '1.0.0',
  author: 'a',
  license: 'MIT',
  summary: 'A',
  source: 'a',
  dependencies: [],
};

/** The site, its errors, and where it matters its warnings. */
// prettier-ignore
const CASES = {
  'mapped paths go by the list': [{ ...GROUPS, code: `$groups = ['web', 'base'] ${NODE}` }, []],
  'and so find the wrong value first': [{ ...GROUPS, code: `$groups = ['base', 'web'] ${NODE}` }, [wrongIn('g/base.yaml')]],
  'a list that a fact chooses': [{ ...GROUPS, code: "$groups = if $facts['kernel'] == 'Linux' { ['web', 'base'] } else { ['web'] } include app" }, []],
  'braces keep their order': [{ ...GROUPS, levels: ['glob: "g/{web,base}.yaml"'] }, []],
  'also below a variable': [{ levels: ['glob: "%{team}/*.{yml,yaml}"'], data: { 't/z.yml': GOOD, 't/a.yaml': BAD }, parameters: 'Integer $port = 1', code: 'include app' }, []],
  'a negated set': [{ levels: ['glob: "[!_]*.yaml"'], data: { '_a.yaml': BAD, 'b.yaml': GOOD } }, []],
  'two stars at the end are one': [{ levels: ['glob: "g/**"'], data: { 'g/a/a.yaml': BAD, 'g/b.yaml': GOOD } }, []],
  'many wildcards': [{ levels: [`glob: "${'*-'.repeat(12)}%{x}*.db.yaml"`], code: `$x = b ${NODE}`, data: { [`${'a-'.repeat(60)}x.yaml`]: '', [`${'b-'.repeat(12)}b.db.yaml`]: BAD } }, [wrongIn(`${'b-'.repeat(12)}b.db.yaml`)]],
  "a value reaches another level's folder": [{ levels: ['path: "%{f}.yaml"', 'path: "web/%{w}.yaml"'], data: { 'web/front.yaml': GOOD }, code: `$f = 'web/front' $w = shop ${NODE}` }, []],
  "a value reaches a lower level's file": [{ levels: ['path: "%{tier}.yaml"', COMMON, 'path: low.yaml'], data: { 'low.yaml': GOOD, 'common.yaml': BAD }, code: `$tier = low ${NODE}` }, []],
  'a variable that only starts like a fact': [{ levels: ['path: "%{os_image}.yaml"'], data: { 'debian/minimal.yaml': GOOD }, code: `$os_image = 'debian/minimal' ${NODE}` }, [], []],
  'an empty variable names a hidden file': [{ levels: ['path: "%{x}.yaml"'], data: { '.yaml': GOOD }, code: `$x = '' ${NODE}` }, []],
  'an empty first folder leaves the data directory': [{ levels: ['path: "%{x}/a.yaml"'], data: { 'a.yaml': GOOD }, code: `$x = '' ${NODE}` }, [MISSING]],
  "a class's own parameter selects no file": [{ levels: ['path: "%{tier}.yaml"'], data: { 'a.yaml': GOOD, 'b.yaml': BAD }, parameters: '$tier = b, Integer $port = 1', code: `$tier = a ${NODE}` }, []],
  'symbol keys': [{ data: ':app::port:\n  :host: a', parameters: 'Struct[{ host => String }] $port' }, [], []],
  'a symbol key with a wrong value': [{ data: `:${BAD}` }, [wrongIn('common.yaml')]],
  'a deep merge goes from the top': [{ levels: ['path: a.yaml', 'path: b.yaml', COMMON], parameters: 'Hash[String, Struct[{ x => Integer, y => Integer }]] $port', data: { 'a.yaml': 'app::port: { a: { x: 1 } }', 'b.yaml': 'app::port: { a: false }', 'common.yaml': `${options('app::port', 'merge: deep')}app::port: { a: { y: 1 } }` } }, []],
  'a merged fault is shown in its own file': [{ levels: ['path: a.yaml', COMMON], parameters: 'Hash[String, Integer] $port', data: { 'a.yaml': 'app::port: { x: 1 }', 'common.yaml': `${options('app::port', 'merge: deep')}app::port: { y: z }` } }, [wrongIn('common.yaml', 2)]],
  'a hash merge of a list': [{ levels: ['path: a.yaml', COMMON], parameters: '$port', data: { 'a.yaml': 'app::port: { x: 1 }', 'common.yaml': `${options('app::port', 'merge: hash')}app::port: [1]` } }, ['data/common.yaml:2 invalid_hiera_data']],
  'an index past the end gives the default': [{ data: 'a: [x]', parameters: 'String $port', code: "class { 'app': port => lookup('a.1', String, 'first', 'd') }" }, []],
  'a value of another type than lookup() asks for': [{ data: 'a: [x]', code: "notice(lookup('a', Array[Integer]))" }, ['data/common.yaml:1 invalid_hiera_data']],
  'a placeholder that lookup() need not meet': [{ levels: ['path: "env/%{environment}.yaml"', COMMON], data: { 'env/production.yaml': 'a: 1', 'common.yaml': 'a: ~' }, code: "notice(lookup('a', Integer))" }, [], []],
  'a strategy that lookup() does not have': [{ data: '', code: "notice(lookup('a', Array, 'uniq', []))" }, ['manifests/site.pp:1 invalid_hiera_data']],
  'an option that its merge does not take': [{ data: 'a: {}', code: "notice(lookup('a', { merge => { strategy => deep, knockout => '--' } }))" }, ['manifests/site.pp:1 invalid_hiera_data']],
  'a merge without a strategy': [{ data: 'a: {}', code: "notice(lookup('a', Hash, { merge => deep }))" }, ['manifests/site.pp:1 invalid_hiera_data']],
  'merges that lookup() takes': [{ data: 'a: {}', code: "notice(lookup('a', Hash, { strategy => reverse_deep, x => 1 }), lookup('a', Hash, $facts['m']), lookup('a', Hash, { $facts['k'] => deep }), lookup('a', undef, undef, 1), lookup('a', Hash, 'default'))" }, [], []],
  'a default of another type': [{ data: '', code: "notice(lookup('a', String, 'first', undef))" }, ['manifests/site.pp:1 invalid_hiera_data']],
  'such a default that is not used': [{ data: 'a: x', code: "notice(lookup('a', String, 'first', undef))" }, [], []],
  'such a default below a private level': [{ levels: [PRIVATE], code: "notice(lookup('a', String, 'first', undef))" }, [], []],
  'a symbol that is looked up': [{ data: 'a: :b', code: "notice(lookup('a'))" }, ['data/common.yaml:1 invalid_hiera_data']],
  'data with an odd extension': [{ levels: ['path: common.conf'], data: { 'common.conf': 'app::port: [80' } }, ['data/common.conf:1 syntax']],
  'a value in it': [{ levels: ['path: "%{trusted.certname}.conf"'], data: { 'a.example.com.conf': BAD } }, [wrongIn('a.example.com.conf')]],
  'a README where a variable ends the path': [{ levels: ['path: "r/%{role}"', COMMON], data: { 'r/README': 'a: [', 'common.yaml': GOOD } }, []],
  'digging into a string': [{ data: 'a: x', code: "notice(lookup('a.b', String, 'first', 'd'))" }, ['manifests/site.pp:1 invalid_hiera_data']],
  "a default hierarchy's options are its own": [{ data: 'app::port: 1', files: { 'site/app/hiera.yaml': `${config(COMMON)}default_hierarchy: [{ name: D, path: d.yaml }]`, 'site/app/data/d.yaml': options('app::port', 'merge: unique') } }, []],
  'data_provider hiera': [inModule({ ...METADATA, data_provider: 'hiera' }, { 'site/app/data/common.yaml': GOOD }), []],
  'data_provider function': [inModule({ ...METADATA, data_provider: 'function' }), []],
  'environment_data_provider function': [{ files: { 'hiera.yaml': undefined, 'environment.conf': 'modulepath = site\nenvironment_data_provider = function' } }, []],
  'data without a provider': [inModule(METADATA, { 'site/app/data/common.yaml': GOOD }), [MISSING]],
  "a module's hiera.yaml without data": [inModule(METADATA, { 'site/app/hiera.yaml': config(COMMON) }), [MISSING]],

  'Sensitive below a private level': [{ levels: [PRIVATE, COMMON], data: SECRET, parameters: 'Sensitive[String] $port' }, []],
  'is no String': [{ levels: [PRIVATE, COMMON], data: SECRET, parameters: 'String $port' }, [wrongIn('common.yaml', 2)]],
  'a key that only a private level may have is not converted': [{ levels: [PRIVATE, COMMON], data: options('"^app::"', 'convert_to: Sensitive'), parameters: 'Integer $port = 1' }, []],
  'convert_to Integer': [{ data: `${options('app::port', 'convert_to: Integer')}app::port: "80"` }, []],
  'out of range': [{ data: `${options('app::port', 'convert_to: Integer')}app::port: "80"`, parameters: 'Integer[1, 9] $port' }, [wrongIn('common.yaml', 2)]],
  'of a word': [{ data: options('app::port', 'convert_to: Integer') + BAD }, ['data/common.yaml:2 invalid_hiera_data']],
  'convert_to Array': [{ data: options('app::port', 'convert_to: [Array, true]') + GOOD, parameters: 'Array[Integer] $port' }, []],
  'convert_to Timestamp': [{ data: `${options('app::port', 'convert_to: Timestamp')}app::port: "2020-01-01"`, parameters: 'Timestamp $port' }, []],
  'convert_to comes after digging': [{ data: `${options('a', 'convert_to: "Sensitive[String]"')}a: { b: x }`, parameters: 'Sensitive[String] $port', code: "class { 'app': port => lookup('a.b') }" }, []],
  "another node's options": [{ levels: [BY_NODE, COMMON], data: { 'nodes/b.example.com.yaml': options('app::port', 'convert_to: Sensitive'), 'common.yaml': GOOD } }, []],
  "the node's own options": [{ levels: [BY_NODE, COMMON], data: { 'nodes/a.example.com.yaml': options('app::port', 'convert_to: Sensitive'), 'common.yaml': GOOD } }, [wrongIn('common.yaml')]],
  'an interpolated name in the options': [{ data: `${options('"%{m}::port"', 'convert_to: Integer')}app::port: "80"`, code: `$m = app ${NODE}` }, []],

  'a stand-in': [{ data: '', files: STAND_INS }, [], []],
  'a stand-in for a placeholder': [{ data: 'app::port: ~', files: STAND_INS }, []],
  'a stand-in hides no other key': [{ data: '', parameters: '$port, $host', files: STAND_INS }, [MISSING]],
  'nor a value of the environment': [{ data: BAD, files: STAND_INS }, [wrongIn('common.yaml')]],
  "the server's own configuration": [{ data: '', files: { 'site/app/files/hiera.yaml': config(PRIVATE) } }, [], [MISSING]],
  'a misspelt datadir': [{ levels: [`${COMMON}, datadir: dtaa`], data: GOOD }, [MISSING], ['hiera.yaml:3 invalid_hiera_config']],
  'a datadir that r10k installs': [{ levels: [`${COMMON}, datadir: sitedata`], data: GOOD, files: { Puppetfile: "mod 'x', :git => 'https://example.com/x', :install_path => 'sitedata'" } }, []],
  'a misspelt path': [{ levels: ['path: comon.yaml'], data: GOOD }, [MISSING], ['data/common.yaml:1 unreachable_hiera_file', 'hiera.yaml:3 invalid_hiera_config']],
  'a level that has no file yet': [{ levels: [BY_NODE, 'path: site.yaml', COMMON], data: GOOD }, [], []],
  'a placeholder that the environment fills': [{ levels: ['path: "env/%{environment}.yaml"', COMMON], data: { 'env/production.yaml': GOOD, 'common.yaml': 'app::port: ~' } }, [], []],
  'a placeholder that nothing fills': [{ data: 'app::port: ~' }, [wrongIn('common.yaml')]],
  'a wrong value that may always be overridden': [{ levels: ['path: "env/%{environment}.yaml"', COMMON], data: { 'env/production.yaml': GOOD, 'common.yaml': BAD } }, [], [wrongIn('common.yaml')]],
  'a wrong value that is always overridden': [{ levels: [BY_NODE, COMMON], data: { 'nodes/a.example.com.yaml': GOOD, 'common.yaml': BAD } }, []],
  'a wrong value for a class that no node gets': [{ data: BAD, code: 'node default { }', files: { 'site/app/manifests/wrapper.pp': 'class app::wrapper { include app }' } }, []],
  'a host name that is not the certname': [{ levels: BY_HOST, data: { 'hosts/web1.yaml': GOOD } }, []],
  "another node's host file": [{ levels: BY_HOST, data: { 'hosts/web1.yaml': GOOD }, code: `${NODE} node 'web1.example.com' { }` }, [MISSING]],
  'a node that has a host file of its own': [{ levels: BY_HOST, data: { 'hosts/web1.yaml': GOOD, 'hosts/a.yaml': '' } }, [MISSING]],
};

const FAILS = ['data/common.yaml:1 hiera_interpolation'];
// prettier-ignore
const INTERPOLATIONS = [
  ['app::port: "%{X-Forwarded-For}i"', FAILS, []],
  ['app::port: { a: ["%{REQUEST_URI}"] }', FAILS, []],
  ['app::port: "%{$x}"', FAILS, []],
  [`app::port: "%{strftime('%Y')}"`, FAILS, []],
  ['app::port: "%{facts.kernel.x}"', FAILS, []],
  ['app::port: "%{app::late::x}"', FAILS, []],
  [`app::port: "%{lookup('app::port.a')}"`, FAILS, []],
  [`b: "%{lookup('app::port')}"\napp::port: "%{alias('b')}"`, FAILS, []],
  [`app::port: "%{lookup('b')}"\nb: "%{literal('%')}{Referer}"`, FAILS, []],
  [`app::port: "%{alias('b')}"\nb: "%{literal('%')}{Referer}"`, [], []],
  ['app::port: "%{::from_an_enc} %{custom_fact} %{::ROLE} %{facts.os.none} %{module_name} %{known}"', [], []],
  ['app::port: "%{::datacentre}"', [], FAILS],
  [`app::late::y: "%{strftime('%Y')} "\napp::port: 1`, [], FAILS],
];

test.each(Object.entries(CASES))('%s', async (_, [description, errors, warnings]) => {
  expect(await site(description)).toMatchObject({ errors, ...(warnings && { warnings }) });
});

test.each(INTERPOLATIONS)('interpolating %j', async (data, errors, warnings) => {
  const files = { 'site/app/manifests/late.pp': 'class app::late ($y = 1) { $x = $y }' };
  const code = `$datacenter = a $known = 1 notice($datacenter, $known) ${NODE}`;
  expect(await site({ data, parameters: '$port', code, files })).toMatchObject({ errors, warnings });
});

test('keys that multiply each other end, and the run says so', async () => {
  const doubling = Array.from(
    { length: 60 },
    (_, at) => `k${at}: ["%{alias('k${at + 1}')}", "%{alias('k${at + 1}')}"]`,
  );
  const { errors, unseen } = await site({ data: doubling.join('\n'), code: "notice(lookup('k0'))" });
  expect([errors, unseen]).toEqual([[], expect.arrayContaining([expect.stringMatching(/^limit /)])]);
});

test('data that an argument hides is not read', async () => {
  const data = 'app::port: "%{Referer}"';
  expect(await site({ data, code: "class { 'app': port => 1 }" })).toMatchObject({ errors: [], warnings: FAILS });
});

test('Puppet 7 takes an unset variable for empty', async () => {
  const files = { 'pplint.yaml': 'puppet_version: 7' };
  const result = await site({ data: 'app::port: "%{Referer}"', parameters: '$port', files });
  expect(result).toMatchObject({ errors: [], warnings: FAILS });
});

// prettier-ignore
test.each([
  [{ levels: [BY_NODE, COMMON] }, {}],
  [{ levels: [PRIVATE, COMMON] }, { L0: 'reads /srv/private, which is not in the repository' }],
  [{ levels: ['paths: [private.yaml, secret.yaml]', COMMON] }, { L0: 'private.yaml, which is not in the repository' }],
  [{ levels: ['path: private.yaml', COMMON], files: { '.gitignore': 'private.yaml' } }, { L0: 'kept out of the repository' }],
  [{ levels: ['lookup_key: hiera_vault', COMMON] }, { L0: 'served by hiera_vault' }],
  [{ levels: [`glob: "${'{a,b}'.repeat(20)}"`, COMMON] }, { L0: 'more than 10000 alternatives' }],
  [{ data: 'app::port: ENC[PKCS7,a]' }, { eyaml: 'encrypted values in data/common.yaml' }],
  [{ files: { 'hiera.yaml': undefined } }, { 'hiera.yaml': 'no hiera.yaml at the root' }],
  [{ files: STAND_INS }, { 'global layer': 'sandbox/hiera.yaml reads stand-ins such as data/sandbox.yaml' }],
  [{ files: { 'site/app/hiera.yaml': config('lookup_key: app::x') } }, { 'L0 of app': 'served by app::x' }],
])('names what is unseen of %j', async (description, expected) => {
  const { blindSpots } = await site({ data: GOOD, ...description });
  const named = blindSpots.filter(({ kind }) => kind === 'hiera_level').map(({ subject, message }) => [subject, message]);
  expect(named).toEqual(Object.entries(expected).map(([subject, text]) => [subject, expect.stringContaining(text)]));
});
