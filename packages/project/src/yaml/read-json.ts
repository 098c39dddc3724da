import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { DataDocument, DataEntry, DataNode, DataProblem } from './model.ts';
import { unreadable } from './unreadable.ts';

/** Ruby's own limit. */
const MAX_NESTING = 100;
const UNREADABLE = unreadable('json');

const MESSAGES: Readonly<Record<string, string>> = {
  InvalidSymbol: 'this is not JSON: keys and strings need double quotes',
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon after the key',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end of the JSON value',
  UnexpectedEndOfComment: 'this comment is never closed',
  UnexpectedEndOfString: 'this string is not closed on its line',
  InvalidCharacter: 'a string cannot hold a raw tab or other control character',
  InvalidUnicode: '\\u needs four hexadecimal digits',
};

function describe({ error, offset, length }: ParseError, text: string): DataProblem {
  const before = text.slice(0, offset).trimEnd();
  if (before.endsWith(',') && /[\]}]/.test(text[offset] ?? '')) {
    return { start: before.length - 1, end: before.length, message: 'JSON allows no comma after the last item' };
  }
  const message = MESSAGES[printParseErrorCode(error)] ?? 'this is not a valid JSON number';
  return { start: offset, end: offset + length, message };
}

function convert(node: Node, text: string, duplicates: { first: DataEntry; again: DataEntry }[]): DataNode {
  const range = { start: node.offset, end: node.offset + node.length };
  const children = node.children ?? [];
  if (node.type === 'array')
    return { kind: 'list', items: children.map((item) => convert(item, text, duplicates)), ...range };
  if (node.type !== 'object') {
    const isFloat = node.type === 'number' && /[.eE]/.test(text.slice(range.start, range.end));
    return { kind: 'scalar', value: node.value, ...(isFloat && { isFloat }), ...range };
  }
  const entries = new Map<string, DataEntry>();
  for (const property of children) {
    const [key, value] = property.children as [Node, Node];
    const entry = { name: key.value, key: convert(key, text, duplicates), value: convert(value, text, duplicates) };
    const first = entries.get(entry.name);
    if (first) duplicates.push({ first, again: entry });
    entries.set(entry.name, entry);
  }
  return { kind: 'map', entries, ...range };
}

/** The offset of the first bracket that lies too deep. */
function tooDeepAt(text: string): number | undefined {
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length;) {
    scanner.scan();
    const char = text[scanner.getTokenOffset()];
    if (char === ']' || char === '}') depth = Math.max(depth - 1, 0);
    else if ((char === '[' || char === '{') && ++depth > MAX_NESTING) return scanner.getTokenOffset();
  }
  return undefined;
}

/** Like Ruby's parser, it takes comments and unknown escapes, and refuses a byte order mark. */
export function readJson(text: string): DataDocument {
  const start = tooDeepAt(text);
  if (start !== undefined) {
    const message = `Ruby's JSON parser takes at most ${MAX_NESTING} levels of nesting`;
    return { ...UNREADABLE, errors: [{ start, end: start + 1, message }] };
  }
  const found: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), found, { allowEmptyContent: true });
  const error = found.find((each) => printParseErrorCode(each.error) !== 'InvalidEscapeCharacter');
  if (error) return { ...UNREADABLE, errors: [describe(error, text)] };
  const duplicates: { first: DataEntry; again: DataEntry }[] = [];
  const mark = {
    start: 0,
    end: 1,
    message: "the file starts with a byte order mark, which Ruby's JSON parser refuses",
  };
  const errors = text.startsWith('\uFEFF') ? [mark] : [];
  return { ...UNREADABLE, root: tree && convert(tree, text, duplicates), errors, readable: true, duplicates };
}
