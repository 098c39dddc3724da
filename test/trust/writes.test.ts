// No command loses what a person wrote, or writes outside the repository unasked.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Folder, scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const WARNING = 'notice("a")\n';
const SITE = { 'environment.conf': 'modulepath = site\n', 'manifests/site.pp': WARNING };
const MODULE = {
  'metadata.json': '{ "name": "acme-web" }',
  'manifests/init.pp': '# @summary Serves pages.\nclass web { }\n',
};

/** A repository beside a folder `../outside`, with links from their names to their targets. */
function beside(files, links = {}) {
  const parent = scratch({ 'outside/notes.txt': 'mine\n', 'outside/empty.md': '' });
  const repo = new Folder(parent.at('repo')).write({ '.git/HEAD': '', ...files });
  for (const [name, target] of Object.entries<string>(links)) fs.symlinkSync(target, repo.at(name));
  const outside = () => fs.readdirSync(parent.at('outside')).map((name) => `${name} ${parent.read(`outside/${name}`)}`);
  return { repo, outside, untouched: outside() };
}

describe.concurrent('nothing is written outside the repository', () => {
  const rc = (name) => ({ ...SITE, '.puppet-lint.rc': `--codeclimate-report-file=${name}\n` });

  test.each([
    ['docs', 2, MODULE, { 'REFERENCE.md': '../outside/new.md' }],
    ['docs --force', 2, MODULE, { 'REFERENCE.md': '../outside/empty.md' }],
    ['new profile web', 2, SITE, { site: '../outside' }],
    ['new module web', 2, { ...SITE, 'environment.conf': 'modulepath = ../outside\n' }, {}],
    ['init --github', 2, SITE, { '.github': '../outside' }],
    ['init', 0, SITE, { 'pplint.yaml': '../outside/new.yaml' }],
    ['check', 0, rc('../outside/new.json'), {}],
    ['check', 0, rc('../outside/notes.txt'), {}],
    ['check', 0, rc('out/new.json'), { out: '../outside' }],
    ['check', 0, rc('a.json'), { 'a.json': 'b.json', 'b.json': '../outside/new.json' }],
    [
      'check',
      0,
      { ...rc('a.json'), '.puppet-lint.rc': '--config=more.rc', 'more.rc': '--codeclimate-r ../outside/a' },
      {},
    ],
  ])('by %s (%#)', async (args, code, files, links) => {
    const { repo, outside, untouched } = beside(files, links);
    const result = await repo.pplint(args);
    expect(result.code).toBe(code);
    expect(result.stdout + result.stderr).toMatch(/is not written|left as (it is|they are)|no place here/);
    expect(outside()).toEqual(untouched);
  });

  test('unless the user names the file', async () => {
    const { repo, outside } = beside(SITE);
    await repo.pplint('--codeclimate-report-file ../outside/asked.json');
    expect(outside()[0]).toMatch(/^asked\.json .*double_quoted_strings/);
  });

  test("an rc file may name a report in the repository, but not a source file or one of git's", async () => {
    const { repo } = beside(rc('out/cc.json'));
    await repo.pplint();
    expect(repo.read('out/cc.json')).toContain('double_quoted_strings');
    for (const name of ['environment.conf', '.git/HEAD']) {
      const before = repo.read(name);
      expect(await repo.write(rc(name)).pplint()).toMatchObject({
        code: 0,
        stderr: expect.stringContaining('ignored'),
      });
      expect(repo.read(name)).toBe(before);
    }
  });
});

describe.concurrent('--fix in an rc file', () => {
  test.each(['--fix', '-f', '--fi', '--config=more.rc'])("of the repository's is ignored: %s", async (line) => {
    const repo = scratch({ ...SITE, '.puppet-lint.rc': line, 'more.rc': '--fix' });
    expect((await repo.pplint()).stderr).toContain('give --fix on the command line');
    expect(repo.read('manifests/site.pp')).toBe(WARNING);
  });

  test("of the user's own counts", async () => {
    const repo = scratch(SITE);
    await repo.pplint([], { env: { HOME: scratch({ '.puppet-lint.rc': '--fix' }).path } });
    expect(repo.read('manifests/site.pp')).toBe("notice('a')\n");
  });
});

