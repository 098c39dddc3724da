import { expect, test } from 'vitest';
import { autoloadedName, autoloadFile } from './autoload-paths.ts';

test.each([
  ['class', 'a', 'manifests/init.pp'],
  ['resourceType', 'a::b::c', 'manifests/b/c.pp'],
  ['function', 'a::init', 'functions/init.pp'],
  ['dataType', 'a::b', 'types/b.pp'],
  ['plan', 'a', 'plans/init.pp'],
])('the %s %s belongs in %s', (kind, name, file) => {
  expect([autoloadFile(kind, name), autoloadedName('a', file)]).toEqual([file, name]);
});

test.each(['examples/init.pp', 'manifests.pp', 'plans/a.yaml'])('Puppet looks for no name in %s', (file) => {
  expect(autoloadedName('a', file)).toBeUndefined();
});
