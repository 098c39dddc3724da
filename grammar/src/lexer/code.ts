import { BACKSLASH, findUnescaped, hasScope, isDigit, isLower, isSpace, isUpper, lineEnd } from './characters.ts';
import { heredoc } from './heredocs.ts';
import type { Scanner } from './scanner.ts';
import { strayCharacter } from './stray.ts';
import { quotedString } from './strings.ts';
import { T, type Terminal } from './terminals.ts';
import { PATH, number, typeName, unquotedText, variable, word } from './words.ts';

/**
 * Reads code up to the `}` that closes an interpolation, or the `%>` or `-%>` that closes a template's tag, and stops
 * before it. False if the text ends first.
 */
export function code(scanner: Scanner): boolean {
  const { text } = scanner;
  const inString = scanner.stringDepth > 0;
  const inTag = !inString && scanner.dialect === 'epp';
  let braces = 0;
  while (scanner.at < text.length) {
    let { at } = scanner;
    let char = text.charCodeAt(at);
    if (char === 0x20) {
      while (++at < text.length && (char = text.charCodeAt(at)) === 0x20);
      scanner.at = at;
      if (at === text.length) break;
    }
    if (isLower(char)) {
      word(scanner);
      continue;
    }
    switch (char) {
      case 0x0a:
        newLine(scanner);
        break;
      case 0x09:
      case 0x0d:
        scanner.at++;
        break;
      case 0x23: // #
        scanner.comment('line', lineEnd(text, at));
        break;
      case 0x24: // $
        variable(scanner);
        break;
      case 0x22: // "
      case 0x27: // '
        quotedString(scanner);
        break;
      case 0x7b:
        braces++;
        scanner.mark(T.LBrace);
        break;
      case 0x7d:
        if (braces-- === 0 && inString) return true;
        scanner.mark(T.RBrace);
        break;
      case 0x5b:
        scanner.mark(at === 0 || isSpace(text.charCodeAt(at - 1)) ? T.SpacedLBracket : T.LBracket);
        break;
      case 0x28:
        scanner.mark(scanner.lineIsBlank ? T.LeadingLParen : T.LParen);
        break;
      case 0x2f:
        slash(scanner);
        break;
      case 0x5f: // _
        word(scanner);
        break;
      case 0x3a:
        if (!hasScope(text, at)) scanner.mark(T.Colon);
        else if (isUpper(text.charCodeAt(at + 2))) typeName(scanner);
        else word(scanner);
        break;
      default: {
        if (inTag && (text.startsWith('%>', at) || text.startsWith('-%>', at))) return true;
        const type = operatorAt(text, at);
        if (type === T.At && text[at + 1] === '(') heredoc(scanner);
        else if (type) scanner.mark(type);
        else if (isUpper(char)) typeName(scanner);
        else if (isDigit(char)) number(scanner);
        else if (isSpace(char)) scanner.at++;
        else strayCharacter(scanner);
      }
    }
  }
  return false;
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

/** The longest punctuation at `at` whose meaning needs no context. */
function operatorAt(text: string, at: number): Terminal | undefined {
  const second = text[at + 1];
  switch (text[at]) {
    case ',':
      return T.Comma;
    case '=':
      return second === '>' ? T.Arrow : second === '=' ? T.Equal : second === '~' ? T.Match : T.Assign;
    case ']':
      return T.RBracket;
    case ')':
      return T.RParen;
    case '.':
      return T.Dot;
    case ';':
      return T.Semicolon;
    case '?':
      return T.Question;
    case '*':
      return T.Star;
    case '%':
      return T.Percent;
    case '@':
      return second === '@' ? T.AtAt : T.At;
    case '|':
      return second !== '>' ? T.Pipe : text[at + 2] === '>' ? T.RExported : T.RCollect;
    case '+':
      return second === '>' ? T.PlusArrow : second === '=' ? T.PlusAssign : T.Plus;
    case '-':
      return second === '>' ? T.Before : second === '=' ? T.MinusAssign : T.Minus;
    case '!':
      return second === '=' ? T.NotEqual : second === '~' ? T.NoMatch : T.Not;
    case '~':
      return second === '>' ? T.Notify : undefined;
    case '>':
      return second === '>' ? T.RShift : second === '=' ? T.GreaterEqual : T.Greater;
    case '<':
      if (second === '<') return text[at + 2] === '|' ? T.LExported : T.LShift;
      if (second === '-' || second === '~') return second === '-' ? T.Require : T.Subscribe;
      return second === '|' ? T.LCollect : second === '=' ? T.LessEqual : T.Less;
    default:
      return undefined;
  }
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
