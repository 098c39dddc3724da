import { expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const FILES = {
  'manifests/site.pp': '',
  'hiera.yaml': `version: 5
hierarchy:
  - { name: Node, path: "nodes/%{trusted.certname}.yaml" }
  - { name: OS, paths: ["role/%{role}.yaml", "os/%{::osfamily}.yaml"] }
  - { name: Common, path: common.yaml }
`,
  'data/role/db.yaml': 'port: 5432',
  'data/os/Debian.yaml': 'port: 81',
  'data/common.yaml': `port: 80
lookup_options: { count: { convert_to: Integer }, word: { convert_to: Sensitive } }
count: '7'
word: hunter2
version: 1.0
label: "v%{lookup('version')}"
format: '%{Referer}'
:host:
  :name: a`,
  'enc/db1.yaml': 'parameters: { role: db }',
  'facts.json': '{ "values": { "osfamily": "Debian" } }',
  'broken.yaml': 'os: [',
};
const repo = folder(FILES);

test.concurrent('shows each level and the winner', async () => {
  const { code, stdout } = await repo.pplint('lookup port --node web1 --facts facts.json --var role=web --all');
  expect(code).toBe(0);
  expect(stdout.replace(/ +/g, ' ')).toBe(`LAYER LEVEL FILE OUTCOME VALUE
environment Node nodes/%{trusted.certname}.yaml no file
environment OS role/%{role}.yaml no file
environment OS data/os/Debian.yaml:1 wins 81
environment Common data/common.yaml:1 hidden 80

port = 81
`);
});

test.concurrent('leads with the files that have the key', async () => {
  const { stdout } = await repo.pplint('lookup port --node web1 --facts facts.json --var role=web');
  expect(stdout).toMatch(/^LAYER.*\n.*wins.*\n.*hidden.*\n--all shows the whole search, of 4 places.\n\nport = 81/);
});

test.concurrent('counts the many files that could have it, none of which hides another', async () => {
  const roles = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`data/role/${name}.yaml`, 'port: 1']));
  const { stdout } = await folder({ ...FILES, ...roles }).pplint('lookup port --var osfamily=Debian');
  expect(stdout.replace(/ +/g, ' ').split('\n').slice(3, 6)).toEqual([
    'environment OS data/role/c.yaml:1 possible 1',
    'environment OS … and 3 more possible',
    'environment Common data/common.yaml:1 hidden 80',
  ]);
});

test.concurrent.each([
  ['port --node db1 --enc enc', 0, { status: 'found', value: 5432 }],
  ['port --var role=db,os.family=Debian --merge unique', 0, { merge: 'unique', value: [5432, 81, 80] }],
  ['port', 0, { status: 'unknown' }],
  ['count', 0, { value: 7 }],
  [
    'word',
    0,
    {
      value: 'Sensitive [value redacted]',
      steps: expect.not.arrayContaining([expect.objectContaining({ detail: 'hunter2' })]),
    },
  ],
  ['label', 0, { value: 'v1.0' }],
  ['format', 0, { status: 'unknown', reason: "Puppet fails: the variable 'Referer' is not set" }],
  ['host', 0, { value: { name: 'a' } }],
  ['nothing', 1, { status: 'missing' }],
])('lookup %s', async (args, exitCode, expected) => {
  const { code, stdout } = await repo.pplint(`lookup ${args} --format json`);
  expect([code, JSON.parse(stdout)]).toMatchObject([exitCode, expected]);
});

test.concurrent.each([
  [repo, 'lookup port --facts broken.yaml', 'broken.yaml:1: a closing ] is missing'],
  [
    folder({ ...FILES, 'hiera.yaml': 'version: 5\nhierarchy: x' }),
    'lookup port',
    "hiera.yaml:2: 'hierarchy' takes a list",
  ],
])('names the cause of failure %#', async (where, args, message) => {
  expect(await where.pplint(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
