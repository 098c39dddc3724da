// Whatever the comments and line breaks, formatting keeps the code, comes to rest, and satisfies the layout rules.
import { format } from '@pplint/formatter';
import { parse, toPn } from '@pplint/grammar';
import { Linter } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { expect, test } from 'vitest';
import { syntaxCases } from '../grammar/src/test-support/cases.ts';
import { layoutRules } from '../rules/src/layout/index.ts';
import { diceOf } from './test-support/dice.ts';
import { generate, mutate } from './test-support/random-programs.ts';

const PROGRAMS = Number(process.env.PPLINT_RANDOM_PROGRAMS ?? 300);

const validCases = syntaxCases
  .filter(({ ok, dialect }) => ok && dialect !== 'epp')
  .map(({ source, dialect }) => ({ text: source, dialect }));

const commentsOf = (parsed) => parsed.comments.map(({ text }) => text.replaceAll(/\n */g, '\n'));

async function checkAll(samples, indentWidth, strictIndentVersion?) {
  const results = {};
  samples.forEach(({ text, dialect }, index) => {
    const options = { dialect, indentWidth, strictIndentVersion, lineWidth: [20, 40, 140][index % 3] };
    const result = format(text, options);
    const [before, after] = [parse(text, dialect), parse(result, dialect)];
    expect(toPn(after), text).toBe(toPn(before));
    expect(commentsOf(after), text).toEqual(commentsOf(before));
    expect(format(result, options), text).toBe(result);
    // Half of a construct can be out of the formatter's reach, and all of a file with a tangled heredoc.
    if (result === text || text.includes('fmt: off')) return;
    results[`/repo/${dialect === 'plan' ? 'plans' : 'manifests'}/case${index}.pp`] = result;
  });

  const settings = { indentWidth, strictIndentVersion, onlyChecks: layoutRules.map(({ name }) => name) };
  const linter = new Linter({ host: new MemoryHost(results), cwd: '/repo', ruleSet, settings, noConfig: true });
  const { findings, failures } = await linter.check(Object.keys(results));
  expect(failures).toEqual([]);
  const left = findings.filter(({ rule }) => rule !== 'syntax');
  expect(left.map(({ rule, line, path }) => `${rule} on line ${line} of\n${results[path]}`)).toEqual([]);
}

test('the valid syntax cases', () => checkAll(validCases, 2));

test('the valid syntax cases with other gaps', () => {
  const dice = diceOf(1);
  return checkAll(
    validCases.map(({ text, dialect }) => ({ text: mutate(text, dialect, dice), dialect })),
    4,
  );
});

test.each([
  [2, undefined],
  [2, 4],
  [4, 3],
])('generated programs, indented by %i as strict_indent %s wants', (indentWidth, version) => {
  const dice = diceOf(indentWidth);
  const programs = Array.from({ length: PROGRAMS / 2 }, () => generate(dice)).filter(
    (text) => parse(text).errors.length === 0,
  );
  expect(programs.length).toBeGreaterThan(PROGRAMS / 4);
  return checkAll(
    programs.map((text) => ({ text: mutate(text, 'manifest', dice), dialect: 'manifest' })),
    indentWidth,
    version,
  );
});
