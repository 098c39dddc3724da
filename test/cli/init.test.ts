import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { forgeOf, release, serve } from '../test-support/forge.mjs';
import { commit, git, NO_PROXIES } from '../test-support/installs.ts';
import { BUNDLE, Folder, ROOT, scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const HOOKS = '.pre-commit-config.yaml';
const WORKFLOW = '.github/workflows/pplint.yml';
const BASE = 'site/profile/manifests/base.pp';
const TIDY = {
  'environment.conf': 'modulepath = site:modules\n',
  'manifests/site.pp': 'node default {\n  include profile::base\n}\n',
  [BASE]: '# Base.\nclass profile::base {}\n',
};
const FAULTY = { ...TIDY, [BASE]: 'class profile::base {\ninclude profile::gone\nnotice("a")\n}\n' };
const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const yamlIn = (repo, name) => parse(repo.read(name));
const has = (repo, name) => fs.existsSync(repo.at(name));

async function repoWith(files) {
  const repo = scratch(files);
  await commit(repo);
  return repo;
}

/** A shell that has Node and git, no pre-commit, and pplint only if it is installed. */
function shellIn(repo: Folder, isInstalled = true, more = {}) {
  const home = scratch();
  fs.mkdirSync(home.at('bin'));
  const programs = execFileSync('sh', ['-c', 'for p in node npm git sh cat; do command -v $p; done']).toString();
  for (const program of programs.trim().split('\n')) fs.symlinkSync(program, home.at(`bin/${path.basename(program)}`));
  if (isInstalled) fs.symlinkSync(BUNDLE, home.at('bin/pplint'));
  home.write({ '.gitconfig': '[user]\nname = test\nemail = test@example.com\n' });
  const npm = { npm_config_prefix: home.path, npm_config_offline: 'true', npm_config_cache: home.at('npm') };
  const env = {
    ...NO_PROXIES,
    ...npm,
    HOME: home.path,
    PPLINT_CACHE_DIR: home.at('cache'),
    PATH: home.at('bin'),
    ...more,
  };
  return (script: string) => repo.run('sh', ['-ec', script], { env });
}

test.concurrent(
  'the commands of docs/adopting.md lead to a hook and a job that pass, and that refuse a new fault',
  async () => {
    using forge = await serve(forgeOf([release('acme-clock', '1.0.0', { 'manifests/init.pp': 'class clock {}\n' })]));
    const repo = await repoWith({
      ...FAULTY,
      Puppetfile: "mod 'acme-clock', '1.0.0'\n",
      'manifests/site.pp': "node default {\n  include profile::base\n  class { 'clock': zone => 1 }\n}\n",
    });
    const user = shellIn(repo, true, { PPLINT_FORGE: forge.url });
    const page = fs.readFileSync(`${ROOT}/docs/adopting.md`, 'utf8');
    const commands = [...page.matchAll(/^```sh\n([^]*?)\n```/gm)].flatMap(([, block]) => block.split('\n'));
    for (const command of commands)
      expect(await user(command), command).toMatchObject({ code: command.includes('--no-baseline') ? 1 : 0 });
    expect(repo.read('pplint-baseline.json')).toContain('unknown_parameter');

    const steps = yamlIn(repo, WORKFLOW).jobs.pplint.steps.flatMap(({ run }) => run ?? []);
    const runner = shellIn(repo, false, { PPLINT_FORGE: forge.url });
    expect(await runner(steps.join('\n'))).toMatchObject({ code: 0, stdout: expect.stringContaining('with 2 errors') });
    expect((await user('git commit --all --message tidy')).code).toBe(0);
    repo.write({ [BASE]: repo.read(BASE).replace(/\}\n$/, '  include profile::lost\n}\n') });
    expect(await user('git commit --all --message fault')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('profile::lost'),
    });
    expect((await runner(steps.at(-1))).code).toBe(1);
  },
  180_000,
);

