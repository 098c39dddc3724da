import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BUNDLE, ROOT, scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const UNTIDY = 'if $a {\nnotice(1)\n}\n';
const TIDY = 'if $a {\n  notice(1)\n}\n';
const BROKEN = 'if $a {\n';

describe.concurrent('pplint format', () => {
  test('formats what parses, with the widths for each path, and reports the rest', async () => {
    const repo = scratch({
      'a.pp': BROKEN,
      'b.pp': UNTIDY,
      'wide/c.pp': UNTIDY,
      '.editorconfig': '[wide/*.pp]\nindent_size = 4\n',
    });
    expect(await repo.pplint('format')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^pplint: a\.pp:\d+:\d+: not formatted: /),
    });
    expect(['a.pp', 'b.pp', 'wide/c.pp'].map((name) => repo.read(name))).toEqual([
      BROKEN,
      TIDY,
      'if $a {\n    notice(1)\n}\n',
    ]);
  });

  test.each([
    ['--check', 'a.pp\n'],
    ['--diff', '--- a/a.pp\n+++ b/a.pp\n@@ -1,3 +1,3 @@\n if $a {\n-notice(1)\n+  notice(1)\n }\n'],
  ])('%s writes nothing', async (flag, stdout) => {
    const repo = scratch({ 'a.pp': UNTIDY, 'b.pp': TIDY });
    expect(await repo.pplint(['format', flag])).toMatchObject({ code: 1, stdout });
    expect(repo.read('a.pp')).toBe(UNTIDY);
  });

  test.each([
    [UNTIDY, TIDY, 0],
    [BROKEN, BROKEN, 1],
  ])('gives back standard input %j', async (input, stdout, code) => {
    expect(await scratch().pplint('format -', { input })).toMatchObject({ code, stdout });
  });

  test('leaves a file whole when there is no room for its new text', async () => {
    const text = UNTIDY.repeat(500);
    const repo = scratch({ 'a.pp': text });
    const result = await repo.run('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, BUNDLE, 'format']);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('a.pp: left as it is: file too large') });
    expect(repo.read('a.pp')).toBe(text);
    expect(fs.readdirSync(repo.path)).toEqual(['a.pp']);
  });
});

describe.concurrent('other commands', () => {
  test('a closed pipe ends a long report quietly', async () => {
    const repo = scratch({ 'a.pp': 'notice("a")\n'.repeat(3000) });
    const result = await repo.run('sh', [
      '-c',
      '("$@"; echo $? >&2) | head -c 4',
      'sh',
      process.execPath,
      BUNDLE,
      '--no-cache',
      '--no-config',
    ]);
    expect(result).toMatchObject({ stdout: 'a.pp', stderr: '0\n' });
  });

  test('parse prints a line for each file that parses', async () => {
    expect(await scratch({ 'a.pp': '$a = 1', 'b.pp': BROKEN }).pplint('parse --format pn a.pp b.pp')).toMatchObject({
      code: 1,
      stdout: 'a.pp\t(= (var "a") 1)\n',
      stderr: expect.stringMatching(/^b\.pp:\d+:\d+: error\[syntax\]/),
    });
  });

  test('rules shows the severity that applies here', async () => {
    const { stdout } = await scratch({ 'pplint.yaml': 'rules: { documentation: off, 80chars: info }' }).pplint(
      'rules --format json',
    );
    const severities = Object.fromEntries(
      JSON.parse(stdout).map(({ name, severity }: Record<string, string>) => [name, severity]),
    );
    expect(severities).toMatchObject({ documentation: 'off', '80chars': 'info', syntax: 'error' });
  });

  test('explain shows both examples', async () => {
    expect((await scratch().pplint('explain case_without_default')).stdout).toMatch(
      /Reported:\n {2}case [^]*Accepted:\n[^]*default/,
    );
  });

  test("init carries over the repository's settings, in a file that pplint accepts", async () => {
    const repo = scratch({
      '.puppet-lint.rc': '--no-documentation-check\n--relative\n--top-scope-variables=role\n',
      Rakefile: "PuppetLint.configuration.ignore_paths = ['pkg/**/*.pp', 'old/*.pp']\n",
      'manifests/site.pp': 'node default {\n    notice($::role)\n}\n',
      'old/deep/a.pp': BROKEN,
    });
    await repo.pplint('init');
    expect(parse(repo.read('pplint.yaml'))).toEqual({
      version: 1,
      presets: ['recommended'],
      rules: { documentation: 'off', autoloader_layout: { options: { relative: true } } },
      exclude: ['/pkg/**/*.pp', '/old/**/*.pp'],
      top_scope_variables: ['role'],
      format: { indent_width: 4 },
    });
    for (const name of ['.puppet-lint.rc', 'Rakefile']) fs.rmSync(repo.at(name));
    expect(await repo.pplint()).toMatchObject({ code: 0, stdout: 'Checked 1 file: no findings.\n' });
  });

  test('init writes the hook and jobs that the manual shows, and overwrites nothing', async () => {
    const existing = { 'pplint.yaml': '# Ours.\n', '.gitlab-ci.yml': 'stages: [test]\n' };
    const repo = scratch(existing);
    const { stdout } = await repo.pplint('init --pre-commit --github --gitlab');
    for (const [name, text] of Object.entries(existing)) expect(repo.read(name)).toBe(text);
    const page = fs.readFileSync(`${ROOT}/docs/hooks-and-ci.md`, 'utf8');
    expect(page).toContain(repo.read('.pre-commit-config.yaml'));
    expect(page).toContain(repo.read('.github/workflows/pplint.yml'));
    expect(page).toContain(stdout.split('Merge this into it:')[1]!.trim());
  });
});
