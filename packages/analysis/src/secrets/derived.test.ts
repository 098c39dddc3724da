import { expect, test } from 'vitest';
import { derivedSecrets } from './derived.ts';

test('a secret is followed through a chain of any length', () => {
  const chain = Array.from({ length: 20_000 }, (_, step) => ({
    inputs: () => [`<${step}>`],
    outputs: [`<${step + 1}>`],
  }));
  const secrets = derivedSecrets(chain, (text) => {
    const isSecret = text === '<0>' || secrets[Number(text.slice(1, -1)) - 1].onlyIf();
    return isSecret ? [{ start: 0, end: text.length }] : [];
  });
  expect(secrets.at(-1).onlyIf()).toBe(true);
});
