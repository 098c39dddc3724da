// Every install here is given the address of a server that the test starts on loopback, or of a local repository.
import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { archiveOf, forgeOf, release, serve } from '../test-support/forge.mjs';
import { clock, commit, errorsIn, NO_PROXIES, site, storeOf } from '../test-support/installs.ts';
import { BUNDLE, scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const CLOCKS = [release('acme-clock', '1.0.0', clock('old')), release('acme-clock', '2.0.0', clock('zone'))];
const WRONG = ['unknown_parameter'];
const PIN = "mod 'acme/clock', '1.0.0'";

async function start(handler = forgeOf(CLOCKS)) {
  const server = await serve(handler);
  onTestFinished(server.close);
  return server;
}

const install = (repo, forge, args = [], env = {}) =>
  repo.pplint(['install', ...(forge ? ['--forge', forge.url] : []), ...args], { env: { ...NO_PROXIES, ...env } });

test('a cached check notices an install, which touches no file here and is not repeated', async () => {
  const [repo, forge] = [folder(site(PIN)), await start()];
  expect((await repo.pplint()).stdout).toContain('`pplint install` fetches');
  const before = fs.readdirSync(repo.path, { recursive: true });
  expect(await install(repo, forge)).toMatchObject({ code: 0, stdout: expect.stringMatching(/clock +1\.0\.0/) });
  expect(await errorsIn(repo)).toEqual(WRONG);
  expect(fs.readdirSync(repo.path, { recursive: true })).toEqual(before);
  expect((await install(repo, forge)).stdout).toContain('1 was there already');
  expect(forge.requests).toHaveLength(2);
  expect(await errorsIn(repo.write({ Puppetfile: "mod 'acme/clock', '2.0.0'" }))).toEqual([]);
  fs.rmSync(storeOf(repo), { recursive: true });
  expect(await errorsIn(repo.write({ Puppetfile: PIN }))).toEqual([]);
});

test('a revision is installed beside the work tree, and a staged pin is checked against its own version', async () => {
  const [repo, forge] = [folder(site(PIN)), await start()];
  await commit(repo);
  await commit(repo.write({ Puppetfile: "mod 'acme/clock', '2.0.0'" }));
  expect((await install(repo, forge, ['HEAD~1'])).stdout).toContain('1.0.0');
  expect((await install(repo, forge)).stdout).toContain('2.0.0');
  await repo.write({ Puppetfile: PIN }).run('git', ['add', 'Puppetfile']);
  expect(await repo.pplint('check --staged')).toMatchObject({ code: 1, stdout: expect.stringContaining('zone') });
  expect((await install(repo, forge, ['site'])).stderr).toContain("'site' is no revision");
});

test(':latest is asked for each time, and a module without a version only with --update', async () => {
  const releases = [CLOCKS[0]];
  const [repo, forge] = [folder(site("mod 'acme/clock'")), await start(forgeOf(releases))];
  await install(repo, forge);
  releases.push(CLOCKS[1]);
  await install(repo, forge);
  expect(await errorsIn(repo)).toEqual(WRONG);
  expect((await install(repo, forge, ['--update'])).stdout).toContain('2.0.0');
  releases.push(release('acme-clock', '3.0.0'));
  expect((await install(repo.write({ Puppetfile: "mod 'acme/clock', :latest" }), forge)).stdout).toContain('3.0.0');
});

test('a module on its own gets versions that suit one another, and keeps them', async () => {
  const forge = await start(
    forgeOf(
      [
        release('acme-tick', '1.0.0'),
        release('acme-tick', '2.0.0'),
        release('acme-tock', '1.0.0'),
        release('acme-clock', '1.0.0', clock('old'), { 'acme/tick': '1.x', 'acme/tock': '>= 1.0.0' }),
        release('acme-clock', '1.1.0', clock('zone'), { 'acme/tick': '2.x' }),
        release('acme-clock', '2.0.0', clock('zone')),
      ],
      { pageSize: 2 },
    ),
  );
  const { metadata } = release('acme-app', '1.0.0', {}, { 'acme/clock': '1.x' });
  const repo = folder({
    'metadata.json': JSON.stringify(metadata),
    '.fixtures.yml': 'fixtures:\n  forge_modules:\n    tick: { repo: acme/tick, ref: 1.0.0 }\n',
    'manifests/init.pp': "class app { class { 'clock': zone => 1 } }",
  });
  expect((await install(repo, forge)).stdout).toMatch(/clock +1\.0\.0\n.*tick +1\.0\.0\n.*tock +1\.0\.0\n/);
  expect(await errorsIn(repo)).toEqual(WRONG);
  const { length } = forge.requests;
  expect([(await install(repo, forge)).code, forge.requests.length]).toEqual([0, length]);
});

test("stdlib's functions are known for what they do, wherever it lies", async () => {
  const files = { 'lib/puppet/functions/ensure_packages.rb': 'Puppet::Functions.create_function(:ensure_packages) {}' };
  const repo = folder({
    ...site("mod 'acme/stdlib', '1.0.0'"),
    'manifests/site.pp': "node default {\n  ensure_packages(['a'])\n  package { 'a': }\n}\n",
  });
  await install(repo, await start(forgeOf([release('acme-stdlib', '1.0.0', files)])));
  expect(await errorsIn(repo)).toContain('duplicate_declaration');
});

test('a store inside the checkout, where GitLab needs it, is not taken for own code', async () => {
  const repo = folder(site(PIN));
  const env = { PPLINT_CACHE_DIR: '.pplint-cache' };
  const files = { ...clock('old'), 'manifests/broken.pp': 'class {' };
  await install(repo, await start(forgeOf([release('acme-clock', '1.0.0', files)])), [], env);
  const findings = JSON.parse((await repo.pplint('--format json', { env })).stdout);
  expect(findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)).toEqual(WRONG);
  expect(findings.filter(({ path }) => path.includes('store'))).toEqual([]);
});

