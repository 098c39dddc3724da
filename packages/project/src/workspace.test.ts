import fs from 'node:fs';
import os from 'node:os';
import { describe, expect, onTestFinished, test } from 'vitest';
import { diskHost, GitIgnore, Inputs, MemoryHost, toAbsolute, Workspace } from './index.ts';
import { open, short, SITE } from './test-support/repo.ts';

const module = (folder, name) => ({ [`${folder}${name}/manifests/init.pp`]: `class ${name} { }` });
const A = module('modules/', 'a');
const A_INIT = 'modules/a/manifests/init.pp';
const needs = (name) => JSON.stringify({ name: 'x-a', dependencies: [{ name }] });

// prettier-ignore
test.each([
  ['environment.conf', { 'environment.conf': 'modulepath = ./dist:modules:$basemodulepath', ...A, ...module('dist/', 'b') }, A_INIT, 'environment', '', 'b a'],
  ['a BOM, CRLF, tabs and quotes', { 'environment.conf': '\uFEFF# x\r\nmodulepath\t=\t"x;modules"\r\n', ...A, ...module('x/', 'b') }, '', 'environment', '', 'b a'],
  ['a glob', { 'environment.conf': 'modulepath = teams/*', ...module('teams/x/', 'a'), ...module('teams/y/', 'b') }, '', 'environment', '', 'a b'],
  ['metadata beside environment.conf', { 'environment.conf': '', 'metadata.json': '{}', ...A }, A_INIT, 'environment', '', 'a'],
  ['a bare environment', { ...A, ...module('site/', 'b') }, A_INIT, 'environment', '', 'b a'],
  ['an environment in a subdirectory', module('puppet/modules/', 'a'), `puppet/${A_INIT}`, 'environment', 'puppet', 'a'],
  ['a site manifest alone', SITE, 'manifests/site.pp', 'environment', '', ''],
  ['a folder of environments', { ...A, 'environments/p/environment.conf': '', ...module('environments/p/modules/', 'b') }, 'environments/p', 'environment', 'environments/p', 'b a'],
  ['a folder of modules', { ...module('', 'a'), ...module('', 'b') }, 'a/manifests/init.pp', 'environment', '', 'a b'],
  ['a folder of modules, from the top', { ...module('', 'a'), ...module('', 'b') }, '', 'environment', '', 'a b'],
  ['a module in any directory', { 'manifests/site.pp': 'define web::site { }' }, 'manifests/site.pp', 'module', '', 'web'],
  ['a module with fixtures', { 'manifests/init.pp': 'class a { }', ...module('spec/fixtures/modules/', 'b'), '.fixtures.yml': "fixtures:\n  symlinks:\n    a: '#{source_dir}'\n    c: '#{source_dir}/x'\n", 'x/manifests/init.pp': '' }, 'examples/x.pp', 'module', '', 'a c b'],
  ['a dependency beside a module', { 'x-a/metadata.json': needs('x/b'), 'x-a/manifests/init.pp': '', 'x-b/manifests/init.pp': 'class b { }', 'x-c/manifests/init.pp': 'class c { }' }, 'x-a', 'module', 'x-a', 'a b'],
  ['a Bolt project', { 'bolt-project.yaml': 'name: p\nmodulepath: [lib_modules]', ...module('lib_modules/', 'a') }, 'lib_modules/a/manifests/init.pp', 'bolt', '', 'p a'],
  ['a loose manifest', { 'x/a.pp': '' }, 'x/a.pp', 'loose', 'x', ''],
])('finds %s', (_, files, path, kind, root, modules) => {
  const project = open(files, path);
  expect([project.kind, short(project.root), project.modules().map(({ name }) => name).join(' ')]).toEqual([kind, root, modules]);
});

test('--modulepath replaces the one that is found', () => {
  const project = open({ ...A, ...module('other/', 'b') }, '', { modulepath: ['/repo/other'] });
  expect(project.modules().map(({ name }) => name)).toEqual(['b']);
});

