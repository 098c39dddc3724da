// The hook refuses a commit that breaks a node, and none for a fault that the commit has no part in.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Folder, ROOT, scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const [HOOK] = parse(fs.readFileSync(`${ROOT}/.pre-commit-hooks.yaml`, 'utf8'));

const HIERA = `version: 5
hierarchy:
  - { name: node, path: 'nodes/%{trusted.certname}.yaml' }
  - { name: json, path: more.json, data_hash: json_data }
  - { name: common, path: common.yaml }
`;
const NODES = "node 'a.example.com' { include relay }\nnode 'b.example.com' { include relay, banner }\n";
const RELAY = 'site/relay/manifests/init.pp';
const SITE = {
  'environment.conf': 'modulepath = site:other\n',
  'hiera.yaml': HIERA,
  'data/common.yaml': 'relay::host: mail\nrelay::port: 25\n',
  'data/more.json': '{ "banner::text": "hello" }\n',
  'manifests/site.pp': NODES,
  [RELAY]: 'class relay (String $host, Integer $port = 587) { include relay::service }\n',
  'site/relay/manifests/service.pp': 'class relay::service { }\n',
  'other/banner/manifests/init.pp': "class banner (String $text) { notice(epp('banner/motd.epp')) }\n",
  'other/banner/templates/motd.epp': 'Hello\n',
};
const OLD = 'site/relay/manifests/old.pp';
const OLD_FAULT = { [OLD]: 'class relay::old { include relay::gone }\n' };
const NO_HOST = { 'data/common.yaml': 'relay::port: 25\n' };

/** Null deletes a file. */
type Files = Record<string, string | null>;

class Repo extends Folder {
  git(...args: string[]) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    const env = { PATH: process.env.PATH, HOME: `${this.path}.home` };
    return execFileSync('git', [...identity, ...args], { cwd: this.path, env, encoding: 'utf8', stdio: 'pipe' });
  }

  stage(files: Files) {
    for (const [name, text] of Object.entries(files)) {
      if (text === null) fs.rmSync(this.at(name), { recursive: true });
      else this.write({ [name]: text });
    }
    this.git('add', '--all');
    return this;
  }

  commit(files: Files = {}) {
    this.stage(files).git('commit', '--quiet', '--allow-empty', '--message', 'Change');
    return this;
  }

  /** Runs an entry as pre-commit would. Gives the exit code, and then the rules of the errors shown. */
  async hook({ entry = HOOK.entry, names = undefined, env = {} } = {}) {
    const staged = names ?? this.git('diff', '--cached', '--name-only', '-z', '--diff-filter=d').split('\0');
    const files = staged.filter((name) => new RegExp(HOOK.files).test(name));
    const { code, stdout, stderr } = await this.pplint([...entry.split(' ').slice(1), '--format=json', ...files], {
      env,
    });
    const errors = JSON.parse(stdout || '[]').flatMap(({ severity, rule }) => (severity === 'error' ? rule : []));
    return [code, ...new Set(errors), ...(code === 2 ? [stderr] : [])].join(' ');
  }
}

function repoWith(files: Files = {}) {
  const repo = new Repo(scratch().path);
  repo.git('init', '--quiet', '--template=', '--initial-branch=main');
  return repo.stage(files);
}