test.each(['', './', 'any/'])('a release may lie under %j in its archive', async (top) => {
  const archive = archiveOf({ [`${top}metadata.json`]: '{}', [`${top}manifests/init.pp`]: 'class clock {}' });
  const repo = folder(site(PIN));
  await install(repo, await start(forgeOf([{ ...CLOCKS[0], archive }])));
  expect(await errorsIn(repo)).toEqual(WRONG);
});

test('environments below the top use their own Puppetfile, or else the one above', async () => {
  const below = (name, files) => Object.entries(files).map(([path, text]) => [`environments/${name}/${path}`, text]);
  const { Puppetfile, ...served } = { ...site(PIN), 'environment.conf': 'modulepath = site:../../modules' };
  const own = site("mod 'acme/clock', '2.0.0'");
  const repo = folder({ Puppetfile, ...Object.fromEntries([...below('a', served), ...below('b', own)]) });
  await commit(repo);
  expect((await repo.pplint('environments/a')).stdout).toContain('`pplint install` fetches');
  expect((await install(repo, await start())).stdout).toMatch(/1\.0\.0[^]*2\.0\.0/);
  expect(await errorsIn(repo)).toEqual(WRONG);
});

test("a repository cannot search the store for another's modules", async () => {
  const repo = folder(site(PIN));
  await install(repo, await start(forgeOf([release('acme-clock', '1.0.0', { 'data/a.yaml': 'key: private' })])));
  const hiera = `version: 5\nhierarchy:\n  - { name: all, datadir: '${storeOf(repo)}', glob: '**/*.yaml' }\n`;
  const { stdout } = await repo.write({ Puppetfile: '', 'hiera.yaml': hiera }).pplint('lookup key');
  expect(stdout).toContain('key');
  expect(stdout).not.toContain('private');
});

test('a tarball is taken by its checksum', async () => {
  const archive = archiveOf(clock('old'));
  const server = await start((_, response) => response.end(archive));
  const line = (sum) => `mod 'clock', type: 'tarball', source: '${server.url}/c.tgz', version: '${sum}'`;
  const repo = folder(site(line('0'.repeat(64))));
  expect((await install(repo, server)).stderr).toContain('checksum');
  await install(repo.write({ Puppetfile: line(hash('sha256', archive)) }), server);
  expect(await errorsIn(repo)).toEqual(WRONG);
});

