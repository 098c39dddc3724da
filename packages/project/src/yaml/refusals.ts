import type { YAMLError } from 'yaml';
import type { DataProblem } from './model.ts';
import { openingQuote } from './padding.ts';

/** The first that matches the library's message gives ours. */
const MESSAGES: readonly (readonly [RegExp, string])[] = [
  [/^Tabs/, 'YAML is indented with spaces, not tabs'],
  [/^Missing closing (.)quote/, 'this $1 is never closed'],
  [/^Flow map.*end with/, 'a closing } is missing'],
  [/^Flow sequence.*end with/, 'a closing ] is missing'],
  [/^Invalid escape sequence (.*)/, '$1 is no escape in double quotes: use single quotes, or double the backslash'],
  [/^Plain value cannot start with .* (.)$/, 'a value that starts with $1 needs quotes'],
  [/^Nested mappings/, "a value that holds ': ' needs quotes, and a key on the next line the same indent as this one"],
  [/^Implicit (?:map )?keys need/, 'expected `key: value` here: check the colon, the space after it and the indent'],
  [/^All (?:mapping|sequence) items|^A block sequence/, 'this line is not indented like the others of its block'],
  [/^Missing , /, 'a comma is missing before this'],
  [/^(?:Alias|Anchor) cannot be an empty/, 'a value that starts with * or & needs quotes'],
  [/^Unexpected .* at node end/, 'the value has ended before this: check its quotes and the indent'],
  [/^Unexpected (?:flow-|,)/, 'this is out of place: check the brackets and commas'],
  [/^Block scalar header/, 'after | or >, the text starts on the next line'],
  [/^Unexpected block-seq-ind/, 'a list starts on the line below its key'],
];

const lineAround = (text: string, at: number): string =>
  text.slice(text.lastIndexOf('\n', at - 1) + 1, (text.indexOf('\n', at) + 1 || text.length + 1) - 1);

/** Ruby stops reading where the first node ends, and never sees what follows. */
function isAfterFirstNode(at: number, text: string): boolean {
  const first = /^(?!---|%)([ ]*)[^\s#].*/m.exec(text.replace(/^\uFEFF/, ''));
  if (!first || at <= first.index) return /^["']/.test(first?.[0] ?? '');
  const isBlock = /^ *(?:- |(?:"[^"]*"|'[^']*'|[^"'[{#!](?:(?! #).)*?) *:(?:\s|$))/.test(first[0].slice(0, 1100));
  if (isBlock) return lineAround(text, at).slice(0, first[1]!.length).trim() !== '';
  return /^["']/.test(first[0]) || at > first.index + first[0].length;
}

/** The library's error in a user's words, unless Ruby's more lenient parser may accept the text. */
export function refusalOf(error: YAMLError, text: string): DataProblem | undefined {
  const quote = openingQuote(error, text);
  const isLenient = /(?:^|\s)&\w+:|: *\r?\n[|>]/.test(text) || error.message.startsWith('Comments must be separated');
  if (isLenient || (quote === undefined && isAfterFirstNode(error.pos[0], text))) return undefined;
  const start = Math.min(quote ?? error.pos[0], text.length);
  const [pattern, wording] = MESSAGES.find(([each]) => each.test(error.message)) ?? [];
  const message = pattern
    ? wording!.replace('$1', () => pattern.exec(error.message)![1]!)
    : `this is not valid YAML: ${error.message.split('\n')[0]!.replace(/^./, (letter) => letter.toLowerCase())}`;
  const lineEnd = start + text.slice(start).search(/[\r\n]|$/);
  return { start, end: Math.min(quote === undefined ? error.pos[1] : start + 1, lineEnd), message };
}
