// Installs pplint in each way that users do. It takes the working tree, so uncommitted changes count.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { Folder, ROOT, type RunOptions, scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const source = scratch();
const { version, devDependencies } = JSON.parse(fs.readFileSync(`${ROOT}/package.json`, 'utf8'));
const NPM_FLAGS = ['--no-audit', '--no-fund', '--prefer-offline'];

/** A user's shell has none of what `npm run` adds, such as this checkout's tools on the PATH. */
const userEnv: RunOptions['env'] = {
  ...Object.fromEntries(
    Object.keys(process.env).flatMap((name) =>
      /^npm_(config_(local_|global_)?prefix|package|lifecycle)/.test(name) ? [[name, undefined]] : [],
    ),
  ),
  PATH: process.env.PATH!.replace(/[^:]*node_modules\/\.bin:/g, ''),
  XDG_CACHE_HOME: scratch().path,
};

async function succeed(folder: Folder, program: string, ...args: string[]) {
  const { code, stdout, stderr } = await folder.run(program, args, { env: userEnv });
  expect(code, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];

async function commitAll(folder: Folder) {
  await succeed(folder, 'git', 'add', '--all');
  return folder.run('git', [...IDENTITY, 'commit', '--quiet', '--message', 'Change'], { env: userEnv });
}

async function expectToWork(program: string) {
  const repo = scratch();
  fs.cpSync(`${ROOT}/examples/control-repo`, repo.path, { recursive: true });
  expect(await succeed(repo, program, '--version')).toBe(`pplint ${version}\n`);
  expect(await succeed(repo, program, '--exit-zero')).toContain('error[unknown_class]');
}

const specs = { tarball: '', 'git URL': `git+${pathToFileURL(source.path)}` };

beforeAll(async () => {
  const names = await succeed(new Folder(ROOT), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const name of names.split('\0').filter((file) => file && fs.existsSync(`${ROOT}/${file}`)))
    fs.cpSync(`${ROOT}/${name}`, source.at(name));
  await succeed(source, 'git', 'init', '--quiet');
  expect(await commitAll(source)).toMatchObject({ code: 0 });
  specs.tarball = source.at((await succeed(source, 'npm', 'pack', '--prefer-offline')).trim());
});

describe.each(['tarball', 'git URL'] as const)('from a %s', (kind) => {
  test('into a project', async () => {
    const project = scratch({ 'package.json': '{}' });
    await succeed(project, 'npm', 'install', ...NPM_FLAGS, specs[kind]);
    expect(fs.readdirSync(project.at('node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['pplint']);
    await expectToWork(project.at('node_modules/.bin/pplint'));
  });

  test('globally', async () => {
    const prefix = scratch();
    await succeed(scratch(), 'npm', 'install', ...NPM_FLAGS, '--global', '--prefix', prefix.path, specs[kind]);
    await expectToWork(prefix.at('bin/pplint'));
  });
});

describe('the installed package', () => {
  const project = scratch({ 'package.json': '{ "type": "module" }' });
  const bin = (name: string) => project.at(`node_modules/.bin/${name}`);
  beforeAll(() => succeed(project, 'npm', 'install', ...NPM_FLAGS, specs.tarball));

  test('has the schema and the licences of what it bundles', () => {
    expect(JSON.parse(project.read('node_modules/pplint/dist/pplint.schema.json')).title).toBe('pplint.yaml');
    expect(project.read('node_modules/pplint/dist/THIRD-PARTY-NOTICES.txt')).toMatch(/^chevrotain .*\(Apache-2.0\)$/m);
  });

  test('type-checks and runs a custom rule with nothing else installed', async () => {
    project.write({
      'pplint.yaml': 'custom_rules: [rules]\n',
      'site.pp': "notice('a')\n",
      'tsconfig.json': JSON.stringify({
        compilerOptions: { strict: true, module: 'nodenext', lib: ['es2023'], types: [], noEmit: true },
      }),
      'rules/no-calls.ts': `import { defineRule } from 'pplint';
        export default defineRule({
          name: 'no_calls', summary: 'A call.', why: 'To test.', bad: 'notice(1)', good: '$a = 1',
          create: ({ report }) => ({
            Call(node) {
              // @ts-expect-error The node has a real type, and is not any.
              void node.noSuchField;
              report({ at: node, message: 'a call' });
            },
          }),
        });`,
    });
    await succeed(project, `${ROOT}/node_modules/.bin/tsc`);
    expect(await succeed(project, bin('pplint'), 'site.pp')).toContain('warning[no_calls]: a call');
  });

  test('formats through Prettier as it does itself', async () => {
    await succeed(project, 'npm', 'install', ...NPM_FLAGS, `prettier@${devDependencies.prettier}`);
    const untidy = "file{'/a':\nensure=>file,\n      mode => '0644'\n}\n";
    project.write({ 'a.pp': untidy, 'b.pp': untidy });
    await succeed(project, bin('prettier'), '--plugin', 'pplint/prettier', '--write', 'a.pp');
    await succeed(project, bin('pplint'), 'format', 'b.pp');
    expect(project.read('a.pp')).toBe("file { '/a':\n  ensure => file,\n  mode   => '0644',\n}\n");
    expect(project.read('b.pp')).toBe(project.read('a.pp'));
  });
});

test('the pre-commit hooks refuse a duplicate of a resource in an unchanged file, and untidy code', async () => {
  const profile = (name: string, body: string) => ({
    [`site/profile/manifests/${name}.pp`]: `# A profile.\nclass profile::${name} {\n${body}\n}\n`,
  });
  const rev = (await succeed(source, 'git', 'rev-parse', 'HEAD')).trim();
  // Left to itself, pre-commit may download a Node.js of its own.
  const hooks = ['pplint', 'pplint-format'].map((id) => ({ id, language_version: 'system' }));
  const repo = scratch({
    '.pre-commit-config.yaml': JSON.stringify({
      repos: [{ repo: source.path, rev, hooks }],
    }),
    'environment.conf': 'modulepath = site\n',
    'manifests/site.pp': 'node default {\n  include profile::web\n  include profile::proxy\n}\n',
    'ansible/not-hiera.yaml': 'a: {{ b }\n',
    ...profile('web', "  package { 'nginx': }"),
    ...profile('proxy', "  package { 'haproxy': }"),
  });
  await succeed(repo, 'git', 'init', '--quiet');
  await succeed(repo, 'pre-commit', 'install');
  const first = await commitAll(repo);
  expect(first.code, first.stderr).toBe(0);

  const duplicate = await commitAll(repo.write(profile('web', "  package { ['nginx', 'haproxy']: }")));
  expect(duplicate).toMatchObject({ code: 1, stderr: expect.stringContaining('error[duplicate_declaration]') });

  const untidy = await commitAll(repo.write(profile('web', "package{'apache2':}")));
  expect(untidy).toMatchObject({ code: 1, stderr: expect.stringContaining('files were modified by this hook') });
  expect(await commitAll(repo)).toMatchObject({ code: 0 });
});
