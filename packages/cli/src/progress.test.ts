import { afterEach, expect, test, vi } from 'vitest';
import { during, withProgress } from './progress.ts';
import { writeTo } from './terminal.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** What is written to standard error, with `|` where the line is cleared. */
function writtenBy(isTTY, run) {
  let written = '';
  const stderr = { isTTY, listeners: () => [], on() {}, write: (text) => (written += text) };
  vi.useFakeTimers();
  vi.stubGlobal('process', { ...process, stderr, env: { TERM: 'xterm' } });
  run();
  return written.replaceAll('\r\x1b[K', '|');
}

const loopOf = (millisecondsEach) => () => {
  for (const item of withProgress('Counting', ['a', 'b', 'c'])) {
    vi.advanceTimersByTime(millisecondsEach);
    if (item === 'b') writeTo(process.stderr, 'a note\n');
  }
};

test('a long loop shows its count on a terminal, and makes way for other output', () => {
  expect(writtenBy(true, loopOf(1000))).toBe('|Counting: 1 of 3|a note\n|Counting: 2 of 3|');
});

test('a short loop shows nothing, nor does a long one in a log', () => {
  expect(writtenBy(true, loopOf(100))).toBe('a note\n');
  expect(writtenBy(false, loopOf(1000))).toBe('a note\n');
});

test('a single step is named until it ends', () => {
  expect(writtenBy(true, () => during('Evaluating', () => {}))).toBe('|Evaluating…|');
});
