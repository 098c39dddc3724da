import type { Range } from '@pplint/grammar';
import type { TextFile } from '@pplint/project';
import type { Analysis } from '../analysis.ts';
import { FileSecrets, masked } from './in-file.ts';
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

/** The file's text, with a `*` for each character of a secret that those ranges would show. */
export const maskedFor = (analysis: Analysis, file: TextFile, shown: readonly Range[]): string =>
  masked(file.text, rangesToMask(analysis, new FileSecrets(analysis, file), shown));
