import { MAX_NESTING, TooDeep } from '../problems.ts';
import { BACKSLASH, DOLLAR, LF, findUnescaped, lineEnd, skipVariableName } from './characters.ts';
import { code } from './code.ts';
import { findQuoteSlip, isMisread } from './quote-slips.ts';
import type { Scanner } from './scanner.ts';
import { T, lexeme } from './terminals.ts';

/** How a string or heredoc reads its text. */
export interface TextStyle {
  /** The characters that a backslash escapes; `\n` stands for the line break. */
  readonly escapes: string;
  /** The character code that closes it, or -1 if it runs to the end of the text. */
  readonly quote: number;
}

const SINGLE: TextStyle = { escapes: "\\'", quote: 0x27 };
const DOUBLE: TextStyle = { escapes: '\\\'"$rntsu\n', quote: 0x22 };
const DOUBLE_UNBOUNDED: TextStyle = { ...DOUBLE, quote: -1 };

/** Most strings: not empty, and with nothing to decode or interpolate. */
const PLAIN_STRING = /'[^'\\]+'|"[^"\\$]+"/y;

export function quotedString(scanner: Scanner): void {
  const { text, at: start, stream, problems } = scanner;
  PLAIN_STRING.lastIndex = start;
  if (!scanner.lenient && scanner.margin === '' && PLAIN_STRING.test(text)) {
    const end = PLAIN_STRING.lastIndex;
    return scanner.emit(T.String, end, text.slice(start + 1, end - 1));
  }
  const isDouble = text[start] === '"';
  const streamLength = stream.length;
  const mayRepair = scanner.lenient && scanner.stringDepth === 0 && scanner.quoteRepairsLeft > 0;
  const undo = mayRepair ? scanner.checkpoint() : undefined;
  const close = isDouble ? doubleQuoted(scanner, DOUBLE) : singleQuoted(scanner, closingApostrophe(text, start + 1));
  const isClosed = close < text.length;

  if (undo && (!isClosed || isMisread(text, start, close))) {
    scanner.quoteRepairsLeft--;
    const slip = findQuoteSlip(text, start, close);
    if (slip) {
      undo();
      problems.guess(slip.problem, slip.problem.code, slip.problem.message, slip.problem);
      return repairedString(scanner, isDouble, slip.close, slip.end);
    }
  }
  if (!isClosed) problems.guess({ start, end: start + 1 }, 'unclosed_quote', 'this quote is never closed');
  finish(scanner, start, streamLength, close, isClosed ? close + 1 : close);
}

/**
 * A quirk of Puppet's: at the start of a run of text, a character that would end the run is text if another such
 * follows. So `'''` holds one quote, and `""${a}""` two.
 */
function isDoubled(text: string, at: number, quote: number): boolean {
  let next = at + 1;
  while (text.charCodeAt(next) === BACKSLASH && text.charCodeAt(next + 1) === BACKSLASH) next += 2;
  const char = text.charCodeAt(next);
  return char === quote || (quote === DOUBLE.quote && char === DOLLAR);
}

function closingApostrophe(text: string, from: number): number {
  const found = findUnescaped(text, "'", from);
  return found === from && isDoubled(text, from, SINGLE.quote) ? findUnescaped(text, "'", from + 1) : found;
}

/** Reads a string whose text is known to stop at `close`, and whose closing quote, if it has one, ends at `end`. */
export function repairedString(scanner: Scanner, isDouble: boolean, close: number, end: number): void {
  const start = scanner.at;
  const streamLength = scanner.stream.length;
  if (isDouble) scanner.upTo(close, () => doubleQuoted(scanner, DOUBLE_UNBOUNDED));
  else singleQuoted(scanner, close);
  finish(scanner, start, streamLength, close, end);
}

// Both leave the string's pieces in the stream, and return where its text stops.

function singleQuoted(scanner: Scanner, found: number): number {
  const close = found === -1 ? scanner.text.length : found;
  textPiece(scanner, scanner.at + 1, close, SINGLE);
  return close;
}

function doubleQuoted(scanner: Scanner, style: TextStyle): number {
  scanner.piece(T.StringStart, scanner.at, ++scanner.at);
  return interpolatedText(scanner, style);
}

/** Closes the pieces from `first` on, or joins them if nothing is interpolated. */
function finish(scanner: Scanner, start: number, first: number, close: number, end: number): void {
  const { stream } = scanner;
  const last = stream.length > first ? stream[stream.length - 1] : undefined;
  const isText = last?.tokenType === T.Text;
  if (stream.length - first <= (isText ? 2 : 1)) {
    while (stream.length > first) stream.pop();
    scanner.at = start;
    return scanner.emit(T.String, end, isText ? last.value : '');
  }
  scanner.piece(T.StringEnd, close, end);
  scanner.aside(T.String, start, end);
  scanner.at = end;
  scanner.lineIsBlank = false;
}

