// Prism says where a Puppetfile is no Ruby. This says why, for the slips that people make in a list of `mod` lines.
import { Lines, type Range } from '@pplint/grammar';
import type { RubyError } from '../ruby/error.ts';
import { literalOf } from '../ruby/literals.ts';
import { rubyNodesIn, type RubyTree } from '../ruby/tree.ts';

/** Such come from a web page or a word processor. Ruby takes them for letters. */
const STRAY_CHARACTER = /([‘’“”]|[^\S\t-\r ]|\p{Cf})/dgu;

function nameOfStray(character: string): string {
  if (/[‘’“”]/.test(character)) return `${character} is a typographic quote; write '`;
  return `the character U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')} is no blank to Ruby`;
}

/** The group is what to mark. Of those that match on a line, the first counts. */
type Cause = readonly [pattern: RegExp, message: string | ((marked: string) => string)];

/** Mistakes after which the rest of the file is misread, so they are named in place of the parser's errors. */
const SPOILERS: readonly Cause[] = [
  [/^(<{7}|={7}|>{7}|\|{7})(?= |\r?$)/dgm, 'a merge conflict is not resolved'],
  [/(?<![\w:])(\/[/*])/dg, 'a comment starts with #'],
  [/^[^'"\n]*(?:(?:'_*'|"_*")[^'"\n]*)*(['"])[^'"\n]*$/dgm, (quote) => `this ${quote} is never closed`],
  [/^[^()\n]*(\()[^()]*?^(?=mod\b)|^[^()\n]*(\()[^()]*$(?![^])/dgm, 'this ( is never closed'],
];

const CAUSES: readonly Cause[] = [
  [STRAY_CHARACTER, nameOfStray],
  [/\b(\w+:)\/\//dg, 'an address needs quotes'],
  [/^[ \t]*(,)/dgm, 'this comma belongs at the end of the line before'],
  [/^[ \t]*(=>|[-+=<>])/dgm, (mark) => `no line can start with ${mark}`],
  [/[\w'"]\s*\n[ \t]*(\w+:(?!:)|:\w+|'_*'(?= *,)|"_*"(?= *,))/dg, 'a comma is missing at the end of the line before'],
  [/(,)\s*\bmod\b/dg, 'this comma joins two mod lines; remove it'],
  [/(=>)\s*(?:,|mod\b|$(?![^]))/dg, 'nothing follows this =>'],
  [/(,)\s*(?:,|$(?![^]))/dg, 'nothing follows this comma'],
  [/:\w+ *(=(?!>)|->)/dg, (mark) => `an option is set with =>, not with ${mark}`],
  [/['"](\.) *['"]/dg, 'this full stop should be a comma'],
  [/\b(\d+\.\d+\.[\w.]+)/dg, 'a version needs quotes'],
  [/(?:['"]|\w ) *(mod) /dg, 'each mod needs a line of its own, after a whole one'],
  [/(?:'_*'|"_*"|:\w+) +(\w+:|:\w+)|:\w+ +('_*'|"_*")/dg, 'a comma is missing before this'],
  [/=> *(?:'_*'|"_*"|:\w+) *(=>)/dg, 'a value or a comma is missing next to this =>'],
  [/(?:'_*'|"_*"|:\w+) +(?!if\b|unless\b|do\b)(\w+)/dg, (word) => `a comma or a # is missing before ${word}`],
];

/** With blanks for comments, and `_` for what is between quotes. */
function masked(text: string, comments: readonly Range[]): string {
  let at = 0;
  const pieces = comments.map(
    ({ start, end }) => text.slice(at, start) + text.slice(start, (at = end)).replaceAll(/[^\n]/g, ' '),
  );
  return [...pieces, text.slice(at)].join('').replaceAll(/'[^'\n]*'|"[^"\n]*"|#.*|^\uFEFF/g, (found) => {
    const quote = /^['"]/.exec(found)?.[0];
    return quote ? quote + '_'.repeat(found.length - 2) + quote : ' '.repeat(found.length);
  });
}

/** Each with the offset at which its pattern ends. */
function matchesOf(causes: readonly Cause[], code: string): (RubyError & { readonly reach: number })[] {
  return causes.flatMap(([pattern, message]) =>
    [...code.matchAll(pattern)].map((match) => {
      const [start, end] = match.indices![1] ?? match.indices![2]!;
      const words = typeof message === 'string' ? message : message(code.slice(start, end));
      return { start, end, message: words, reach: match.index + match[0].length };
    }),
  );
}

/** What Ruby 3 parses, and then fails on: `:git => 'url'` alone is a pattern match. */
function failuresIn({ program }: RubyTree): RubyError[] {
  const matches = program.statements.body.filter((node) => node.type === 'MatchRequired' && literalOf(node.value));
  const names = rubyNodesIn(program).filter((node) => node.type === 'Call' && node.name.search(STRAY_CHARACTER) >= 0);
  return [...matches, ...names].map(({ start, end }) => ({ start, end, message: 'Ruby fails on this' }));
}

/** The first error, and each later one that has a plain cause. The others may only follow from it. */
export function slipsIn(text: string, tree: RubyTree): RubyError[] {
  const errors = [...tree.errors, ...failuresIn(tree)].sort((a, b) => a.start - b.start);
  const [first] = errors;
  if (!first) return [];
  const lines = new Lines(text);
  const code = masked(text, tree.comments);
  const firstLine = lines.lineAt(first.start);
  const spoiler = matchesOf(SPOILERS, code).find(({ start }) => lines.lineAt(start) <= firstLine);

  const unexplained = new Set(errors.map(({ start }) => lines.lineAt(start)));
  const explained = matchesOf(CAUSES, code).filter(({ start, reach }) =>
    [start, reach].some((offset) => unexplained.delete(lines.lineAt(offset))),
  );
  const isFirstExplained = !unexplained.has(firstLine) || explained.some(({ start }) => start <= first.end);
  const slips = spoiler ? [spoiler] : isFirstExplained ? explained : [first, ...explained];
  return slips.map(({ start, end, message }) => ({ start, end, message })).sort((a, b) => a.start - b.start);
}
