import { expect, test } from 'vitest';
import { Faults } from './faults.ts';

const finding = (message) => ({ rule: 'r', severity: 'error', path: '/a.pp', start: 0, related: [], message });

test('what is said of several nodes is kept once, however short their names', () => {
  const faults = new Faults();
  for (const name of ['a', 'db', 'e']) {
    faults.add({ kind: 'node', name }, finding(`Package['db'] is declared twice for node ${name}`));
    faults.add({ kind: 'node', name }, finding(`${name} has both role::a and role::db`));
  }
  const nodes = ['node a', 'node db', 'node e'];
  expect(faults.list()[0].sightings).toEqual({
    "Package['db'] is declared twice for node ": nodes,
    ' has both role::a and role::db': nodes,
  });
});
