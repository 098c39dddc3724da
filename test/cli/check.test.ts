import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Folder, ROOT, scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const WARNING = 'notice("a")\n';
const ERROR = 'notice(\n';
const rulesIn = (stdout: string) =>
  JSON.parse(stdout).map(({ path, rule }: Record<string, string>) => `${path} ${rule}`);

describe.concurrent('pplint check', () => {
  test('finds in the example just the faults that its README lists', async () => {
    const example = new Folder(`${ROOT}/examples/control-repo`);
    const listed = [...example.read('README.md').matchAll(/^\| `(\S+)` .* `(\w+)` \|$/gm)].map(
      ([, path, rule]) => `${path} ${rule}`,
    );
    const { code, stdout } = await example.pplint('--no-cache --no-config --format json');
    expect(rulesIn(stdout).sort()).toEqual(listed.sort());
    expect(code).toBe(1);
  });

  test.each([
    ['a.pp', 0],
    ['a.pp --fail-on-warnings', 1],
    ['b.pp', 1],
    ['b.pp --error-level warning', 1],
    ['b.pp --exit-zero', 0],
    ['b.pp missing.pp --exit-zero', 2],
    ['a.pp --modulepath missing', 2],
  ])('%s exits %i', async (args, code) => {
    expect(await scratch({ 'a.pp': WARNING, 'b.pp': ERROR }).pplint(args)).toMatchObject({ code });
  });

  test('names a missing path, and checks the rest', async () => {
    expect(await scratch({ 'a.pp': WARNING }).pplint('missing.pp a.pp --format concise')).toEqual({
      code: 2,
      stdout: expect.stringMatching(/^a\.pp:1:8: warning\[double_quoted_strings\]: .*\n$/),
      stderr: 'pplint: missing.pp: no such file or directory\n',
    });
  });

  test.each([
    ['chekc .', "'chekc' is neither a command nor a path; did you mean check?"],
    ['--fromat json', 'unknown option --fromat; did you mean --format?'],
    ['--no-documentaton', 'did you mean --no-documentation?'],
    ['--format jsno', 'did you mean json?'],
    ['--baseline --fix', '--baseline needs a value'],
    ['--output-file a.pp', 'refusing to overwrite a.pp with a report'],
    ['explain arow_alignment', 'did you mean arrow_alignment?'],
  ])('%s is answered in one line', async (args, message) => {
    const { code, stdout, stderr } = await scratch({ 'a.pp': WARNING }).pplint(args);
    expect({ code, stdout, lines: stderr.split('\n') }).toEqual({
      code: 2,
      stdout: '',
      lines: [expect.stringContaining(message), ''],
    });
  });

  test('colours when forced, unless NO_COLOR is set', async () => {
    const repo = scratch({ 'a.pp': WARNING });
    expect((await repo.pplint([], { env: { FORCE_COLOR: '1' } })).stdout).toContain('\x1b[');
    expect((await repo.pplint([], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } })).stdout).not.toContain('\x1b');
  });

  test('resolves standard input in the repository of its name', async () => {
    const repo = scratch({ 'environment.conf': 'modulepath = site', 'site/web/manifests/init.pp': 'class web {}' });
    const { stdout } = await repo.pplint('--format json --stdin-filename manifests/new.pp', {
      input: 'include web\ninclude web::nope\n',
    });
    expect(JSON.parse(stdout)).toMatchObject([{ path: 'manifests/new.pp', line: 2, rule: 'unknown_class' }]);
  });

  test('--fix reports what remains, and --diff shows the same change', async () => {
    const repo = scratch({ 'a.pp': `${WARNING}case 1 { 1: {} }\n` });
    expect(await repo.pplint('--diff')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`--- a/a.pp\n+++ b/a.pp\n@@ -1,2 +1,2 @@\n-${WARNING}+notice('a')\n`),
    });
    const { stdout, stderr } = await repo.pplint('--fix --format json');
    expect(rulesIn(stdout)).toEqual(['a.pp case_without_default']);
    expect(stderr).toBe('note: Fixed 1 finding in 1 file.\n');
    expect(repo.read('a.pp')).toBe("notice('a')\ncase 1 { 1: {} }\n");
  });

  test('--fix on standard input prints the text and leaves the file', async () => {
    const repo = scratch({ 'a.pp': 'notice("b")\n' });
    expect(await repo.pplint('--fix --stdin-filename a.pp', { input: WARNING })).toMatchObject({
      code: 0,
      stdout: "notice('a')\n",
    });
    expect(repo.read('a.pp')).toBe('notice("b")\n');
  });

  test('--output-file is written beside the readable report', async () => {
    const repo = scratch({ 'a.pp': WARNING });
    const { stdout } = await repo.pplint('--format sarif --output-file out/a.sarif --codeclimate-report-file cc.json');
    expect(stdout).toContain('Checked 1 file: 1 warning.');
    expect(JSON.parse(repo.read('out/a.sarif')).runs[0].results).toMatchObject([{ ruleId: 'double_quoted_strings' }]);
    expect(JSON.parse(repo.read('cc.json'))).toMatchObject([{ check_name: 'double_quoted_strings' }]);
  });

  test('a baseline lets only new findings through', async () => {
    const repo = scratch({ 'a.pp': WARNING });
    expect(await repo.pplint('--write-baseline old.json')).toMatchObject({
      code: 0,
      stdout: 'Recorded 1 finding in old.json.\n',
    });
    const { stdout } = await repo
      .write({ 'a.pp': `notice("new")\n${WARNING}` })
      .pplint('--baseline old.json --format json');
    expect(JSON.parse(stdout)).toMatchObject([{ line: 1 }]);
  });
});

