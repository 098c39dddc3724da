// Finds the values of secrets in a text, in time that does not grow with their number.
import { groupBy, perObject } from '@pplint/base/collections';
import type { Range } from '@pplint/grammar';
import { textsAround } from '@pplint/project';
import type { Secret } from './model.ts';

/** A shorter secret turns up in too many texts by chance. It is hidden where it is written, and after its name. */
const SHORTEST = 4;
/** A shorter word or number counts only if it stands alone. */
const SHORTEST_IN_A_WORD = 6;
/** So many secrets that begin alike are compared one by one. */
const FEW = 4;

/** Printing a value may escape it, join its lines or change its case. */
export const folded = (text: string): string => text.replace(/[\s\\]/g, '').toLowerCase();

/** A secret, or one line of it. */
export interface Sought {
  readonly secret: Secret;
  readonly text: string;
  readonly plain: string;
}

const byBeginning = perObject((secrets: readonly Secret[]) => {
  // A message may show one line, and Hiera fills in the gaps.
  const all = secrets.flatMap((secret) =>
    textsAround(secret.text)
      .flatMap((text) => text.split('\n'))
      .map((text): Sought => ({ secret, text: text.trim(), plain: folded(text) })),
  );
  return groupBy(
    all.filter(({ plain }) => plain.length >= SHORTEST),
    ({ plain }) => plain.slice(0, SHORTEST),
  );
});

const branches = new WeakMap<readonly Sought[], Map<string | undefined, Sought[]>>();

/** A message may cut a value short, or quote the first word of a command. */
const mayEndPart = (character: string | undefined): boolean => character === '…' || character === "'";

/** Of those that begin as the text does at that place, the ones that may go on alike. */
function* narrowed(alike: readonly Sought[], plain: string, at: number): Generator<Sought> {
  let rest = alike;
  for (let depth = SHORTEST; rest.length > FEW && !mayEndPart(plain[at + depth]); depth++) {
    if (!branches.has(rest))
      branches.set(
        rest,
        groupBy(rest, (sought) => sought.plain[depth]),
      );
    const byNext = branches.get(rest)!;
    yield* byNext.get(undefined) ?? [];
    rest = (at + depth < plain.length && byNext.get(plain[at + depth])) || [];
  }
  yield* rest;
}

function commonLength(text: string, at: number, secret: string): number {
  let length = 0;
  while (length < secret.length && text[at + length] === secret[length]) length++;
  return length;
}

/** For each unit of the folded text, where it stands in the text. */
function offsetsIn(text: string): number[] {
  const offsets: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const unit = text[at]!;
    const count = unit > ' ' && unit <= '~' ? Number(unit !== '\\') : folded(unit).length;
    for (let made = 0; made < count; made++) offsets.push(at);
  }
  return offsets;
}

function isByChance(text: string, { start, end }: Range): boolean {
  const [before = '', found, after = ''] = [text[start - 1], text.slice(start, end), text[end]];
  if (found.length >= SHORTEST_IN_A_WORD && !/\s/.test(found)) return false;
  if (/^\d+$/.test(found)) return /\d/.test(before + after);
  return /^[a-z\s]+$/i.test(found) && /[a-z]/i.test(before + after);
}

/** By their beginning, the indexes that have it. A site has a list for each data file, too many to ask at each letter. */
const indexesOf = perObject((lists: readonly (readonly Secret[])[]) => {
  const indexes = new Map<string, ReturnType<typeof byBeginning>[]>();
  for (const index of lists.map(byBeginning))
    for (const beginning of index.keys()) if (!indexes.get(beginning)?.push(index)) indexes.set(beginning, [index]);
  return indexes;
});

const NONE = [] as const;

/** In the order of their starts. Each list is indexed once, so pass the same arrays again. */
export function occurrencesIn(text: string, lists: readonly (readonly Secret[])[]): [Range, Sought][] {
  const occurrences: [Range, Sought][] = [];
  const indexes = indexesOf(lists);
  const plain = indexes.size > 0 ? folded(text) : '';
  let offsets: number[] | undefined;
  for (let at = 0; at + SHORTEST <= plain.length; at++) {
    const beginning = plain.slice(at, at + SHORTEST);
    for (const index of indexes.get(beginning) ?? NONE) {
      for (const sought of narrowed(index.get(beginning)!, plain, at)) {
        const length = commonLength(plain, at, sought.plain);
        const isWhole = length === sought.plain.length;
        if (!isWhole && !mayEndPart(plain[at + length])) continue;
        offsets ??= offsetsIn(text);
        const found = { start: offsets[at]!, end: offsets[at + length - 1]! + 1 };
        const isPart = plain[at + length] === '…' || sought.text.startsWith(`${text.slice(found.start, found.end)} `);
        if (isWhole ? !isByChance(text, found) : isPart) occurrences.push([found, sought]);
      }
    }
  }
  return occurrences;
}
