// Matches a file against a level's path or glob whose variables are not all known.
import { ANY_DIRECTORIES, expandBraces, type GlobToken, segmentsOf, STAR } from '../ruby/glob.ts';
import type { HieraPath, HieraVariable } from './model.ts';

/** A path below its fixed directory, with a hole for each variable that is not known. */
export interface Filled {
  /** Each hole is a character of its own. */
  readonly text: string;
  readonly holes: readonly HieraVariable[];
}

/** A number is a hole. */
type Token = GlobToken | typeof ANY_DIRECTORIES | number;

/** Unicode leaves these to private use, so no path has them. */
const FIRST_HOLE = 0xf0000;

/** A glob with more alternatives than are tried. */
export const isBeyondLimit = ({ kind, text }: HieraPath): boolean => kind === 'glob' && !expandBraces(text);

/** Undefined if it leaves the data directory: Ruby takes `%{unset}/a.yaml` for an absolute path. */
export function fill(via: HieraPath, textOf: (variable: HieraVariable) => string | undefined): Filled | undefined {
  if (via.opening && textOf(via.opening) === '') return undefined;
  const holes: HieraVariable[] = [];
  let text = '';
  for (const part of via.template) {
    if (typeof part === 'string') text += part;
    else if (part.kind === 'variable')
      text += textOf(part.variable) ?? String.fromCodePoint(FIRST_HOLE + holes.push(part.variable) - 1);
  }
  const below = text.slice(via.directory.length);
  return { text: below.replace(/\/{2,}/g, '/').replace(/^\//, ''), holes };
}

function withHoles(token: Token): Token {
  const code = typeof token === 'string' ? token.codePointAt(0)! : 0;
  return code >= FIRST_HOLE ? code - FIRST_HOLE : token;
}

const globTokens = (pattern: string): Token[] =>
  segmentsOf(pattern).flatMap((segment, index, all): Token[] =>
    segment === ANY_DIRECTORIES ? [segment] : index < all.length - 1 ? [...segment, '/'] : [...segment],
  );

/** Each pair of positions is tried once, so it cannot backtrack without end. */
function capture(tokens: readonly Token[], path: readonly string[], isGreedy: boolean): string[] | undefined {
  const values: string[] = [];
  const failed = new Set<number>();
  function from(start: number, position: number): boolean {
    let [index, at] = [start, position];
    for (let token; typeof (token = tokens[index]) === 'string' || typeof token === 'function'; index++, at++) {
      if (typeof token === 'string' ? token !== path[at] : !path[at] || path[at] === '/' || !token(path[at]!))
        return false;
    }
    const token = tokens[index];
    if (token === undefined) return at === path.length;
    const state = index * (path.length + 1) + at;
    if (failed.has(state)) return false;
    const slash = token === STAR ? path.indexOf('/', at) : -1;
    const last = slash === -1 ? path.length : slash;
    for (let step = 0; step <= last - at; step++) {
      const end = isGreedy ? last - step : at + step;
      if ((token === ANY_DIRECTORIES && end > at && path[end - 1] !== '/') || !from(index + 1, end)) continue;
      if (typeof token === 'number') values[token] = path.slice(at, end).join('');
      return true;
    }
    // A variable that is not set leaves `a//b`, which is `a/b`.
    const isFolder = typeof token === 'number' && tokens[index + 1] === '/' && (tokens[index - 1] ?? '/') === '/';
    if (isFolder && from(index + 2, at)) return (values[token] = '') === '';
    failed.add(state);
    return false;
  }
  return from(0, 0) ? values : undefined;
}

/** Gives what each hole must hold for a path to fit: as much as can be from the left, or else as little. */
export function matcherOf(
  via: HieraPath,
  { text }: Filled,
): (path: string, isGreedy?: boolean) => string[] | undefined {
  const patterns = via.kind === 'glob' ? (expandBraces(text) ?? []).map(globTokens) : [[...text]];
  const alternatives = patterns.map((tokens) => tokens.map(withHoles));
  return (path, isGreedy = false) => {
    const characters = [...path.slice(via.directory.length).replace(/^\//, '')];
    for (const tokens of alternatives) {
      const values = capture(tokens, characters, isGreedy);
      if (values) return values;
    }
    return undefined;
  };
}
