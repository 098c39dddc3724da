// Nodes share the evaluation of their bodies, and no catalog may show it.
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dump } from '../packages/catalog/src/test-support/dump.ts';
import { openSite } from '../packages/catalog/src/test-support/site.ts';
import { NODES, randomSite } from './test-support/random-sites.ts';

const RUNS = Number(process.env.FUZZ_ROUNDS ?? 60);
const SEED = Number(process.env.FUZZ_SEED ?? 13);

const entryPointsOf = (catalogs, files) => [
  ...catalogs.siteEntryPoints(),
  ...Object.keys(files).flatMap((path) => (path.endsWith('.pp') ? catalogs.entryPointsIn(`/repo/${path}`) : [])),
];

/** Each entry point, after the others and with the memo, beside the same in a site of its own without. */
function expectNoTrace(files, order: number[]) {
  const shared = openSite(files);
  const entryPoints = entryPointsOf(shared, files);
  const shuffled = entryPoints
    .map((it, index) => ({ it, rank: order[index % order.length] }))
    .sort((a, b) => a.rank - b.rank);
  for (const { it } of [...shuffled, ...shuffled.slice(0, 2)]) {
    const fresh = openSite(files, { isMemoOn: false });
    expect(JSON.stringify(dump(shared.evaluate(it)), undefined, 1)).toBe(
      JSON.stringify(dump(fresh.evaluate(it)), undefined, 1),
    );
  }
}

test('random sites get the same catalogs with and without the memo, in any order', { timeout: 3_600_000 }, () => {
  const order = fc.array(fc.nat(99), { minLength: 20, maxLength: 20 });
  fc.assert(fc.property(randomSite, order, expectNoTrace), { numRuns: RUNS, seed: SEED });
});

const someFacts = fc.record(
  {
    os: fc.record({ family: fc.constantFrom('Debian', 'RedHat') }),
    networking: fc.record({ domain: fc.constantFrom('example.com', 'example.org') }),
    kind: fc.constantFrom('a', 'z', true),
  },
  { requiredKeys: [] },
);

test('so do nodes with real facts, among those without', { timeout: 3_600_000 }, () => {
  const nodes = fc.array(fc.tuple(fc.constantFrom(...NODES), fc.option(someFacts, { nil: undefined })), {
    minLength: 6,
    maxLength: 6,
  });
  const property = fc.property(randomSite, nodes, (files, given) => {
    const shared = openSite(files);
    for (const [name, facts] of given) {
      const entryPoint = shared.findEntryPoint(name);
      if (!entryPoint) continue;
      const fresh = openSite(files, { isMemoOn: false });
      expect(dump(shared.evaluate(entryPoint, { facts }))).toEqual(dump(fresh.evaluate(entryPoint, { facts })));
    }
  });
  fc.assert(property, { numRuns: RUNS / 2, seed: SEED });
});

const CASES = new URL('cases/semantic/', import.meta.url);

test('so does every semantic case', () => {
  for (const name of fs.readdirSync(CASES).filter((it) => it.endsWith('.txt'))) {
    const [, ...parts] = fs.readFileSync(new URL(name, CASES), 'utf8').split(/^-- (.+) --\n/m);
    const files = parts.flatMap((part, index) => (index % 2 === 0 ? [[part, parts[index + 1]]] : []));
    expectNoTrace(Object.fromEntries(files), [3, 2, 1, 0]);
  }
});
