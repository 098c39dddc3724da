// Texts that are known only in part, and their unified diff.
import type { Hole, Pieces } from '@pplint/catalog/snapshots';
import { diffArrays } from 'diff';
import { linesOf } from './lines.ts';
import { holesIn } from './values.ts';

const CONTEXT_LINES = 2;
const MAX_LABEL = 100;
/** Finding the smallest diff is quadratic, so past this many changed lines all of a text is replaced. */
const MAX_EDITS = 2000;

export const HUNK_MARK = '@@';

function allHolesIn(pieces: Pieces): Hole[] {
  return holesIn(pieces).flatMap((hole) =>
    'label' in hole
      ? hole
      : hole.branches.flatMap(({ when, pieces: inner }) => [
          { print: when.print, label: when.text ?? 'always' },
          ...allHolesIn(inner),
        ]),
  );
}

export interface Spelt {
  readonly texts: readonly [before: string, after: string];
  /** Some part reads the same in both, and may differ. */
  readonly hasUnmarked: boolean;
}

/**
 * Each with `${…}` for what is not known. A part that is the same on both sides reads the same, whatever its code is
 * called. One that only reads the same is marked, unless there is a difference to see, which the marks would bury.
 * `hide` is given a label before that is cut short.
 */
export function spell(before: Pieces, after: Pieces, hide: (text: string) => string): Spelt {
  const labelsIn = (pieces: Pieces): Map<string, string> =>
    new Map(allHolesIn(pieces).map((hole) => [hole.print, 'label' in hole ? hole.label : '']));
  const [old, fresh] = [labelsIn(before), labelsIn(after)];
  const gone = new Set([...old].flatMap(([print, label]) => (fresh.has(print) ? [] : label)));
  const mayDiffer = (print: string): boolean => !old.has(print) && gone.has(fresh.get(print)!);
  const labelOf = (print: string, mark: string): string => {
    const label = (fresh.get(print) ?? old.get(print))!;
    const line = hide(label).replaceAll(/\s+/g, ' ');
    const short = line.length > MAX_LABEL ? `${line.slice(0, MAX_LABEL - 1)}…` : line;
    return mayDiffer(print) ? short + mark : short;
  };
  const spellAll = (pieces: Pieces, mark = ''): string =>
    pieces
      .map((piece) => {
        if (typeof piece === 'string') return piece;
        if ('label' in piece) return `\${${labelOf(piece.print, mark).replace(/^\$/, '')}}`;
        const branches = piece.branches.map((it) => ({
          label: labelOf(it.when.print, mark),
          text: spellAll(it.pieces, mark),
        }));
        return `${branches.map(({ label, text }) => text && `\${if ${label}}${text}`).join('')}\${end}`;
      })
      .join('');
  const texts = [spellAll(before), spellAll(after)] as const;
  return texts[0] === texts[1]
    ? { texts: [texts[0], spellAll(after, ', which may differ')], hasUnmarked: false }
    : { texts, hasUnmarked: [...fresh.keys()].some(mayDiffer) };
}

/** A stretch in which two texts differ, by the indexes of its lines. */
export interface Hunk {
  readonly oldStart: number;
  readonly oldEnd: number;
  readonly newStart: number;
  readonly newEnd: number;
}

export function hunksOf(before: string, after: string): Hunk[] {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(old, fresh, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ oldStart: 0, oldEnd: old.length, newStart: 0, newEnd: fresh.length }];
  const hunks: Hunk[] = [];
  let [oldEnd, newEnd] = [0, 0];
  for (const { added, removed, count } of parts) {
    const last = hunks.at(-1);
    const start = last?.oldEnd === oldEnd && last.newEnd === newEnd ? last : { oldStart: oldEnd, newStart: newEnd };
    if (!added) oldEnd += count;
    if (!removed) newEnd += count;
    if (added || removed) hunks[start === last ? hunks.length - 1 : hunks.length] = { ...start, oldEnd, newEnd };
  }
  return hunks;
}

/** The lines that differ are found in the texts, and shown as `mask` gives them, so that a changed secret has its line. */
export function unifiedDiff(before: string, after: string, mask: (text: string) => string): string[] {
  const [old, fresh] = [linesOf(mask(before)), linesOf(mask(after))];
  const marksEnd = before !== '' && after !== '' && before.endsWith('\n') !== after.endsWith('\n');
  const lines: string[] = [];
  const add = (sign: string, from: readonly string[], start: number, end: number): void => {
    for (const line of from.slice(Math.max(start, 0), end)) {
      lines.push(sign + line.replace(/\n$/, ''));
      if (marksEnd && !line.endsWith('\n')) lines.push('\\ No newline at the end');
    }
  };
  const hunks = hunksOf(before, after);
  let shown = 0;
  for (const [index, { oldStart, oldEnd, newStart, newEnd }] of hunks.entries()) {
    if (index > 0 && oldStart - CONTEXT_LINES > shown) lines.push(HUNK_MARK);
    add(' ', old, Math.max(oldStart - CONTEXT_LINES, shown), oldStart);
    add('-', old, oldStart, oldEnd);
    add('+', fresh, newStart, newEnd);
    shown = Math.min(oldEnd + CONTEXT_LINES, hunks[index + 1]?.oldStart ?? Infinity);
    add(' ', old, oldEnd, shown);
  }
  return lines;
}

/** An array or hash, given as Puppet code, with each of its items on a line. */
export function itemByLine(code: string): string {
  let depth = 0;
  const lines = code.slice(1, -1).replaceAll(/'(?:\\.|[^'\\])*'|[[\]{}]|, /gs, (token) => {
    if (token === ', ') return depth === 0 ? '\n' : token;
    if (token.length === 1) depth += '[{'.includes(token) ? 1 : -1;
    return token.replaceAll('\n', '\\n');
  });
  return lines === '' ? '' : `${lines}\n`;
}
