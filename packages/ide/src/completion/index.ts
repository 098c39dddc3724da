import type { TextFile } from '@pplint/project';
import { proposalsInBolt } from '../bolt/completion.ts';
import { type Code, sourceAt } from '../code.ts';
import { isErb } from '../files.ts';
import { bestMatches } from '../fuzzy.ts';
import { proposalsInCode } from './in-code.ts';
import { proposalsInData } from './in-data.ts';
import { proposalsInErb } from './in-erb.ts';
import type { Completions, Proposal, Proposals } from './model.ts';
import { TRIGGERS } from './triggers.ts';
import { before } from './words.ts';

/** A large site has thousands of names, and sending them all would take longer than finding them. */
const MAX_ITEMS = 250;

/** Adds the closing quote, where the editor has not written it along with the opening one. */
function withQuoteClosed({ text }: TextFile, { start, end }: Proposals, item: Proposal): Proposal {
  const quote = text[start - 1] ?? '';
  const [rest = ''] = text.slice(end, end + 200).split(/[\]),}\n]/, 1);
  if (!/['"]/.test(quote) || rest.includes(quote) || item.leadsOn) return item;
  const lacksBracket = item.kind === 'fact' && text[start - 2] === '[' && text[end] !== ']';
  return { ...item, text: `${item.text ?? item.name}${quote}${lacksBracket ? ']' : ''}` };
}

function proposalsIn(code: Code, file: TextFile, offset: number): Proposals | undefined {
  const { project } = code;
  const source = sourceAt(code, file.path);
  if (source || isErb(project, file.path))
    return proposalsInErb(code, file, offset) ?? (source && proposalsInCode(code, source, offset));
  return project.fileKind(file.path) === 'hieraData'
    ? proposalsInData(code, file, offset)
    : proposalsInBolt(code, file, offset);
}

/** `typed` is the character that made the editor ask, if the user did not. */
export function completion(code: Code, path: string, offset: number, typed = ''): Completions | undefined {
  const file = sourceAt(code, path) ?? code.project.text(path);
  const { after, kinds } = TRIGGERS[typed] ?? {};
  if (!file || after?.test(before(file, offset)) === false) return undefined;
  const proposals = proposalsIn(code, file, offset);
  if (!proposals) return undefined;
  const matches = bestMatches(proposals.items, file.text.slice(proposals.start, offset), MAX_ITEMS + 1);
  if (kinds && !kinds.some((kind) => kind === matches[0]?.kind)) return undefined;
  const seen = new Set<string>();
  const items = matches
    .slice(0, MAX_ITEMS)
    .filter(({ name, text = name, snippet = text }) => seen.size < seen.add(snippet).size)
    .map((item) => withQuoteClosed(file, proposals, item));
  return { start: proposals.start, end: proposals.end, items, isIncomplete: matches.length > MAX_ITEMS };
}
