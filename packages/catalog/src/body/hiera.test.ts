import { Lookup } from '@pplint/project';
import { expect, test, vi } from 'vitest';
import { openSite } from '../test-support/site.ts';

test('nodes whose names and roles select no file with a key share the body that looks it up', () => {
  const nodes = Array.from({ length: 40 }, (_, index) => `node n${index} { $role = r${index} include app }`);
  const catalogs = openSite({
    'hiera.yaml': `version: 5
hierarchy: [{ name: all, paths: ['nodes/%{trusted.certname}.yaml', 'roles/%{role}.yaml', common.yaml] }]`,
    'data/nodes/n7.yaml': 'app::port: 7',
    'data/roles/r9.yaml': 'app::port: 9',
    'data/common.yaml': 'app::port: 80',
    'manifests/site.pp': nodes.join('\n'),
    'modules/app/manifests/init.pp': 'class app ($port) { notify { "p${port}": } }',
  });
  const lookups = vi.spyOn(Lookup.prototype, 'find');
  const titles = catalogs.siteEntryPoints().map((it) => catalogs.evaluate(it).resources.at(-1).title);
  expect(new Set(titles)).toEqual(new Set(['p7', 'p9', 'p80']));
  expect(lookups).toHaveBeenCalledTimes(3);
  lookups.mockRestore();
});
