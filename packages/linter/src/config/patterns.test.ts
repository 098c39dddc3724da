import { expect, test } from 'vitest';
import { matchPatterns, matchWildcards } from './patterns.ts';

const MANY_STARS = `${'*a'.repeat(40)}*b`;

test.each([
  ['vendor/**/*.pp', ['vendor/a.pp', 'vendor/a/b/c.pp'], ['vendor.pp', 'x/vendor/a.pp', 'vendor/a.ppx']],
  ['**/a', ['a', 'x/a', 'x/y/a'], ['xa', 'a/x']],
  ['a?c', ['abc', 'a/c'], ['ac', 'abbc']],
  ['*ab', ['ab', 'aab', 'abab'], ['aba']],
  ['a.(b)+', ['a.(b)+'], ['axbb']],
  ['', [''], ['a']],
  [MANY_STARS, [`${'a'.repeat(200)}b`], ['a'.repeat(200)]],
  [`${'**/a/'.repeat(40)}b`, [`${'a/'.repeat(100)}b`], ['a/'.repeat(100)]],
])('the wildcards %s', (pattern, matching, others) => {
  expect([...matching, ...others].filter(matchWildcards(pattern))).toEqual(matching);
});

test.each([MANY_STARS, `${'**/'.repeat(40)}b`, `${'*?'.repeat(40)}b`])('the pattern %s comes to an end', (pattern) => {
  const matches = matchPatterns('/repo', [pattern]);
  expect(matches(`/repo/${'a/'.repeat(12)}${'a'.repeat(200)}`)).toBe(false);
});
