import fc from 'fast-check';
import { expect, test } from 'vitest';
import { open } from '../test-support/open.ts';

test('the variables of an inline template keep their places, whatever escapes come before them', () => {
  const pieces = [
    '\\\\',
    '\\n',
    '\\s',
    '\\"',
    "\\'",
    '\\$',
    '\\q',
    '\\u00e9',
    '\\u{1F600}',
    '😀',
    '\n  ',
    '\r\n  ',
    '\\\n  ',
    ' ',
    'n',
    '${x}',
  ];
  const template = fc.array(fc.constantFrom(...pieces, '<%= @name %>', '<%= @name %>'), { maxLength: 10 });
  const quoted = fc.constantFrom(
    (text) => `f('${text}')`,
    (text) => `f("${text}")`,
    ...['E', '"E"/', 'E/L'].map((tag) => (text) => `f(@(${tag}))\n  ${text}\n  | E\n`),
  );
  fc.assert(
    fc.property(template, quoted, (parts, quote) => {
      const { analysis, file } = open(quote(parts.join('')));
      const { reads } = analysis.inlineErbVariables(file, file.tree.statements[0].arguments[0]);
      expect(reads.map(({ expression }) => expression)).toEqual(
        [...file.text.matchAll(/@name/g)].map(({ index }) => ({ start: index, end: index + 5 })),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