describe('what fails', () => {
  const broken = (name, entries) => ({ ...release(`acme-${name}`, '1.0.0'), archive: archiveOf(entries) });

  test('is named, and stops no other', async () => {
    const outside = folder();
    const whole = release('acme-cut', '1.0.0', { big: 'x'.repeat(5000) });
    const releases = [
      { ...release('acme-sum', '1.0.0'), record: { file_sha256: '0' } },
      { ...whole, archive: whole.archive.subarray(0, -40) },
      broken('up', { 'a/../../../escaped': 'x' }),
      broken('absolute', { [outside.at('escaped')]: 'x' }),
      broken('huge', { 'a/big': { size: 2 ** 30 } }),
      broken('bare', { 'a/README': 'x' }),
      broken('many', Object.fromEntries(Array.from({ length: 50_001 }, (_, index) => [`a/spec/${index}`, '']))),
    ];
    const names = [...releases.map(({ metadata }) => metadata.name), 'acme-gone'];
    const more = "mod 'old', svn: 'x'\nmod 'acme-any', ENV['V']\nmod 'acme-bad', 'v1'";
    const repo = folder(site([PIN, ...names.map((name) => `mod '${name}', '1.0.0'`), more].join('\n')));
    const { code, stderr } = await install(repo, await start(forgeOf([...CLOCKS, ...releases])));
    expect(code).toBe(2);
    for (const told of [
      /sum: .*checksum/,
      /cut: .*damaged/,
      /up: .*leads out/,
      /absolute: .*leads out/,
      /huge: .*500 MB/,
      /many: .*50,000 files/,
      /bare: .*no metadata/,
      /gone: .*has no acme-gone 1\.0\.0/,
      /old: .*Subversion/,
      /any: .*Ruby/,
      /Puppetfile:\d+: r10k takes a version/,
    ])
      expect(stderr).toMatch(told);
    expect(fs.readdirSync(`${storeOf(repo)}/forge`)).toEqual(['acme-clock-1.0.0']);
    expect([fs.readdirSync(`${storeOf(repo)}/tmp`), fs.readdirSync(outside.path)]).toEqual([[], []]);
  });

  test('a link in an archive leads nowhere outside its module', async () => {
    const outside = folder({ secret: 'x' });
    const link = (linkpath) => ({ type: 'SymbolicLink', linkpath });
    const files = { out: link(outside.path), 'out/written': 'x', far: link(outside.path), near: link('metadata.json') };
    const repo = folder(site(PIN));
    expect((await install(repo, await start(forgeOf([release('acme-clock', '1.0.0', files)])))).code).toBe(0);
    const exists = (name) => fs.existsSync(`${storeOf(repo)}/forge/acme-clock-1.0.0/${name}`);
    expect([exists('near'), exists('far'), fs.readdirSync(outside.path)]).toEqual([true, false, ['secret']]);
  });

  test.each([{ Puppetfile: `${PIN}\n=======\n` }, { Puppetfile: `# Time\r${PIN}\r` }, { 'r10k.yaml': 'forge: [' }])(
    'nothing is asked while a list cannot be read: %j',
    async (files) => {
      const forge = await start();
      const { code, stderr } = await install(folder({ ...site(PIN), ...files }), forge);
      expect([code, stderr, forge.requests]).toEqual([2, expect.stringContaining(Object.keys(files)[0]), []]);
    },
  );

  test('a store that cannot be written is no bug', async () => {
    const repo = folder(site(PIN));
    const result = await install(repo, await start(), [], { PPLINT_CACHE_DIR: repo.at('Puppetfile') });
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('clock: cannot write to the store') });
  });

  test('a killed run leaves no half module, and runs at once leave one whole', async () => {
    const many = Object.fromEntries(Array.from({ length: 1500 }, (_, index) => [`files/${index}`, 'x']));
    const [repo, forge] = [folder(site(PIN)), await start(forgeOf([release('acme-clock', '1.0.0', many)]))];
    const store = storeOf(repo);
    const counted = () =>
      fs.existsSync(`${store}/forge`) ? fs.readdirSync(`${store}/forge/acme-clock-1.0.0/files`).length : 'none';
    const env = { ...process.env, ...NO_PROXIES, PPLINT_CACHE_DIR: `${repo.path}.home` };
    const child = spawn(process.execPath, [BUNDLE, 'install', '--forge', forge.url], { cwd: repo.path, env });
    const ended = once(child, 'close');
    const isWriting = () => child.exitCode !== null || fs.readdirSync(store, { recursive: true }).length > 20;
    await expect.poll(isWriting, { interval: 5, timeout: 50_000 }).toBe(true);
    child.kill('SIGKILL');
    await ended;
    expect(['none', 1500]).toContain(counted());
    const runs = await Promise.all([1, 2, 3].map(() => install(repo, forge)));
    expect([runs.map(({ code }) => code), counted()]).toEqual([[0, 0, 0], 1500]);
  });
});

