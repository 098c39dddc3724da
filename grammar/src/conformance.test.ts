import { expect, test } from 'vitest';
import { Lines, parse, toPn } from './index.ts';
import { syntaxCases } from './test-support/cases.ts';

test.each(syntaxCases.filter(({ ok }) => ok))('accepts $name', ({ source, dialect, pn }) => {
  const parsed = parse(source, dialect);
  expect(parsed.errors).toEqual([]);
  expect(parsed.recovered).toBe(false);
  if (pn !== null) expect(toPn(parsed)).toBe(pn);
});

test.each(syntaxCases.filter(({ ok }) => !ok))('rejects $name', ({ source, dialect, line }) => {
  const [error] = parse(source, dialect).errors;
  expect(error).toBeDefined();
  // Puppet often names the line after the cause.
  if (line !== null) expect(Math.abs(new Lines(source).lineAt(error.start) - line)).toBeLessThanOrEqual(1);
});
