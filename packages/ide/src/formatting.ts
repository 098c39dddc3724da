import { format, FormatError, type FormatOptions } from '@pplint/formatter';
import { applyEdits, type Edit, parse, type Range, toPn } from '@pplint/grammar';
import { type Code, Refusal, sourceAt } from './code.ts';
import { replacement } from './text-change.ts';

/** All that the formatter adds or removes. */
const LAYOUT = /[\s,;]*/y;

function layoutEnd(text: string, from: number): number {
  LAYOUT.lastIndex = from;
  LAYOUT.test(text);
  return LAYOUT.lastIndex;
}

/** One small edit for each gap that changed, so that cursors and marks stay where they are. */
export function layoutEdits(before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  for (let [old, fresh] = [0, 0]; old <= before.length; old++, fresh++) {
    const [oldEnd, freshEnd] = [layoutEnd(before, old), layoutEnd(after, fresh)];
    if (before[oldEnd] !== after[freshEnd]) {
      const rest = replacement(before.slice(old), after.slice(fresh));
      return [...edits, { start: old + rest.start, end: old + rest.end, text: rest.text }];
    }
    const text = after.slice(fresh, freshEnd);
    if (text !== before.slice(old, oldEnd)) edits.push({ start: old, end: oldEnd, text });
    [old, fresh] = [oldEnd, freshEnd];
  }
  return edits;
}

/** Code that does not parse is left alone: its diagnostics say why. */
export function formatEdits(text: string, options: FormatOptions): Edit[] {
  try {
    return layoutEdits(text, format(text, options));
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    if (error.reason === 'syntax') return [];
    throw new Refusal(error.message);
  }
}

export function formatting(code: Code, path: string, options: FormatOptions, range?: Range): Edit[] {
  const file = sourceAt(code, path);
  if (!file) return [];
  const edits = formatEdits(file.text, { ...options, dialect: file.dialect });
  if (!range) return edits;

  // Whole lines, each with its indent.
  const start = file.lines.startOf(file.lines.lineAt(range.start));
  const { end } = file.lines.rangeOf(file.lines.lineAt(Math.max(range.start, range.end - 1)));
  const chosen = edits.filter((edit) => start <= edit.end && edit.end <= end);
  // Half of a change could mean something else, as in a heredoc.
  return toPn(parse(applyEdits(file.text, chosen), file.dialect)) === toPn(file) ? chosen : [];
}
