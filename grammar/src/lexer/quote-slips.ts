import type { SyntaxProblem } from '../parsed.ts';
import { findUnescaped, lineEnd } from './characters.ts';

/** Where a string was meant to stop: its text at `close`, and its closing quote, if it has one, at `end`. */
interface QuoteSlip {
  readonly close: number;
  readonly end: number;
  readonly problem: SyntaxProblem;
}

/** What stands after the quote at `close` shows that it was not meant to close the string from `start`. */
export function isMisread(text: string, start: number, close: number): boolean {
  const after = text.slice(close + 1, close + 5);
  if (/^(?:and|or|in)\b/.test(after)) return false;
  if (/^[\p{L}\d_$/\\'"]/u.test(after)) return true;
  if (!text.slice(start, close).includes('\n')) return false;
  const followsOpener = /(?:[=>,{][ \t]+|[([])$/.test(text.slice(Math.max(start, close - 10), close));
  return followsOpener && /^[^\s,;)\]}]/.test(after) && !/^-?%>/.test(after);
}

/** What may follow a string on its line. */
const AFTER_STRING = String.raw`(?=[ \t]*(?:$|[,;:)\]}{#?]|[=!][=>~]|[-~]>|-?%>)|\.[a-z]|[ \t]+(?:and|or|in)\b)`;

/** Finds on its first line why the string at `start` ran on to `close`, or stopped there too early. */
export function findQuoteSlip(text: string, start: number, close: number): QuoteSlip | undefined {
  const quote = text[start]!;
  const line = text.slice(0, lineEnd(text, start));
  const find = (pattern: string, from: number): number => {
    const search = new RegExp(pattern + AFTER_STRING, 'g');
    search.lastIndex = from;
    return search.test(line) ? search.lastIndex - 1 : -1;
  };
  const closedAt = (at: number, problem: SyntaxProblem): QuoteSlip => ({ close: at, end: at + 1, problem });

  const eaten = find(`\\\\${quote}`, start + 1);
  if (eaten !== -1 && eaten < close && findUnescaped(line, quote, start + 1) !== eaten) {
    return closedAt(eaten, {
      start: eaten - 1,
      end: eaten + 1,
      code: 'backslash_before_quote',
      message: 'this backslash escapes the closing quote, so the string does not end here',
      help: "write the last backslash twice, or use '/' in the path",
    });
  }

  const curly = find(quote === '"' ? '[“”»]' : '[‘’´]', start + 1);
  if (curly !== -1 && curly < close) {
    return closedAt(curly, {
      start: curly,
      end: curly + 1,
      code: 'typographic_quote',
      message: `the typographic quote ${text[curly]} does not close a string`,
      help: `write ${quote}`,
      fix: [{ start: curly, end: curly + 1, text: quote }],
    });
  }

  const open = quote === '"' ? unclosedInterpolation(line, start, close) : -1;
  if (open !== -1) {
    const at = find('"', open);
    const problem = {
      start: open,
      end: open + 2,
      code: 'unclosed_interpolation',
      message: "this '${' is never closed",
      help: "end it with '}'",
    };
    return at === -1 ? { close: line.length, end: line.length, problem } : closedAt(at, problem);
  }

  const unclosed = { start, end: start + 1, code: 'unclosed_quote', message: 'this quote is never closed' };
  if (close >= line.length) {
    const stop = withoutTrailingPunctuation(line, start + 1);
    return { close: stop, end: stop, problem: { ...unclosed, help: `end the string with ${quote}` } };
  }

  const meant = find(quote, close + 1);
  if (meant === -1) return undefined;
  if (/(?:,|=>|[([])[ \t]*$/.test(line.slice(Math.max(start, close - 10), close))) return closedAt(meant, unclosed);
  const isApostrophe = quote === "'" && /\p{L}/u.test(text[close - 1]!);
  return closedAt(meant, {
    start: close,
    end: close + 1,
    code: 'quote_inside_string',
    message: `this ${isApostrophe ? 'apostrophe' : 'quote'} ends the string`,
    help: `write \\${quote}, or put the string in ${quote === "'" ? 'double' : 'single'} quotes`,
  });
}

/** The `${` before `close` that its line does not close, or -1. */
function unclosedInterpolation(line: string, start: number, close: number): number {
  const open: number[] = [];
  for (let at = start; at < Math.min(close, line.length); at++) {
    if (line[at] === '\\') at++;
    else if (line[at] === '{' && (open.length > 0 || line[at - 1] === '$')) open.push(at - 1);
    else if (line[at] === '}') open.pop();
  }
  return open[0] ?? -1;
}

/** Leaves the `,` or `)` at the end of a line to the code around an unclosed string. */
function withoutTrailingPunctuation(line: string, from: number): number {
  const content = line.slice(from);
  const count = (char: string): number => content.split(char).length;
  const unmatched = ['()', '[]', '{}'].filter((pair) => count(pair[1]!) > count(pair[0]!)).map((pair) => pair[1]);
  let end = line.length;
  while (end > from && (' \t,;:{'.includes(line[end - 1]!) || unmatched.includes(line[end - 1]))) end--;
  // `'apache::` is a name being typed.
  return line.startsWith('::', end) ? end + 2 : end;
}
