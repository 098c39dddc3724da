import { expect, test } from 'vitest';
import { storeFolder } from '../cache-folder.ts';
import { open, short, SITE } from '../test-support/repo.ts';

const metadata = (name, version) => JSON.stringify({ name, version });
const copy = (directory, version, name = 'acme-clock') => ({ [`${directory}/metadata.json`]: metadata(name, version) });

function withStore(files) {
  const project = open({
    ...SITE,
    'environment.conf': 'modulepath = site:modules:late',
    Puppetfile: "mod 'acme/clock', '2.0.0'",
    ...files,
  });
  project.host.files.set(`${storeFolder()}/forge/acme-clock-2.0.0/metadata.json`, metadata('acme-clock', '2.0.0'));
  return project;
}

test.each([
  ['no copy', {}, 'store'],
  ['an empty copy', { 'modules/clock/.git': '' }, 'store'],
  ['another version', copy('modules/clock', '1.0.0'), 'store'],
  ["another owner's", copy('modules/clock', '2.0.0', 'other-clock'), 'store'],
  ['one later on the modulepath', copy('late/clock', '1.0.0'), 'store'],
  ['the same version', copy('modules/clock', '2.0.0'), 'modules/clock'],
  ['one earlier on the modulepath', copy('site/clock', '1.0.0'), 'site/clock'],
  ['another pin', { Puppetfile: "mod 'acme/clock', '3.0.0'" }, undefined],
  ['another Forge', { 'r10k.yaml': 'forge: { baseurl: forge.example.com }' }, undefined],
  [
    "the public Forge's web site",
    { Puppetfile: "forge 'http://forge.puppetlabs.com'\nmod 'Acme-clock', '2.0.0'" },
    'store',
  ],
])('with %s the module is %s', (_, files, expected) => {
  const project = withStore(files);
  const directory = project.module('clock')?.directory;
  expect(directory?.startsWith(storeFolder()) ? 'store' : directory && short(directory)).toBe(expected);
  if (expected !== 'store') return;
  expect(project.moduleOf(`${directory}/manifests/init.pp`)).toBe(project.module('clock'));
  expect([project.isThirdParty(directory), project.absentModules()]).toEqual([true, []]);
});

test('a site whose modules are all in the store is whole', () => {
  const files = { 'environment.conf': 'modulepath = modules' };
  expect(withStore(files).findClass('other').status).toBe('missing');
  expect(withStore({ ...files, Puppetfile: "mod 'acme/clock', '3.0.0'" }).findClass('other').status).toBe('unknown');
});

const wished = (files) =>
  open(files)
    .wishes()
    .modules.map(({ name, origin }) => `${name} ${origin.version ?? origin.range ?? origin.refs ?? origin.kind}`);

test("librarian-puppet's lock holds while the Puppetfile allows it", () => {
  const Puppetfile = "mod 'a/one', '~> 1.2'\nmod 'a/two', '>= 3.0'\nmod 'four', git: 'u:x', ref: 'main'";
  const lock =
    'FORGE\n  remote: x\n  specs:\n    a-one (1.5.0)\n      a-three (>= 0)\n    a/two (2.0.0)\n    a-three (0.1.0)\n\n' +
    'GIT\n  remote: u:x\n  ref: main\n  sha: abc123\n  specs:\n    four (0.0.1)\n';
  for (const text of [lock, lock.replaceAll('\n', '\r\n')])
    expect(wished({ Puppetfile, 'Puppetfile.lock': text })).toEqual([
      'one 1.5.0',
      'two >= 3.0',
      'four abc123',
      'three 0.1.0',
    ]);
});

test("a module's pins come before its ranges, and what it links in is not wanted", () => {
  const dependencies = ['one', 'two', 'near'].map((name) => ({ name: `a/${name}`, version_requirement: '1.x' }));
  expect(
    wished({
      'manifests/init.pp': 'class app {}',
      'metadata.json': JSON.stringify({ name: 'a-app', dependencies }),
      'spec/near/manifests/init.pp': '',
      '.fixtures.yml': `fixtures:
  forge_modules: { one: a/one }
  repositories: { two: { repo: 'u:x', ref: 1.10 }, old: { repo: 'u:y', scm: hg } }
  symlinks: { near: '#{source_dir}/spec/near' }`,
    }),
  ).toEqual(['one *', 'two 1.10', 'old unknown', 'one 1.x']);
});

test('a site wants only what its Puppetfile deploys', () => {
  expect(
    wished({
      ...SITE,
      'environment.conf': '',
      Puppetfile: "mod 'own', local: true\nmod 'bare', git: 'u:x'",
      'Puppetfile.vendor': "mod 'a/kept', '1.0.0'\nmod 'a/lost', '1.0.0'",
      'modules/kept/README': '',
      '.fixtures.yml': 'fixtures: { forge_modules: { one: a/one } }',
      'r10k.yaml': 'git: { default_ref: trunk }',
    }),
  ).toEqual(['bare trunk', 'lost 1.0.0']);
});