test.each([
  ['environment.conf', '# x\nmodulepath site\n', 'setting = value'],
  ['bolt-project.yaml', 'name: [a\n', 'closing ]'],
])('a broken %s names the cause', (name, text, message) => {
  expect(open({ [name]: text }).problems()).toMatchObject([
    { path: `/repo/${name}`, message: expect.stringContaining(message) },
  ]);
});

describe('autoloading', () => {
  const project = open({
    'environment.conf': 'modulepath = site:modules',
    'manifests/site.pp': 'class local { } function top() { }',
    'site/a/manifests/init.pp': 'class a { class inner { } } define a::thing { }',
    'site/a/manifests/b.pp': 'class a::b::c { }\ntype A::Stray = String',
    'site/a/manifests/wrong.pp': 'class a::wrong::name { }',
    'site/a/manifests/broken.pp': 'class { (',
    'site/a/functions/x/y.pp': 'function a::x::y() { }',
    'site/a/types/port.pp': 'type A::Port = Integer',
    'site/a/plans/init.pp': 'plan a { }',
    'site/a/plans/steps.yaml': '',
    'site/a/templates/t.epp': '',
    'site/a/files/dir/f': '',
    'site/a/.gitignore': '*.key',
    'modules/a/manifests/hidden.pp': 'class a::hidden { }',
    'functions/environment/g.pp': 'function environment::g() { }',
  });

  test.each([
    ['findClass', '::A::Inner', 'found'],
    ['findClass', 'a::b::c', 'found'],
    ['findClass', 'local', 'found'],
    ['findClass', 'a::wrong', 'missing'],
    ['findClass', 'a::hidden', 'missing'],
    ['findClass', 'a::thing', 'missing'],
    ['findClass', 'a::../../x', 'missing'],
    ['findClass', 'other', 'missing'],
    ['findClass', 'a::broken', 'unknown'],
    ['findDefine', 'a::thing', 'found'],
    ['findFunction', 'a::x::y', 'found'],
    ['findFunction', 'top', 'found'],
    ['findFunction', 'environment::g', 'found'],
    ['findTypeAlias', 'A::Port', 'found'],
    ['findTypeAlias', 'A::Stray', 'found'],
    ['findPlan', 'a', 'found'],
    ['findPlan', 'a::steps', 'unknown'],
    ['findTemplate', 'a/t', 'found'],
    ['findTemplate', 'a/u.epp', 'missing'],
    ['findTemplate', '/etc/t.erb', 'unknown'],
    ['findFile', 'a/dir', 'found'],
    ['findFile', 'a/secret.key', 'unknown'],
  ])('%s(%s) is %s', (method, name, status) => expect(project[method](name).status).toBe(status));

  test('names the definition that a file is for', () => {
    const names = ['manifests/init.pp', 'functions/x/y.pp', 'examples/e.pp'].map((path) =>
      project.autoloadName(`/repo/site/a/${path}`),
    );
    expect(names).toEqual(['a', 'a::x::y', undefined]);
  });
});

test.each([
  ['no main manifest', { 'manifests/site.pp': undefined }],
  ['$basemodulepath', { 'environment.conf': 'modulepath = modules:$basemodulepath' }],
  ['an absolute entry', { 'environment.conf': 'modulepath = modules:/etc/private' }],
  ['an entry that does not exist', { 'environment.conf': 'modulepath = modules:vendor' }],
  ['a Puppetfile entry', { Puppetfile: "mod 'x-b'" }],
  ['Ruby in the Puppetfile', { Puppetfile: 'instance_eval(File.read("more"))' }],
  ['a dependency', { 'modules/a/metadata.json': needs('x/b') }],
  ['an empty submodule', { 'modules/b/.git': '' }],
])('with %s, only a module that is here can lack a name', (_, extra) => {
  const project = open(
    Object.fromEntries(Object.entries({ ...SITE, ...A, ...extra }).filter(([, text]) => text !== undefined)),
  );
  expect(project.findClass('b::c')).toMatchObject({ status: 'unknown', absentModule: 'b' });
  expect(project.findResourceType('b_rule').status).toBe('unknown');
  expect(project.findClass('a::c').status).toBe('missing');
});

