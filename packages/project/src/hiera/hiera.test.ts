import { describe, expect, test } from 'vitest';
import { open, short, SITE } from '../test-support/repo.ts';

const config = (...levels) =>
  `version: 5\nhierarchy:\n${levels.map((level, index) => `  - { name: L${index}, ${level} }\n`).join('')}`;
const scope =
  (values) =>
  ({ name, keys }) =>
    values[[name, ...keys].join('.')];
const COMMON = 'path: common.yaml';

// prettier-ignore
test.each([
  ['path: "%{facts.os.name}/%{::v}.yaml"', ['Debian/12.yaml'], ['Debian/12.yaml name=Debian v=12']],
  ['path: "role/%{role}.yaml"', ['role/web/edge.yaml', 'x.yaml'], ['role/web/edge.yaml role=web/edge']],
  ['path: "%{facts.os.family}.yaml"', ['os/Debian.yaml'], []],
  ['paths: ["%{role}.yaml", common.yaml]', ['common.yaml', 'web.yaml'], ['web.yaml role=web', 'common.yaml']],
  ['path: "%{a}-%{b}.yaml"', ['x-y-z.yaml'], ['x-y-z.yaml inexact']],
  ['glob: "%{team}/*.{yaml,yml}"', ['t/a.yml', 't/b.json'], ['t/a.yml team=t']],
  ['mapped_paths: [tags, tag, "tags/%{tag}.yaml"]', ['tags/a.yaml'], ['tags/a.yaml inexact']],
])('%s reaches its files', (level, names, expected) => {
  const { hiera } = open({ ...SITE, 'hiera.yaml': config(level), ...Object.fromEntries(names.map((name) => [`data/${name}`, ''])) });
  const described = hiera.sources().map(({ path, bindings, exact }) =>
    [path.slice('/repo/data/'.length), ...bindings.map(({ variable, value }) => `${variable.keys.at(-1) ?? variable.name}=${value}`), ...(exact ? [] : ['inexact'])].join(' '));
  expect(described).toEqual(expected);
});

describe('lookup', () => {
  const { hiera } = open({
    ...SITE,
    'hiera.yaml': config('path: "role/%{role}.yaml"', 'mapped_paths: [tags, tag, "tags/%{tag}.yaml"]', COMMON),
    'data/role/web.yaml': 'port: 80\nlist: [a]\ndeep::h: { x: [1], y: 1 }',
    'data/tags/t.yaml': 'tagged: true',
    'data/common.yaml': `
lookup_options: { list: { merge: unique }, "^deep::": { merge: { strategy: deep } } }
port: 1
list: [b, a]
deep::h: { x: [2], y: 2, z: 2 }
url: "%{role}:%{lookup('port')}%{literal('%')}"
same: "%{alias('list')}"
loop: "%{lookup('loop')}"
secret: ENC[PKCS7,abc]
m::a: site`,
    'modules/m/hiera.yaml': `${config(COMMON)}default_hierarchy: [{ name: D, path: default.yaml }]`,
    'modules/m/data/common.yaml': 'm::a: module\nm::b: module\nforeign: 1',
    'modules/m/data/default.yaml': 'm::b: default\nm::c: default',
  });
  const WEB = { role: 'web', tags: [] };

  test.each([
    ['port', WEB, 80],
    ['port', { role: 'db' }, 1],
    ['port', {}, 'unknown'],
    ['list', WEB, ['a', 'b']],
    ['deep::h', WEB, { x: [2, 1], y: 1, z: 2 }],
    ['deep::h.x.0', WEB, 2],
    ['deep::h.constructor', WEB, 'missing'],
    ['url', WEB, 'web:80%'],
    ['same', WEB, ['a', 'b']],
    ['tagged', { tags: ['s', 't'] }, true],
    ['tagged', WEB, 'missing'],
    ['loop', WEB, 'unknown'],
    ['secret', WEB, 'unknown'],
    ['m::a', WEB, 'site'],
    ['m::b', WEB, 'module'],
    ['m::c', WEB, 'default'],
    ['foreign', WEB, 'missing'],
  ])('%s with %j is %j', (key, values, expected) => {
    const { result } = hiera.lookup(key, scope(values));
    expect(result.status === 'found' ? result.value : result.status).toEqual(expected);
  });
});

