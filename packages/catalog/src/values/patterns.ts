// Ruby's methods of String that take a regex.
import { matchAll, matchRegex } from '@pplint/project';
import { BUDGETS } from '../budgets.ts';
import { UNSURE } from './value.ts';

type Replacer = (match: RegExpExecArray) => string | typeof UNSURE;

const REFERENCE = /\\(?:k<(\w+)>|([\d&`'\\]))/g;

const expanding =
  (replacement: string): Replacer =>
  (match) => {
    const { index, input, groups } = match;
    let isSure = !/\\k<(?!\w+>)/.test(replacement);
    const text = replacement.replaceAll(REFERENCE, (_, name: string | undefined, sign: string) => {
      if (name !== undefined) {
        isSure &&= groups !== undefined && name in groups;
        return groups?.[name] ?? '';
      }
      if (sign === '\\') return sign;
      if (sign === '`' || sign === "'")
        return sign === '`' ? input.slice(0, index) : input.slice(index + match[0].length);
      // Where groups have names, they have no numbers.
      return sign === '&' || sign === '0' ? match[0] : groups ? '' : (match[Number(sign)] ?? '');
    });
    return isSure ? text : UNSURE;
  };

function firstMatch(pattern: string, text: string): RegExpExecArray[] | undefined {
  const match = matchRegex(pattern, text);
  return match ? [match] : match === null ? [] : undefined;
}

/** `sub` and `gsub`. A text as the replacement may refer to groups. */
export function substitute(
  text: string,
  pattern: string,
  replacement: string | Replacer,
  isGlobal: boolean,
): string | typeof UNSURE {
  const matches = isGlobal ? matchAll(pattern, text) : firstMatch(pattern, text);
  if (!matches) return UNSURE;
  const replace = typeof replacement === 'string' ? expanding(replacement) : replacement;
  let result = '';
  let from = 0;
  for (const match of matches) {
    const piece = replace(match);
    if (piece === UNSURE || result.length > BUDGETS.characters) return UNSURE;
    result += text.slice(from, match.index) + piece;
    from = match.index + match[0].length;
  }
  return result + text.slice(from);
}

/** `split` by a regex. Without a limit, empty pieces at the end are dropped; a negative one keeps them. */
export function splitAt(text: string, pattern: string, limit = 0): string[] | typeof UNSURE {
  const matches = matchAll(pattern, text);
  if (!matches) return UNSURE;
  const pieces: string[] = [];
  let from = 0;
  let count = 1;
  for (const match of matches) {
    if (count === limit) break;
    if (match[0] === '' && match.index === from) continue;
    pieces.push(text.slice(from, match.index), ...match.slice(1).filter((group) => group !== undefined));
    from = match.index + match[0].length;
    count++;
  }
  if (text !== '') pieces.push(text.slice(from));
  if (limit === 0) while (pieces.at(-1) === '') pieces.pop();
  return pieces;
}

const SPACES: Readonly<Record<string, string>> = { '\n': 'n', '\t': 't', '\r': 'r', '\f': 'f', '\v': 'v' };

/** `Regexp.escape` */
export const escapePattern = (text: string): string =>
  text.replace(/[[\]{}()|\-*.\\?+^$# \t-\r]/g, (character) => `\\${SPACES[character] ?? character}`);
