// Nothing goes unread in silence, and nothing outside the repository is quoted or rewritten.
import fs from 'node:fs';
import path from 'node:path';
import { Linter } from '@pplint/linter';
import { diskHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { describe, expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const SECRET = 'not-for-the-log';
const UNTIDY = 'class app::extra {\ninclude app\n}\n';
const SITE = {
  'manifests/site.pp': "node default { include app\n notify { 'a': message => lookup('k', undef, undef, 1) } }\n",
  'hiera.yaml': 'version: 5\n',
  'data/common.yaml': 'k: 1\n',
  'modules/app/manifests/init.pp': 'class app { }\n',
};

/** A site with a folder beside it. Each link, from a path in the site, leads to a path in that folder. */
function siteWith(files = {}, outside = {}, links = {}) {
  const [repo, beside] = [scratch({ ...SITE }), scratch(outside)];
  const place = (text) => (typeof text === 'string' ? text.replaceAll('OUTSIDE', beside.path) : text);
  repo.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, place(text)])));
  for (const [name, target] of Object.entries<string>(links)) {
    fs.rmSync(repo.at(name), { recursive: true, force: true });
    fs.mkdirSync(path.dirname(repo.at(name)), { recursive: true });
    fs.symlinkSync(path.resolve(beside.path, target), repo.at(name));
  }
  return { repo, beside };
}

