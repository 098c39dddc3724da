import type { Range } from '@pplint/grammar';
import type { Analysis } from '../analysis.ts';
import type { FileSecrets } from './in-file.ts';
import { Redactor } from './redactor.ts';

/** What to mask of a file for those ranges to show no secret, also where one is repeated under another name. */
export function rangesToMask(analysis: Analysis, secrets: FileSecrets, shown: readonly Range[]): Range[] {
  const { text } = secrets.file;
  const found = [...secrets.evident, ...shown.flatMap((range) => secrets.in(range))];
  const redactor = new Redactor(analysis, [found], [secrets]);
  const repeats = shown.flatMap(({ start, end }) =>
    redactor.rangesIn(text.slice(start, end)).map((at) => ({ start: start + at.start, end: start + at.end })),
  );
  return [...found, ...repeats].map(({ start, end }) => ({ start, end }));
}