describe.concurrent('the hook', { timeout: 60_000 }, () => {
  test.each([
    ['removes a key', NO_HOST, 'missing_parameter'],
    ['deletes a data file', { 'data/common.yaml': null }, 'missing_parameter'],
    ['renames a level', { 'hiera.yaml': HIERA.replace('common.yaml', 'all.yaml') }, 'missing_parameter'],
    ['deletes all data', { data: null }, 'missing_parameter'],
    ['deletes hiera.yaml', { 'hiera.yaml': null }, 'missing_parameter'],
    [
      'names another datadir',
      { 'hiera.yaml': `${HIERA}defaults: { datadir: elsewhere, data_hash: yaml_data }\n` },
      'missing_parameter',
    ],
    ['empties JSON data', { 'data/more.json': '{}' }, 'missing_parameter'],
    ['breaks JSON data', { 'data/more.json': '{ "banner::text": "hello", }' }, 'syntax'],
    ['shortens the modulepath', { 'environment.conf': 'modulepath = site\n' }, 'unknown_class'],
    ['deletes environment.conf', { 'environment.conf': null }, 'undeclared_dependency'],
    ['renames hiera.yaml', { 'hiera.yaml': null, 'hiera.yml': HIERA }, 'missing_parameter'],
    ['deletes site.pp', { manifests: null }, 'missing_file'],
    ['renames site.pp', { 'manifests/site.pp': null, 'manifests/site.pp.off': NODES }, 'missing_file'],
    ['misnames the manifest', { 'environment.conf': 'modulepath = site:other\nmanifest = main.pp\n' }, 'missing_file'],
    ['deletes a class', { 'site/relay/manifests/service.pp': null }, 'unknown_class'],
    ['deletes a template', { 'other/banner/templates/motd.epp': null }, 'missing_template'],
    [
      'breaks a Ruby function',
      { 'site/relay/lib/puppet/functions/f.rb': 'def (', 'manifests/site.pp': `${NODES}f()\n` },
      'ruby_syntax',
    ],
    ['repeats an old fault', { [OLD]: OLD_FAULT[OLD].replace('}', '\ninclude relay::gone }') }, 'unknown_class'],
    ['gives a node an old fault', { 'manifests/site.pp': NODES.replace('relay }', 'relay::old }') }, 'unknown_class'],
  ])('refuses a commit that %s', async (_, change, rule) => {
    expect(
      await repoWith({ ...SITE, ...OLD_FAULT })
        .commit()
        .stage(change)
        .hook(),
    ).toBe(`1 ${rule}`);
  });

  test.each([
    ['removes an optional key', { 'data/common.yaml': 'relay::host: mail\n' }, '0'],
    ['moves the data out of git', { data: null, '.gitignore': '/data\n' }, '0'],
    [
      'adds a level on the server',
      { ...NO_HOST, 'hiera.yaml': `${HIERA}  - { name: s, datadir: secrets, path: a.yaml }\n` },
      '0',
    ],
    ['changes nothing', {}, '0'],
    ['breaks only a custom fact', { 'site/relay/lib/facter/a.rb': 'def (' }, '0'],
    ['gives site.pp another name', { 'manifests/site.pp': null, 'manifests/nodes.pp': NODES }, '0'],
    ['leaves the nodes to an ENC', { 'manifests/site.pp': '' }, '0'],
    ['adds a file whose name is like an option', { '-x.yaml': '', '--output-file=a.yaml': '' }, '0'],
    ['shifts the old fault', { [OLD]: `# Old.\n\n${OLD_FAULT[OLD].replace('{ ', '{\n  ')}` }, '0 unknown_class'],
    [
      'moves the old fault',
      { [OLD]: null, 'site/relay/manifests/new.pp': OLD_FAULT[OLD].replace('old', 'new') },
      '0 unknown_class',
    ],
  ])('lets a commit pass that %s', async (_, change, expected) => {
    expect(
      await repoWith({ ...SITE, ...OLD_FAULT })
        .commit()
        .stage(change)
        .hook(),
    ).toBe(expected);
  });

  test.each([
    ['breaks one more', { 'data/nodes/b.example.com.yaml': null }, '1 missing_parameter'],
    [
      'mends one and breaks another',
      { 'data/nodes/b.example.com.yaml': null, 'data/nodes/a.example.com.yaml': 'relay::host: a' },
      '1 missing_parameter',
    ],
    ['mends one of two', { 'data/nodes/a.example.com.yaml': 'relay::host: a' }, '0'],
    ['shifts their class', { [RELAY]: `# Relay.\n${SITE[RELAY]}` }, '0 missing_parameter'],
  ])('with nodes that were broken, judges a commit that %s', async (_, change, expected) => {
    const nodes = `${NODES}node 'c.example.com' { include relay }\n`;
    const repo = repoWith({
      ...SITE,
      ...NO_HOST,
      'manifests/site.pp': nodes,
      'data/nodes/b.example.com.yaml': 'relay::host: b',
    });
    expect((await repo.commit().stage(change).hook()).split(' ')[0]).toBe(expected[0]);
  });

  test('judges the first commit whole', async () => {
    expect(await repoWith(SITE).hook()).toBe('0');
    expect(await repoWith({ ...SITE, ...OLD_FAULT }).hook()).toBe('1 unknown_class');
  });

  test('judges what is staged, and touches neither that nor the disk', async () => {
    const repo = repoWith(SITE)
      .commit()
      .stage({ 'manifests/site.pp': NODES.replace('banner', 'relay::new') });
    repo.write({ 'site/relay/manifests/new.pp': 'class relay::new { }\n', ...NO_HOST });
    const state = () => [fs.readFileSync(repo.at('.git/index')), repo.read('data/common.yaml')];
    const before = state();
    expect(await repo.hook()).toBe('1 unknown_class');
    expect(state()).toEqual(before);
    repo.git('add', 'site');
    expect(await repo.hook()).toBe('0');
    expect(await repo.hook({ entry: 'pplint check', names: [] })).toBe('1 missing_parameter');
  });

  test('takes a fault from either side of a merge for old, and one that the merge makes for new', async () => {
    const merging = (ours, theirs) => {
      const repo = repoWith(SITE).commit();
      repo.git('switch', '--create', 'side');
      repo.commit(theirs).git('switch', 'main');
      repo.commit(ours).git('merge', '--no-commit', 'side');
      return repo;
    };
    expect(await merging({ 'README.md': '' }, OLD_FAULT).hook()).toBe('0 unknown_class');
    expect(await merging({ 'README.md': '' }, { data: null }).hook()).toBe('0');
    const theirs = { 'other/banner/manifests/more.pp': 'class banner::more { include relay::service }\n' };
    const ours = {
      [RELAY]: SITE[RELAY].replace('include relay::service', ''),
      'site/relay/manifests/service.pp': null,
    };
    expect(await merging(ours, theirs).hook()).toBe('1 unknown_class');
  });

  test('finds an environment in a subfolder of a linked worktree', async () => {
    const files = Object.entries({ ...SITE, ...OLD_FAULT }).map(([name, text]) => [`puppet/${name}`, text]);
    const linked = new Repo(`${scratch().path}/linked`);
    repoWith(Object.fromEntries(files)).commit().git('worktree', 'add', linked.path);
    expect(await linked.stage({ 'puppet/data/common.yaml': null }).hook()).toBe('1 missing_parameter');
  });

  test('follows a link of the commit to the file of the commit', async () => {
    const repo = repoWith({ ...SITE, 'data/common.yaml': '', 'shared/all.yaml': SITE['data/common.yaml'] });
    fs.rmSync(repo.at('data/common.yaml'));
    fs.symlinkSync('../shared/all.yaml', repo.at('data/common.yaml'));
    fs.symlinkSync('loop', repo.at('data/loop'));
    expect(await repo.commit().stage({ 'shared/all.yaml': '{}' }).hook()).toBe('1 missing_parameter');
  });

  test.each([
    ['removes its key', { 'data/common.yaml': 'relay::host: mail\n' }, '1 missing_parameter'],
    ['takes it off the Puppetfile', { Puppetfile: '' }, '1 undeclared_dependency'],
    ['leaves an old misuse of it', { 'README.md': '' }, '0'],
  ])('sees an installed module that git ignores, for a commit that %s', async (_, change, expected) => {
    const repo = repoWith({
      ...SITE,
      '.gitignore': '/modules\n',
      'environment.conf': 'modulepath = site:other:modules\n',
      Puppetfile: "mod 'acme-ntp', '1.0.0'\n",
      'modules/ntp/manifests/init.pp': 'class ntp (String $server) { }\n',
      'data/common.yaml': 'relay::host: mail\nntp::server: time\n',
      'manifests/site.pp': `${NODES}node 'c.example.com' { include ntp }\n`,
      [OLD]: "class relay::old { class { 'ntp': gone => 1 } }\n",
    });
    expect(await repo.commit().stage(change).hook()).toBe(expected);
  });

  test.each([
    ['takes a module off the Puppetfile', { Puppetfile: "mod 'acme-std'\n" }, '1 undeclared_dependency'],
    ['deletes a module', { other: null }, '1 undeclared_dependency'],
    [
      'shortens the modulepath',
      { 'environment.conf': 'modulepath = site:$basemodulepath\n' },
      '1 undeclared_dependency',
    ],
    ['moves a module to the Puppetfile', { other: null, Puppetfile: "mod 'acme-ntp'\nmod 'acme-banner'\n" }, '0'],
    ['takes an unused one off it', { Puppetfile: "mod 'acme-ntp'\n" }, '0'],
  ])('where the server has modules of its own, judges a commit that %s', async (_, change, expected) => {
    const repo = repoWith({
      ...SITE,
      'environment.conf': 'modulepath = site:other:modules:$basemodulepath\n',
      Puppetfile: "mod 'acme-ntp'\nmod 'acme-std'\n",
      'manifests/site.pp': `${NODES}node 'c.example.com' { include ntp, servers_own }\n`,
    });
    expect(await repo.commit().stage(change).hook()).toBe(expected);
  });

  test('with --all-files reports old faults too, and with --from-ref judges the range', async () => {
    const repo = repoWith({ ...SITE, ...OLD_FAULT }).commit();
    expect(await repo.hook({ names: [RELAY, OLD] })).toBe('1 unknown_class');
    repo.commit({ 'data/common.yaml': null });
    expect(await repo.hook({ names: [], env: { PRE_COMMIT_FROM_REF: 'HEAD~' } })).toBe('1 missing_parameter');
  });

  test('that init writes is the same', async () => {
    const repo = repoWith();
    await repo.pplint('init --pre-commit');
    const { description: _, ...hook } = HOOK;
    expect(parse(repo.read('.pre-commit-config.yaml')).repos[0].hooks[0]).toEqual({ ...hook, language: 'system' });
  });
});

