import { expect, test } from 'vitest';
import { linterFor, wordRule } from './test-support/lint.ts';

const fix = async (text, rules, unsafe = false) =>
  (await linterFor({ 'a.pp': text }, { rules }).fix('/repo/a.pp', { unsafe }))?.text;

test('a fix can feed another', async () => {
  expect(await fix('$a = foo\n', [wordRule('b', 'bar', 'baz'), wordRule('a', 'foo', 'bar')])).toBe('$a = baz\n');
});

test('of two fixes on one place, one is applied', async () => {
  expect(await fix('$a = foo\n', [wordRule('a', 'foo', 'one'), wordRule('b', 'foo', 'two')])).toBe('$a = one\n');
});

test('fixes that undo each other leave the file alone', async () => {
  expect(await fix('$a = foo\n', [wordRule('a', 'foo', 'bar'), wordRule('b', 'bar', 'foo')])).toBeUndefined();
});

test('a fix that breaks the file is dropped, and the others stay', async () => {
  const rules = [wordRule('a', 'foo', '('), wordRule('b', 'bar', 'baz')];
  expect(await fix('$a = [bar, foo, bar]\n', rules)).toBe('$a = [baz, foo, baz]\n');
});

test('a file that stays broken is not fixed', async () => {
  expect(await fix('$a = foo\n$b = )\n', [{ ...wordRule('a', 'foo', 'bar'), onBrokenCode: true }])).toBeUndefined();
});

test('unsafe fixes wait to be asked for, and suggestions are never applied', async () => {
  const rules = [wordRule('a', 'foo', 'one', 'unsafe'), wordRule('b', 'bar', 'two', 'suggestion')];
  expect(await fix('$a = [foo, bar]\n', rules)).toBeUndefined();
  expect(await fix('$a = [foo, bar]\n', rules, true)).toBe('$a = [one, bar]\n');
});

test('an ignored finding is not fixed', async () => {
  expect(await fix('$a = foo # lint:ignore:a\n', [wordRule('a', 'foo', 'bar')])).toBeUndefined();
});

test("a fix takes the file's line endings", async () => {
  expect(await fix('$a = foo\r\n', [wordRule('a', 'foo', '[\n]')])).toBe('$a = [\r\n]\r\n');
});
