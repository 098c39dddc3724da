import fc from 'fast-check';
import { expect, test } from 'vitest';
import { didYouMean, Spellings } from './suggest.ts';

test.each([
  ['ngnix', ['apache', 'nginx'], 'nginx'],
  ['Nginx', ['nginy', 'nginx'], 'nginx'],
  ['profile::web', ['profile::db'], undefined],
  ['documentroot', ['document_roots', 'document_root'], 'document_root'],
  ['a', ['b'], undefined],
  ['same', ['same'], undefined],
])('%s among %j', (word, candidates, meant) => expect(didYouMean(word, candidates)).toBe(meant));

test('many questions to many names get the answers that each would get alone', () => {
  const names = fc.string({ unit: fc.constantFrom(...'abcA_:'), maxLength: 14, size: 'max' });
  const slipped = (name, at) =>
    name.slice(0, at) + name.slice(at + 1, at + 2) + name.slice(at, at + 1) + name.slice(at + 2);
  const property = fc.property(
    fc.array(names, { minLength: 200 }),
    fc.array(names, { minLength: 60 }),
    (known, others) => {
      const spellings = new Spellings(known);
      for (const word of [...others, ...known.slice(0, 60).map((name, index) => slipped(name, index % 12))]) {
        expect(spellings.nearest(word)).toBe(didYouMean(word, known));
        expect(spellings.within(word, 2)).toEqual(new Spellings(known).within(word, 2));
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 10 });
});
