import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixedStartOf, mayMatchNameFrom } from './partial-regex.ts';
import { matchRegex } from './regex.ts';

test.each([
  ['^web\\d+\\.east\\.', 'web12.', true],
  ['^web\\d+\\.east\\.', 'webx.', false],
  ['^web1.east', 'web1.', true],
  ['^(a\\.x|b\\.y)$', 'b.', true],
  ['^(a\\.x|b\\.y)$', 'c.', false],
  ['^db[0-9]{2}\\.', 'db123.', false],
  ['web', 'db1.', true],
  ['^(?!web)', 'web1.', true],
])('/%s/ may match a name that begins with %s: %s', (pattern, start, expected) => {
  expect(mayMatchNameFrom(pattern, start)).toBe(expected);
});

test('no name that matches is ruled out by its beginning', () => {
  const piece = fc.constantFrom('a', 'b', 'a?', 'b+', '\\.', '.', '[ab]', '(a|b\\.)', '(?:ab)*', 'a{2}', '|', '$');
  const pattern = fc.array(piece, { maxLength: 5 }).map((pieces) => `^${pieces.join('')}`);
  const name = fc.string({ unit: fc.constantFrom('a', 'b', '.'), maxLength: 6 });
  fc.assert(
    fc.property(pattern, name, fc.nat(6), (regex, text, length) => {
      if (!matchRegex(regex, text)) return;
      expect(mayMatchNameFrom(regex, text.slice(0, length))).toBe(true);
      expect(text.startsWith(fixedStartOf(regex))).toBe(true);
    }),
    { seed: 14, numRuns: 1_000 },
  );
});
