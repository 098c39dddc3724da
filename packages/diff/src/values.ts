// Whether two values are the same, differ, or only may.
import { isDeepStrictEqual } from 'node:util';
import type { Case, Hole, Pieces, Shown } from '@pplint/catalog/snapshots';
import { whereLinesDiffer } from './lines.ts';

export function isSame(a: Shown | undefined, b: Shown | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.print === b.print) return true;
  if (a.value !== undefined && b.value !== undefined) return isDeepStrictEqual(a.value, b.value);
  const [first, second] = [a.shape, b.shape];
  if (!first || first.outside !== second?.outside) return false;
  return first.parts.every((part, index) => isSame(part, second.parts[index]));
}

/** Whether the known characters part ways before anything does that is not known. */
function partWays(a: Pieces, b: Pieces, isFromEnd: boolean): boolean {
  const [first, second] = [a, b].map((pieces) => (isFromEnd ? pieces.toReversed() : pieces)) as [Pieces, Pieces];
  for (const [index, one] of first.entries()) {
    const other = second[index];
    if (typeof one !== 'string' || typeof other !== 'string') {
      if (typeof one === 'string' || typeof other !== 'object' || one.print !== other.print) return false;
    } else if (one !== other) {
      const begins = (whole: string, part: string): boolean => whole[isFromEnd ? 'endsWith' : 'startsWith'](part);
      return !begins(one, other) && !begins(other, one);
    }
  }
  return false;
}

export const holesIn = (pieces: Pieces): Hole[] => pieces.filter((piece) => typeof piece !== 'string');

const knownLength = (pieces: Pieces): number =>
  pieces.reduce((sum: number, piece) => sum + (typeof piece === 'string' ? piece.length : 0), 0);

function textsDiffer(a: Pieces, b: Pieces): boolean {
  const [first, second] = [a, b].map((pieces) => holesIn(pieces).map(({ print }) => print));
  if (isDeepStrictEqual(first, second) && knownLength(a) !== knownLength(b)) return true;
  return partWays(a, b, false) || partWays(a, b, true);
}

/** Of two that are not the same: whatever their unknown parts are. */
export function mustDiffer(a: Shown | undefined, b: Shown | undefined): boolean {
  if (!a || !b) return (a ?? b)!.isSet;
  if (a.isKnown && b.isKnown) return true;
  if (a.pieces && b.pieces) return textsDiffer(a.pieces, b.pieces);
  const [first, second] = [a.shape, b.shape];
  if (!first || !second) return false;
  const differs = (part: Shown, index: number): boolean =>
    !isSame(part, second.parts[index]) && mustDiffer(part, second.parts[index]);
  return first.outside !== second.outside || first.parts.some(differs);
}

/** Cases of one attribute that may meet on a node, and are not the same. With several on a side, it is not known which do. */
export interface Mismatch {
  readonly condition: string | undefined;
  /** Under its condition they differ, whatever is not known. */
  readonly isSure: boolean;
  readonly before: readonly Case[];
  readonly after: readonly Case[];
}

function pair(a: Case, b: Case): Mismatch[] {
  const [before, after] = [a.shown, b.shown];
  if (isSame(before, after)) return [];
  const condition = (b.when ?? a.when)?.text;
  const mismatch = { condition, isSure: true, before: [a], after: [b] };
  if (mustDiffer(before, after)) return [mismatch];
  const inLines = before?.pieces && after?.pieces && whereLinesDiffer(before.pieces, after.pieces);
  return [{ ...mismatch, condition: inLines?.condition ?? condition, isSure: inLines !== undefined }];
}

const UNSET: readonly Case[] = [{ when: undefined, shown: undefined }];

export function mismatchesOf(before = UNSET, after = UNSET): Mismatch[] {
  if (before.length === 1 || after.length === 1) return before.flatMap((a) => after.flatMap((b) => pair(a, b)));

  const twinOf = (one: Case, others: readonly Case[]): Case | undefined =>
    others.find(({ when }) => when!.print === one.when!.print);
  const paired = before.flatMap((a) => (twinOf(a, after) ? pair(a, twinOf(a, after)!) : []));
  const rest = { before: before.filter((it) => !twinOf(it, after)), after: after.filter((it) => !twinOf(it, before)) };
  if (rest.before.length + rest.after.length === 0) return paired;
  const all = rest.before.flatMap((a) => rest.after.map((b) => pair(a, b)[0]));
  const isSure = paired.length === 0 && all.length === before.length * after.length && all.every((it) => it?.isSure);
  return [...paired, { condition: undefined, isSure, ...rest }];
}