describe.skipIf(process.platform === 'win32')('what lies outside the repository', () => {
  const LEAK = `k: [ "${SECRET}\n<% ${SECRET} {{`;
  const OUTSIDE = {
    leak: LEAK,
    'm/manifests/init.pp': `class m { notify { '${SECRET}': } }`,
    'common.yaml': `k: ${SECRET}`,
  };
  const uses = (code) => ({ 'modules/app/manifests/init.pp': `class app { ${code} }` });
  const COMMANDS = ['check', 'catalog default', 'lookup k', 'format --diff'];

  test.each([
    ['a manifest', uses('include app::extra'), { 'modules/app/manifests/extra.pp': 'leak' }, 'extra.pp'],
    ['a main manifest', uses('include local'), { 'manifests/00.pp': 'leak' }, '00.pp'],
    ['a template', uses("notice(epp('app/a.epp'))"), { 'modules/app/templates/a.epp': 'leak' }, 'a.epp'],
    ['a module', uses('include m'), { 'modules/m': 'm' }, 'modules/m'],
    ['plugins', uses('thing { a: }'), { 'modules/app/lib': 'm' }, 'app/lib'],
    ['data', {}, { 'data/common.yaml': 'common.yaml' }, 'common.yaml'],
    ['the folder of data', {}, { data: '.' }, 'data'],
    ['hiera.yaml', {}, { 'hiera.yaml': 'leak' }, 'hiera.yaml'],
    ['the Puppetfile', uses('include ntp'), { Puppetfile: 'leak' }, 'Puppetfile'],
    ['metadata.json', {}, { 'modules/app/metadata.json': 'leak' }, 'metadata.json'],
    ['environment.conf', {}, { 'environment.conf': 'leak' }, 'environment.conf'],
    ['an rc file', {}, { '.puppet-lint.rc': 'leak' }, '.puppet-lint.rc'],
    ['the modulepath', { ...uses('include m'), 'environment.conf': 'modulepath = modules:OUTSIDE' }, {}, 'outside'],
    [
      "pplint.yaml's modulepath",
      { ...uses('include m'), 'pplint.yaml': 'modulepath: [modules, OUTSIDE]' },
      {},
      'outside',
    ],
    ['`manifest`', { 'environment.conf': 'manifest = OUTSIDE/leak' }, {}, 'leak'],
    [
      '`datadir`',
      { 'hiera.yaml': 'version: 5\ndefaults: { datadir: OUTSIDE, data_hash: yaml_data }' },
      {},
      'Hiera level',
    ],
    [
      "pplint.yaml's `enc`",
      { 'modules/app/manifests/init.pp': 'class app ($p) { }', 'pplint.yaml': 'enc: OUTSIDE' },
      {},
      'leads out',
    ],
    ['an ERB template', uses("notice(template('app/a.erb'))"), { 'modules/app/templates/a.erb': 'leak' }, 'a.erb'],
    ['a path with ..', uses(`notice(epp('app/${'../'.repeat(20)}OUTSIDE/leak'))`), {}, 'leak'],
  ])('is named and not quoted: %s', async (_, files, links, name) => {
    const { repo } = siteWith(files, OUTSIDE, links);
    const results = await Promise.all(COMMANDS.map((command) => repo.pplint(command)));
    expect(JSON.stringify(results)).not.toMatch(SECRET);
    expect([results[0].code, results[0].stdout + results[0].stderr]).toEqual([0, expect.stringContaining(name)]);
  });

  test("a linked pplint.yaml and git's own files are not quoted", async () => {
    const linked = siteWith({}, OUTSIDE, { 'pplint.yaml': 'leak' }).repo;
    expect(await linked.pplint()).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/pplint.yaml: it leads out/),
    });
    const { repo } = siteWith({ '.git/config': LEAK });
    fs.symlinkSync('../.git/config', repo.at('manifests/a.pp'));
    expect(JSON.stringify(await repo.pplint())).not.toMatch(SECRET);
  });

  test('is not read once a file has become a link, in a linter that lives on', async () => {
    const { repo, beside } = siteWith({}, OUTSIDE);
    const linter = new Linter({ host: diskHost, cwd: repo.path, ruleSet });
    const file = repo.at('modules/app/manifests/init.pp');
    await linter.check([repo.path]);
    fs.rmSync(file);
    fs.symlinkSync(beside.at('leak'), file);
    linter.inputs.edited(file);
    expect(linter.inputs.read(file)).toMatchObject({ failure: 'outside' });
  });

  test('is rewritten only if the user names it', async () => {
    const link = 'modules/app/manifests/extra.pp';
    const { repo, beside } = siteWith({}, { 'a.pp': UNTIDY.replace('app\n', 'app \n') }, { [link]: 'a.pp' });
    const before = beside.read('a.pp');
    for (const command of ['format', 'check --fix', 'check --diff', `format --force-exclude ${link}`])
      expect((await repo.pplint(command)).stderr).toMatch('extra.pp is skipped');
    expect(beside.read('a.pp')).toBe(before);
    await repo.pplint(`format ${link}`);
    expect(beside.read('a.pp')).toMatch('\n  include app\n');
  });

  test('is read if the user chose it, or if it is the code of a module with metadata', async () => {
    const outside = { 'm/manifests/init.pp': 'class m { }' };
    const wrong = uses("class { 'm': nothing => 1 }");
    const { repo, beside } = siteWith(wrong, outside);
    expect((await repo.pplint(['--modulepath', `modules:${beside.path}`])).stdout).toMatch('unknown_parameter');
    beside.write({ 'own.yaml': `modulepath: [${repo.at('modules')}, .]` });
    expect((await repo.pplint(['--config', beside.at('own.yaml')])).stdout).toMatch('unknown_parameter');
    const published = siteWith(wrong, { ...outside, 'm/metadata.json': '{"name": "a-m"}' }, { 'modules/m': 'm' });
    expect((await published.repo.pplint()).stdout).toMatch('unknown_parameter');
  });

  test.each([
    [
      'a',
      {
        'a/manifests/init.pp': "class a { class { 'm': nothing => 1 } }",
        'a/.git/HEAD': '',
        'm/manifests/init.pp': 'class m { }',
      },
    ],
    [
      'environments/p',
      {
        'environments/p/environment.conf': '',
        'environments/p/.git/HEAD': '',
        'environments/p/manifests/site.pp': "class { 'm': nothing => 1 }",
        'modules/m/manifests/init.pp': 'class m { }',
      },
    ],
  ])('is read if it lies beside %s, also in a checkout that is reached through a link', async (folder, files) => {
    const { repo } = siteWith({}, files, { link: '.' });
    expect((await scratch().pplint([repo.at(`link/${folder}`)])).stdout).toMatch('unknown_parameter');
  });
});

