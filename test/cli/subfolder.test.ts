// The user works from the top of a repository that holds more than one environment's code.
import { expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const environment = (at, port) => ({
  [`${at}/hiera.yaml`]: 'version: 5\n',
  [`${at}/data/common.yaml`]: `base::port: ${port}\n`,
  [`${at}/manifests/site.pp`]: 'node a { include base }\n',
  [`${at}/modules/base/manifests/init.pp`]: 'class base ($port) { notify { "port ${port}": } }\n',
});
const TOP = { '.git/HEAD': '', 'ansible/hosts.yaml': 'all: {}\n' };
const one = folder({ ...TOP, ...environment('infra/puppet', 22) });
const several = folder({ ...TOP, ...environment('environments/dev', 1), ...environment('environments/production', 2) });

test.concurrent('commands find the one environment', async () => {
  expect((await one.pplint('catalog a')).stdout).toContain('port 22');
  expect((await one.pplint('lookup base::port')).stdout).toContain('base::port = 22');
  expect(JSON.parse((await one.pplint('doctor --format json')).stdout)).toMatchObject({
    root: 'infra/puppet',
    nodes: 1,
  });
  const { stdout } = await one.pplint('affected --format json infra/puppet/data/common.yaml');
  expect(JSON.parse(stdout).nodes).toMatchObject([{ name: 'a', certain: true }]);
});

test.concurrent('of several they take production and say so, and affected answers for each', async () => {
  const { stdout, stderr } = await several.pplint('catalog a');
  expect([stdout, stderr]).toEqual([expect.stringContaining('port 2'), expect.stringContaining('environments/dev')]);
  const affected = await several.pplint('affected --format json environments/dev/data/common.yaml');
  expect(JSON.parse(affected.stdout)).toMatchObject({ nodes: [{ name: 'a in environments/dev' }], unplaced: [] });
});
