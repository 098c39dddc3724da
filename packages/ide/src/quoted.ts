import { maskedFor } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import type { TextFile } from '@pplint/project';
import type { Code } from './code.ts';

/** Code or data as the editor shows it outside its own file: with a `*` for each character of a secret. */
export const quoted = ({ analysis }: Code, file: TextFile, range: Range): string =>
  maskedFor(analysis, file, [range]).slice(range.start, range.end);