describe.skipIf(process.platform === 'win32')('what cannot be read', () => {
  test.each(['data/common.yaml', 'modules/app/manifests/init.pp', 'hiera.yaml', 'Puppetfile', 'environment.conf'])(
    'a folder in place of %s ends in 2',
    async (name) => {
      const { repo } = siteWith();
      fs.rmSync(repo.at(name), { force: true });
      fs.mkdirSync(repo.at(name));
      expect(await repo.pplint()).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(`${name}: it is a folder`),
      });
    },
  );

  test.skipIf(process.getuid?.() === 0).each(['data/common.yaml', 'data', 'modules/app/manifests', 'modules/app'])(
    'no permission for %s ends in 2',
    async (name) => {
      const { repo } = siteWith();
      fs.chmodSync(repo.at(name), 0);
      const result = await repo.pplint();
      fs.chmodSync(repo.at(name), 0o755);
      expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(`${name}: permission denied`) });
    },
  );

  test.each(['modules/app/manifests/init.pp', 'modules/app', 'manifests/00.pp', 'data/common.yaml', 'Puppetfile'])(
    'a link to nothing at %s is only named',
    async (name) => {
      const { code, stderr } = await siteWith({}, {}, { [name]: 'gone' }).repo.pplint();
      expect([code, stderr]).toEqual([0, expect.stringContaining(`${name} is skipped: it is a link to nothing`)]);
    },
  );

  const POLICY = Uint8Array.of(0x8f, 0xff, 0x7c, 0xf9, 1, 0, 0, 0);
  test.each([
    ['modules/app/manifests/init.pp', 'class app { \0 }\n', 1],
    ['modules/app/manifests/init.pp', POLICY, 1],
    ['modules/app/manifests/init.pp', 'class app { } # \0\n', 0],
    ['modules/app/files/policy.pp', POLICY, 0],
  ])('%s with a NUL in it (%#)', async (name, content, code) => {
    const { repo } = siteWith({ [name]: content });
    expect([(await repo.pplint()).code, (await repo.pplint(name)).code]).toEqual([code, code]);
    expect((await repo.pplint('format')).code).toBe(code);
  });

  test('odd names of folders hide nothing', async () => {
    const { stdout } = await scratch({ 'a\\b/c\nd/[e]/x.pp': 'class {' }).pplint(['a\\b', '--format', 'json']);
    expect(JSON.parse(stdout)).toMatchObject([{ path: 'a\\b/c\nd/[e]/x.pp', rule: 'syntax' }]);
  });

  test.each(['modules/app/plans/deploy.yml', 'notes/hosts.json', 'modules/app/tasks/run.sh'])(
    'a named file that no rule reads gets no all-clear, but in a hook: %s',
    async (name) => {
      const { repo } = siteWith({ [name]: 'steps: [\n' });
      const said = async (options) => Object.values(await repo.pplint(`check ${options} ${name}`)).join('');
      expect(await said('')).toContain(`${name} is not checked`);
      expect(await said('--force-exclude')).not.toContain('is not checked');
    },
  );

  test.each(['check', 'format'])('%s of a folder without code gives no all-clear', async (command) => {
    const { stdout, stderr } = await scratch({ 'notes.txt': '' }).pplint(command);
    expect([stdout, stderr]).toEqual([
      expect.not.stringContaining('no findings'),
      expect.stringContaining('no Puppet file'),
    ]);
  });
});

test.each([
  ['an archive', Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0xd9, 0x6f])],
  ['Latin-1', Buffer.from('caf\u00e9 <%= @a %>\n', 'latin1')],
])('an ERB template that is %s is named as unread, and is no finding', async (_, bytes) => {
  const { repo } = siteWith({ 'modules/app/templates/a.erb': '' });
  fs.writeFileSync(repo.at('modules/app/templates/a.erb'), bytes);
  const { findings, blindSpots } = await new Linter({ host: diskHost, cwd: repo.path, ruleSet }).check([repo.path]);
  expect(findings.filter((finding) => finding.path.endsWith('.erb'))).toEqual([]);
  expect(blindSpots.map(({ subject }) => subject)).toContain('modules/app/templates/a.erb');
});
