// The three ways to write a scalar. Each function starts at its first character, and gives its text and its end.
import { type Cursor, isBlank, isBreak, isGap } from './cursor.ts';

export interface ScalarText {
  readonly text: string;
  readonly end: number;
}

const REST_OF_LINE = /[^\r\n]*/y;
const BLANKS = /[ \t]*/y;
const FLOW_MARKS = ',[]{}';
// prettier-ignore
const ESCAPES: Readonly<Record<string, string>> = {
  0: '\0', a: '\x07', b: '\b', t: '\t', '\t': '\t', n: '\n', v: '\v', f: '\f', r: '\r', e: '\x1B',
  ' ': ' ', '"': '"', '/': '/', '\\': '\\', N: '\x85', _: '\xA0', L: '\u2028', P: '\u2029',
};
const CODE_POINT = /x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y;

/** One line break reads as a space, and each further one as itself. */
const folded = (breaks: number): string => (breaks === 1 ? ' ' : '\n'.repeat(breaks - 1));

function skipWord(cursor: Cursor): void {
  const start = cursor.at;
  for (let char = cursor.peek(); !isGap(char); char = cursor.text[++cursor.at]) {
    if (char === ':' && isGap(cursor.peek(1))) return;
    if (cursor.brackets === 0) continue;
    if (FLOW_MARKS.includes(char!)) return;
    if (char === '?' && cursor.at > start)
      cursor.doubt('SnakeYAML', 'an unquoted ? inside [ ] or { }', 'put the value in quotes');
    if (char !== ':' || !`${FLOW_MARKS}?`.includes(cursor.peek(1)!)) continue;
    cursor.doubt('libyaml', `':${cursor.peek(1)}' inside [ ] or { }`, 'add a space after the colon, or use quotes');
    if (cursor.peek(1) !== '?') return;
  }
}

export function plainText(cursor: Cursor): ScalarText {
  let text = '';
  let gap = '';
  let end = cursor.at;
  while (cursor.peek() !== '#' && !cursor.atDocumentMarker()) {
    const start = cursor.at;
    skipWord(cursor);
    if (cursor.at === start) break;
    end = cursor.at;
    text += gap + cursor.text.slice(start, end);
    let breaks = 0;
    for (let char = cursor.peek(); isBlank(char) || isBreak(char); char = cursor.peek()) {
      if (char === '\t' && breaks > 0) {
        if (cursor.column <= cursor.indent) cursor.refuseTab();
        cursor.doubtTab();
      }
      if (cursor.takeBreak()) breaks++;
      else cursor.at++;
    }
    if (cursor.brackets === 0 && cursor.column <= cursor.indent) break;
    gap = breaks > 0 ? folded(breaks) : cursor.text.slice(end, cursor.at);
  }
  return { text, end };
}

function skipBreaks(cursor: Cursor): number {
  let breaks = 0;
  for (; cursor.takeBreak(); breaks++) {
    if (cursor.atDocumentMarker()) cursor.refuse('a quoted string cannot go on past this line: close it above');
    cursor.take(BLANKS);
  }
  return breaks;
}

function escaped(cursor: Cursor): string {
  const start = cursor.at++;
  const char = cursor.peek() ?? '';
  if (isBreak(char)) return '\n'.repeat(skipBreaks(cursor) - 1);
  if (char === '/' || char === '\t') cursor.doubt('SnakeYAML', 'this escape', 'delete the backslash', start, start + 2);
  if (ESCAPES[char] !== undefined) {
    cursor.at++;
    return ESCAPES[char];
  }
  const code = Number.parseInt(cursor.take(CODE_POINT).slice(1), 16);
  if (Number.isNaN(code)) {
    const message = 'this backslash starts no escape in double quotes: use single quotes, or double the backslash';
    cursor.refuse(message, start, start + 2);
  }
  if (code >= 0xd800 && code <= 0xdfff)
    cursor.doubt('libyaml', 'half of a surrogate pair', 'write the character itself', start, cursor.at);
  return String.fromCodePoint(code);
}

export function quotedText(cursor: Cursor): ScalarText {
  const start = cursor.at++;
  const quote = cursor.text[start]!;
  const ordinary = quote === '"' ? /[^"\\ \t\r\n]*/y : /[^' \t\r\n]*/y;
  let text = '';
  for (;;) {
    text += cursor.take(ordinary);
    const char = cursor.peek();
    if (char === undefined) cursor.refuse(`this ${quote} is never closed`, start);
    else if (char === '\\') text += escaped(cursor);
    else if (char !== quote) {
      const blanks = cursor.take(BLANKS);
      text += isBreak(cursor.peek()) ? folded(skipBreaks(cursor)) : blanks;
    } else if (quote === "'" && cursor.peek(1) === "'") text += cursor.take(/''/y)[0];
    else return { text, end: ++cursor.at };
  }
}

/** Skips empty lines and the indent of the next. Without a `margin`, the widest indent among them becomes it. */
function skipMargin(cursor: Cursor, margin: number | undefined): { breaks: string; margin: number } {
  const least = Math.max(cursor.indent + 1, 1);
  let widest = least;
  for (let breaks = ''; ; breaks += '\n') {
    while (cursor.peek() === ' ' && cursor.column < (margin ?? Infinity)) cursor.at++;
    widest = Math.max(widest, cursor.column);
    if (cursor.peek() === '\t' && cursor.column < (margin ?? least)) cursor.refuseTab();
    if (cursor.peek() === '\t' && margin === undefined)
      cursor.doubt('libyaml', 'a tab at the start of this text', 'give the indent after the | or >, as in |2');
    if (!cursor.takeBreak()) return { breaks, margin: margin ?? widest };
  }
}

/** The text below `|` or `>`. */
export function blockText(cursor: Cursor): ScalarText {
  const header = cursor.take(/.(?:[-+][1-9]?|[1-9][-+]?)?/y);
  let end = cursor.at;
  if (cursor.take(BLANKS).includes('\t')) cursor.doubtTab();
  if (cursor.peek() === '#') {
    if (cursor.at === end) cursor.doubt('SnakeYAML', 'a comment right after | or >', 'add a space');
    cursor.take(REST_OF_LINE);
  }
  if (!cursor.takeBreak() && cursor.peek() !== undefined)
    cursor.refuse('after | or >, the text starts on the next line; a value that starts with one needs quotes');
  const digit = /\d/.exec(header)?.[0];
  const first = skipMargin(cursor, digit ? Math.max(cursor.indent, 0) + Number(digit) : undefined);
  let { breaks } = first;
  let text = '';
  let lineEnd = '';
  let mayFold = false;
  while (cursor.column === first.margin && cursor.peek() !== undefined) {
    const folds = header.startsWith('>') && !isBlank(cursor.peek());
    text += (mayFold && folds ? breaks || ' ' : lineEnd + breaks) + cursor.take(REST_OF_LINE);
    mayFold = folds;
    lineEnd = cursor.takeBreak() ? '\n' : '';
    end = cursor.at;
    ({ breaks } = skipMargin(cursor, first.margin));
  }
  return { text: text + (header.includes('-') ? '' : lineEnd) + (header.includes('+') ? breaks : ''), end };
}