describe.concurrent('a check of named files', { timeout: 60_000 }, () => {
  const entry = 'pplint check --force-exclude';

  test.each([
    [NO_HOST, '1 missing_parameter'],
    [{ 'hiera.yaml': HIERA.replace('common.yaml', 'all.yaml') }, '1 missing_parameter'],
    [{ 'environment.conf': 'modulepath = site\n' }, '1 unknown_class'],
    [{ 'site/relay/manifests/service.pp': '# Gone.\n' }, '1 unknown_class'],
    [{ 'hiera.yaml': `${HIERA}# Harmless.\n` }, '0'],
  ])('shows what %j newly causes elsewhere', async (change, expected) => {
    expect(
      await repoWith({ ...SITE, ...OLD_FAULT })
        .commit()
        .stage(change)
        .hook({ entry }),
    ).toBe(expected);
  });

  test('without git, shows what a file of that kind can cause', async () => {
    const repo = new Repo(scratch({ ...SITE, ...OLD_FAULT, ...NO_HOST }).path);
    const check = (name) => repo.hook({ entry: 'pplint check', names: [name] });
    expect(await check('data/common.yaml')).toBe('1 missing_parameter');
    expect(await check('hiera.yaml')).toBe('1 missing_parameter unknown_class');
    expect(await check('site/relay/manifests/service.pp')).toBe('0');
  });

  test('tells a hook of the key that a renamed parameter leaves behind', async () => {
    const repo = scratch({ ...SITE, [RELAY]: SITE[RELAY].replace('$port', '$listen') });
    expect((await repo.pplint(`--force-exclude ${RELAY}`)).stdout).toContain('unknown_hiera_parameter');
  });
});
