import { groupBy } from '@pplint/base/collections';
import { applyEdits, type Edit, parse, type Parsed } from '@pplint/grammar';
import type { Session } from '@pplint/linter';
import { closes, opens } from '../brackets.ts';
import { type Change, Refusal, sourceAt } from '../code.ts';
import { formatEdits } from '../formatting.ts';

const byPlace = (a: Edit, b: Edit): number => a.start - b.start || a.end - b.end;

/** For the start of each token, the column that it would be aligned in: its kind, within its brackets. */
function columnsOf({ tokens }: Parsed): Map<number, string> {
  const open: number[] = [];
  return new Map(
    tokens.map((token, index) => {
      const column = `${open.at(-1)} ${token.kind}`;
      if (opens(token)) open.push(index);
      else if (closes(token)) open.pop();
      return [token.start, column];
    }),
  );
}

/** Where the edit of the renamed text lies in the text as it is. Nowhere, if it reaches into a name. */
function beforeRenaming(edit: Edit, names: readonly Edit[]): Edit[] {
  let shift = 0;
  for (const { start, end, text } of names) {
    if (edit.end <= start + shift) break;
    if (edit.start < start + shift + text.length) return [];
    shift += text.length - (end - start);
  }
  return [{ start: edit.start - shift, end: edit.end - shift, text: edit.text }];
}

/** A formatted file stays formatted. In any other, only columns that were aligned are aligned again. */
function realignment(session: Session, path: string, names: readonly Edit[]): Edit[] {
  const file = session.isOwn(path) ? sourceAt(session, path) : undefined;
  if (!file) return [];
  const options = { ...session.settingsFor(path), dialect: file.dialect };
  const renamed = applyEdits(file.text, names);
  const untidy = formatEdits(file.text, options);
  let wanted = formatEdits(renamed, options);
  if (untidy.length > 0) {
    const [before, after] = [columnsOf(file), columnsOf(parse(renamed, file.dialect))];
    const ragged = new Set([undefined, ...untidy.map(({ end }) => before.get(end))]);
    const isPadding = ({ start, end, text }: Edit): boolean =>
      /^ +$/.test(text) && /^ +$/.test(renamed.slice(start, end));
    wanted = wanted.filter((edit) => isPadding(edit) && !ragged.has(after.get(edit.end)));
  }
  return wanted.flatMap((edit) => beforeRenaming(edit, names));
}

/** Adds the padding that a longer or shorter name calls for, so that one undo takes back both. */
export function withLayoutKept<Renamed extends Change>(session: Session, change: Renamed): Renamed {
  const edits = [...groupBy(change.edits, ({ path }) => path)].flatMap(([path, unsorted]) => {
    const names = unsorted.toSorted(byPlace);
    try {
      return [...names, ...realignment(session, path, names).map((edit) => ({ ...edit, path }))].sort(byPlace);
    } catch (error) {
      // What the formatter will not touch can still be renamed.
      if (error instanceof Refusal) return names;
      throw error;
    }
  });
  return { ...change, edits };
}
