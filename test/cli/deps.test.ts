// Every run with --outdated passes --forge with the address of a server that the test starts on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { forgeUrl, PUBLIC_FORGE } from '@pplint/project';
import { expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const repo = folder({
  Puppetfile: "mod 'a/stdlib', '8.6.0'\nmod 'a-old', '1.0.0'\nmod 'a/gone'\nmod 'ntp', git: 'u', tag: 'v1.0.0'\n",
  'modules/ntp/metadata.json':
    '{ "version": "1.0.0", "dependencies": [{ "name": "a/stdlib", "version_requirement": ">= 9.0.0" }] }',
  'modules/ntp/manifests/init.pp': '',
  'site/profile/manifests/init.pp': '',
});
const RECORDS = {
  'a-stdlib': { current_release: { version: '9.7.0' }, deprecated_at: null },
  'a-old': {
    current_release: { version: '1.0.1' },
    deprecated_at: '2020-01-01',
    deprecated_for: 'Moved\u001b[2J',
    superseded_by: { slug: 'b-new' },
  },
};

async function outdated(handler, args = []) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    return await repo.pplint([
      'deps',
      '--outdated',
      '--forge',
      `http://me:secret@127.0.0.1:${server.address().port}/mirror/`,
      ...args,
    ]);
  } finally {
    server.close().closeAllConnections();
  }
}

function answer(request, response) {
  const record = RECORDS[/^\/mirror\/v3\/modules\/([\w-]+)/.exec(request.url)[1]];
  response.writeHead(record ? 200 : 404).end(JSON.stringify(record ?? { message: '404 Not Found' }));
}

test.concurrent('adds the newest versions, and asks only for Forge modules', async () => {
  const seen = [];
  const { code, stdout } = await outdated((request, response) => {
    seen.push([
      request.url.split(/[/?]/)[4],
      request.headers['user-agent'].split('/')[0],
      request.headers.authorization,
    ]);
    answer(request, response);
  });
  expect(code).toBe(0);
  expect(seen.sort()).toEqual(
    ['a-gone', 'a-old', 'a-stdlib'].map((slug) => [slug, 'pplint', `Basic ${btoa('me:secret')}`]),
  );
  expect(stdout.replace(/ +/g, ' ')).toBe(`MODULE DECLARED INSTALLED LATEST STEP REQUIRED BY
gone any - not found
ntp git v1.0.0 1.0.0 -
old 1.0.0 - 1.0.1 patch, deprecated
stdlib 8.6.0 - 9.7.0 major ntp (needs >= 9.0.0)

a-old is deprecated in favour of b-new: Moved\\u{1b}[2J
`);
});

test.concurrent('tries again after a rate limit', async () => {
  let refusals = 2;
  const limited = (request, response) =>
    refusals-- > 0 ? response.writeHead(429, { 'retry-after': '0' }).end() : answer(request, response);
  const { code, stdout } = await outdated(limited, ['--format', 'json']);
  expect([code, JSON.parse(stdout).map(({ forge }) => forge?.step)]).toEqual([
    0,
    [undefined, undefined, 'patch', 'major'],
  ]);
});

test.concurrent.each([
  ['try again in 3600 s', (_, response) => response.writeHead(429, { 'retry-after': '3600' }).end(), []],
  ['a-gone, a-old, a-stdlib: the Forge at', (_, response) => response.writeHead(403).end('{"message":"no"}'), []],
  ['has none of the modules', (_, response) => response.writeHead(404).end(), []],
  ['JSON of the v3 API', (_, response) => response.end('<html>'), []],
  ['cannot reach http://127.0.0.1', (request) => request.destroy(), []],
  ['did not answer within 0.2 s', () => {}, ['--timeout', '0.2']],
])('says "%s", and still prints the table', async (message, handler, args) => {
  const { code, stdout, stderr } = await outdated(handler, args);
  expect([code, stdout, stderr]).toEqual([2, expect.stringContaining('stdlib'), expect.stringContaining(message)]);
  expect(stderr).not.toContain('secret');
});

test.concurrent('one refusal does not keep the others from being asked', async () => {
  const { code, stdout, stderr } = await outdated((request, response) =>
    request.url.includes('a-gone') ? response.writeHead(403).end() : answer(request, response),
  );
  expect([code, stderr]).toEqual([2, expect.stringMatching(/a-gone: .* 403/)]);
  expect(stdout).toMatch(/1\.0\.1[^]*9\.7\.0/);
});

test.concurrent('a broken Puppetfile is named with its line', async () => {
  const result = await folder({ Puppetfile: "mod 'a/b'\nmod 'a/c', 1.0.0\n" }).pplint('deps');
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('Puppetfile:2: a version needs quotes') });
});

test("the Forge's web site stands for its API", () => {
  expect(forgeUrl('forge.puppetlabs.com').origin).toBe(PUBLIC_FORGE);
  expect(forgeUrl('ftp://forge.example.com')).toBeUndefined();
});
