import { expect, test } from 'vitest';
import { applyBaseline, writeBaseline } from './baseline.ts';
import { brief, linterFor } from './test-support/lint.ts';

async function run(text) {
  const linter = linterFor({ 'a.pp': text });
  return { findings: (await linter.check(['/repo'])).findings, place: { directory: '/repo', host: linter.inputs } };
}

async function newFindings(before, after) {
  const [old, now] = [await run(before), await run(after)];
  return brief(applyBaseline(now.findings, writeBaseline(old.findings, old.place), now.place));
}

test.each([
  ['moved lines', '$a = foo\n', '\n\n$b = 1\n$a = foo\n', []],
  ['formatting', '$a=[foo,bar]\n', '$a = [\r\n  foo,\r\n  bar,\r\n]\r\n', []],
  ['one more of the same', '$a = foo\n', '$b = foo\n$a = foo\n', ['a.pp:1 no_foo']],
  ['another rule', '$a = foo\n', '$a = bar\n', ['a.pp:1 no_bar']],
  ['a syntax error', '$a = )\n', '$a = )\n', ['a.pp:1 syntax error']],
])('%s', async (_, before, after, expected) => {
  expect(await newFindings(before, after)).toEqual(expected);
});

test('format version 1 keeps its exact form', async () => {
  const { findings, place } = await run('$a = foo\n$b = bar\n');
  expect(JSON.parse(writeBaseline(findings, place))).toMatchInlineSnapshot(`
    {
      "files": {
        "a.pp": [
          "no_bar 62cdb702 b7da2863",
          "no_foo 0beec7b5 8150c69a",
        ],
      },
      "version": 1,
    }
  `);
});

test.each([
  ['<<<<<<< HEAD', 'not valid JSON'],
  ['[]', 'not a baseline'],
  ['{"version": 2}', 'needs a newer pplint'],
  ['{"version": 1, "files": {"a.pp": [3]}}', 'entries for a.pp are damaged'],
])('refuses %s', async (text, message) => {
  const { findings, place } = await run('$a = foo\n');
  expect(() => applyBaseline(findings, text, place)).toThrow(message);
});