describe.concurrent('a file of another kind is not overwritten', () => {
  const BASELINE = '{\n  "version": 1,\n  "files": {}\n}\n';

  test.each([
    ['--output-file', 'Puppetfile', "mod 'puppetlabs-ntp', '10.0.0'\n"],
    ['--output-file', 'Puppetfile', ''],
    ['--output-file', 'hosts.json', '[{ "name": "a", "rule": "b" }]\n'],
    ['--output-file', 'pom.xml', '<?xml version="1.0"?>\n<project/>\n'],
    ['--output-file', 'notes.txt', 'a.pp:1:1: warning[documentation]: none\nAsk about this one.\n'],
    ['--log-format=%{message} --output-file', 'notes.txt', 'Mine.\n'],
    ['--output-file', 'baseline.json', BASELINE],
    ['--codeclimate-report-file', 'package.json', '{}\n'],
    ['--write-baseline', 'Gemfile', "gem 'rake'\n"],
    ['--write-baseline', 'report.json', '[]\n'],
    ['--write-baseline', 'lock.json', '{ "version": 1, "files": { "a": "b" } }\n'],
    ['docs --force --output-file', 'Rakefile', 'task :a\n'],
  ])('%s %s', async (args, name, text) => {
    const repo = scratch({ ...MODULE, [name]: text });
    expect(await repo.pplint(`${args} ${name}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('refusing'),
    });
    expect(repo.read(name)).toBe(text);
  });

  test.each([
    ...['full', 'concise', 'json', 'sarif', 'github', 'codeclimate', 'junit', 'checkstyle'].map(
      (name) => `--format=${name}`,
    ),
    '--with-context',
    '--json',
    '--log-format=%{filename}|%<line>4d|%{kind}|%{message}',
  ])(
    'but an earlier report is: %s',
    async (flag) => {
      const repo = scratch();
      const written = new Set();
      for (const text of [WARNING, '', 'notice(\n']) {
        const { code } = await repo.write({ 'a.pp': text }).pplint(`a.pp --no-cache ${flag} --output-file report`);
        expect(code).not.toBe(2);
        written.add(repo.read('report'));
      }
      expect(written.size).toBe(3);
    },
    60_000,
  );
});

describe.concurrent('--write-baseline', () => {
  const rulesIn = (repo) =>
    Object.entries<string[]>(JSON.parse(repo.read('old.json')).files).flatMap(([name, entries]) =>
      entries.map((entry) => `${name} ${entry.split(' ')[0]}`),
    );
  const CASE = 'case 1 { 1: {} }\n';
  const [A_CASE, A_QUOTES] = ['a/a.pp case_without_default', 'a/a.pp double_quoted_strings'];
  const [B, GONE] = ['b.pp double_quoted_strings', 'gone.pp double_quoted_strings'];

  test.each([
    ['a/a.pp', [B, GONE]],
    ['a', [B, GONE]],
    ['b.pp', [A_CASE, A_QUOTES, B, GONE]],
    ['--only-checks double_quoted_strings', [A_CASE, B]],
    ['.', [B]],
  ])('with %s replaces only what the run looked at', async (args, expected) => {
    const repo = scratch({ 'a/a.pp': WARNING + CASE, 'b.pp': WARNING, 'gone.pp': WARNING });
    await repo.pplint('--write-baseline old.json');
    fs.rmSync(repo.at('gone.pp'));
    await repo.write({ 'a/a.pp': '' }).pplint(`--write-baseline old.json ${args}`);
    expect(rulesIn(repo)).toEqual(expected);
  });

  test('settles a merge conflict only from a check of everything', async () => {
    const repo = scratch({ 'b.pp': WARNING });
    await repo.pplint('--write-baseline old.json');
    repo.write({ 'old.json': repo.read('old.json').replace('"b.pp"', '<<<<<<< HEAD\n$&') });
    expect((await repo.pplint('--write-baseline old.json b.pp')).code).toBe(2);
    expect((await repo.pplint('--write-baseline old.json')).code).toBe(0);
    expect(rulesIn(repo)).toEqual([B]);
  });
});

describe.concurrent('pplint docs', () => {
  const byStrings = (text) => text.replace('pplint from Puppet Strings comments', 'Puppet Strings');
  const withoutChecksum = (text) => text.replace(/\n<!-- pplint checksum.*\n/, '');
  const NOTE = 'Ask the web team first.';

  test.each([
    ['a line at the end', (text) => `${text}${NOTE}\n`],
    ['one word', (text) => text.replace(/pages\.\n\n<!--/, 'pages slowly.\n\n<!--')],
    ['a line in a file without a checksum', (text) => `${withoutChecksum(text)}\n${NOTE}\n`],
    ["a line in Puppet Strings' file", (text) => `${byStrings(withoutChecksum(text))}\n${NOTE}\n`],
  ])('asks before it drops %s', async (_, edit) => {
    const module = scratch(MODULE);
    await module.pplint('docs');
    const edited = edit(module.read('REFERENCE.md'));
    module.write({ 'REFERENCE.md': edited });
    expect(await module.pplint('docs')).toMatchObject({ code: 2, stderr: expect.stringMatching(/team|slowly/) });
    expect(module.read('REFERENCE.md')).toBe(edited);
    expect((await module.pplint('docs --force')).code).toBe(0);
  });

  test('takes a file without a checksum for current, and one saved with CRLF for unedited', async () => {
    const module = scratch(MODULE);
    await module.pplint('docs');
    const text = module.read('REFERENCE.md');
    expect((await module.write({ 'REFERENCE.md': withoutChecksum(text) }).pplint('docs --check')).code).toBe(0);
    module.write({ 'REFERENCE.md': text.replaceAll('\n', '\r\n'), 'manifests/init.pp': 'class web { }\n' });
    expect((await module.pplint('docs')).code).toBe(0);
  });
});

describe.concurrent('a run that is killed while it writes', () => {
  const [UNTIDY, TIDY] = ['notice( 1 )\n', 'notice(1)\n'];
  const killedAtFirstWrite = async (signal) => {
    const repo = scratch({ 'a.pp': UNTIDY, 'b.pp': UNTIDY });
    const script = scratch({ 'kill.cjs': `require('fs').fsyncSync = () => process.kill(process.pid, '${signal}');` });
    const { code } = await repo.pplint('format', { env: { NODE_OPTIONS: `--require ${script.at('kill.cjs')}` } });
    expect(code).toBeNull();
    return repo;
  };
  const textsIn = (repo) => fs.readdirSync(repo.path).map((name) => repo.read(name));

  test.each(['SIGTERM', 'SIGINT', 'SIGHUP'])('by %s ends after that file', async (signal) => {
    expect(textsIn(await killedAtFirstWrite(signal))).toEqual([TIDY, UNTIDY]);
  });

  test('by SIGKILL is cleared up by the next', async () => {
    const repo = await killedAtFirstWrite('SIGKILL');
    expect(textsIn(repo)).toEqual([TIDY, UNTIDY, UNTIDY]);
    await repo.pplint('format');
    expect(textsIn(repo)).toEqual([TIDY, TIDY]);
  });
});
