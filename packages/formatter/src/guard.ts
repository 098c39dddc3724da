import type { Comment, Parsed } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import { isIgnoreComment } from './print/kept-lines.ts';

/** How formatting changed more than the layout, if it did. */
export function damageOf(source: Parsed, result: Parsed): string | undefined {
  if (result.errors.length > 0) return `the result does not parse (${result.errors[0]!.message})`;
  if (!isSameTree(source.tree, result.tree)) return 'the result means something else';
  const keepsComments =
    source.comments.length === result.comments.length &&
    source.comments.every((comment, index) => isSameComment(source, comment, result, result.comments[index]!));
  return keepsComments ? undefined : 'a comment was lost or changed';
}

const withoutIndents = (text: string): string => text.replaceAll(/\n */g, '\n');

function isSameComment(source: Parsed, before: Comment, result: Parsed, after: Comment): boolean {
  if (before.text !== after.text && withoutIndents(before.text) !== withoutIndents(after.text)) return false;
  // After code it covers that line, and alone it opens a block.
  return (
    !isIgnoreComment(before.text) ||
    layout.startsLine(source.text, before.start) === layout.startsLine(result.text, after.start)
  );
}

/** Compares everything but positions and the margins of heredocs, so a new kind of node needs no code here. */
function isSameTree(source: object, result: object): boolean {
  const pending = [source, result] as Record<string, unknown>[];
  while (pending.length > 0) {
    const after = pending.pop()!;
    const before = pending.pop()!;
    if (Array.isArray(before)) {
      if (before.length !== after.length) return false;
      for (let index = 0; index < before.length; index++) pending.push(before[index], after[index] as typeof after);
      continue;
    }
    for (const key in before) {
      if (key === 'start' || key === 'end' || key === 'margin') continue;
      const one = before[key];
      const other = after[key];
      if (one === other) continue;
      if (typeof one !== 'object' || typeof other !== 'object') return false;
      pending.push(one as typeof before, other as typeof after);
    }
  }
  return true;
}
