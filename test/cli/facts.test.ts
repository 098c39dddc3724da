// Real facts, from the files that users have to what each command says.
import fs from 'node:fs';
import { describe, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const DEBIAN = { os: { family: 'Debian' } };
const RED_HAT = { os: { family: 'RedHat' } };
const SITE = {
  'manifests/site.pp': "node 'a.example.com', 'b.example.com' { include web }\n",
  'modules/web/manifests/init.pp': `class web {
  package { 'httpd': }
  if $facts['os']['family'] == 'RedHat' { include web::redhat }
  web::page { ['/srv/a', '/srv/b']: }
}
`,
  'modules/web/manifests/page.pp': 'define web::page { file { $title: } }\n',
  'modules/web/manifests/redhat.pp': "class web::redhat { package { 'httpd': } }\n",
};
const FACTS = {
  'facts/a.example.com.yaml': 'os: { family: Debian }\n',
  'facts/b.example.com.json': JSON.stringify(RED_HAT),
};

const jsonOf = async (repo, args) => JSON.parse((await repo.pplint(`${args} --format json`)).stdout);
const errorsOf = async (repo, args = '') =>
  (await jsonOf(repo, `check ${args}`.trim()))
    .filter(({ severity }) => severity === 'error')
    .map(({ message }) => message);
const referencesOf = async (repo, args) => (await jsonOf(repo, `catalog ${args}`)).resources.map((it) => it.reference);
const CLASH = "Package['httpd'] is declared twice for node b.example.com";

describe.concurrent('check', () => {
  test('follows the setting, an edit to the facts, and a new node, with the cache', async ({ expect }) => {
    const repo = folder({ ...SITE, ...FACTS, 'pplint.yaml': 'facts: facts\n' });
    expect(await errorsOf(repo)).toEqual([CLASH]);
    fs.writeFileSync(`${repo.path}/facts/b.example.com.json`, JSON.stringify(DEBIAN));
    expect(await jsonOf(repo, 'check')).not.toContainEqual(expect.objectContaining({ rule: 'duplicate_declaration' }));
    fs.rmSync(`${repo.path}/facts/b.example.com.json`);
    fs.writeFileSync(`${repo.path}/facts/new.json`, JSON.stringify({ name: 'b.example.com', values: RED_HAT }));
    expect(await errorsOf(repo)).toEqual([CLASH]);
  });

  test("of a node's facts alone shows that node's faults", async ({ expect }) => {
    const repo = folder({ ...SITE, ...FACTS, 'pplint.yaml': 'facts: facts\n' });
    expect(await errorsOf(repo, 'facts/b.example.com.json')).toEqual([CLASH]);
    expect(await errorsOf(repo, 'facts/a.example.com.yaml')).toEqual([]);
  });

  test('gives the same with a worker', async ({ expect }) => {
    const repo = folder({ ...SITE, ...FACTS });
    const { stdout } = await repo.pplint('check --facts facts --format concise', { env: { PPLINT_WORKERS: '1' } });
    expect(stdout).toContain(`error[duplicate_declaration]: ${CLASH}\n`);
  });

  test('names a file that it cannot use, and still checks the other nodes', async ({ expect }) => {
    const repo = folder({
      ...SITE,
      ...FACTS,
      'facts/c.json': '{"error": "No information is known"}',
      'facts/gone.yaml': 'a: 1',
    });
    const { code, stdout, stderr } = await repo.pplint('check --facts facts --format concise');
    expect(code).toBe(2);
    expect(stdout).toContain(CLASH);
    expect(stderr).toMatch(/facts\/c\.json.*it holds no facts/);
    expect(stderr).toContain('the facts of gone are not used, since no node definition takes them');
  });

  test('refuses a setting that leads out of the repository', async ({ expect }) => {
    const elsewhere = folder(FACTS);
    const repo = folder({ ...SITE, 'pplint.yaml': `facts: ${elsewhere.path}/facts\n` });
    expect(await repo.pplint('check')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('leads out of the repository'),
    });
    expect(await errorsOf(repo, `--facts ${elsewhere.path}/facts`)).toEqual([CLASH]);
  });
});

