import { meetsRange } from '@pplint/project';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { solve } from './solve.ts';

const needsOf = (ranges) => Object.entries(ranges).map(([name, range]) => ({ name, slug: name, range }));

/** `forge` has the needs of each version of each module. */
async function solved(wanted, forge, settled = {}) {
  const { chosen, unmet, disputed } = await solve({
    needs: needsOf(wanted),
    settled: new Map(Object.entries(settled)),
    candidatesOf: async (slug) =>
      Object.entries(forge[slug] ?? {}).map(([version, needs]) => ({ slug, version, needs: needsOf(needs) })),
  });
  const versions = Object.fromEntries([...chosen].map(([name, { version }]) => [name, version]));
  return { versions, faults: [...unmet.map(({ name }) => name), ...disputed] };
}

test('the newest release is taken, and no pre-release before it', async () => {
  const forge = { a: { '1.9.0': {}, '1.10.0': {}, '1.11.0-rc1': {}, '2.0.0': {} } };
  expect(await solved({ a: '1.x' }, forge)).toEqual({ versions: { a: '1.10.0' }, faults: [] });
});

test('a pin that is too old takes an older dependant, and one that is too new does not', async () => {
  const forge = { a: { '1.0.0': { b: '>= 1.0.0' }, '2.0.0': { b: '2.x' } } };
  expect((await solved({ a: '*' }, forge, { b: '1.0.0' })).versions).toEqual({ a: '1.0.0' });
  expect((await solved({ a: '*' }, forge, { b: '3.0.0' })).versions).toEqual({ a: '2.0.0' });
});

test('what cannot be had or agreed on is named, and the rest is chosen', async () => {
  const forge = { a: { '1.0.0': { b: '2.x' } }, b: { '1.0.0': {}, '2.0.0': {} } };
  expect(await solved({ a: '*', b: '1.x', c: '*' }, forge)).toEqual({
    versions: { a: '1.0.0', b: '1.0.0' },
    faults: ['c', 'b'],
  });
});

test('if some choice suits all, the one that is made does', async () => {
  const [NAMES, VERSIONS] = [
    ['a', 'b', 'c'],
    ['1.0.0', '2.0.0', '3.0.0'],
  ];
  const ranges = fc.dictionary(fc.constantFrom(...NAMES), fc.constantFrom('*', '1.x', '2.x', '>= 2.0.0', '< 3.0.0'));
  const each = (keys, value) => fc.record(Object.fromEntries(keys.map((key) => [key, value])));
  const all = VERSIONS.flatMap((a) => VERSIONS.flatMap((b) => VERSIONS.map((c) => ({ a, b, c }))));
  const property = fc.asyncProperty(ranges, each(NAMES, each(VERSIONS, ranges)), async (wanted, forge) => {
    const suits = (versions) =>
      [wanted, ...Object.entries(versions).map(([name, version]) => forge[name][version])]
        .flatMap(needsOf)
        .every(({ name, range }) => meetsRange(versions[name], range));
    const { versions, faults } = await solved(wanted, forge);
    expect(faults.length === 0).toBe(suits(versions));
    if (all.some(suits)) expect(faults).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
