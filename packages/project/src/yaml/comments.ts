// Keeps the comments of a YAML document that is written anew.
import type { Edit, Range } from '@pplint/grammar';
import type { TextFile } from '../model.ts';
import type { DataNode } from './model.ts';

/** A line of the new text, and the places in the old one that it stands for. */
export interface Line {
  readonly text: string;
  readonly from: readonly (Range | undefined)[];
}

function scalarsIn(node: DataNode): Range[] {
  if (node.kind === 'list') return node.items.flatMap(scalarsIn);
  if (node.kind === 'map')
    return [...node.entries.values()].flatMap(({ key, value }) => [key, value].flatMap(scalarsIn));
  return [node];
}

/** A `#` after a blank starts a comment, unless it is in a string. */
function commentsIn(text: string, { start, end }: Range, root: DataNode): (Range & { readonly text: string })[] {
  // The line that opens a block scalar may have a comment.
  const scalars = scalarsIn(root).map((it) =>
    /[|>]/.test(text[it.start] ?? '') ? { ...it, start: text.indexOf('\n', it.start) } : it,
  );
  const comments = [];
  const marker = /(?<=\s)#/g;
  marker.lastIndex = start;
  for (let match; (match = marker.exec(text)) && match.index < end;) {
    const at = match.index;
    if (scalars.some((scalar) => scalar.start <= at && at < scalar.end)) continue;
    const comment = /.*/.exec(text.slice(at))![0];
    marker.lastIndex = at + comment.length;
    comments.push({ start: at, end: marker.lastIndex, text: comment });
  }
  return comments;
}

/**
 * Replaces the document with the lines. A comment stays with what it stood beside, or else goes above what came next.
 * What stands before the document's first key, or after its end marker, is left as it is.
 */
export function withCommentsOf({ text, lines: numbering }: TextFile, root: DataNode, lines: readonly Line[]): Edit {
  const start = root.start - /[ \t]*$/.exec(text.slice(0, root.start))![0].length;
  const length = text.slice(start).search(/(?<=\n)(?:---|\.\.\.)(?:\s|$)/);
  const range = { start, end: length === -1 ? text.length : start + length };
  const places = lines
    .flatMap((line) => line.from.flatMap((at) => (at && at.end > at.start ? { line, start: at.start } : [])))
    .sort((a, b) => a.start - b.start);

  const above = new Map<Line | undefined, string[]>();
  const beside = new Map<Line, string>();
  for (const comment of commentsIn(text, range, root)) {
    const owner = places.find((it) => numbering.lineAt(it.start) === numbering.lineAt(comment.start))?.line;
    const next = owner ?? places.find((it) => it.start > comment.start)?.line;
    if (owner && !beside.has(owner)) beside.set(owner, comment.text);
    else above.set(next, [...(above.get(next) ?? []), comment.text]);
  }
  const written = lines.flatMap((line) => [
    ...(above.get(line) ?? []).map((comment) => /^ */.exec(line.text)![0] + comment),
    beside.has(line) ? `${line.text} ${beside.get(line)}` : line.text,
  ]);
  const followsMarker = text.slice(0, start).endsWith('---');
  return {
    ...range,
    text: [...(followsMarker ? [''] : []), ...written, ...(above.get(undefined) ?? []), ''].join('\n'),
  };
}
