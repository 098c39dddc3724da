// What a command says does not depend on the number of workers, nor on which of them did what.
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
  ['format --diff', 'lone/manifests/c39.pp'],
  ['affected --format json modules/base/manifests/linux.pp modules/role/manifests/r3.pp modules/gone.pp', 'Linux'],
])('%s', async (command, expected) => {
  const site = folder(SITE);
  const alone = await site.pplint(command, withWorkers(0));
  expect(alone.stdout).toContain(expected);
  for (const count of [1, 3]) expect(await site.pplint(command, withWorkers(count))).toEqual(alone);
});
