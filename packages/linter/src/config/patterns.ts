import { characterSet, ignorePatterns, isInside, relativePath } from '@pplint/project';

export type PathTest = (path: string) => boolean;

/** Patterns as in `.gitignore`. They match nothing outside the directory. */
export function matchPatterns(directory: string, patterns: readonly string[]): PathTest {
  if (patterns.length === 0) return () => false;
  const matcher = ignorePatterns(patterns.map((pattern) => pattern.replace(/^(!?)\.\//, '$1/')));
  return (path) =>
    path !== directory && isInside(directory, path) && matcher.test(relativePath(directory, path)).ignored;
}

/** Text, a wildcard, or a test of one character. */
type Piece = string | ((character: string) => boolean);

/** Where one piece of a pattern can end, if it may start at any of `starts`. Both are in ascending order. */
function endsOf(piece: Piece, text: string, starts: readonly number[]): number[] {
  if (typeof piece === 'function')
    return starts.filter((at) => at < text.length && piece(text[at]!)).map((at) => at + 1);
  if (piece === '?') return starts.filter((at) => at < text.length).map((at) => at + 1);
  if (piece[0] !== '*') return starts.filter((at) => text.startsWith(piece, at)).map((at) => at + piece.length);
  const first = starts[0]!;
  const rest = Array.from({ length: text.length - first + 1 }, (_, index) => first + index);
  if (piece !== '**/') return rest;
  const withNoFolder = new Set(starts);
  return rest.filter((at) => withNoFolder.has(at) || text[at - 1] === '/');
}

/**
 * It follows all the ways to match at once. A regex backtracks: picomatch's takes 12 s to try seven stars on a text of
 * 70 characters.
 */
function matchPieces(pieces: readonly Piece[]): (text: string) => boolean {
  return (text) => {
    let ends = [0];
    for (const piece of pieces) {
      ends = endsOf(piece, text, ends);
      if (ends.length === 0) return false;
    }
    return ends.at(-1) === text.length;
  };
}

const piecesOf = (pattern: string): Piece[] => pattern.match(/\*\*\/|\*+|\?|[^*?]+/g) ?? [];

/** A whole text in which `*` stands for anything, `/` included, and `?` for one character. */
export const matchWildcards = (pattern: string): ((text: string) => boolean) => matchPieces(piecesOf(pattern));

const piecesWithSets = (glob: string): Piece[] =>
  glob.split(/\[([^\]]+)\]/).flatMap((part, index) => {
    return index % 2 === 0 ? piecesOf(part) : characterSet(part.replace(/^[!^]/, ''), /^[!^]/.test(part));
  });

/** puppet-lint's `--ignore-paths`, which has `[a-c]` too. */
export function matchIgnorePaths(directory: string, globs: readonly string[]): PathTest {
  const tests = globs.map((glob) => matchPieces(piecesWithSets(glob.replace(/^\.\//, ''))));
  return (path) => {
    const relative = relativePath(directory, path);
    return tests.some((matches) => matches(relative) || matches(path));
  };
}
