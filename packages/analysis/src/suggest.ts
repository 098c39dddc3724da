import { groupBy } from '@pplint/base/collections';
import { distance } from 'fastest-levenshtein';

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** The slips of the keyboard between two words. Swapped neighbours are one. */
function slipsBetween(a: string, b: string): number {
  const count = distance(a, b);
  return count === 2 && isSwap(a, b) ? 1 : count;
}

const MAX_SLIPS = 3;
/** An index pays only for so many names, and so many questions. */
const FEW_NAMES = 50;
const FEW_QUESTIONS = 8;

const PIECE = 3;

/** Each run of three characters, the ends included, by where it starts. */
function piecesOf(word: string): string[] {
  const padded = `\0\0${word}\0\0`;
  return Array.from({ length: word.length + 2 }, (_, at) => padded.slice(at, at + PIECE));
}

/** So many pieces that do not overlap, with the fewest holders between them. Undefined if the word is too short. */
function rarest(holders: readonly (readonly number[])[], count: number): (readonly number[])[] | undefined {
  type Choice = { readonly size: number; readonly pieces: (readonly number[])[] };
  // For each start, the best choice among the pieces from there on.
  let best: (Choice | undefined)[] = Array.from({ length: holders.length + PIECE }, () => ({ size: 0, pieces: [] }));
  for (let chosen = 0; chosen < count; chosen++) {
    const next: (Choice | undefined)[] = [];
    for (let at = holders.length - 1; at >= 0; at--) {
      const [without, rest] = [next[at + 1], best[at + PIECE]];
      const size = rest ? rest.size + holders[at]!.length : Infinity;
      next[at] = size < (without?.size ?? Infinity) ? { size, pieces: [holders[at]!, ...rest!.pieces] } : without;
    }
    best = next;
  }
  return best[0]?.pieces;
}

const swapsOf = (word: string): string[] =>
  Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word[at + 1]! + word[at]! + word.slice(at + 2),
  );

/** Names among which to look for misspellings. Keep it for many questions: they then cost little, however many names. */
export class Spellings {
  readonly names: readonly string[];
  readonly #lower: readonly string[];
  #questions = 0;
  #byName: Map<string, number[]> | undefined;
  #byPiece: Map<string, number[]> | undefined;

  constructor(names: Iterable<string>) {
    this.names = [...names];
    this.#lower = this.names.map((name) => name.toLowerCase());
  }

  /** The name that is `word` but for its case. */
  find(word: string): string | undefined {
    return this.names[this.#placesOf(word.toLowerCase())[0] ?? -1];
  }

  /** Those that are at most so many slips away, in their order. */
  within(word: string, slips: number): string[] {
    const lower = word.toLowerCase();
    const isNear = (at: number): boolean =>
      Math.abs(this.#lower[at]!.length - lower.length) <= slips && slipsBetween(lower, this.#lower[at]!) <= slips;
    const isFew = this.names.length <= FEW_NAMES || ++this.#questions <= FEW_QUESTIONS * MAX_SLIPS;
    if (isFew) return this.names.filter((_, at) => isNear(at));
    return [...new Set(this.#candidates(lower, slips))]
      .filter(isNear)
      .sort((a, b) => a - b)
      .map((at) => this.names[at]!);
  }

  /** The name that `word` is most likely a misspelling of. */
  nearest(word: string, isEligible: (name: string) => boolean = () => true): string | undefined {
    // A shared namespace or folder makes names long, not alike.
    const lastPart = word.length - 1 - Math.max(word.lastIndexOf(':'), word.lastIndexOf('/'));
    const limit = Math.min(MAX_SLIPS, Math.max(1, Math.floor(lastPart / 3)), word.length - 1);
    for (let slips = 0; slips <= limit; slips++) {
      const found = this.within(word, slips).find((name) => name !== word && isEligible(name));
      if (found !== undefined) return found;
    }
    return undefined;
  }

  #placesOf(lower: string): readonly number[] {
    return (this.#byName ??= groupBy(this.#lower.keys(), (at) => this.#lower[at]!)).get(lower) ?? [];
  }

  /** A slip spoils one piece at most, so of one piece more than there are slips, a near name has one whole. */
  #candidates(lower: string, slips: number): readonly number[] {
    if (slips === 0) return this.#placesOf(lower);
    const byPiece = (this.#byPiece ??= this.#indexPieces());
    const holders = piecesOf(lower).map((piece) => byPiece.get(piece) ?? []);
    const pieces = rarest(holders, slips + 1) ?? [[...this.names.keys()]];
    // A swap can spoil two.
    return [...pieces, ...swapsOf(lower).map((swapped) => this.#placesOf(swapped))].flat();
  }

  #indexPieces(): Map<string, number[]> {
    const byPiece = new Map<string, number[]>();
    this.#lower.forEach((name, at) => {
      for (const piece of piecesOf(name)) if (!byPiece.get(piece)?.push(at)) byPiece.set(piece, [at]);
    });
    return byPiece;
  }
}

/** The candidate that `word` is most likely a misspelling of. For many words, keep a `Spellings`. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  return new Spellings(candidates).nearest(word);
}
