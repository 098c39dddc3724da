import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from './parse.ts';
import { quote, singleQuoted } from './quoting.ts';

test.each([
  ['C:\\Temp', "'C:\\Temp'"],
  ['C:\\', "'C:\\\\'"],
  ["it's $5", "'it\\'s $5'"],
  ['$a\n', '"\\$a\\n"'],
])('%j is written %s', (text, expected) => {
  expect(quote(text)).toBe(expected);
});

test.each([singleQuoted, quote])('what %o writes is read back as the text', (write) => {
  const texts = fc.array(fc.constantFrom(...'\\\'"${}n é\n\t')).map((characters) => characters.join(''));
  const valueOf = (code) => parse(`$a = ${code}`).tree.statements[0].right.value;
  fc.assert(
    fc.property(texts, (text) => valueOf(write(text)) === text),
    { seed: 1 },
  );
});