describe('the Forge', () => {
  const tokensAt = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];

  test("is r10k.yaml's, unless that lets the Puppetfile choose, and has releases of its own", async () => {
    const [a, b] = [
      await start(),
      await start(forgeOf([release('acme-clock', '1.0.0', clock('zone'))], { base: '/api' })),
    ];
    const settings = `:forge:\n  :baseurl: ${b.url}/api\n  authorization_token: Bearer of-file\n`;
    const repo = folder({ ...site(`forge '${a.url}'\n${PIN}`), 'r10k.yaml': settings });
    expect((await install(repo)).code).toBe(0);
    await repo.pplint('deps --outdated', { env: NO_PROXIES });
    expect([a.requests.length, b.requests.length, tokensAt(b), await errorsIn(repo)]).toEqual([
      0,
      3,
      ['Bearer of-file'],
      [],
    ]);
    await install(repo.write({ 'r10k.yaml': `${settings}  allow_puppetfile_override: true\n` }));
    expect(await errorsIn(repo)).toEqual(WRONG);
  });

  test("gets the user's token only if the user names it, and a server that it redirects to never", async () => {
    const mirror = await start();
    const forge = await start(({ url, headers }, response) =>
      headers.authorization
        ? response.writeHead(302, { location: mirror.url + url }).end()
        : response.writeHead(401).end(),
    );
    const repo = folder({ ...site(PIN), 'r10k.yaml': `forge: { baseurl: '${forge.url}' }` });
    expect((await install(repo, undefined, [], { PPLINT_FORGE_TOKEN: 's3cret' })).stderr).toMatch(/401.*--forge/);
    expect((await install(repo, undefined, [], { PPLINT_FORGE_TOKEN: 's3cret', PPLINT_FORGE: forge.url })).code).toBe(
      0,
    );
    expect([tokensAt(forge), tokensAt(mirror)]).toEqual([[undefined, 'Bearer s3cret'], [undefined]]);
  });

  test('takes a password as people write it, and shows none', async () => {
    const [repo, forge] = [folder(site(PIN)), await start()];
    const as = (login) => ({ url: forge.url.replace('//', `//${login}@`) });
    for (const login of ['me:se/cret', 'me:12/cret', 'me:se#cret']) {
      const { code, stderr } = await install(repo, as(login));
      expect([code, stderr.includes('cret'), stderr]).toEqual([2, false, expect.stringContaining('%2F')]);
    }
    await install(repo, as('me:50%off'));
    expect(tokensAt(forge)).toEqual([`Basic ${btoa('me:50%off')}`]);
  });

  test('at a wrong path is called that', async () => {
    const { url } = await start();
    expect((await install(folder(site(PIN)), { url: `${url}/wrong` })).stderr).toContain('below which /v3 lies');
  });

  test('is asked again after a dropped connection', async () => {
    let drops = 2;
    const forge = await start((request, response) =>
      drops-- > 0 ? request.destroy() : forgeOf(CLOCKS)(request, response),
    );
    expect((await install(folder(site(PIN)), forge)).code).toBe(0);
  });

  test('is not waited for behind a proxy that never answers', async () => {
    const proxy = await start();
    proxy.server.on('connect', (_, socket) => socket.on('error', () => {}).unref());
    const secure = { url: proxy.url.replace('http', 'https') };
    const { stderr } = await install(folder(site(PIN)), secure, ['--timeout', '0.2'], { HTTPS_PROXY: proxy.url });
    expect(stderr).toContain('did not answer within 0.2 s (HTTPS_PROXY is set)');
  });

  test('is reached through the proxy of the environment, but for NO_PROXY', async () => {
    const [repo, forge, proxy] = [folder(site(PIN)), await start(), await start()];
    const env = { HTTP_PROXY: proxy.url.replace('http://', 'me:50%word@') };
    await install(repo, forge, [], env);
    await repo.pplint(['deps', '--outdated', '--forge', forge.url], { env: { ...NO_PROXIES, ...env } });
    const asked = proxy.requests.map(({ url, headers }) => [new URL(url).origin, headers['proxy-authorization']]);
    expect([asked, forge.requests]).toEqual([Array(3).fill([forge.url, `Basic ${btoa('me:50%word')}`]), []]);
    await install(folder(site(PIN)), forge, [], { ...env, NO_PROXY: 'example.com, 127.0.0.1' });
    expect(forge.requests).toHaveLength(2);

    const tunnels = [];
    proxy.server.on('connect', ({ url }, socket) => tunnels.push(url) && socket.end('HTTP/1.1 407 Who\r\n\r\n'));
    const secure = { url: forge.url.replace('http', 'https') };
    const { stderr } = await install(folder(site(PIN)), secure, [], { HTTPS_PROXY: env.HTTP_PROXY });
    expect([tunnels[0], stderr.includes('word'), stderr]).toEqual([
      new URL(forge.url).host,
      false,
      expect.stringContaining('407'),
    ]);
  });
});
