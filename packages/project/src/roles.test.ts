import { expect, test } from 'vitest';
import { baseProfileOf, layerOf, nameInLayer, roleOfDataFile } from './roles.ts';
import { open, SITE } from './test-support/repo.ts';

const site = (...classes) =>
  open({
    ...SITE,
    ...Object.fromEntries(
      classes.map((name) => [
        `modules/${name.replace('::', '/manifests/').replaceAll('::', '/')}.pp`,
        `class ${name} {}`,
      ]),
    ),
  });

test.each([
  ['role::web', 'role'],
  ['roles::db::main', 'role'],
  ['role', 'role'],
  ['::Profiles::Web', 'profile'],
  ['roleplay::web', 'component'],
  ['nginx::role::web', 'component'],
])('%s is in the layer %s', (name, layer) => {
  expect(layerOf(name)).toBe(layer);
});

test('a site can name its own modules', () => {
  const modules = { roles: ['acme_role'], profiles: [] };
  expect([layerOf('acme_role::web', modules), layerOf('role::web', modules)]).toEqual(['role', 'component']);
});

test.each([
  ['data/role/common/db/main.yaml', 'role::db::main'],
  ['data/roles/db/main.eyaml', 'role::db::main'],
  ['data/role/web.yaml', undefined],
  ['data/db/main.yaml', undefined],
])('%s is for the role %s', (path, expected) => {
  expect(roleOfDataFile(site('role::db::main'), `/repo/${path}`)).toBe(expected);
});

test('new roles and profiles go where the site has them', () => {
  const project = site('profiles::base');
  expect(nameInLayer(project, 'profile', 'web')).toBe('profiles::web');
  expect(nameInLayer(project, 'profile', 'profile::web')).toBe('profile::web');
  expect(nameInLayer(project, 'role', 'web')).toBe('role::web');
  expect([baseProfileOf(project), baseProfileOf(site())]).toEqual(['profiles::base', undefined]);
});
