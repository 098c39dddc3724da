// Code and data as the editor quotes them outside their own file.
import { FileSecrets, masked, rangesToMask } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import type { TextFile } from '@pplint/project';
import type { Code } from './code.ts';

/** The file's text, with a `*` for each character of a secret in the ranges. */
export const maskedText = ({ analysis }: Code, file: TextFile, ranges: readonly Range[]): string =>
  masked(file.text, rangesToMask(analysis, new FileSecrets(analysis, file), ranges));

export const quoted = (code: Code, file: TextFile, range: Range): string =>
  maskedText(code, file, [range]).slice(range.start, range.end);
