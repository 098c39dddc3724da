import {
  BACKSLASH,
  LEFT_BRACE,
  RIGHT_BRACE,
  SPACE,
  findUnescaped,
  hasScope,
  isSpace,
  isUpper,
  lineEnd,
} from './characters.ts';
import { heredoc } from './heredocs.ts';
import type { Scanner } from './scanner.ts';
import { strayCharacter } from './stray.ts';
import { quotedString } from './strings.ts';
import { T, type Terminal } from './terminals.ts';
import { PATH, number, typeName, unquotedText, variable, word } from './words.ts';

/** Reads what starts at the position, and moves past it. */
type Reader = (scanner: Scanner) => void;

// A table keeps `code` small. With one large switch, V8 spends longer recompiling it than a whole run spends lexing.
const READERS: Reader[] = Array.from({ length: 128 }, () => other);

function on(characters: string, reader: Reader): void {
  for (const character of characters) READERS[character.charCodeAt(0)] = reader;
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
on(`${LETTERS}_`, word);
on(LETTERS.toUpperCase(), typeName);
on('0123456789', number);
on('$', variable);
on(`"'`, quotedString);
on('/', slash);
on('\n', newLine);
on('#', (scanner) => scanner.comment('line', lineEnd(scanner.text, scanner.at)));
on('@|=+-!~<>', punctuation);
for (const type of [
  T.LBrace,
  T.RBrace,
  T.RBracket,
  T.RParen,
  T.Comma,
  T.Semicolon,
  T.Dot,
  T.Question,
  T.Star,
  T.Percent,
]) {
  on(type.kind, (scanner) => scanner.mark(type));
}
on('(', (scanner) => scanner.mark(scanner.lineIsBlank ? T.LeadingLParen : T.LParen));
on('[', (scanner) => {
  const { text, at } = scanner;
  scanner.mark(at === 0 || isSpace(text.charCodeAt(at - 1)) ? T.SpacedLBracket : T.LBracket);
});
on(':', (scanner) => {
  const { text, at } = scanner;
  if (!hasScope(text, at)) scanner.mark(T.Colon);
  else if (isUpper(text.charCodeAt(at + 2))) typeName(scanner);
  else word(scanner);
});

/**
 * Reads code up to the `}` that closes an interpolation, or the `%>` or `-%>` that closes a template's tag, and stops
 * before it. False if the text ends first.
 */
export function code(scanner: Scanner): boolean {
  const { text } = scanner;
  const inString = scanner.stringDepth > 0;
  const inTag = scanner.dialect === 'epp' && !inString;
  let braces = 0;
  for (let { at } = scanner; at < text.length;) {
    const char = text.charCodeAt(at);
    if (char === SPACE) {
      at++;
      continue;
    }
    scanner.at = at;
    if (char === LEFT_BRACE) braces++;
    else if (char === RIGHT_BRACE && braces-- === 0 && inString) return true;
    else if (inTag && (text.startsWith('%>', at) || text.startsWith('-%>', at))) return true;
    (char < READERS.length ? READERS[char]! : other)(scanner);
    at = scanner.at;
  }
  scanner.at = text.length;
  return false;
}

function other(scanner: Scanner): void {
  if (isSpace(scanner.text.charCodeAt(scanner.at))) scanner.at++;
  else strayCharacter(scanner);
}

function newLine(scanner: Scanner): void {
  scanner.at++;
  scanner.lineIsBlank = true;
  if (scanner.pendingBodies.length === 0) return;
  for (const body of scanner.pendingBodies)
    if (body.start >= scanner.at) scanner.aside(T.HeredocBody, body.start, body.end);
  scanner.at = Math.max(scanner.at, scanner.afterBodies);
  scanner.pendingBodies = [];
}

/** By first character, longest first. */
const PUNCTUATION: Terminal[][] = Array.from({ length: 128 }, () => []);
for (const type of Object.values(T).toSorted((a, b) => b.kind.length - a.kind.length)) {
  if (/^\W/.test(type.kind)) PUNCTUATION[type.kind.charCodeAt(0)]!.push(type);
}

function punctuation(scanner: Scanner): void {
  const { text, at } = scanner;
  const candidates = PUNCTUATION[text.charCodeAt(at)]!;
  for (let index = 0; index < candidates.length; index++) {
    const type = candidates[index]!;
    const { kind } = type;
    if (kind.length > 1 && (text[at + 1] !== kind[1] || (kind.length > 2 && text[at + 2] !== kind[2]))) continue;
    return type === T.At && text[at + 1] === '(' ? heredoc(scanner) : scanner.mark(type);
  }
  strayCharacter(scanner);
}

function slash(scanner: Scanner): void {
  const { text, at, problems } = scanner;
  if (text[at + 1] === '*') {
    const close = text.indexOf('*/', at + 2);
    if (close === -1) {
      problems.guess({ start: at, end: at + 2 }, 'unclosed_comment', 'this comment is never closed', {
        help: "end it with '*/'",
      });
    }
    return scanner.comment('block', close === -1 ? text.length : close + 2);
  }
  if (scanner.lenient && isSlashComment(scanner)) {
    const slashes = { start: at, end: at + 2 };
    problems.flag(slashes, 'slash_comment', "'//' does not start a comment in Puppet", {
      help: "write '#'",
      fix: [{ ...slashes, text: '#' }],
    });
    return scanner.comment('line', lineEnd(text, at));
  }
  const divides = scanner.previous?.endsOperand || text.charCodeAt(at - 1) === BACKSLASH;
  if (scanner.lenient && !divides && scanner.previous !== T.RBrace && unquotedText(scanner, PATH)) return;
  const close = divides ? -1 : findUnescaped(text, '/', at + 1);
  if (close === -1) scanner.mark(T.Slash);
  else scanner.emit(T.Regex, close + 1, text.slice(at + 1, close).replaceAll('\\/', '/'));
}

const AFTER_EMPTY_REGEX = /[ \t]*(?:[,:)\]}]|=>|in\b[ \t]*[$[])/y;

/** Tells a comment in C++ style from the empty regex. */
function isSlashComment({ text, at, previous, lineIsBlank }: Scanner): boolean {
  if (text[at + 1] !== '/' || (at > 0 && !isSpace(text.charCodeAt(at - 1)))) return false;
  if (!lineIsBlank && [T.Match, T.NoMatch, T.Assign, T.Arrow].includes(previous!)) return false;
  AFTER_EMPTY_REGEX.lastIndex = at + 2;
  return !AFTER_EMPTY_REGEX.test(text);
}
