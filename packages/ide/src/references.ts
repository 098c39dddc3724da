import type { Code } from './code.ts';
import { type Occurrence, occurrencesIn, occurrencesOf } from './occurrences.ts';
import { targetAt } from './target.ts';

export function references(code: Code, path: string, offset: number): Occurrence[] {
  const target = targetAt(code, path, offset);
  return target ? occurrencesOf(code, target.subject, path) : [];
}

/** The same within one file, which reads no others but the definition's. */
export function highlights(code: Code, path: string, offset: number): Occurrence[] {
  const target = targetAt(code, path, offset);
  return target ? occurrencesIn(code, target.subject, path) : [];
}
