// A fix that moves or quotes a secret is made again from edits that leave the secret where it is.
import type { FileSecrets } from '@pplint/analysis';
import { applyEdits, type Edit, type Range } from '@pplint/grammar';

/** Undefined if the secrets do not come out as they went in, and in the same order. */
function editsAround(source: string, span: Range, after: string, secrets: readonly Range[]): Edit[] | undefined {
  const edits: Edit[] = [];
  let from = span.start;
  let copied = 0;
  for (const secret of secrets.toSorted((a, b) => a.start - b.start)) {
    const [start, end] = [Math.max(secret.start, from), Math.min(secret.end, span.end)];
    if (start >= end) continue;
    const index = after.indexOf(source.slice(start, end), copied);
    if (index === -1) return undefined;
    edits.push({ start: from, end: start, text: after.slice(copied, index) });
    [from, copied] = [end, index + end - start];
  }
  edits.push({ start: from, end: span.end, text: after.slice(copied) });
  return edits.filter(({ start, end, text }) => text !== source.slice(start, end));
}

/** Edits that make the same change and hold none of the file's secrets, if there are any. */
export function editsWithout(secrets: FileSecrets, edits: readonly Edit[]): readonly Edit[] | undefined {
  const written = edits.map(({ text }) => text).join('\n');
  if (!edits.some((edit) => secrets.quotedIn(written, edit).length > 0)) return edits;
  const { text } = secrets.file;
  const start = edits.reduce((least, edit) => Math.min(least, edit.start), Infinity);
  const end = edits.reduce((most, edit) => Math.max(most, edit.end), 0);
  const inSpan = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return editsAround(text, { start, end }, applyEdits(text.slice(start, end), inSpan), secrets.in({ start, end }));
}
