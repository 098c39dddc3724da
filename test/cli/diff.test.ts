import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Folder, ROOT, scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();

const SITE = {
  'hiera.yaml': "version: 5\nhierarchy:\n  - { name: all, paths: ['nodes/%{trusted.certname}.yaml', common.yaml] }\n",
  'data/common.yaml': 'web::workers: 4\n',
  'manifests/site.pp':
    "node 'web1.example.com', 'web2.example.com' { include web }\nnode 'db.example.com' { package { 'db': } }\n",
  'modules/web/manifests/init.pp': `# @summary A web server
# @param workers How many
class web (Integer $workers) {
  file { '/etc/web.conf':
    content => "user www\\nworkers \${workers}\\n",
    notify  => Service['web'],
  }
  file { '/etc/logo': source => 'puppet:///modules/web/logo' }
  service { 'web': }
}
`,
  'modules/web/files/logo': 'plain\n',
};
const MORE_WORKERS = { 'data/common.yaml': 'web::workers: 8\n' };
/** What CI may have set, and that names a base. */
const NO_CI = { GITHUB_BASE_REF: undefined, CI_MERGE_REQUEST_TARGET_BRANCH_NAME: undefined, CHANGE_TARGET: undefined };

async function git(repo: Folder, ...args: string[]) {
  const { code, stdout, stderr } = await repo.run('git', [
    '-c',
    'user.name=t',
    '-c',
    'user.email=t@example.com',
    ...args,
  ]);
  expect(code, stderr).toBe(0);
  return stdout;
}

async function commit(repo: Folder, files = {}) {
  await git(repo.write(files), 'add', '-A');
  await git(repo, 'commit', '-qm', 'change');
  return repo;
}

async function repository(files: Record<string, string | Uint8Array> = SITE) {
  const repo = scratch();
  await git(repo, 'init', '-qb', 'main');
  return commit(repo, files);
}

async function diff(repo: Folder, args = '', options = {}) {
  const { code, stdout, stderr } = await repo.pplint(`diff --format json ${args}`.trim(), { env: NO_CI, ...options });
  expect(stderr).toBe('');
  return { code, ...JSON.parse(stdout) };
}

const referencesIn = ({ changes }) => changes.map(({ reference }) => reference);