test.concurrent.for(['check', 'check --format json', 'catalog a', 'catalog a --format json', 'graph a --resources'])(
  '%s shows no secret of the facts',
  async (command, { expect }) => {
    const repo = folder({
      'pplint.yaml': 'facts: facts\n',
      'facts/a.yaml': 'db: { password: Zq7-horse9 }\nec2_userdata: "export API_TOKEN=Yx4-zebra8"\n',
      'manifests/site.pp': `$command = "run \${facts['db']['password']} \${facts['ec2_userdata']}"\nexec { $command: } -> notify { a: }\nexec { $command: }\n`,
    });
    const { stdout, stderr } = await repo.pplint(command);
    expect(stdout).toContain('run [redacted] export API_TOKEN=[redacted]');
    const home = `${repo.path}.home`;
    const stored = fs.existsSync(home) ? fs.readdirSync(home, { recursive: true, withFileTypes: true }) : [];
    const texts = stored
      .filter((it) => it.isFile())
      .map((it) => fs.readFileSync(`${it.parentPath}/${it.name}`, 'latin1'));
    expect([stdout, stderr, ...texts].join()).not.toMatch(/horse9|zebra8/);
  },
);

describe.concurrent('the other commands', () => {
  const repo = folder({ ...SITE, ...FACTS });

  test.for([
    ['a.example.com --facts facts', false],
    ['b.example.com --facts facts', true],
    ['a.example.com --facts facts/b.example.com.json', true],
    ['web --facts facts/a.example.com.yaml', false],
    ['a.example.com --var os.family=Debian', false],
    ['a.example.com --facts facts --var os.family=RedHat', true],
  ])('catalog and graph of %s', async ([args, isRedHat], { expect }) => {
    expect((await referencesOf(repo, args)).includes("Class['web::redhat']")).toBe(isRedHat);
    expect((await repo.pplint(`graph ${args}`)).stdout.includes('web::redhat')).toBe(isRedHat);
  });

  test('catalog says when a folder has no facts for it', async ({ expect }) => {
    const { stderr } = await repo.pplint('catalog web --facts facts');
    expect(stderr).toContain('facts has no facts for web, so none are used');
  });

  test.for([
    ['--type File', ["File['/srv/a']", "File['/srv/b']"]],
    ['--type package,file --title *r*/a', ["File['/srv/a']"]],
    ['--title /srv/b', ["Web::Page['/srv/b']", "File['/srv/b']"]],
    ['--class web::redhat --type class', ["Class['web::redhat']"]],
    ['--class web --type class,file', ["Class['web']", "Class['web::redhat']", "File['/srv/a']", "File['/srv/b']"]],
    ['--class we', []],
  ])('catalog %s', async ([args, references], { expect }) => {
    expect(await referencesOf(repo, `a.example.com ${args}`)).toEqual(references);
  });

  test('a narrowed catalog says how much it leaves out', async ({ expect }) => {
    const { stdout } = await repo.pplint('catalog a.example.com --facts facts --type file');
    expect(stdout).toMatch(/^node a.example.com: 2 of 6 resources/);
  });

  test.for(['modules/web/manifests/redhat.pp', 'facts/b.example.com.json'])(
    'affected by %s',
    async (path, { expect }) => {
      const { nodes } = await jsonOf(repo, `affected --facts facts ${path}`);
      expect(nodes).toMatchObject([{ name: 'b.example.com', certain: true }]);
    },
  );

  test('a deleted file of facts reaches no node', async ({ expect }) => {
    expect(await jsonOf(repo, 'affected --facts facts facts/c.json')).toMatchObject({ nodes: [], unplaced: [] });
  });

  test('doctor counts them', async ({ expect }) => {
    expect(await jsonOf(repo, 'doctor --facts facts')).toMatchObject({ nodes: 2, facts: { path: 'facts', nodes: 2 } });
  });

  test.for([
    ['os/%{facts.os.family}', 'RedHat'],
    ['os/%{facts.osfamily}', 'common'],
    ['os/%{::osfamily}', 'common'],
  ])('lookup through %s', async ([level, value], { expect }) => {
    const site = folder({
      ...SITE,
      ...FACTS,
      'hiera.yaml': `version: 5\nhierarchy: [{ name: a, paths: ['${level}.yaml', common.yaml] }]\n`,
      'data/os/RedHat.yaml': 'key: RedHat\n',
      'data/common.yaml': 'key: common\n',
    });
    expect(await jsonOf(site, 'lookup key --node b.example.com --facts facts')).toMatchObject({ value });
  });
});
