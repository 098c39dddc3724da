import { parse } from '@pplint/grammar';
import { expect, test } from 'vitest';
import { damageOf } from './guard.ts';

test.each([
  ['$a=[1,2]', '$a = [\n  1,\n  2,\n]\n', undefined],
  ['$a = 1', '$a =', /does not parse/],
  ['$a = 0644', '$a = 420', /means something else/],
  ['$a = [1]', '$a = [1, 1]', /means something else/],
  ["$a = 'b\r\n'", "$a = 'b\n'", /means something else/],
  ['$a = @(E)\n b\nE\n', '$a = @(E)\n  b\nE\n', /means something else/],
  ['$a = 1 # b', '$a = 1', /comment/],
  ['$a = 1 # b', '$a = 1 # c', /comment/],
  ['$a = 1 # lint:ignore:b', '$a = 1\n# lint:ignore:b', /comment/],
])('%j to %j', (before, after, damage) => {
  expect(damageOf(parse(before), parse(after))).toEqual(damage && expect.stringMatching(damage));
});
