import { expect, test } from 'vitest';
import { brief, lint, linterFor, wordRule } from './test-support/lint.ts';

test('a directory gives its own files only', async () => {
  const names = [
    'site/a/manifests/init.pp',
    'modules/apt/manifests/init.pp',
    'tmp/a.pp',
    'vendor/x/a.pp',
    '.git/a.pp',
    'node_modules/a.pp',
  ];
  const files = {
    ...Object.fromEntries(names.map((name) => [name, '$a = foo\n'])),
    'environment.conf': 'modulepath = site:modules\n',
    Puppetfile: "mod 'puppetlabs/apt', '9.0.0'\n",
    '.gitignore': 'tmp/\n',
  };
  expect(await lint(files)).toEqual(['site/a/manifests/init.pp:1 no_foo']);
  expect(await lint(files, { paths: ['modules/apt'] })).toEqual(['modules/apt/manifests/init.pp:1 no_foo']);
});

test('a missing path is a failure, and the others are checked', async () => {
  const { findings, failures } = await linterFor({ 'a.pp': '$a = foo\n' }).check(['/repo/b.pp', '/repo/a.pp']);
  expect(failures).toEqual([{ path: '/repo/b.pp', message: 'no such file or directory' }]);
  expect(brief(findings)).toEqual(['a.pp:1 no_foo']);
});

test.each([
  ['in create', () => JSON.parse('{')],
  ['in a visitor', () => ({ Name: () => JSON.parse('{') })],
  ['by reporting nowhere', ({ report }) => report({ at: { start: 0, end: 99 }, message: 'm' })],
])('a rule that fails %s is named once, and the others run', async (_, create) => {
  const rules = [{ ...wordRule('faulty', ''), create }, wordRule('no_foo', 'foo')];
  const { findings, failures } = await linterFor({ 'a.pp': '$a = foo\n', 'b.pp': '$a = foo\n' }, { rules }).check([
    '/repo',
  ]);
  expect(failures.map(({ message }) => message.split(':')[0])).toEqual(['the rule faulty failed']);
  expect(brief(findings)).toEqual(['a.pp:1 no_foo', 'b.pp:1 no_foo']);
});

test('only rules that ask for it see code that did not parse', async () => {
  const rules = [wordRule('no_foo', 'foo'), { ...wordRule('no_bar', 'bar'), onBrokenCode: true }];
  expect(await lint({ 'a.pp': '$a = [foo, bar]\n$b = )\n' }, { rules })).toEqual([
    'a.pp:1 no_bar',
    'a.pp:2 syntax error',
  ]);
});

test('columns count code points', async () => {
  const { findings } = await linterFor({ 'a.pp': "$a = ['😀', foo]\n" }).check(['/repo']);
  expect(findings[0]).toMatchObject({ column: 12, endColumn: 15 });
});

const everyCatalog = {
  ...wordRule('in_catalog', ''),
  checkCatalog: ({ report }) =>
    report({ at: { path: '/repo/manifests/site.pp', start: 0, end: 4 }, message: 'm', involves: ['/repo/b.pp'] }),
};

test('a fault of many nodes is one finding, shown for the files that it touches', async () => {
  const files = {
    'manifests/site.pp': "node 'a' {}\nnode 'b' {}\nnode 'c' {}\n",
    'environment.conf': '',
    'b.pp': '',
    'c.pp': '',
  };
  const messages = async (path) =>
    (await linterFor(files, { rules: [everyCatalog] }).check([path])).findings.map(({ message }) => message);
  expect(await messages('/repo/b.pp')).toEqual(['m (and 2 other nodes)']);
  expect(await messages('/repo/c.pp')).toEqual([]);
});

test.each([
  ['a module is judged with its users', {}, ['a', 'b']],
  ['a published module stands alone', { 'modules/a/metadata.json': '{}' }, ['a']],
  ['but not in a site', { 'modules/a/metadata.json': '{}', 'manifests/site.pp': 'node n {}' }, ['n', 'a', 'b']],
])('%s', async (_, more, expected) => {
  const evaluated = [];
  const rules = [
    { ...wordRule('in_catalog', ''), checkCatalog: ({ catalog }) => evaluated.push(catalog.entryPoint.name) },
  ];
  const files = {
    'modules/a/manifests/init.pp': 'class a {}',
    'modules/b/manifests/init.pp': 'class b { include a }',
    ...more,
  };
  await lint(files, { rules, paths: ['modules/a/manifests/init.pp'] });
  expect(evaluated).toEqual(expected);
});

test('an environment with no file of its own does not have the shared modules evaluated again', async () => {
  const evaluated = [];
  const rules = [
    {
      ...wordRule('in_catalog', ''),
      files: ['manifest', 'environmentConf'],
      checkCatalog: ({ catalog }) => evaluated.push(catalog.entryPoint.name),
    },
  ];
  const files = {
    'environment.conf': '',
    'manifests/site.pp': 'node n { include role::a }',
    'modules/role/manifests/a.pp': 'class role::a {}',
    'environments/bare/environment.conf': 'modulepath = ../../modules\n',
    'environments/full/environment.conf': 'modulepath = ../../modules\n',
    'environments/full/manifests/site.pp': 'node m { include role::a }',
  };
  const { sessions, coverage } = await linterFor(files, { rules }).check(['/repo']);
  expect([sessions.length, evaluated.sort(), coverage.nodes, coverage.roles]).toEqual([3, ['m', 'n'], 2, 0]);
});