describe.concurrent("in puppet-lint's place", () => {
  test('an rc file applies, with a notice for what it cannot, and the command line wins', async () => {
    const repo = scratch({
      '.puppet-lint.rc': '--no-double_quoted\n--no-house_style-check\n--log-format=%{path}:%{check}\n',
      'a.pp': `${WARNING}notice('true')\n`,
    });
    expect(await repo.pplint('--quoted-booleans-check --fail_on_warn a.pp')).toMatchObject({
      code: 1,
      stdout: 'a.pp:quoted_booleans\n',
      stderr: expect.stringContaining('note: .puppet-lint.rc:2: --no-house_style-check is ignored'),
    });
  });

  test('a log format that cannot be honoured stops the run, unless it is in an rc file', async () => {
    const repo = scratch({ '.puppet-lint.rc': '--log-format=%{linenumber}\n', 'a.pp': WARNING });
    const stderr = expect.stringContaining('has no %{linenumber}');
    expect(await repo.pplint()).toMatchObject({ code: 0, stdout: expect.stringContaining('a.pp:1'), stderr });
    expect(await repo.pplint('--log-format %{linenumber}')).toMatchObject({ code: 2, stderr });
  });

  test('fixed and ignored problems are listed, and do not fail the run', async () => {
    const repo = scratch({ 'a.pp': `${WARNING}notice("b") # lint:ignore:double_quoted_strings on purpose\n` });
    const args = '-f --show-ignored --fail-on-warnings --log-format %{KIND}:%{line} a.pp';
    expect(await repo.pplint(args)).toMatchObject({ code: 0, stdout: 'FIXED:1\nIGNORED:2\n  on purpose\n' });
  });

  test("--relative does not compare a module's name with its folder's", async () => {
    const repo = scratch({ 'environment.conf': 'modulepath = site', 'site/other/manifests/init.pp': 'class web {}\n' });
    const args = '--json --only-checks autoloader_layout site/other/manifests/init.pp';
    expect(JSON.parse((await repo.pplint(args)).stdout)).toMatchObject([[{ check: 'autoloader_layout' }]]);
    expect(JSON.parse((await repo.pplint(`--relative ${args}`)).stdout)).toEqual([[]]);
  });
});

test('docs/command-line.md names every option of check', async () => {
  const page = fs.readFileSync(`${ROOT}/docs/command-line.md`, 'utf8');
  const options = (await scratch().pplint('check --help')).stdout.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm)!;
  expect(options.length).toBeGreaterThan(20);
  expect(options.filter((option) => !new RegExp(`${option}[ \`]`).test(page))).toEqual([]);
});

const STARS = `${'*a'.repeat(14)}*b`;

test.each([
  ['.editorconfig', `[${STARS}]\nindent_size = 4\n`],
  ['environment.conf', `modulepath = modules:${STARS}\n`],
  ['hiera.yaml', `version: 5\nhierarchy:\n  - { name: all, glob: '${STARS}' }\n`],
])('a glob in %s that backtracks without end does not hang a check', async (name, text) => {
  const long = 'a'.repeat(70);
  const { stdout } = await scratch({
    [name]: text,
    'manifests/site.pp': 'include absent::one\n',
    [`${long}/${long}.pp`]: 'notice("a")\n',
    [`data/${long}.yaml`]: '',
  }).pplint('--format concise');
  expect(stdout).toContain('double_quoted_strings');
});

test('a fix that several findings share counts for each', async () => {
  const repo = scratch({ 'a.pp': '$Port = 1\nnotice($Port, $Port)\n' });
  const { stdout } = await repo.pplint('--only-checks capitalized_variable --fix --unsafe-fixes a.pp');
  expect(repo.read('a.pp')).toBe('$port = 1\nnotice($port, $port)\n');
  expect(stdout).toContain('Fixed 3 findings in 1 file.');
});
