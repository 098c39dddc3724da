// Runs that are large enough to start workers.
import { expect, test } from 'vitest';
import { BUNDLE, scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const NUMBERS = Array.from({ length: 1200 }, (_, index) => String(index).padStart(4, '0'));
const pathOf = (number) => `modules/big/manifests/c${number}.pp`;

const largeRepo = () =>
  folder({
    'manifests/site.pp': "node default { package { 'p0007': }\n  include big::c0007 }\n",
    ...Object.fromEntries(NUMBERS.map((n) => [pathOf(n), `# Documented.\nclass big::c${n} { package { "p${n}":}}\n`])),
  });

const EXPECTED = [
  ...NUMBERS.map((number) => `${pathOf(number)} double_quoted_strings`),
  `${pathOf('0007')} duplicate_declaration`,
].sort();

test('a check reports each finding once, and caches what all threads found', async () => {
  const repo = largeRepo();
  const first = await repo.pplint('--format json');
  expect([first.code, first.stderr]).toEqual([1, '']);
  expect(
    JSON.parse(first.stdout)
      .map(({ path, rule }) => `${path} ${rule}`)
      .sort(),
  ).toEqual(EXPECTED);
  expect(await repo.pplint('--format json')).toEqual(first);

  repo.write({ [pathOf('0007')]: '# Documented.\nclass big::c0007 {}\n' });
  const after = await repo.pplint('--format json');
  expect([after.code, JSON.parse(after.stdout).length]).toEqual([0, NUMBERS.length - 1]);
});

test('format lists and rewrites each file, in order', async () => {
  const repo = largeRepo();
  expect((await repo.pplint('format --check modules')).stdout).toBe(
    NUMBERS.map((number) => `${pathOf(number)}\n`).join(''),
  );
  repo.write({ [pathOf('1199')]: 'class big::c1199 {' });
  const { code, stderr } = await repo.pplint('format --check modules');
  expect(code).toBe(1);
  expect(stderr).toMatch(/c1199.pp:1:\d+: not formatted[^]*1199 files would change, 0 already tidy, 1 not formatted/);
  await repo.pplint('format modules');
  expect(repo.read(pathOf('1198'))).toBe('# Documented.\nclass big::c1198 { package { "p1198": } }\n');
});

test.runIf(process.platform === 'linux')('a check finishes under a limit on address space', async () => {
  const script = 'ulimit -v 1500000; exec "$0" "$1" --no-cache --no-config';
  const { code, stdout } = await largeRepo().run('sh', ['-c', script, process.execPath, BUNDLE]);
  expect(code).toBe(1);
  expect(stdout).toContain('1 error and 1200 warnings');
});
