// What pplint.yaml says of findings: which the baseline accepts, and which fail a run.
import { describe, expect, test } from 'vitest';
import { git } from '../test-support/installs.ts';
import { scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const OLD = 'site/profile/manifests/old.pp';
const SSH = 'site/profile/manifests/ssh.pp';
const SITE = {
  'environment.conf': 'modulepath = site\n',
  'hiera.yaml': 'version: 5\n',
  'data/common.yaml': 'profile::ssh::port: 2222\n',
  'manifests/site.pp': "node 'a.example.com' { include profile::ssh }\n",
  [SSH]: '# Ssh.\nclass profile::ssh (Integer $port = 22) { notice($port) }\n',
};
const WITH_OLD = { ...SITE, [OLD]: 'class profile::old {\n  include profile::gone\n}\n' };
const RENAMED = { [SSH]: SITE[SSH].replaceAll('port', 'listen') };
const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const rulesOf = async (repo, args = '') =>
  JSON.parse((await repo.pplint(`--format json ${args}`.trim())).stdout).map(({ rule }) => rule);

async function withBaseline() {
  const repo = scratch({ ...WITH_OLD, 'pplint.yaml': 'baseline: old.json\nfail_on: warnings\n' });
  await repo.pplint('--write-baseline old.json');
  return repo;
}

describe.concurrent('the baseline setting', () => {
  test('accepts old findings, tells of the errors among them, and refuses a new one', async () => {
    const repo = await withBaseline();
    expect(await repo.pplint()).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('2 older findings, with 1 error'),
    });
    expect(await rulesOf(repo, '--no-baseline')).toEqual(['documentation', 'unknown_class']);
    repo.write({ [OLD]: WITH_OLD[OLD].replace('}', '  include profile::bass\n}') });
    const { code, stdout } = await repo.pplint(`--format concise --force-exclude ${OLD}`);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/^.*profile::bass.*\n$/)]);
  });

  test('is named when another file is written', async () => {
    const repo = await withBaseline();
    expect((await repo.pplint('--write-baseline old.json')).stderr).not.toContain('does not read');
    expect((await repo.pplint('--write-baseline site/old.json')).stderr).toContain('the settings name old.json');
  });

  test('is written again whole', async () => {
    const repo = await withBaseline();
    const before = repo.read('old.json');
    await repo.pplint('--write-baseline old.json');
    expect(repo.read('old.json')).toBe(before);
  });

  test.each([
    [{}, 'old.json: no such file'],
    [{ 'old.json': '<<<<<<< HEAD\n' }, 'old.json: the baseline is not valid JSON'],
  ])('%j stops a check, and no other command', async (files, message) => {
    const repo = scratch({ ...SITE, 'pplint.yaml': 'baseline: old.json\n', ...files });
    expect(await repo.pplint()).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect((await repo.pplint('format')).code).toBe(0);
  });

  test('cannot lead out of the repository', async () => {
    const outside = scratch({ 'old.json': 'hunter2' });
    const { code, stderr } = await scratch({
      ...SITE,
      'pplint.yaml': `baseline: ${outside.at('old.json')}\n`,
    }).pplint();
    expect([code, stderr]).toEqual([2, expect.stringContaining('leads out of the repository')]);
  });

  test('and fail_on hold for their own folder, in a run from above it', async () => {
    const repo = scratch({
      ...below('a', { ...WITH_OLD, 'pplint.yaml': 'baseline: old.json\n' }),
      ...below('b', { ...SITE, ...RENAMED }),
    });
    await repo.pplint('--write-baseline a/old.json a');
    expect([await rulesOf(repo), (await repo.pplint()).code]).toEqual([['unknown_hiera_parameter'], 0]);
    expect((await repo.write({ 'b/pplint.yaml': 'fail_on: faults\n' }).pplint()).code).toBe(1);
  });

  test('lets the hook and diff refuse an accepted error that reaches a node, unless the change records it', async () => {
    const repo = await withBaseline();
    const verdicts = async () => {
      await git(repo, 'add -A');
      return [(await repo.pplint('--staged')).code, (await repo.pplint('diff HEAD')).code];
    };
    await git(repo, 'init');
    await git(repo, 'add -A');
    expect((await repo.pplint('--staged')).code).toBe(0);
    await git(repo, 'commit -m first');

    repo.write({ 'manifests/site.pp': "node 'a.example.com' { include profile::ssh, profile::old }\n" });
    expect(await verdicts()).toEqual([1, 1]);
    repo.write({ 'manifests/site.pp': "node 'a.example.com' { include profile::ssh, profile::new }\n" });
    expect(await verdicts()).toEqual([1, 1]);
    await repo.pplint('--write-baseline old.json');
    expect(await verdicts()).toEqual([0, 0]);
  });
});

