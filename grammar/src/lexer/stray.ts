import { excerpt } from '../problems.ts';
import { isWord, lineEnd } from './characters.ts';
import type { Scanner } from './scanner.ts';
import { repairedString } from './strings.ts';
import { T, type Terminal } from './terminals.ts';

const SINGLE_QUOTES = '‘’‚‛‹›´′';
const DOUBLE_QUOTES = '“”„‟«»″';
const DASHES = '‐‑‒–—―−';

/** Explains a character that is no part of the language, and reads it as what it stands for. */
export function strayCharacter(scanner: Scanner): void {
  const { text, at: start, problems } = scanner;
  const char = String.fromCodePoint(text.codePointAt(start)!);
  const range = { start, end: start + char.length };
  if (SINGLE_QUOTES.includes(char)) return typographicString(scanner, "'", SINGLE_QUOTES);
  if (DOUBLE_QUOTES.includes(char)) return typographicString(scanner, '"', DOUBLE_QUOTES);
  if (DASHES.includes(char)) return typographicDash(scanner);

  if (text.startsWith('&&', start)) {
    problems.guess({ start, end: start + 2 }, 'foreign_operator', "Puppet has no '&&'", { help: "write 'and'" });
    return scanner.emit(T.And, start + 2);
  }
  const point = `U+${char.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
  if (/[\p{Cf}\f\v]/u.test(char)) {
    const fix = [{ ...range, text: '' }];
    problems.guess(range, 'invisible_character', `an invisible character (${point}) stands here`, {
      help: 'delete it',
      fix,
    });
    scanner.at = range.end;
    return;
  }
  const shown = /[\p{C}\p{Z}]/u.test(char) ? point : `'${excerpt(char)}'`;
  problems.guess(range, 'invalid_character', `${shown} is not allowed outside a string or comment`, {
    help: char === '\\' ? 'a statement continues on the next line without a backslash' : 'put text in quotes',
  });
  scanner.emit(T.Invalid, range.end);
}

/** The farthest that a closing quote is looked for. */
const LONGEST_PASTE = 2000;

function typographicString(scanner: Scanner, quote: string, lookalikes: string): void {
  const { text, at: start } = scanner;
  const near = text.slice(start, start + LONGEST_PASTE);
  const inside = near.slice(1, lineEnd(near, 0));
  // A quote that a letter follows is an apostrophe.
  const length = inside.search(new RegExp(`[${lookalikes}${quote}](?![\\p{L}\\d$/])`, 'u'));
  const close = start + 1 + length;
  const message = `Puppet does not read the typographic quote ${text[start]} as a quote`;
  const help = `write ${quote}`;
  if (length === -1) {
    scanner.problems.guess({ start, end: start + 1 }, 'typographic_quote', message, { help });
    return scanner.emit(T.Invalid, start + 1);
  }
  const fix = [start, close].filter((at) => text[at] !== quote).map((at) => ({ start: at, end: at + 1, text: quote }));
  scanner.problems.guess({ start, end: close + 1 }, 'typographic_quote', message, { help, fix });
  repairedString(scanner, quote === '"', close, close + 1);
}

const REST_OF_WORD = /[\w-]*\w/y;

function typographicDash(scanner: Scanner): void {
  const { text, at: start, stream } = scanner;
  const range = { start, end: start + 1 };
  scanner.problems.guess(range, 'typographic_dash', `Puppet does not read the typographic dash ${text[start]} as '-'`, {
    help: "write '-'",
    fix: [{ ...range, text: '-' }],
  });
  const before = stream.at(-1);
  const join = (type: Terminal, end: number): void => {
    stream.pop();
    if (scanner.stringDepth === 0) scanner.tokens.pop();
    const joined = text.slice(before!.start, end);
    scanner.at = before!.start;
    scanner.push(type, end, joined, joined);
  };
  const touching = before?.end === start ? before.tokenType : undefined;
  REST_OF_WORD.lastIndex = start + 1;
  if (text[start + 1] === '>') scanner.emit(T.Before, start + 2);
  else if (touching === T.Less) join(T.Require, start + 1);
  else if (
    (touching === T.Name || touching === T.Word) &&
    isWord(text.charCodeAt(start + 1)) &&
    REST_OF_WORD.test(text)
  ) {
    join(T.Word, REST_OF_WORD.lastIndex);
  } else scanner.emit(T.Minus, start + 1);
}
