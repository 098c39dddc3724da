import { groupBy } from '@pplint/base/collections';
import { applyEdits, type Edit } from '@pplint/grammar';
import type { Session } from '@pplint/linter';
import { type Change, Refusal, sourceAt } from '../code.ts';
import { formatEdits, layoutEdits } from '../formatting.ts';
import { padding } from './columns.ts';

const byPlace = (a: Edit, b: Edit): number => a.start - b.start || a.end - b.end;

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

/** Columns stay in line, and a formatted file stays formatted. */
function realignment(session: Session, path: string, names: readonly Edit[]): Edit[] {
  const file = session.isOwn(path) ? sourceAt(session, path) : undefined;
  if (!file) return [];
  const options = { ...session.settingsFor(path), dialect: file.dialect };
  const pads = padding(file, names);
  if (formatEdits(file.text, options).length > 0) return pads;
  const padded = applyEdits(file.text, [...names, ...pads]);
  const formatted = applyEdits(padded, formatEdits(padded, options));
  return layoutEdits(applyEdits(file.text, names), formatted).flatMap((edit) => beforeRenaming(edit, names));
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
