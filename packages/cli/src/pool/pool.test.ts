import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Claims } from './claims.ts';
import { workersFor } from './size.ts';

afterEach(() => vi.unstubAllEnvs());

const range = (length) => Array.from({ length }, (_, index) => index);

test('each item is taken once, however the threads take turns', () => {
  const turns = fc.array(fc.nat(), { maxLength: 60 });
  const property = fc.property(fc.nat(40), fc.integer({ min: 1, max: 6 }), turns, (count, threads, order) => {
    const claims = Claims.forItems(count);
    const takers = range(threads).map((thread) =>
      new Claims(claims.shared).take(thread, threads, range(count), { isAtHand: (item) => item % 7 === thread }),
    );
    const taken = order.flatMap((turn) => takers[turn % threads].next().value ?? []);
    for (const taker of takers) taken.push(...taker);
    expect(taken.sort((a, b) => a - b)).toEqual(range(count));
    expect(claims.done).toBe(count);
  });
  fc.assert(property, { seed: 1 });
});

test("a thread takes what is at hand, then its own stretch, then the others' from their ends", () => {
  const taken = Claims.forItems(9).take(1, 3, range(9), { isAtHand: (item) => item === 7 });
  expect([...taken]).toEqual([7, 3, 4, 5, 2, 1, 0, 8, 6]);
});

test.each([
  ['a small job', 399, 16, 64, 0],
  ['the work', 900, 16, 64, 2],
  ['the cores', 9000, 2, 64, 1],
  ['one core', 9000, 1, 64, 0],
  ['the memory', 9000, 16, 3.5, 2],
  ['little memory', 9000, 16, 0.5, 0],
  ['the most that pays', 9000, 64, 256, 7],
])('the workers are limited by %s', (_, work, cores, gigabytes, expected) => {
  vi.stubEnv('PPLINT_WORKERS', '');
  expect(workersFor(work, () => ({ cores, memory: gigabytes * 2 ** 30 }))).toBe(expected);
});

test('PPLINT_WORKERS sets their number', () => {
  vi.stubEnv('PPLINT_WORKERS', '3');
  expect(workersFor(1)).toBe(3);
  vi.stubEnv('PPLINT_WORKERS', '0');
  expect(workersFor(9000)).toBe(0);
  vi.stubEnv('PPLINT_WORKERS', 'many');
  expect(() => workersFor(1)).toThrow("PPLINT_WORKERS takes a whole number from 0 to 64, not 'many'");
});
