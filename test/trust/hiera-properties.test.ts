import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluatedAnswers, plainAnswers, randomHiera } from '../test-support/random-hiera.ts';

test('a lookup gives one answer, whether the node is described, evaluated, or one of many', () => {
  const compared = { known: 0, conditional: 0 };
  const property = fc.property(randomHiera, (files) => {
    const plain = plainAnswers(files);
    const others = { known: evaluatedAnswers(files), conditional: evaluatedAnswers(files, true) };
    for (const [how, answers] of Object.entries(others)) {
      for (const [at, answer] of answers.entries()) {
        // Where the role is open, a fault that needs several facts may go unreported.
        if (answer === 'unknown' || plain[at] === 'unknown' || (how === 'conditional' && plain[at] === 'fails'))
          continue;
        expect(answer).toEqual(plain[at]);
        compared[how]++;
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
  expect(Math.min(compared.known, compared.conditional)).toBeGreaterThan(40);
}, 60_000);
