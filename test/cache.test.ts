import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Linter } from '@pplint/linter';
import { diskHost, toAbsolute } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { diceOf } from './test-support/dice.ts';

/** Each file with the texts that it may have. null deletes it. */
const VERSIONS = {
  'environment.conf': ['modulepath = site:modules\n', 'modulepath = modules:site\n'],
  'pplint.yaml': [null, 'rules: { documentation: off }\n', 'rules: { unknown_class: warning }\nexclude: [site/role]\n'],
  '.editorconfig': [null, '[*]\nindent_size = 4\n'],
  Puppetfile: [null, "mod 'acme/web', '1.0.0'\n", "mod 'acme/db', '1.0.0'\n"],
  'hiera.yaml': [
    'version: 5\nhierarchy:\n  - { name: c, path: common.yaml }\n',
    'version: 5\nhierarchy:\n  - { name: g, glob: "*.yaml" }\n',
  ],
  'data/common.yaml': ['web::port: 80\n', 'web::port: eighty\n', 'web::prot: 80\n', null],
  'data/more.yaml': [null, 'web::port: 81\n'],
  'manifests/site.pp': ["node 'a' { include role::web }\nnode 'b' { include web }\n", 'node default {}\n', null],
  'site/role/manifests/web.pp': [
    'class role::web { include profile::a }\n',
    'class role::web { include profile::a, profile::b }\n',
  ],
  'site/profile/manifests/a.pp': [
    'class profile::a { include web }\n',
    "class profile::a { class { 'web': port => 1, tls => true } }\n",
    'class profile::a {',
  ],
  'site/profile/manifests/b.pp': [
    "class profile::b { package { 'nginx': } }\n",
    'class profile::b { include db\n web::site { "x": } }\n',
    null,
  ],
  'site/web/manifests/init.pp': [null, 'class web ($tls = false, $port = 1) {}\n'],
  'modules/web/manifests/init.pp': [
    "class web (Integer $port) {\n  package { 'nginx': }\n  file { '/a': content => epp('web/a.epp') }\n}\n",
    "class web (Integer $port = 1) { notify { web::name(): require => Package['nginx'] } }\n",
    null,
  ],
  'modules/web/manifests/site.pp': [null, 'define web::site ($root) {}\n'],
  'modules/web/templates/a.epp': ['text\n', '<%- | $needed | -%>\n', null],
  'modules/web/lib/puppet/functions/web/name.rb': [
    null,
    "Puppet::Functions.create_function(:'web::name') do\n  def name\n  end\nend\n",
  ],
};

let root;
let cacheDirectory;

beforeEach(() => {
  const scratch = toAbsolute(fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'pplint-cache-'))));
  [root, cacheDirectory] = [`${scratch}/my repo`, `${scratch}/cache`];
  vi.stubEnv('PPLINT_CACHE_DIR', cacheDirectory);
  for (const [name, [text]] of Object.entries(VERSIONS)) put(name, text);
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
  fs.rmSync(dirname(root), { recursive: true });
});

function put(name, text) {
  fs.mkdirSync(dirname(join(root, name)), { recursive: true });
  if (text === null) fs.rmSync(join(root, name), { force: true });
  else fs.writeFileSync(join(root, name), text);
}

const linter = (host = diskHost) => new Linter({ host, cwd: root, ruleSet });
const check = async (cache, path = root, using = linter()) =>
  JSON.parse(JSON.stringify(await using.check([path], { cache })));

// With the clock set ahead, files count as settled, and their stamps are trusted.
test.each([
  [1, 0],
  [2, 60_000],
])('cached, long-lived and fresh runs agree through random edits (seed %i)', async (seed, ahead) => {
  vi.useFakeTimers({ now: Date.now() + ahead, toFake: ['Date'] });
  const { pick } = diceOf(seed);
  const names = Object.keys(VERSIONS);
  const longLived = linter();
  const rulesSeen = new Set();
  for (let step = 0; step < 40; step++) {
    for (const name of [pick(names), pick(names)]) put(name, pick([VERSIONS[name][0], ...VERSIONS[name]]));
    longLived.inputs.refresh();
    const path = pick([root, root, `${root}/site/profile/manifests/a.pp`]);
    const fresh = await check(false, path);
    expect(await check(true, path), `cached, step ${step}`).toEqual(fresh);
    expect(await check(false, path, longLived), `long-lived, step ${step}`).toEqual(fresh);
    for (const { rule } of fresh.findings) rulesSeen.add(rule);
  }
  expect(rulesSeen.size).toBeGreaterThan(4);
});

test('a rerun reads no manifest, and still sees an edit of the same size', async () => {
  vi.useFakeTimers({ now: Date.now() + 60_000, toFake: ['Date'] });
  const first = await check(true);
  const read = vi.fn(diskHost.read);
  expect(await check(true, root, linter({ ...diskHost, read }))).toEqual(first);
  expect(read.mock.calls.flat().filter((path) => path.endsWith('.pp') && fs.existsSync(path))).toEqual([]);

  put('site/profile/manifests/a.pp', 'class profile::a { include wob }\n');
  fs.utimesSync(`${root}/site/profile/manifests/a.pp`, 1, 1);
  expect((await check(true)).findings.map(({ rule }) => rule)).toContain('unknown_class');
});

test.each([
  ['empty', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['altered', (bytes) => Buffer.from(bytes.toString('latin1').replaceAll('documentation', 'documentatiom'), 'latin1')],
])('a cache file that is %s is passed over', async (_, damage) => {
  const expected = await check(true);
  const [file] = fs.readdirSync(cacheDirectory).map((name) => join(cacheDirectory, name));
  fs.writeFileSync(file, damage(fs.readFileSync(file)));
  expect(await check(true)).toEqual(expected);
});

test('a cache that cannot be written, or that two runs write, is harmless', async () => {
  const expected = await check(false);
  expect(await Promise.all([check(true), check(true)])).toEqual([expected, expected]);
  vi.stubEnv('PPLINT_CACHE_DIR', `${root}/environment.conf/cache`);
  expect(await check(true)).toEqual(expected);
});
