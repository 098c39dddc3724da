import { expect, test } from 'vitest';
import { open, SITE } from '../test-support/repo.ts';

const KNOCKOUT = { strategy: 'deep', knockout_prefix: '--' };

/** The merge, the values from the highest level down, and what Puppet 8 gives. */
// prettier-ignore
const CASES = [
  ['deep', [{ a: { y: 1 } }, { a: false }, { a: { x: 1 } }], { a: { x: 1, y: 1 } }],
  ['deep', [{ a: ['x', 'y', 'x'] }, { b: 1 }], { a: ['x', 'y'], b: 1 }],
  ['deep', [{ a: null }, { a: 1 }], { a: 1 }],
  ['deep', [{}, 'low'], 'low'],
  ['deep', [['b', 'a'], ['c', 'a']], ['c', 'a', 'b']],
  [KNOCKOUT, [['--a', 'c'], ['a', 'b']], ['b', 'c']],
  [KNOCKOUT, [['--a'], ['b'], ['a']], ['a', 'b']],
  [KNOCKOUT, [['--', 'c'], ['a', 'b']], ['c']],
  [KNOCKOUT, [{ a: '--' }, { a: { b: 1 } }], { a: '' }],
  [KNOCKOUT, [{ a: { x: '--', y: '--' } }, { a: 1 }], { a: { x: '--', y: '' } }],
  [KNOCKOUT, [['--a']], ['--a']],
  [{ strategy: 'deep', sort_merged_arrays: true }, [['b'], ['c', 'a']], ['a', 'b', 'c']],
  [{ strategy: 'deep', sort_merged_arrays: true }, [['b'], [1]], 'fails'],
  [{ strategy: 'deep', merge_hash_arrays: true }, [[{ a: 1 }, { c: 1 }], [{ b: 1 }]], [{ a: 1, b: 1 }, { c: 1 }]],
  ['hash', [{ a: { x: 1 } }, { a: { y: 1 }, b: 1 }], { a: { x: 1 }, b: 1 }],
  ['hash', [{ a: 1 }, null], 'fails'],
  ['hash', ['alone'], 'alone'],
  ['unique', ['a', [['b'], 'a']], ['a', 'b']],
  ['unique', [['a', 'a']], ['a']],
  ['unique', [['a'], { b: 1 }], 'fails'],
];

test.each(CASES)('%j of %j is %j', (merge, values, expected) => {
  const hierarchy = ['options', ...values.keys()].map((name) => ({ name: `${name}`, path: `${name}.yaml` }));
  const { hiera } = open({
    ...SITE,
    'hiera.yaml': JSON.stringify({ version: 5, hierarchy }),
    'data/options.yaml': JSON.stringify({ lookup_options: { key: { merge } } }),
    ...Object.fromEntries(values.map((key, at) => [`data/${at}.yaml`, JSON.stringify({ key })])),
  });
  const { result } = hiera.lookup('key', () => undefined);
  expect(result).toEqual(
    expected === 'fails'
      ? { status: 'unknown', reason: expect.stringContaining('Puppet fails') }
      : { status: 'found', value: expected },
  );
});

test("the checkout's own path is no part of a glob", () => {
  const files = {
    ...SITE,
    'hiera.yaml': 'version: 5\nhierarchy: [{ name: A, glob: "*.yaml" }]',
    'data/a.yaml': 'key: 1',
  };
  const folder = 'p[1]{a,b}*%{x}';
  const { hiera } = open(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])),
    folder,
  );
  expect(hiera.lookup('key', () => undefined).result).toEqual({ status: 'found', value: 1 });
});
