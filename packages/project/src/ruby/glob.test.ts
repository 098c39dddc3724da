import { expect, test } from 'vitest';
import { MemoryHost } from '../memory-host.ts';
import { expandGlob } from './glob.ts';

const ROOT = '/p[1]{a,b}*';
const glob = (names, pattern) =>
  expandGlob(new MemoryHost(Object.fromEntries(names.map((name) => [`${ROOT}/${name}`, '']))), ROOT, pattern)
    ?.map((path) => path.slice(ROOT.length + 1))
    .join(' ');
const NAMES = '-.y B.y [a].y a.y z.y é.y .x.y .h/x.y a/a.y a/x.y a/z.y a/b/y.y a/b/c/z.y a.d/x.y b/x.y'.split(' ');

// Each answer is that of Ruby 3.1.
test.each([
  ['**/x.y', 'a/x.y a.d/x.y b/x.y'],
  ['**/**/z.y', 'a/b/c/z.y a/z.y z.y'],
  ['a/**', 'a/a.y a/b a/x.y a/z.y'],
  ['a/*/', 'a/b'],
  ['**/.h/*', '.h/x.y'],
  ['.*.y', '.x.y'],
  ['?x.y', ''],
  ['[.]x.y', ''],
  ['?.y', '-.y B.y a.y z.y é.y'],
  ['[!a].y', '-.y B.y z.y é.y'],
  ['[^a-z].y', '-.y B.y é.y'],
  ['[z-a].y', 'a.y z.y'],
  ['[a-].y', '-.y a.y'],
  ['[]a].y', ''],
  ['[a.y', ''],
  ['\\[a\\].y', '[a].y'],
  ['{a}.y', 'a.y'],
  ['{a.y', ''],
  ['{z,{B,a}}.y', 'z.y B.y a.y'],
  ['{b,a}/*.y', 'b/x.y a/a.y a/x.y a/z.y'],
  ['*/{z,x}.y', 'a/z.y a/x.y a.d/x.y b/x.y'],
  ['*/{b/y,a}.y', 'a/b/y.y a/a.y'],
  ['**/{z,x}.y', 'a/b/c/z.y a/x.y a/z.y a.d/x.y b/x.y z.y'],
  ['a/../z.y', 'z.y'],
  ['./a//x.y', 'a/x.y'],
])('%s gives %s', (pattern, expected) => {
  expect(glob(NAMES, pattern)).toBe(expected);
});

test('a long name that nearly fits many wildcards hides nothing', () => {
  const fitting = `${'b-'.repeat(40)}db`;
  expect(glob([`${'a-'.repeat(120)}x`, fitting], `${'*-'.repeat(40)}db`)).toBe(fitting);
});

test('braces that multiply without end are refused', () => {
  expect(glob(NAMES, '{a,b}'.repeat(40))).toBeUndefined();
});
