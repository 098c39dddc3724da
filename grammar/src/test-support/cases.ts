import { readFileSync } from 'node:fs';

const DIALECTS = { pp: 'manifest', epp: 'epp', plan: 'plan' };

/** Each case has the verdict, line and tree that test/oracles/puppet-parse gave for it. */
export const syntaxCases = readFileSync(new URL('../../../test/cases/syntax.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line))
  .map((row) => ({ ...row, dialect: DIALECTS[row.kind] }));
