import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BUNDLE, scratchFolders } from '../test-support/scratch.ts';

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
});
