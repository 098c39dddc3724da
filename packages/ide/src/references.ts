import { type Code, uniqueLocations } from './code.ts';
import { type Occurrence, occurrencesIn, occurrencesOf } from './occurrences.ts';
import { subjectsOf, targetAt } from './target.ts';

export function references(code: Code, path: string, offset: number): Occurrence[] {
  const target = targetAt(code, path, offset);
  return target ? uniqueLocations(subjectsOf(target).flatMap((subject) => occurrencesOf(code, subject, path))) : [];
}

/** The same within one file, which reads no others but the definition's. */
export function highlights(code: Code, path: string, offset: number): Occurrence[] {
  const target = targetAt(code, path, offset);
  return target ? occurrencesIn(code, target.subject, path) : [];
}
