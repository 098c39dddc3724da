import { readFileSync } from 'node:fs';
import fc from 'fast-check';

const DIALECTS = { pp: 'manifest', epp: 'epp', plan: 'plan' };

/** Each case has the verdict, line and tree that test/oracles/puppet-parse gave for it. */
export const syntaxCases = readFileSync(new URL('../../../test/cases/syntax.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line))
  .map((row) => ({ ...row, dialect: DIALECTS[row.kind] }));

const INSERTS = [
  ...`{}[](),;:.?|@='"\\$#/*-\n ‘–`,
  '=>',
  '${',
  '::',
  '<%',
  '%>',
  '<%=',
  '<|',
  '@(A)',
  'else ',
  'class ',
];

const edit = fc.record({
  place: fc.noBias(fc.nat()),
  insert: fc.oneof({ arbitrary: fc.constantFrom(...INSERTS), weight: 2 }, fc.constant('')),
  cut: fc.constantFrom(0, 0, 1, 1, 2, Infinity),
});

function edited(text, { place, insert, cut }) {
  const at = place % (text.length + 1);
  return text.slice(0, at) + insert + text.slice(at + cut);
}

/** A syntax case with up to three pieces dropped in or cut out. */
export const damagedCase = fc
  .tuple(fc.noBias(fc.constantFrom(...syntaxCases)), fc.array(edit, { minLength: 1, maxLength: 3 }))
  .map(([{ source, dialect }, edits]) => ({ source: edits.reduce(edited, source), dialect }));
