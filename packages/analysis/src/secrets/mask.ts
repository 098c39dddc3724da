import type { Range } from '@pplint/grammar';
import type { Analysis } from '../analysis.ts';
import { type FileSecrets, masked } from './in-file.ts';
import { Redactor } from './redactor.ts';

/** The file's text without the secrets in those ranges, also where one is repeated under another name. */
export function maskedSource(analysis: Analysis, secrets: FileSecrets, shown: readonly Range[]): string {
  const { text } = secrets.file;
  const found = [...secrets.evident, ...shown.flatMap((range) => secrets.in(range))];
  const redactor = new Redactor(analysis, [found], [secrets]);
  const repeats = shown.flatMap(({ start, end }) =>
    Array.from(redactor.rangesIn(text.slice(start, end)), (at) => ({ start: start + at.start, end: start + at.end })),
  );
  return masked(text, [...found, ...repeats]);
}
