import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callsFunction, textsAround } from './interpolation.ts';

test.each([
  ['%{facts.os.family}.yaml', false],
  ["a/%{ literal('%') }", true],
  ['%{scope("tier")}', true],
  ["%{lookup('a')", false],
])('%s calls a function: %s', (text, expected) => {
  expect(callsFunction(text)).toBe(expected);
});

test('the texts around interpolations are as they are written', () => {
  expect(textsAround("a%{}b%{literal('%')}%{c")).toEqual(['a', 'b', '%{c']);
  const texts = fc.array(fc.constantFrom('%', '{', '}', '%{', 'a', '\n')).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(texts, (text) => void expect(textsAround(text)).toEqual(text.split(/%\{[^}]*\}/))),
    { seed: 1 },
  );
});
