// The snippets hold what puppet-lint 4.3 and the Vox Pupuli plugins answered. The reports are faults of theirs to avoid.
import { readFileSync } from 'node:fs';
import { Linter } from '@pplint/linter';
import { MemoryHost } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { describe, expect, test } from 'vitest';

function cases(name) {
  const lines = readFileSync(new URL(`cases/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line, index) => ({ number: index + 1, ...JSON.parse(line) }));
}

async function run(settings, name, source) {
  const path = `/repo/${name}`;
  const linter = new Linter({
    host: new MemoryHost({ [path]: source }),
    cwd: '/repo',
    ruleSet,
    settings,
    noConfig: true,
  });
  const { findings, failures } = await linter.check([path]);
  expect(failures).toEqual([]);
  return { findings, text: (await linter.fix(path, { unsafe: true }))?.text ?? source };
}

describe.each([
  ['LF', (text) => text],
  ['CRLF', (text) => text.replace(/\r?\n/g, '\r\n')],
])('with %s', (_, saved) => {
  test.each(cases('puppet-lint-snippets'))(
    'snippet $number: $check',
    async ({ check, path, source, problems, fixed }) => {
      const { findings, text } = await run({ onlyChecks: [check] }, path, saved(source));
      const lines = findings.filter(({ rule }) => rule === check).map(({ line }) => line);
      expect(new Set(lines)).toEqual(new Set(problems.map(([line]) => line)));
      // Text without a line break does not show which kind its file uses.
      if (fixed !== null) expect(text).toBe(source.includes('\n') ? saved(fixed) : fixed);
    },
  );

  test.each(cases('puppet-lint-reports'))('report: $name', async ({ path, source, must, must_not: mustNot, fixed }) => {
    const { findings, text } = await run({ presets: ['puppet-lint'] }, path, saved(source));
    expect(findings.map(({ rule, line }) => [rule, line])).toEqual(expect.arrayContaining(must));
    expect(findings.filter(({ rule }) => mustNot.includes(rule))).toEqual([]);
    if (fixed !== null) expect(text).toBe(saved(fixed));
  });
});
