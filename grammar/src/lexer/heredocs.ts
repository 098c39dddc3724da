import { MAX_NESTING, TooDeep, excerpt } from '../problems.ts';
import { CR, LF, isBlank, lineEnd, skipBlanks } from './characters.ts';
import type { Scanner } from './scanner.ts';
import { interpolatedText, textPiece } from './strings.ts';
import { T } from './terminals.ts';

const OPENING = /@\([^)\r\n]*\)?/y;
const HEADER = /^@\(([^:/]+)(?::[ \t]*([a-z][\w+]+)[ \t]*)?(?:\/([\w$]*)[ \t]*)?\)$/;
const ALL_FLAGS = 'trnsuL$';

/** Reads `@(TAG)` and its text. Code resumes after the `)`, and skips the text at the end of that line. */
export function heredoc(scanner: Scanner): void {
  const { text, at: start, problems } = scanner;
  OPENING.lastIndex = start;
  const opening = OPENING.exec(text)![0];
  const range = { start, end: start + opening.length };
  const [, written = '', syntax, flags] = HEADER.exec(opening) ?? [];
  const quoted = /^"(.*)"$/.exec(written.trim());
  const tag = (quoted?.[1] ?? written).trim();
  if (tag === '') {
    problems.guess(range, 'invalid_heredoc', `'${excerpt(opening)}' is not a valid start of a heredoc`, {
      help: 'write @(TAG), @("TAG"), @(TAG:json) or @(TAG/flags)',
    });
    return scanner.emit(T.Invalid, range.end);
  }
  if (flags && [...flags].some((flag, index) => !ALL_FLAGS.includes(flag) || flags.indexOf(flag) < index)) {
    problems.flag(range, 'invalid_heredoc', `'/${excerpt(flags)}' is not a valid list of heredoc escapes`, {
      help: 'use each of t, r, n, s, u, L and $ at most once',
    });
  }

  const bodyStart = scanner.pendingBodies.length > 0 ? scanner.afterBodies : nextLine(text, range.end);
  const ending = findEnding(text, tag, bodyStart);
  if (!ending) {
    problems.guess(range, 'unclosed_heredoc', 'this heredoc is never closed', {
      help: `end it with a line that holds '| ${excerpt(tag)}' and nothing after it`,
    });
  }
  const { textEnd, end, margin } = ending ?? { textEnd: text.length, end: text.length, margin: undefined };
  const body = { start: bodyStart, end };
  scanner.emit(T.Heredoc, range.end);
  scanner.heredocs.set(scanner.stream.at(-1)!, { tag, syntax, body, margin });

  if (scanner.stringDepth++ > MAX_NESTING) throw new TooDeep(range);
  const { margin: outerMargin, pendingBodies } = scanner;
  scanner.pendingBodies = [];
  const style = { escapes: flags === undefined ? '' : `\\${(flags || ALL_FLAGS).replace('L', '\n')}`, quote: -1 };
  scanner.margin = margin ?? '';
  scanner.at = bodyStart;
  if (quoted) scanner.upTo(textEnd, () => interpolatedText(scanner, style));
  else textPiece(scanner, bodyStart, textEnd, style);
  scanner.margin = outerMargin;
  scanner.stringDepth--;

  scanner.piece(T.StringEnd, range.end, range.end);
  pendingBodies.push(body);
  scanner.pendingBodies = pendingBodies;
  scanner.afterBodies = nextLine(text, end);
  scanner.at = range.end;
  scanner.lineIsBlank = false;
}

function nextLine(text: string, from: number): number {
  return text.indexOf('\n', from) + 1 || text.length;
}

interface Ending {
  readonly textEnd: number;
  readonly end: number;
  readonly margin: string | undefined;
}

/** The first line from `from` on that ends with the tag, whatever precedes it. */
function findEnding(text: string, tag: string, from: number): Ending | undefined {
  for (let found = text.indexOf(tag, from); found !== -1; found = text.indexOf(tag, found + 1)) {
    const end = skipBlanks(text, found + tag.length);
    const after = text.charCodeAt(end) === CR ? end + 1 : end;
    if (after < text.length && text.charCodeAt(after) !== LF) continue;

    const back = (position: number): number => {
      let at = position;
      while (isBlank(text.charCodeAt(at - 1))) at--;
      return at;
    };
    let at = back(found);
    const trims = text[at - 1] === '-';
    if (trims) at = back(at - 1);
    const margin = text[at - 1] === '|' ? text.slice(back(at - 1), at - 1) : undefined;
    const lineStart = text.lastIndexOf('\n', found) + 1;
    const breakLength = text.charCodeAt(lineStart - 2) === CR ? 2 : 1;
    return { textEnd: trims ? Math.max(from, lineStart - breakLength) : lineStart, end: lineEnd(text, found), margin };
  }
  return undefined;
}