const DATA = { 'data/common.yaml': 'other: 1' };

test.each([
  ['a whole site without Hiera', {}, false],
  ['a plain hierarchy', { 'hiera.yaml': config('path: nodes/a.yaml', COMMON), ...DATA }, false],
  [
    'Vault for other keys',
    { 'hiera.yaml': config('lookup_key: hiera_vault, options: { confine_to_keys: ["^vault_"] }') },
    false,
  ],
  ['a custom backend', { 'hiera.yaml': config('lookup_key: m::backend') }, true],
  ['data without hiera.yaml', DATA, true],
  ['a private data directory', { 'hiera.yaml': config(`${COMMON}, datadir: /etc/private`) }, true],
  [
    'a file that git ignores',
    { 'hiera.yaml': config('path: secret.yaml'), '.gitignore': 'secret.yaml', ...DATA },
    true,
  ],
  ['a broken data file', { 'hiera.yaml': config(COMMON), 'data/common.yaml': 'key: [' }, true],
  ['a broken hiera.yaml', { 'hiera.yaml': 'version: [' }, true],
  ['version 3', { 'hiera.yaml': ':hierarchy: [common]', ...DATA }, true],
])('with %s, a key may be set unseen: %s', (_, files, isUnknown) => {
  expect(open({ ...SITE, ...files }).hiera.lookup('key', scope({})).result.status).toBe(
    isUnknown ? 'unknown' : 'missing',
  );
});

test("a version 3 hiera.yaml finds its server's data directory in the repository", () => {
  const old = ':backends: [yaml]\n:yaml:\n  :datadir: /etc/code/%{environment}/hieradata\n:hierarchy: [common]';
  const { hiera } = open({ ...SITE, 'hiera.yaml': old, 'hieradata/common.yaml': '' });
  expect(hiera.sources().map(({ path }) => short(path))).toEqual(['hieradata/common.yaml']);
});

test('reads ENC output with classes as a list or a hash', () => {
  const files = {
    ...SITE,
    'enc/a.example.com.yaml': 'classes: ["::A"]\nparameters: { role: web }',
    'enc/b.yaml': 'classes: { b: { x: 1 }, c: }',
    'enc/c.yaml': '- a',
  };
  const project = open(files, '', { enc: '/repo/enc' });
  const nodes = project
    .encNodes()
    .map(({ name, classes, parameters }) => [
      name,
      classes.map((each) => [each.name, each.parameters?.size]),
      [...parameters.keys()],
    ]);
  // prettier-ignore
  expect(nodes).toEqual([['a.example.com', [['a', undefined]], ['role']], ['b', [['b', 1], ['c', undefined]], []]]);
  expect(project.problems()).toMatchObject([{ path: '/repo/enc/c.yaml' }]);
});

test.each([
  config(`datadir: ../hieradata, ${COMMON}`),
  config(`datadir: "/etc/puppetlabs/code/environments/%{::environment}/hieradata", ${COMMON}`),
  ':backends: [yaml]\n:hierarchy: [common]\n:yaml:\n  :datadir: /etc/puppet/hieradata\n',
])('a configuration that is not at the root reaches the data, and is not taken for all there is: %s', (text) => {
  const files = { ...SITE, 'server/production.yaml': text, 'hieradata/common.yaml': 'a: 1\n' };
  const project = open(files, '', { hieraConfig: '/repo/server/production.yaml' });
  expect(project.fileKind('/repo/server/production.yaml')).toBe('hieraConfig');
  expect(project.hiera.layers('a').map(({ kind }) => kind)).toEqual(['entry', 'opaque']);
});

test('a pattern that backtracks without end may match', () => {
  const vault = "lookup_key: hiera_vault, options: { confine_to_keys: ['^(a+)+$'] }";
  const { hiera } = open({ ...SITE, 'hiera.yaml': config(vault) });
  expect(hiera.layers(`${'a'.repeat(60)}b`).map(({ kind }) => kind)).toEqual(['opaque']);
});
