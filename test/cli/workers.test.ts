// What a command says does not depend on the number of workers, nor on which of them did what.
import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const range = (length) => Array.from({ length }, (_, index) => index);
const filesOf = (count, file) => Object.fromEntries(range(count).map(file));

/** The nodes' names are in another order than their roles. Every third role clashes with the base. */
const SITE = {
  'manifests/site.pp': range(60)
    .map((n) => `node 'n${n}.example.com' { include role::r${n % 12} }\n`)
    .join(''),
  'modules/base/manifests/init.pp':
    "class base { 200.each |$n| { file { \"/${trusted['certname']}/${n}\": } }\n  package { 'tool': } }\n",
  'modules/base/manifests/linux.pp': 'class base::linux {}\n',
  ...filesOf(14, (n) => [
    `modules/role/manifests/r${n}.pp`,
    `class role::r${n} { include base\n  ${n % 3 ? "if $facts['kernel'] == 'Linux' { include base::linux }" : "package { 'tool':}"} }\n`,
  ]),
  ...filesOf(40, (n) => [
    `modules/lone/manifests/c${n}.pp`,
    `class lone::c${n} { include base\n  package { "${n % 5 ? `p${n}` : 'tool'}":} }\n`,
  ]),
};

const withWorkers = (count) => ({ env: { PPLINT_WORKERS: String(count), PPLINT_DEBUG: '1' } });

test.each([
  ['check --format json --no-cache', 'other nodes'],
  ['doctor --format json --no-cache', '"nodes": 60'],
  ['format --diff', 'lone/manifests/c39.pp'],
  ['affected --format json modules/base/manifests/linux.pp modules/role/manifests/r3.pp modules/gone.pp', 'Linux'],
])('%s', async (command, expected) => {
  const site = folder(SITE);
  const alone = await site.pplint(command, withWorkers(0));
  expect(alone.stdout).toContain(expected);
  for (const count of [1, 3]) expect(await site.pplint(command, withWorkers(count))).toEqual(alone);
});

/** Notes each thread that runs it. The main one waits until a worker has, so that it cannot do all the work itself. */
const spy = (fields, inWorker = '') => ({
  'pplint.yaml': 'custom_rules: [./spy.mjs]\n',
  'spy.mjs': `import { appendFileSync, readFileSync } from 'node:fs';
    import { isMainThread } from 'node:worker_threads';
    function note() {
      appendFileSync(process.env.SPY_LOG, isMainThread ? 'main\\n' : 'worker\\n');
      if (!isMainThread) { ${inWorker} }
      else if (process.env.SPY_WAITS && !readFileSync(process.env.SPY_LOG, 'utf8').includes('worker'))
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    }
    export default { name: 'spy', summary: '', why: '', bad: '', good: '', ${fields} create: note, checkCatalog: note };`,
});

/** The result, and the kinds of thread that did some work for it. */
async function spyOn(site, command, env, input?) {
  const log = folder({ log: '' });
  const result = await site.pplint(command, { input, env: { SPY_LOG: log.at('log'), ...env } });
  return [result, [...new Set(log.read('log').split('\n'))].filter(Boolean).sort().join()];
}

const ALONE = { PPLINT_WORKERS: '0' };
const HELPED = { PPLINT_WORKERS: '2', SPY_WAITS: '1' };

test('what workers found is cached, and follows an edit', async () => {
  const site = folder({ ...SITE, ...spy('parallel: true,') });
  const [fresh] = await spyOn(site, '--format json --no-cache', ALONE);
  expect(await spyOn(site, '--format json', HELPED)).toEqual([fresh, 'main,worker']);
  expect(await spyOn(site, '--format json', HELPED)).toEqual([fresh, '']);

  site.write({ 'modules/base/manifests/init.pp': "class base { package { 'p1': } }\n" });
  const [edited] = await spyOn(site, '--format json --no-cache', ALONE);
  expect(edited).not.toEqual(fresh);
  expect(await spyOn(site, '--format json', HELPED)).toEqual([edited, 'main,worker']);
});

test('a custom rule keeps a check in one thread, unless it says otherwise', async () => {
  const [{ code }, threads] = await spyOn(folder({ ...SITE, ...spy('') }), '--no-cache', { PPLINT_WORKERS: '2' });
  expect([code, threads]).toEqual([1, 'main']);
});

test('what a failed worker had taken is done all the same', async () => {
  const site = folder({ ...SITE, ...spy('parallel: true,', 'process.exit(1);') });
  const [alone] = await spyOn(site, '--format json --no-cache', ALONE);
  expect(await spyOn(site, '--format json --no-cache', HELPED)).toEqual([alone, 'main,worker']);
});

test.runIf(availableParallelism() > 1)('many nodes in few files start a worker, and a few do not', async () => {
  const site = folder({ ...SITE, ...spy('parallel: true,') });
  expect((await spyOn(site, '--no-cache', { PPLINT_WORKERS: '', SPY_WAITS: '1' }))[1]).toBe('main,worker');
  site.write({ 'manifests/site.pp': 'node default { include role::r1 }\n' });
  expect((await spyOn(site, '--no-cache', { PPLINT_WORKERS: '' }))[1]).toBe('main');
});

test('workers see standard input', async () => {
  const site = folder({ ...SITE, ...spy('parallel: true,') });
  const command = '--format json --no-cache --stdin-filename modules/base/manifests/linux.pp';
  const input = "class base::linux { package { 'tool': } }\n";
  const [alone] = await spyOn(site, command, ALONE, input);
  expect(alone.stdout).toContain('(and 40 nodes)');
  expect(await spyOn(site, command, HELPED, input)).toEqual([alone, 'main,worker']);
});

test("workers see git's index and the last commit", async () => {
  const site = folder({ ...SITE, ...spy('parallel: true,') });
  const git = (...args) => site.run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args]);
  await git('init');
  await git('add', '.');
  await git('commit', '-m', 'Start');
  site.write({ 'modules/base/manifests/linux.pp': "class base::linux { package { 'tool': } }\n" });
  await git('add', '.');
  site.write({ 'modules/base/manifests/init.pp': 'class base {}\n' });
  const [alone] = await spyOn(site, '--staged --format json --no-cache', ALONE);
  expect(alone.stdout).toContain('(and 40 nodes)');
  expect(await spyOn(site, '--staged --format json --no-cache', HELPED)).toEqual([alone, 'main,worker']);
});
