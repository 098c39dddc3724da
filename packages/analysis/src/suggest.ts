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

/** The candidate that `word` is most likely a misspelling of. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const lower = word.toLowerCase();
  // A shared namespace or folder makes names long, not alike.
  const lastPart = /[^:/]*$/.exec(lower)![0];
  let limit = Math.min(3, Math.max(1, Math.floor(lastPart.length / 3)));
  let best: string | undefined;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) > limit) continue;
    const slips = slipsBetween(lower, candidate.toLowerCase());
    if (slips > limit || slips >= word.length) continue;
    best = candidate;
    limit = slips - 1;
  }
  return best;
}