describe.concurrent('pplint init', () => {
  test('without a terminal accepts no error and turns no hook on, and says what is left', async () => {
    const repo = await repoWith(FAULTY);
    const { code, stdout } = await repo.pplint('init');
    expect([code, has(repo, 'pplint-baseline.json'), has(repo, '.git/hooks/pre-commit')]).toEqual([0, false, false]);
    expect(stdout).toMatch(
      /error\[unknown_class\][^]*Next:[^]*pre-commit install[^]*fails for 1 finding.*pplint init --yes/,
    );
    expect(repo.read(HOOKS) + repo.read(WORKFLOW)).not.toContain('pplint format');
  });

  test('changes nothing the second time, and adds no new fault to the baseline', async () => {
    const repo = await repoWith(FAULTY);
    const user = shellIn(repo);
    await user('pplint init --yes');
    repo.write({ 'site/profile/manifests/new.pp': 'class profile::new { include profile::lost }\n' });
    await git(repo, 'add -A');
    expect((await user('pplint init --yes')).stdout).toContain('fails for 1 finding');
    expect(await git(repo, 'status --short')).not.toMatch(/^.\S/m);
  });

  test("carries over the team's settings, in a file that pplint accepts", async () => {
    const repo = scratch({
      '.puppet-lint.rc': '--no-documentation-check\n--relative\n--top-scope-variables=role\n',
      Rakefile: "PuppetLint.configuration.ignore_paths = ['pkg/**/*.pp', 'old/**/*.pp']\n",
      [HOOKS]:
        'repos:\n- repo: a\n  hooks:\n  - id: puppet-lint\n    args: [--fix, --fail-on-warnings, --no-140chars]\n',
      'manifests/site.pp': 'node default {\n    notice($::role)\n}\n',
      'old/deep/a.pp': 'if $a {\n',
    });
    await repo.pplint('init');
    expect(yamlIn(repo, 'pplint.yaml')).toEqual({
      version: 1,
      presets: ['recommended'],
      fail_on: 'warnings',
      rules: { documentation: 'off', '140chars': 'off', autoloader_layout: { options: { relative: true } } },
      exclude: ['/pkg/**/*.pp', '/old/**/*.pp'],
      top_scope_variables: ['role'],
      format: { indent_width: 4 },
    });
    for (const name of ['.puppet-lint.rc', 'Rakefile']) fs.rmSync(repo.at(name));
    expect(await repo.pplint()).toMatchObject({ code: 0, stdout: 'Checked 1 file: no findings.\n' });
  });

  test.each(['.', 'ansible', 'puppet', 'puppet/site/profile/manifests'])(
    'finds the code from %s, and writes each file where it is read',
    async (folder) => {
      const repo = await repoWith({
        ...below('puppet', TIDY),
        'ansible/site.yml': '',
        'puppet/old/a.pp': 'if {',
        '.puppet-lint.rc': '--ignore-paths=puppet/old/*,ansible/*\n',
      });
      await new Folder(repo.at(folder)).pplint(
        'init --pre-commit --github --gitlab --from git+https://example.com/pplint#v1',
        {
          env: { PPLINT_CACHE_DIR: `${repo.path}.home` },
        },
      );
      const written = (await git(repo, 'ls-files --others')).split('\n');
      expect(written).toEqual([WORKFLOW, '.gitlab-ci.yml', HOOKS, 'puppet/pplint.yaml']);
      expect(yamlIn(repo, 'puppet/pplint.yaml').exclude).toEqual(['/old/**/*']);
      expect(yamlIn(repo, HOOKS).repos[0].hooks.map(({ id }) => id)).toEqual(['pplint', 'pplint-format']);
      expect(yamlIn(repo, WORKFLOW).jobs.pplint.defaults.run['working-directory']).toBe('puppet');
      expect(yamlIn(repo, '.gitlab-ci.yml').pplint).toMatchObject({
        before_script: ['cd puppet', "npm install --global 'git+https://example.com/pplint#v1'", 'pplint install'],
        script: [expect.stringContaining('codeclimate'), 'pplint format --check'],
        artifacts: { reports: { codequality: 'puppet/gl-code-quality-report.json' } },
      });
    },
  );

  test('writes a hook and a GitLab job that pass for code in a subfolder, and uses no action for Node 20', async () => {
    const repo = await repoWith(below('a puppet', FAULTY));
    const user = shellIn(repo);
    await user('pplint init --yes --pre-commit --github --gitlab');
    expect((await user('git add --all; git commit --message pplint')).code).toBe(0);
    const { before_script, script, artifacts } = yamlIn(repo, '.gitlab-ci.yml').pplint;
    expect((await shellIn(repo, false)([...before_script, ...script].join('\n'))).code).toBe(0);
    expect(JSON.parse(repo.read(artifacts.reports.codequality))).toEqual([]);
    expect(repo.read(WORKFLOW)).not.toMatch(/uses: .*@v[1-4]$/m);
  }, 120_000);

  test('gives several environments one file of settings', async () => {
    const repo = await repoWith({ ...below('envs/production', TIDY), ...below('envs/staging', TIDY) });
    await repo.pplint('init --settings-only');
    expect(await git(repo, 'ls-files --others')).toBe('envs/pplint.yaml');
  });

  test('runs the pplint of package.json, if that has one', async () => {
    const repo = await repoWith(
      below('puppet', { ...TIDY, 'package.json': '{ "devDependencies": { "pplint": "1" } }' }),
    );
    await repo.pplint('init');
    expect(yamlIn(repo, HOOKS).repos[0].hooks[0].entry).toMatch(/^puppet\/node_modules\/\.bin\/pplint /);
    const steps = yamlIn(repo, WORKFLOW).jobs.pplint.steps.flatMap(({ run }) => run ?? []);
    expect([steps.slice(0, 2), has(repo, '.pplint')]).toEqual([['npm ci', 'node_modules/.bin/pplint install'], false]);
  });

  test.each([
    ['git@github.com:a/gitlab.git', [true, false]],
    ['https://gitlab.example.com/a/github', [false, true]],
    ['ssh://git@code.example.com:7999/a/b', [false, false]],
  ])('writes the jobs that %s would run', async (remote, expected) => {
    const repo = await repoWith(TIDY);
    await git(repo, `remote add origin ${remote}`);
    await repo.pplint('init --from ./p.tgz');
    expect([has(repo, WORKFLOW), has(repo, '.gitlab-ci.yml')]).toEqual(expected);
  });

  test.each([
    '# Ours.\nrepos:\n-   repo: a # first\n    hooks:\n    -   id: b\n#-   repo: pplint\n',
    '\ufeffrepos:\r\n    - repo: a\r\n      hooks: [{ id: b }]\r\n\r\n# Quick.\r\nfail_fast: true',
    'repos:\n  - { repo: a, hooks: [{ id: b }] } # last',
  ])('adds the hook to %j, and keeps every line', async (text) => {
    const repo = scratch({ ...FAULTY, [HOOKS]: text });
    await repo.pplint('init --pre-commit');
    expect(yamlIn(repo, HOOKS).repos.map(({ hooks }) => hooks[0].id)).toEqual(['b', 'pplint']);
    expect(repo.read(HOOKS).split(/\r?\n/)).toEqual(expect.arrayContaining(text.split(/\r?\n/)));
    expect(/(?<!\r)\n/.test(repo.read(HOOKS))).toBe(!text.includes('\r'));
  });

  test.each([
    ['stages: [build, lint, deploy]\n', 'lint'],
    ['stages:\n  - build\n  - deploy', 'build'],
    ['include: other.yml\n', '.pre'],
    ['a:\n  script: !reference [b, script]\n', undefined],
  ])('gives the jobs a stage that %j has', async (text, stage) => {
    const repo = scratch({ ...TIDY, '.gitlab-ci.yml': text });
    await repo.pplint('init --gitlab --from ./p.tgz');
    const merged = repo.read('.gitlab-ci.yml');
    expect([merged.startsWith(text), parse(merged, { logLevel: 'silent' }).pplint.stage]).toEqual([true, stage]);
  });

  test('shows what to add where it cannot be sure of a file', async () => {
    const files = {
      [HOOKS]: '{ repos: [] }\n',
      '.gitlab-ci.yml': 'a: [\n',
      [WORKFLOW]: 'name: ours\n',
      'pplint.yaml': '# Ours.\n',
    };
    const repo = scratch({ ...TIDY, ...files });
    const { stdout } = await repo.pplint('init --pre-commit --github --gitlab --from ./p.tgz');
    for (const [name, text] of Object.entries(files)) expect(repo.read(name)).toBe(text);
    expect(stdout.match(/Merge this into it/g)).toHaveLength(3);
  });

  test.each(['repos: []', 'repos: [ ] # None yet.\r\nfail_fast: true\r\n', '# Ours.\nrepos:\n  []\n'])(
    'fills an empty list of hooks: %j',
    async (text) => {
      const repo = scratch({ ...TIDY, [HOOKS]: text });
      await repo.pplint('init --pre-commit');
      expect(yamlIn(repo, HOOKS)).toMatchObject({ ...parse(text), repos: [{ repo: 'local' }] });
      expect(repo.read(HOOKS).match(/#.*/g)).toEqual(text.match(/#.*/g));
    },
  );

  test('turns no hook on that it could not add', async () => {
    const repo = await repoWith({ ...TIDY, [HOOKS]: '{ repos: [] }\n' });
    const { stdout } = await shellIn(repo)('pplint init --yes --pre-commit');
    expect(stdout).toMatch(/Add the hook to[^]*Turn the hook on/);
    expect(has(repo, '.git/hooks/pre-commit')).toBe(false);
  });

  test("leaves git's own hook as it is", async () => {
    const repo = (await repoWith(TIDY)).write({ '.git/hooks/pre-commit': 'make test\n' });
    const { stdout } = await shellIn(repo)('pplint init --yes --pre-commit');
    expect([repo.read('.git/hooks/pre-commit'), stdout]).toEqual([
      'make test\n',
      expect.stringContaining('check --staged'),
    ]);
  });

  test('tells of a new file that git would pass over', async () => {
    const repo = await repoWith({ ...TIDY, '.gitignore': '*.tgz\n' });
    expect((await repo.pplint('init')).stdout).toMatch(/git add --force \.pplint\/pplint-.*\.tgz\n/);
  });

  test('commits no password', async () => {
    const repo = scratch(TIDY);
    const { code, stderr } = await repo.pplint('init --github --from git+https://me:hunter2@example.com/pplint');
    expect([code, stderr.includes('hunter2'), has(repo, WORKFLOW)]).toEqual([2, false, false]);
  });
});

test('a rule of style that is set to error is listed with the faults', async () => {
  const repo = await repoWith({ ...FAULTY, 'pplint.yaml': 'rules:\n  double_quoted_strings: error\n' });
  expect((await repo.pplint('init')).stdout).toContain('error[double_quoted_strings]');
});
