import fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { serve } from '../test-support/forge.mjs';
import { clock, commit, errorsIn, git, NO_PROXIES, site, storeOf } from '../test-support/installs.ts';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const WRONG = ['unknown_parameter'];
const IN_NO_CI = Object.fromEntries(
  ['GITHUB_HEAD_REF', 'GITHUB_REF_NAME', 'CI_COMMIT_REF_NAME', 'CHANGE_BRANCH', 'BRANCH_NAME'].map((name) => [
    name,
    undefined,
  ]),
);
const install = (repo, args = [], env = {}) =>
  repo.pplint(['install', ...args], { env: { ...NO_PROXIES, ...IN_NO_CI, ...env } });

/** Only `main` has the parameter. */
async function upstream() {
  const remote = folder({ ...clock('old'), '.gitattributes': 'manifests export-ignore\n' });
  const old = await commit(remote);
  for (const words of ['tag -a v1 -m first', 'branch legacy']) await git(remote, words);
  await commit(remote.write(clock('zone')));
  return { remote, old, line: (options) => `mod 'clock', git: 'file://${remote.path}', ${options}` };
}

let shared;
beforeAll(async () => {
  shared = await upstream();
}, 60_000);

test.each([
  ["tag: 'v1'", WRONG],
  ["ref: 'legacy'", WRONG],
  ["commit: 'FULL'", WRONG],
  ["ref: 'SHORT'", WRONG],
  ["branch: 'gone', default_branch: 'legacy'", WRONG],
  ["branch: :control_branch, default_branch: 'legacy'", WRONG],
  ["tag: 'v1', branch: 'main'", []],
  ["install_path: 'site'", []],
])('a git module with %s', async (options, errors) => {
  const { line, old } = shared;
  const repo = folder(site(line(options.replace('FULL', old).replace('SHORT', old.slice(0, 8)))));
  expect(await install(repo)).toMatchObject({ code: 0, stderr: '' });
  expect(await errorsIn(repo)).toEqual(errors);
});

test('a branch follows, and a tag needs no repository the second time', async () => {
  const { remote, line } = await upstream();
  const repo = folder(site(line("branch: 'main'")));
  await install(repo);
  await commit(remote.write(clock('newer')));
  expect(await errorsIn(repo)).toEqual([]);
  await install(repo);
  expect(await errorsIn(repo)).toEqual(WRONG);
  await install(repo.write({ Puppetfile: line("ref: 'v1'") }));
  fs.rmSync(remote.path, { recursive: true });
  expect((await install(repo)).code).toBe(0);
  expect((await install(repo, ['--update'])).stderr).toMatch(
    /clock: git failed: .*does not appear to be a git repository/,
  );
});

test(":control_branch is the checkout's, the revision's, or the one that CI names", async () => {
  const repo = folder(site(shared.line("branch: :control_branch, default_branch: 'main'")));
  await commit(repo);
  await git(repo, 'branch legacy');
  await install(repo);
  await install(repo, ['legacy']);
  expect(await errorsIn(repo)).toEqual([]);
  await git(repo, 'checkout -q legacy');
  expect(await errorsIn(repo)).toEqual(WRONG);
  await git(repo, 'checkout -q --detach');
  await install(repo, [], { CI_COMMIT_REF_NAME: 'legacy' });
  expect(await errorsIn(repo)).toEqual(WRONG);
});

test("a hook's environment does not turn git to the user's repository", async () => {
  const repo = folder(site(shared.line("tag: 'v1'")));
  await commit(repo);
  const before = fs.readdirSync(repo.path, { recursive: true });
  const env = { GIT_DIR: repo.at('.git'), GIT_OBJECT_DIRECTORY: repo.at('.git/objects'), GIT_WORK_TREE: repo.path };
  expect((await install(repo, [], env)).code).toBe(0);
  expect(fs.readdirSync(repo.path, { recursive: true })).toEqual(before);
});

test('no text becomes an option or a command, and no password is shown or kept', async () => {
  const server = await serve((_, response) => response.writeHead(403).end());
  const repo = folder();
  const ran = repo.at('ran');
  const lines = [
    `mod 'a', git: '--upload-pack=touch ${ran}', ref: 'main'`,
    `mod 'b', git: 'ext::touch ${ran}', ref: 'main'`,
    `mod 'c', git: '${shared.remote.path}', ref: '--upload-pack=touch ${ran}'`,
    `mod 'd', git: '${server.url.replace('//', '//s3cret:s3/cret@')}/d.git', ref: 'main'`,
    `mod 'e', git: '${server.url.replace('//', '//s3cret@')}/e.git', ref: 'main'`,
    shared.line("tag: 'v9'"),
  ];
  const { code, stdout, stderr } = await install(repo.write(site(lines.join('\n')))).finally(server.close);
  expect([code, stdout, fs.existsSync(ran)]).toEqual([2, expect.stringContaining('6 failed'), false]);
  expect(stderr).toMatch(/clock: .* has no 'v9'/);
  expect(stderr + fs.readdirSync(storeOf(repo), { recursive: true })).not.toMatch(/s3|cret/);
});

test('a fixture may lie in a folder of its repository', async () => {
  const remote = folder({ 'modules/clock/manifests/init.pp': 'class clock {}' });
  await commit(remote);
  const repo = folder({
    '.fixtures.yml': `fixtures:\n  repositories:\n    clock: { repo: '${remote.path}', subdir: modules/clock }\n`,
    'manifests/init.pp': "class app { class { 'clock': zone => 1 } }",
  });
  await install(repo);
  expect(await errorsIn(repo)).toEqual(WRONG);
});

test('Hiera reads a repository of data that the Puppetfile installs', async () => {
  const remote = folder({ 'yaml/common.yaml': 'profile::port: wrong\n' });
  await commit(remote);
  const repo = folder({
    ...site(`mod 'values', git: '${remote.path}', branch: 'main', install_path: ''`),
    'hiera.yaml': 'version: 5\nhierarchy:\n  - { name: all, datadir: values/yaml, path: common.yaml }\n',
    'site/profile/manifests/init.pp': 'class profile (Integer $port) {}\n',
  });
  expect(await errorsIn(repo)).toEqual([]);
  await install(repo);
  expect((await repo.pplint('lookup profile::port')).stdout).toContain('wrong');
  expect(await errorsIn(repo)).toHaveLength(1);
});