test('lists the modules that are declared and absent', () => {
  const project = open({ ...A, Puppetfile: "mod 'x-a'\nmod 'x/c'", 'modules/a/metadata.json': needs('x/b') });
  expect(project.absentModules().map(({ name, declaredIn }) => `${name} ${short(declaredIn)}`)).toEqual([
    'b modules/a/metadata.json',
    'c Puppetfile',
  ]);
});

test('tells third-party modules from own code in one folder', () => {
  const names = ['own', 'pinned', 'local', 'ignored'];
  const files = Object.assign(
    { Puppetfile: "mod 'x-pinned'\nmod 'local', local: true", 'modules/.gitignore': '/ignored/' },
    ...names.map((name) => module('modules/', name)),
  );
  expect(names.filter((name) => open(files).isThirdParty(`/repo/modules/${name}/manifests/init.pp`))).toEqual([
    'pinned',
    'ignored',
  ]);
});

test.each([
  ['modules/a/plans/x.pp', 'plan'],
  ['modules/a/templates/x.erb', 'erb'],
  ['modules/a/metadata.json', 'metadata'],
  ['modules/a/files/hiera.yaml', undefined],
  ['hiera.yaml', 'hieraConfig'],
  ['values/x/y.eyaml', 'hieraData'],
  ['data/common.yaml', undefined],
  ['Puppetfile.lock', undefined],
])('%s is %s', (path, kind) => {
  const project = open({
    ...A,
    [path]: '',
    'hiera.yaml': 'version: 5\ndefaults: { datadir: values, data_hash: yaml_data }',
  });
  expect(project.fileKind(`/repo/${path}`)).toBe(kind);
});

test('a new file clears a failed look-up', () => {
  const project = open({ ...SITE, ...A });
  expect(project.findClass('a::b').status).toBe('missing');
  project.host.files.set('/repo/modules/a/manifests/b.pp', 'class a::b { }');
  project.inputs.refresh();
  expect(project.findClass('a::b').status).toBe('found');
});

test('a nearer .gitignore wins, and a repository starts afresh', () => {
  const host = new MemoryHost({
    '/r/.gitignore': '\uFEFF*.pp\r\nout/\r\n',
    '/r/a/.gitignore': '!keep.pp',
    '/r/sub/.git': '',
  });
  const git = new GitIgnore(new Inputs(host));
  const paths = ['x.pp', 'a/x.pp', 'a/keep.pp', 'sub/x.pp', 'out/f', 'out'];
  expect(paths.filter((path) => git.ignoresBelow('/r', `/r/${path}`, 'file'))).toEqual(['x.pp', 'a/x.pp', 'out/f']);
});

test.skipIf(process.platform === 'win32')('survives looping links, and takes a dangling one for private data', () => {
  const root = toAbsolute(fs.realpathSync(fs.mkdtempSync(`${os.tmpdir()}/pplint-links-`)));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  fs.mkdirSync(`${root}/modules/a/manifests`, { recursive: true });
  fs.mkdirSync(`${root}/.git`);
  fs.writeFileSync(`${root}/${A_INIT}`, 'class a { }');
  fs.symlinkSync('..', `${root}/modules/a/manifests/up`);
  fs.symlinkSync('self', `${root}/modules/a/manifests/self`);
  fs.symlinkSync('../../private', `${root}/modules/a/files`);
  const project = new Workspace(new Inputs(diskHost)).projectOf(root);
  expect(project.manifestsOf(project.module('a'))).toEqual([`${root}/${A_INIT}`]);
  expect([project.findFile('a/key').status, project.findTemplate('a/key').status]).toEqual(['unknown', 'missing']);
});
