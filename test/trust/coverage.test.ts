// An all-clear says what it did not cover.
import { describe, expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();

const SEEN = {
  'manifests/site.pp': "node 'a.example.com' { include base }\nnode default { include base }\n",
  'modules/base/manifests/init.pp': "# @summary Base.\nclass base {\n  file { '/etc/motd': content => 'hello' }\n}\n",
};
const FOGGY = {
  Puppetfile: "mod 'puppetlabs-ntp', '10.0.0'\nmod 'puppetlabs-apt', '9.0.0'\n",
  'environment.conf': 'modulepath = site:modules\n',
  'hiera.yaml': 'version: 5\nhierarchy:\n  - { name: private, datadir: /srv/private, path: secrets.yaml }\n',
  'manifests/site.pp': "node 'a.example.com' { include base }\nnode 'b.example.com' { include base }\n",
  'site/base/manifests/init.pp':
    "# @summary Base.\nclass base (String $motd) {\n  include ntp\n  file { '/etc/motd': content => $motd }\n}\n",
};

describe('the last line of a check', () => {
  test('counts a role once, beside an environment that holds only settings', async () => {
    const { stdout } = await folder({
      ...FOGGY,
      'modules/role/manifests/spare.pp': 'class role::spare { include ntp }\n',
      'environments/production/environment.conf': 'environment_timeout = 0\n',
    }).pplint();
    expect(stdout).toContain('Evaluated 2 nodes and 1 role.');
  });

  test('is absent when all was seen', async () => {
    expect(await folder(SEEN).pplint()).toEqual({ code: 0, stdout: 'Checked 2 files: no findings.\n', stderr: '' });
  });

  test('counts what was not, from the cache too', async () => {
    const repo = folder(FOGGY);
    const line =
      /^Evaluated 2 nodes\. Not seen: 2 modules that are not installed \(ntp, apt\), 1 Hiera level\. `pplint install` fetches modules, and `pplint doctor` says more\.\n$/m;
    expect((await repo.pplint()).stdout).toMatch(line);
    expect((await repo.pplint()).stdout).toMatch(line);
  });

  test.each(['json', 'sarif', 'concise', 'junit', 'puppet-lint'])('stays off the output of %s', async (format) => {
    const { stdout, stderr } = await folder(FOGGY).pplint(`--format ${format}`);
    expect(stdout).not.toContain('Not seen');
    expect(stderr).toContain('Not seen');
  });

  test('is absent from a check of style alone', async () => {
    expect((await folder(FOGGY).pplint('--preset puppet-lint')).stdout).not.toContain('Not seen');
  });
});

describe('doctor', () => {
  test('ranks what hides most first', async () => {
    const { code, stdout } = await folder(FOGGY).pplint('doctor --format json');
    const report = JSON.parse(stdout);
    expect(code).toBe(0);
    expect(report).toMatchObject({
      root: '.',
      modulepath: ['site', 'modules'],
      hieraConfig: 'hiera.yaml',
      nodes: 2,
      roles: 0,
    });
    expect(report.values).toEqual({ known: 0, total: 4 });
    expect(report.blindSpots.map(({ subject, entryPoints }) => [subject, entryPoints])).toEqual([
      ['ntp', 2],
      ['private', 2],
      ['apt', 0],
    ]);
  });

  test('evaluates under settings that ask for style alone', async () => {
    const { stdout } = await folder({ ...SEEN, 'pplint.yaml': 'presets: [puppet-lint]\n' }).pplint('doctor');
    expect(stdout).toMatch(
      /Settings +pplint\.yaml; \d+ rules on, from puppet-lint\nEvaluated +2 nodes\nValues +100% known \(2 of 2\)\n\nNo blind spots\./,
    );
  });

  test('exits 0 on code with errors', async () => {
    expect((await folder({ 'manifests/site.pp': 'include (' }).pplint('doctor')).code).toBe(0);
  });
});

test.each([
  ['a spent budget', 'notice(2000.map |$a| { 2000.reduce(0) |$sum, $b| { $sum + $b } })', 'limit node default'],
  ['a value past a limit', 'Integer[1, 30000].each |$a| { notice($a) }', 'limit manifests/site.pp:1'],
  ['a class name that is computed', "include $facts['class']", 'code manifests/site.pp:1'],
  ['an exported collector', 'Notify <<| |>>', 'code manifests/site.pp:1'],
  ['a catalog that always fails', "fail('no')", 'code manifests/site.pp:1'],
])('%s is a blind spot', async (_name, code, unseen) => {
  expect((await checkSite({ 'manifests/site.pp': code })).unseen).toEqual([unseen]);
});

test('an installed class that does not parse is named, and an own one is a finding alone', async () => {
  const files = {
    'manifests/site.pp': 'include cache',
    'modules/cache/manifests/init.pp': 'class cache { package { "a',
  };
  expect((await checkSite(files)).unseen).toEqual([]);
  const installed = await checkSite({ ...files, Puppetfile: "mod 'example-cache', '1.0.0'\n" });
  expect(installed.unseen).toEqual(['file modules/cache/manifests/init.pp']);
});

test('catalog says when a name fell through to node default', async () => {
  const repo = folder(SEEN);
  expect((await repo.pplint('catalog b.example.com')).stderr).toContain(
    'no node definition has or matches the name b.example.com',
  );
  expect((await repo.pplint('catalog a.example.com')).stderr).toBe('');
});

describe('what is said to be unseen', () => {
  const { 'hiera.yaml': hiera, Puppetfile: _, ...NO_HIERA } = FOGGY;

  test('stays on one line, whatever a name holds', async () => {
    const repo = folder({ ...FOGGY, Puppetfile: 'mod "acme-a\\nb", "1.0.0"\n', 'data/c\nd.yaml': '' });
    const { stderr } = await repo.pplint('--format json');
    expect(stderr).toMatch(/^note: .*a\\nb.*\n$/);
  });

  test("is the server's data, and no level, where there is no hiera.yaml", async () => {
    const { stdout } = await folder({ ...SEEN, 'environment.conf': 'modulepath = modules:$basemodulepath' }).pplint();
    expect(stdout).toContain("Not seen: the server's Hiera data.");
  });

  test.each([
    ['old', ['hiera_level host']],
    ['a', []],
  ])('includes the host file %s, if it is for no node and hides a missing key', async (host, expected) => {
    const { errors, unseen } = await checkSite({
      'hiera.yaml': "version: 5\nhierarchy: [{ name: host, path: '%{facts.networking.hostname}.yaml' }]\n",
      [`data/${host}.yaml`]: 'motd: hello\n',
      'manifests/site.pp': "node 'a.example.com' { notice(lookup('motd')) }\n",
    });
    expect([errors, unseen]).toEqual([[], expected]);
  });

  test('includes a hiera.yaml under another name', async () => {
    const { stderr } = await folder({ ...NO_HIERA, 'hiera.yml': hiera }).pplint();
    expect(stderr).toContain('hiera.yml is not read: the name must be hiera.yaml');
  });

  test('includes the nodes of an environment without a main manifest', async () => {
    const { 'manifests/site.pp': __, ...files } = { ...SEEN, 'environment.conf': 'modulepath = modules\n' };
    expect((await checkSite(files)).unseen).toContain('classifier ENC');
  });
});

test('each mistake in pplint.yaml has one line, whatever its key holds', async () => {
  const { stderr } = await folder({ 'pplint.yaml': '"x\\nnote: y": 1\nzzzz: 1\n' }).pplint();
  expect(stderr).toBe("pplint: pplint.yaml:1:1: unknown key 'x\\nnote: y'\npplint.yaml:2:1: unknown key 'zzzz'\n");
});