describe.concurrent('fail_on', () => {
  const STYLE = { [SSH]: SITE[SSH].replace('# Ssh.\n', '') };

  test.each([
    [{}, [0, 0]],
    [{ 'pplint.yaml': 'fail_on: faults\n' }, [0, 1]],
    [{ 'pplint.yaml': 'fail_on: warnings\n' }, [1, 1]],
    [{ '.puppet-lint.rc': '--fail-on-warnings\n' }, [1, 1]],
    [{ '.puppet-lint.rc': '--fail-on-warnings\n', 'pplint.yaml': 'fail_on: errors\n' }, [0, 0]],
  ])('with %j, style and a likely fault give %j', async (settings, codes) => {
    const runs = [STYLE, RENAMED].map((files) => scratch({ ...SITE, ...files, ...settings }).pplint());
    expect((await Promise.all(runs)).map(({ code }) => code)).toEqual(codes);
  });

  test.each([
    ["category: 'fault',", 'fault', 1],
    ['', 'style', 0],
  ])('a custom rule with %j is of the category %s', async (field, category, code) => {
    const rule = `export default { name: 'no_call', ${field} create: ({ report }) => ({ Call: (at) => report({ at, message: 'no' }) }) };`;
    const repo = scratch({
      'a.pp': 'notice(1)\n',
      'rule.js': rule,
      'pplint.yaml': 'custom_rules: [rule.js]\nfail_on: faults\n',
    });
    const result = await repo.pplint('--format json');
    expect([JSON.parse(result.stdout)[0].category, result.code]).toEqual([category, code]);
  });
});

test.concurrent.each([SSH, `--force-exclude ${SSH}`, `${SSH} data/common.yaml`])(
  'a renamed parameter leaves a key behind, which a check of %s tells of once',
  async (args) => {
    const repo = scratch(SITE);
    expect(await rulesOf(repo, args)).toEqual([]);
    expect(await rulesOf(repo.write(RENAMED), args)).toEqual(['unknown_hiera_parameter']);
    expect(await rulesOf(repo.write({ 'data/common.yaml': 'profile::ssh::listen: 1\n' }), args)).toEqual([]);
  },
);

test.concurrent('so does a check of very many manifests, whose report a later one replaces', async () => {
  const others = Array.from({ length: 60 }, (_, index) => [`manifests/${index}.pp`, '']);
  const repo = scratch({ ...SITE, ...RENAMED, ...Object.fromEntries(others) });
  await repo.pplint([SSH, ...others.map(([name]) => name), '--output-file', 'report.txt']);
  expect(repo.read('report.txt')).toMatch(/^== Likely faults ==\s+warning\[unknown_hiera_parameter\]/);
  expect((await repo.pplint('--output-file report.txt')).code).toBe(0);
});

test.concurrent.each([
  ['Rakefile', "config.ignore_paths = ['{a,b}/**/*.pp']", ['c/x.pp']],
  ['Rakefile', "config.ignore_paths = 'a/*.pp'", ['a/deep/x.pp', 'b/x.pp', 'c/x.pp']],
  ['Rakefile', "config.ignore_paths << 'a/*'\nconfig.ignore_paths << 'b/**/*'", ['a/deep/x.pp', 'c/x.pp']],
  ['Rakefile', "config.pattern = '{a,c}/**/*.pp'\nconfig.ignore_paths = ['a/x.pp']", ['a/deep/x.pp', 'c/x.pp']],
  ['.puppet-lint.rc', '--ignore-paths=[a-b]/*', ['c/x.pp']],
  ['.puppet-lint.rc', '--ignore-paths=[!a]/*', ['a/deep/x.pp', 'a/x.pp']],
])('with a %s that says %s, the files are those that puppet-lint takes, after init too', async (name, text, taken) => {
  const files = Object.fromEntries(['a/deep', 'a', 'b', 'c'].map((folder) => [`${folder}/x.pp`, 'notice("a")\n']));
  const repo = scratch({
    ...files,
    'environment.conf': '',
    [name]: `${name === 'Rakefile' ? 'PuppetLint::RakeTask.new do |config|' : ''}\n${text}\n`,
  });
  const checked = async () => JSON.parse((await repo.pplint('--format json')).stdout).map(({ path }) => path);
  expect(await checked()).toEqual(taken);
  await repo.pplint('init');
  repo.write({ [name]: '' });
  expect(await checked()).toEqual(taken);
});
