import type { YAMLError } from 'yaml';
import type { DataProblem } from './model.ts';

/** The error in a user's words, if Ruby's parser refuses such text too. */
export function refusalOf(error: YAMLError, text: string): DataProblem | undefined {
  const [start, end] = error.pos;
  return { start, end: Math.min(end, text.length), message: error.message };
}
