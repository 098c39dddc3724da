import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchRegex, testRegex } from './regex.ts';

const atom = fc.constantFrom(
  ...String.raw`a b / . é \d \w \s \h \W \. \0 \u00e9 \x61 [ab] [^a] [^\n\/\0] [a-c\-] [[:alpha:]] \v 😀`.split(' '),
);
const anchor = fc.constantFrom(...String.raw`^ $ \A \z \Z \b (?=a) (?<!b)`.split(' '));
const repeat = fc.constantFrom('', '', '*', '+', '?', '{2}', '{,2}', '+?');
const { pattern } = fc.letrec((tie) => ({
  piece: fc.oneof(
    { maxDepth: 2 },
    fc.tuple(atom, repeat).map((parts) => parts.join('')),
    anchor,
    fc
      .tuple(fc.constantFrom('', '?:', '?i:', '?m:'), tie('pattern'), fc.option(tie('pattern')), repeat)
      .map(([kind, first, second, times]) => `(${kind}${first}${second === null ? '' : `|${second}`})${times}`),
  ),
  pattern: fc.array(tie('piece'), { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join('')),
}));
const text = fc.array(fc.constantFrom(...'aabAB/1 .-é\n\r\v😀'), { maxLength: 6 }).map((it) => it.join(''));

test('a test agrees with a match, whichever engine makes it', () => {
  fc.assert(
    fc.property(pattern, text, (written, value) => {
      // A repeat within a repeat is what calls for the other engine.
      const tangled = `${written}(x+)*`;
      const match = matchRegex(tangled, value);
      expect(testRegex(tangled, value)).toBe(match === undefined ? undefined : match !== null);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('a test is answered where a match would backtrack without end', () => {
  expect(testRegex(String.raw`\A(a+)+\z`, `${'a'.repeat(60)}!`)).toBe(false);
  expect(testRegex(String.raw`^\/([^\n\/\0]+\/*)*$`, `/${'a'.repeat(60)}`)).toBe(true);
});
