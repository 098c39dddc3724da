import { type Code, sourceAt } from '../code.ts';
import { isErb } from '../files.ts';
import { bestMatches } from '../fuzzy.ts';
import { proposalsInCode } from './in-code.ts';
import { proposalsInData } from './in-data.ts';
import { proposalsInErb } from './in-erb.ts';
import type { Completions } from './model.ts';

/** A large site has thousands of names, and sending them all would take longer than finding them. */
const MAX_ITEMS = 250;

export function completion(code: Code, path: string, offset: number): Completions | undefined {
  const { project } = code;
  const source = sourceAt(code, path);
  const isData = project.fileKind(path) === 'hieraData';
  const file = source ?? (isData || isErb(project, path) ? project.text(path) : undefined);
  if (!file) return undefined;
  const proposals = isData
    ? proposalsInData(code, file, offset)
    : (proposalsInErb(code, file, offset) ?? (source && proposalsInCode(code, source, offset)));
  if (!proposals) return undefined;
  const matches = bestMatches(proposals.items, file.text.slice(proposals.start, offset), MAX_ITEMS + 1);
  const seen = new Set<string>();
  const items = matches.slice(0, MAX_ITEMS).filter(({ kind, name }) => seen.size < seen.add(`${kind} ${name}`).size);
  return { start: proposals.start, end: proposals.end, items, isIncomplete: matches.length > MAX_ITEMS };
}