describe.concurrent('pplint diff', { timeout: 120_000 }, () => {
  test('tells what the working tree does, and touches neither it nor the index', async () => {
    const repo = (await repository()).write(MORE_WORKERS);
    const index = fs.readFileSync(repo.at('.git/index'));
    expect(await repo.pplint('diff main')).toEqual({
      code: 0,
      stderr: '',
      stdout: `1 change on 2 of 3 nodes

web1.example.com, web2.example.com
  ~ File['/etc/web.conf']                       data/common.yaml:1
      content:
         user www
        -workers 4
        +workers 8
      refreshes Service['web']
`,
    });
    expect(fs.readFileSync(repo.at('.git/index'))).toEqual(index);
    expect((await diff(repo, '--exit-code')).code).toBe(1);
    expect(await diff(repo, '--exit-code --ignore Package,File[/etc/web*]')).toMatchObject({ code: 0, changes: [] });
    expect((await diff(repo, '--node web2.example.com')).changes).toMatchObject([{ nodes: ['web2.example.com'] }]);
    const { nodes } = JSON.parse((await repo.pplint('affected main --format json')).stdout);
    expect(nodes.map(({ name }) => name)).toEqual(['web1.example.com', 'web2.example.com']);
  });

  test('the base is the merge base, and ranges are as for git, in a linked work tree and a subfolder too', async () => {
    const repo = await repository(
      Object.fromEntries(Object.entries(SITE).map(([name, text]) => [`puppet/${name}`, text])),
    );
    const linked = new Folder(`${repo.path}-linked`);
    await git(repo, 'worktree', 'add', '-qb', 'topic', linked.path);
    await commit(repo, { 'puppet/modules/web/files/logo': 'on main\n' });
    await commit(linked, { 'puppet/data/common.yaml': MORE_WORKERS['data/common.yaml'] });
    expect(referencesIn(await diff(linked))).toEqual(["File['/etc/web.conf']"]);
    expect(referencesIn(await diff(repo, 'main...topic'))).toEqual(["File['/etc/web.conf']"]);
    const { changes } = await diff(new Folder(linked.at('puppet/modules/web')), 'main topic');
    expect(changes.map(({ path }) => path)).toEqual(['../../data/common.yaml', 'files/logo']);
  });

  test('says what is wrong with a revision, and what a shallow clone must fetch', async () => {
    const repo = await commit(await repository(), MORE_WORKERS);
    const shallow = new Folder(`${repo.path}-shallow`);
    await git(repo, 'clone', '-q', '--depth', '1', `file://${repo.path}`, shallow.path);
    expect(await repo.pplint('diff nothing')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("'nothing' is no"),
    });
    expect(await shallow.pplint('diff HEAD~')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('git fetch --unshallow'),
    });
    expect(await scratch(SITE).pplint('diff')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('git repository'),
    });
  });

  test('says what a partial clone must fetch', async () => {
    const repo = await commit(await repository(), MORE_WORKERS);
    const partial = new Folder(`${repo.path}-partial`);
    await git(repo, 'config', 'uploadpack.allowFilter', 'true');
    await git(repo, 'clone', '-q', '--filter=blob:none', `file://${repo.path}`, partial.path);
    expect(await partial.pplint('diff HEAD~')).toMatchObject({ code: 2, stderr: expect.stringContaining('partial') });
  });

  test('line ends that git converts are no change', async () => {
    const repo = await repository({ ...SITE, 'modules/web/files/logo': 'one\ntwo\n' });
    const edit = { 'modules/web/files/logo': 'one\r\nthree\r\n' };
    const linesOf = async (args: string) => (await diff(repo, args)).changes[0].attributes[0].diff;
    repo.write(edit);
    expect(await linesOf('HEAD')).toEqual(['-one', '-two', '+one\r', '+three\r']);
    await git(repo, 'config', 'core.autocrlf', 'true');
    expect(await linesOf('HEAD')).toEqual([' one', '-two', '+three']);
    await commit(repo);
    expect(await linesOf('HEAD~ HEAD')).toEqual([' one', '-two', '+three']);
  });

  test('a new error fails the run, and names its node', async () => {
    const broken = { 'manifests/site.pp': SITE['manifests/site.pp'].replace("'db': }", "'db': } package { 'db': }") };
    const repo = (await repository()).write(broken);
    const failing = {
      code: 1,
      findings: [{ rule: 'duplicate_declaration' }],
      events: [{ name: 'db.example.com', status: 'failing' }],
    };
    expect(await diff(repo)).toMatchObject(failing);
    await commit(repo);
    expect(await diff(repo.write(MORE_WORKERS))).toMatchObject({ code: 0, findings: [], events: [] });
    expect(await diff(repo, 'HEAD HEAD~')).toMatchObject({ code: 0, events: [{ status: 'repaired' }] });
  });

  test("a host's own data is checked for that host, also where another host with the same keys stands for it in a check", async () => {
    const repo = await repository({
      'hiera.yaml': SITE['hiera.yaml'].replace('trusted.certname', 'facts.networking.hostname'),
      'manifests/site.pp': 'node /^web\\d\\./ { include web }\n',
      'data/nodes/web1.yaml': 'web::port: 80\n',
      'modules/web/manifests/init.pp': `class web ($port = 80) { notify { ['port 22', "port \${port}"]: } }\n`,
    });
    const broken = await diff(repo.write({ 'data/nodes/web2.yaml': 'web::port: 22\nweb::prot: 1\n' }), 'HEAD');
    expect(broken.findings.map(({ rule, path }) => `${rule} ${path}`).sort()).toEqual([
      'duplicate_declaration modules/web/manifests/init.pp',
      'unknown_hiera_parameter data/nodes/web2.yaml',
    ]);
    const fine = await diff(repo.write({ 'data/nodes/web2.yaml': 'web::port: 81\n' }), 'HEAD');
    expect(fine).toMatchObject({ code: 0, findings: [] });
    expect(fine.changes.map(({ nodes }) => nodes)).toEqual([['web2'], ['web2']]);
  });

  test('affected takes no missing branch for a deleted file', async () => {
    const repo = await repository({ ...SITE, NOTES: '' });
    fs.rmSync(repo.at('NOTES'));
    expect(await repo.pplint('affected production')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no revision'),
    });
    expect(JSON.parse((await repo.pplint('affected NOTES --format json')).stdout).deleted).toEqual(['NOTES']);
  });

  test('claims nothing of a module without a site', async () => {
    const repo = await repository({ 'metadata.json': '{"name":"a-web"}', 'manifests/init.pp': 'class web {}' });
    const { stdout } = await repo.write({ 'manifests/init.pp': "class web { notify { 'a': } }" }).pplint('diff HEAD');
    expect(stdout).toMatch(/^There is no node or role to compare/);
  });

  test('the cache and the workers change no answer', async () => {
    const repo = await repository({
      ...SITE,
      'hiera.yaml': SITE['hiera.yaml'].replace('name: all', 'name: all, lookup_key: eyaml_lookup_key'),
      'data/common.yaml': 'web::workers: 4\nkey: ENC[PKCS7,AAAA]\n',
      'manifests/site.pp': `${SITE['manifests/site.pp']}node 'x.example.com' { notify { 'x': message => lookup('key') } }\n`,
      'modules/web/files/logo': Uint8Array.of(0, 255, 1),
    });
    const edits = [
      [{ 'modules/web/files/logo': Uint8Array.of(0, 255, 2) }, "File['/etc/logo']"],
      [{ 'data/common.yaml': 'web::workers: 4\nkey: ENC[PKCS7,BBBB]\n' }, "Notify['x']"],
      [{ 'data/nodes/web2.example.com.yaml': 'web::workers: 2\n' }, "File['/etc/web.conf']"],
    ] as const;
    for (const [files, reference] of edits) {
      const plain = await diff(repo.write(files), 'HEAD --no-cache');
      expect(referencesIn(plain)).toEqual([reference]);
      expect(await diff(repo, 'HEAD', { env: { PPLINT_WORKERS: '1' } })).toEqual(plain);
      await commit(repo);
    }
  });

  test('takes facts that git does not have, and unsaved text', async () => {
    const code = (word: string) => `node 'a.example.com' { notify { "\${facts['rack']} ${word}": } }\n`;
    const repo = (await repository({ 'manifests/site.pp': code('old') })).write({
      'facts/a.example.com.yaml': 'rack: r1\n',
    });
    const input = JSON.stringify({ 'manifests/site.pp': code('new') });
    const told = await diff(repo, '--facts facts --unsaved', { input });
    expect(told).toMatchObject({ unplaced: [] });
    expect(referencesIn(told)).toEqual(["Notify['r1 new']", "Notify['r1 old']"]);
  });

  test("Markdown keeps users' text as text, and fits a comment", async () => {
    const names = Array.from({ length: 90 }, (_, index) => `n${index}`);
    const site = (word: string) => ({
      'manifests/site.pp': names
        .map(
          (name, at) =>
            `node /<b>@${name}\`/ { file { '/${at}': content => "${`${word} \`\`\` </details>\\n`.repeat(at)}" } }\n`,
        )
        .join(''),
    });
    const repo = (await repository(site('old'))).write(site('new'));
    const { stdout } = await repo.pplint('diff main --format markdown');
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toMatch(/more groups did not fit/);
    const outsideBlocks = stdout.replaceAll(/^(`{3,})diff\n[^]*?\n\1$/gm, '');
    expect(outsideBlocks).not.toMatch(/<b>|@|`{2}|old/);
    expect(outsideBlocks.match(/<details>/g)!.length).toBe(outsideBlocks.match(/<\/details>/g)!.length);
  });

  test('the README shows what it says of the example', async () => {
    const repo = scratch();
    fs.cpSync(`${ROOT}/examples/control-repo`, repo.path, { recursive: true });
    await git(repo, 'init', '-q');
    const input = fs.readFileSync(`${ROOT}/examples/control-repo-edit.json`);
    const { stdout } = await (await commit(repo)).pplint('diff HEAD --unsaved', { input });
    expect(stdout).toContain('nginx.conf');
    expect(fs.readFileSync(`${ROOT}/README.md`, 'utf8')).toContain(stdout);
  });
});
