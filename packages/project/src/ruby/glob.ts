// Ruby's Dir.glob, which Puppet uses for Hiera's levels and the modulepath. Unlike a regex, it never backtracks far.
import type { DirectoryEntry, Host } from '../host.ts';
import { joinPath, parentOf } from '../paths.ts';

/** Ruby tries each alternative in turn, so a server could not use a pattern with more. */
export const MAX_GLOB_ALTERNATIVES = 10_000;

export const STAR = Symbol('*');
export const ANY_DIRECTORIES = Symbol('**/');

/** A character, a test of one, or any run of them. */
export type GlobToken = string | ((character: string) => boolean) | typeof STAR;
export type GlobSegment = readonly GlobToken[] | typeof ANY_DIRECTORIES;

const TOKEN = /\\(.)|\*+|\[([!^]?)((?:\\.|[^\]\\])*)\]|./gsu;
const SET_ITEM = /\\?(.)(?:-\\?(.))?/gsu;

export const isGlob = (text: string): boolean => /[*?[{\\]/.test(text);

export function characterSet(items: string, isNegated: boolean): (character: string) => boolean {
  const ranges = [...items.matchAll(SET_ITEM)].map(([, low, high]) => [low!, high ?? low!] as const);
  // Of a range that runs backwards, the two ends still match.
  return (it) => ranges.some(([low, high]) => it === low || it === high || (low < it && it < high)) !== isNegated;
}

function tokensOf(segment: string): GlobToken[] {
  return Array.from(segment.matchAll(TOKEN), ([text, escaped, negation, items]): GlobToken => {
    if (escaped !== undefined) return escaped;
    if (items !== undefined) return characterSet(items, negation !== '');
    if (text === '?' || text === '[') return () => text === '?';
    return text.startsWith('*') ? STAR : text;
  });
}

/** For a pattern without braces. `**` reaches deeper only before a slash. */
export function segmentsOf(pattern: string): GlobSegment[] {
  return pattern
    .split('/')
    .flatMap((text, index, all): GlobSegment[] =>
      text === '' || text === '.' ? [] : [text === '**' && index < all.length - 1 ? ANY_DIRECTORIES : tokensOf(text)],
    );
}

/** The first `{a,b}`: where it starts, and the texts that stand for the whole pattern. An unpaired brace leaves none. */
function firstBraces(pattern: string): { start: number; alternatives: string[] } | undefined {
  const cuts: number[] = [];
  let depth = 0;
  for (const { 0: mark, index } of pattern.matchAll(/\\.|[{},]/gs)) {
    if (mark === '{' ? depth++ === 0 : mark === ',' && depth === 1) cuts.push(index);
    if (mark !== '}' || --depth > 0) continue;
    if (depth < 0) return { start: index, alternatives: [] };
    const [before, after] = [pattern.slice(0, cuts[0]), pattern.slice(index + 1)];
    const alternatives = cuts.map((cut, at) => before + pattern.slice(cut + 1, cuts[at + 1] ?? index) + after);
    return { start: before.length, alternatives };
  }
  return depth > 0 ? { start: cuts[0]!, alternatives: [] } : undefined;
}

/** In the order in which they are written. Undefined beyond MAX_GLOB_ALTERNATIVES. */
export function expandBraces(pattern: string): string[] | undefined {
  const expanded: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const braces = firstBraces(next);
    if (!braces) expanded.push(next);
    for (const alternative of braces?.alternatives.toReversed() ?? []) pending.push(alternative);
    if (expanded.length + pending.length > MAX_GLOB_ALTERNATIVES) return undefined;
  }
  return expanded;
}

/** After a mismatch only the latest star need take more, so the time is at most the product of the two lengths. */
function matchesName(tokens: readonly GlobToken[], name: string): boolean {
  if (name.startsWith('.') && tokens[0] !== '.') return false;
  const characters = [...name];
  let next = 0;
  let retry: { next: number; at: number } | undefined;
  for (let at = 0; at < characters.length;) {
    const token = tokens[next++];
    if (token === STAR) retry = { next, at };
    else if (typeof token === 'function' ? token(characters[at]!) : token === characters[at]) at++;
    else if (retry) [next, at] = [retry.next, ++retry.at];
    else return false;
  }
  return tokens.slice(next).every((token) => token === STAR);
}

/** What is left of a pattern, as a linked list, so that equal remainders are the same object. */
type Rest = { readonly segment: GlobSegment; readonly next: Rest } | undefined;

const restOf = (pattern: string): Rest =>
  segmentsOf(pattern).reduceRight<Rest>((next, segment) => ({ segment, next }), undefined);

function restsAfter(rests: ReadonlySet<Rest>, { name, kind, isLink }: DirectoryEntry): Set<Rest> {
  const after = new Set<Rest>();
  for (const rest of rests) {
    if (!rest) continue;
    if (rest.segment !== ANY_DIRECTORIES) {
      if (matchesName(rest.segment, name) && (kind === 'directory' || !rest.next)) after.add(rest.next);
    } else if (kind === 'directory' && !isLink && !name.startsWith('.')) after.add(rest);
  }
  return after;
}

const isParent = (segment: GlobSegment): boolean =>
  segment !== ANY_DIRECTORIES && segment.length === 2 && segment.every((token) => token === '.');

/** Follows several patterns at once, in the order of names. */
function walk(host: Host, path: string, rests: Set<Rest>, found: Set<string>): void {
  for (const rest of rests) if (rest?.segment === ANY_DIRECTORIES) rests.add(rest.next);
  if (rests.delete(undefined)) found.add(path);
  for (const rest of rests) {
    if (isParent(rest!.segment) && rests.delete(rest)) walk(host, parentOf(path), new Set([rest!.next]), found);
  }
  for (const entry of rests.size > 0 ? host.list(path) : []) {
    walk(host, joinPath(path, entry.name), restsAfter(rests, entry), found);
  }
}

/**
 * The files and directories that the pattern matches, in Ruby's order. It starts at `directory`, whose name is no
 * part of it. Undefined beyond MAX_GLOB_ALTERNATIVES.
 */
export function expandGlob(host: Host, directory: string, pattern: string): string[] | undefined {
  const bracesFrom = pattern.lastIndexOf('/', firstBraces(pattern)?.start ?? 0) + 1;
  // Braces give their own order within each directory that leads to them, but not below `**/`.
  const isRecursive = segmentsOf(pattern.slice(0, bracesFrom)).includes(ANY_DIRECTORIES);
  const cut = isRecursive ? 0 : bracesFrom;
  const alternatives = expandBraces(pattern.slice(cut))?.map(restOf);
  if (!alternatives) return undefined;
  const starts = new Set<string>();
  walk(host, directory, new Set([restOf(pattern.slice(0, cut))]), starts);
  const found = new Set<string>();
  for (const start of starts) {
    for (const rests of isRecursive ? [alternatives] : alternatives.map((rest) => [rest])) {
      walk(host, start, new Set(rests), found);
    }
  }
  return [...found].filter((path) => !pattern.endsWith('/') || host.kind(path) === 'directory');
}