/** Reads text and interpolations from the position on. Returns where they stop. */
export function interpolatedText(scanner: Scanner, style: TextStyle): number {
  const { text } = scanner;
  const canEscapeDollar = style.escapes.includes('$');
  let from = scanner.at;
  let at = from;
  let runStart = from;
  while (at < text.length) {
    const char = text.charCodeAt(at);
    const isPlain = at === runStart && (char === style.quote || char === DOLLAR) && isDoubled(text, at, style.quote);
    if (char === style.quote && !isPlain) break;
    if (char !== DOLLAR || isPlain) {
      at += char === BACKSLASH && canEscapeDollar ? 2 : 1;
      continue;
    }
    const nameEnd = skipVariableName(text, at + 1);
    if (nameEnd > at + 1) {
      textPiece(scanner, from, at, style);
      scanner.piece(T.BareInterpolation, at, nameEnd, text.slice(at + 1, nameEnd));
      from = at = nameEnd;
    } else if (text[at + 1] === '{') {
      textPiece(scanner, from, at, style);
      from = at = interpolation(scanner, at, style);
    } else at++;
    runStart = at;
  }
  at = Math.min(at, text.length);
  textPiece(scanner, from, at, style);
  return at;
}

/** Reads the `${…}` at `start`, and returns its end. */
function interpolation(scanner: Scanner, start: number, style: TextStyle): number {
  const opening = { start, end: start + 2 };
  if (scanner.stringDepth++ > MAX_NESTING) throw new TooDeep(opening);
  const { stream, problems } = scanner;
  scanner.piece(T.InterpolationStart, start, start + 2);
  const first = stream.length;
  scanner.at = start + 2;
  scanner.lineIsBlank = false;
  const undo = scanner.lenient ? scanner.checkpoint() : undefined;
  let isClosed = code(scanner);
  if (!isClosed && undo && scanner.quoteRepairsLeft-- > 0) {
    undo();
    isClosed = scanner.upTo(lineEnd(scanner.text, start), () => code(scanner));
  }
  scanner.stringDepth--;

  nameAsVariable(scanner, first);
  // Puppet lets the end of a heredoc close it.
  const isForgiven = !scanner.lenient && style !== DOUBLE;
  if (!isClosed && !isForgiven) {
    problems.guess(opening, 'unclosed_interpolation', "this '${' is never closed", { help: "end it with '}'" });
  }
  const end = isClosed ? scanner.at + 1 : scanner.at;
  scanner.piece(T.InterpolationEnd, scanner.at, end);
  return end;
}

/** In `${a}`, `${a.b}` and `${a[0]}`, the word is a variable. */
function nameAsVariable({ stream, problems }: Scanner, first: number): void {
  const word = stream[first];
  const after = stream[first + 1]?.tokenType;
  if (!word || (after && after !== T.Dot && after !== T.LBracket)) return;
  const { tokenType: type, kind, start, end, text } = word;
  if (kind !== 'name' && kind !== 'word' && kind !== 'number' && kind !== 'keyword') return;
  if (type === T.True || type === T.False || type === T.Plan || type === T.Apply) {
    problems.flag(word, 'reserved_word', `Puppet cannot interpolate the keyword '${text}'`, {
      help: `for the variable, write '\${$${text}}'`,
    });
  }
  stream[first] = lexeme(T.Variable, start, end, text, text);
}

const ESCAPE = /\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}|\r?\n|[^\r\n])/g;
const ESCAPED: Readonly<Record<string, string>> = { r: '\r', n: '\n', t: '\t', s: ' ', u: '\\u' };

export function textPiece(scanner: Scanner, start: number, end: number, { escapes }: TextStyle): void {
  if (start >= end) return;
  const { text, margin } = scanner;
  const raw = text.slice(start, end);
  let value = raw;
  if (margin !== '') {
    if (text.charCodeAt(start - 1) === LF && value.startsWith(margin)) value = value.slice(margin.length);
    value = value.replaceAll(`\n${margin}`, '\n');
  }
  if (escapes !== '' && value.includes('\\')) {
    // Puppet decodes `\u` first, so a backslash written that way starts another escape.
    if (escapes.includes('u')) value = value.replace(/\\(?:\\|(u005[cC]))/g, (all, point) => (point ? '\\' : all));
    value = value.replace(ESCAPE, (escape, four?: string, braced?: string) => {
      const char = escape.endsWith('\n') ? '\n' : escape[1]!;
      if (!escapes.includes(char)) return escape;
      const digits = four ?? braced;
      if (digits === undefined) return char === '\n' ? '' : (ESCAPED[char] ?? char);
      const point = parseInt(digits, 16);
      if (point < 0xd800 || (point > 0xdfff && point <= 0x10ffff)) return String.fromCodePoint(point);
      scanner.problems.flag({ start, end }, 'invalid_escape', `'${escape}' is not a Unicode character`, {
        help: "write a character beyond U+FFFF as one escape, such as '\\u{1F600}'",
      });
      return escape;
    });
  }
  scanner.stream.push(lexeme(T.Text, start, end, raw, value));
}
