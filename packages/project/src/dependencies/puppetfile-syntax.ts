import type { Range } from '@pplint/grammar';
import { isOperator, type RubyItem, type RubyOutline, type RubyStatement } from '../ruby/outline.ts';

type Slip = Range & { readonly message: string };

const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?= |\r?$)/gm;
const NO_COMMENT = 'a comment starts with #';

const isValue = (item: RubyItem | undefined): boolean => /^(?:string|symbol|number)$/.test(item?.kind ?? '');

function strayStart(first: RubyItem): string | undefined {
  if (first.kind === 'regex' && /^(?:$|\*)/.test(first.value)) return NO_COMMENT;
  if (first.kind !== 'operator') return undefined;
  if (first.value === ',') return 'this comma belongs at the end of the line before';
  return /^(?:[-+=<>]|=>)$/.test(first.value) ? `no line can start with ${first.value}` : undefined;
}

/** Such come from a web page or a word processor. */
function strayCharacter({ kind, value }: RubyItem): string | undefined {
  if (kind !== 'operator' || value < '\u0080') return undefined;
  if (/[‘’“”]/.test(value)) return `${value} is a typographic quote; write '`;
  const code = value.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return `the character U+${code} ${/[\s\p{Cf}]/u.test(value) ? 'is no blank to Ruby' : 'is no Ruby'}`;
}

/** The slips that people make in a list of `mod` lines, each of which is a syntax error in Ruby. */
function slipIn(statement: RubyStatement): Slip | undefined {
  const [first, second] = statement;
  const stray = strayStart(first!);
  if (stray) return { ...first!, message: stray };
  const character = statement.find(strayCharacter);
  if (character) return { ...character, message: strayCharacter(character)! };
  if (first!.kind === 'label' || (isValue(first) && isOperator(second, ','))) {
    return { ...first!, message: 'a comma is missing at the end of the line before' };
  }
  // Ruby 3 reads `:git => 'url'` alone as a pattern match, which fails when it runs.
  if (isValue(first) && isOperator(second, '=>'))
    return { ...first!, message: 'a comma is missing at the end of the line before' };
  if (first!.value !== 'mod' || statement.some((item) => isOperator(item, '?'))) return undefined;
  for (const [index, item] of statement.entries()) {
    const last = statement[index - 1];
    const at = { start: item.start, end: item.end };
    if (last?.kind === 'label' && item.kind === 'regex') return { ...last, message: 'an address needs quotes' };
    if (item.kind === 'regex' && item.value === '') return { ...at, message: NO_COMMENT };
    if (isOperator(item, '/') && isOperator(statement[index + 1], '/')) return { ...at, message: NO_COMMENT };
    if (isOperator(last, '=>') && isOperator(item, ',')) return { ...last!, message: 'nothing follows this =>' };
    if (isOperator(item, '=>') && (index === statement.length - 1 || isOperator(statement[index - 2], '=>')))
      return { ...at, message: 'a value or a comma is missing next to this =>' };
    if ((isOperator(item, '=') || isOperator(item, '->')) && isValue(last))
      return { ...at, message: `an option is set with =>, not with ${item.value}` };
    if (isOperator(last, '.') && item.kind === 'string')
      return { ...last!, message: 'this full stop should be a comma' };
    if (item.kind === 'number' && /\.\d+\./.test(item.value)) return { ...at, message: 'a version needs quotes' };
    if (isOperator(last, ',') && item.kind === 'name' && item.value === 'mod' && isValue(statement[index + 1])) {
      return { ...last!, message: 'this comma joins two mod lines; remove it' };
    }
    if (isOperator(item, ',') && (index === statement.length - 1 || isOperator(last, ',')))
      return { ...at, message: 'nothing follows this comma' };
    if (item.kind === 'name' && item.value === 'mod' && index > 0 && isValue(statement[index + 1]))
      return { ...at, message: 'each mod needs a line of its own, after a whole one' };
    if (isValue(last) && item.kind === 'name' && !/^(?:if|unless|while|until|rescue|and|or|in)$/.test(item.value))
      return { ...at, message: `a comma or a # is missing before ${item.value}` };
    const startsArgument =
      item.kind === 'label' || (isValue(item) && !(item.kind === 'string' && last?.kind === 'string'));
    if (isValue(last) && startsArgument) return { ...at, message: 'a comma is missing before this' };
  }
  return undefined;
}

/** Markers in a comment or a text are none. Those of a conflict are read as operators, or as the start of a heredoc. */
function conflictIn(text: string, { tokens }: RubyOutline): Slip | undefined {
  const markers = new Set([...text.matchAll(CONFLICT_MARKER)].map(({ index }) => index));
  const start = tokens.find((token) => markers.has(token.start))?.start;
  return start === undefined ? undefined : { start, end: start + 7, message: 'a merge conflict is not resolved' };
}

/** A quote that is left open pairs up with the next line's, and only the last one seems unclosed. */
function runawayQuote(text: string, { tokens }: RubyOutline): Slip | undefined {
  const start = tokens.find(
    ({ kind, start, value }) => kind === 'string' && text[start] !== '<' && value.includes('\n'),
  )?.start;
  return start === undefined ? undefined : { start, end: start + 1, message: `this ${text[start]} is never closed` };
}

/** What keeps Ruby from parsing a Puppetfile, as far as an outline shows. */
export function syntaxErrorsIn(text: string, outline: RubyOutline): Slip[] {
  const cause = conflictIn(text, outline) ?? (outline.problem && (runawayQuote(text, outline) ?? outline.problem));
  const slips = cause ? [cause] : outline.statements.flatMap((statement) => slipIn(statement) ?? []);
  return slips.map(({ start, end, message }) => ({ start, end, message }));
}
