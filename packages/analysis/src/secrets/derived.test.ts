import { expect, test } from 'vitest';
import { derivedSecrets } from './derived.ts';

test('a secret is followed through a chain of any length', () => {
  const chain = Array.from({ length: 10_000 }, (_, step) => ({
    inputs: () => [`<a${step}>`],
    outputs: [`<a${step + 1}>`],
  }));
  const secrets = derivedSecrets(chain, (text) => (text === '<a0>' ? [{ start: 0, end: text.length }] : []));
  expect(secrets.at(-1).onlyIf()).toBe(true);
});
