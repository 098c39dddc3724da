// Secrets in text that has no tree: comments, templates, what a string holds, and files that do not parse.
import type { Range } from '@pplint/grammar';
import type { WrittenSecret } from './model.ts';
import { hidesValue, HINT, mayBeSecret } from './names.ts';

const NAME = /[\w.-]+(?:::[\w.-]+)*/g;
/** As in `password=a`, `"token": "a"` and `$secret = 'a'`. The value is in one of the groups. */
const SETTING =
  /\\?['"]?[ \t]*(?:=>?|:)[ \t]*(?:Sensitive\()?(?:'([^'\n]*)|\\?"([^"\n]*?)\\?(?:"|$)|(?![$%<[{|>=~:])([^\s'",;\\]+))/dmy;
/** Quick to see, and true wherever `SETTING` follows a secret's name. A very long name is not followed to its end. */
const MAY_SET = new RegExp(String.raw`(?:${HINT.source})(?:[\w.-]{80}|[\w.-]{0,79}\\?['"]?[ \t]*(?:=|:(?!:)))`, 'i');
/** The rest of the line, even where the arrow or colon is missing. */
const BROKEN_SETTING = /['"]?(?:[ \t]*(?:=>?|:)[ \t]*|[ \t]+)(?![ \t]*[$=>])(.*)/dy;
/** Interpolation, or the start of a call. */
const COMPUTED = /^(?:[$%]\{[^}]*\}|\$[\w:]+|<%.*%>|[a-z][a-z_:]*\((?:\$.*)?)$/;
const MAX_CONTINUED_LINES = 200;

function* namesIn(text: string): Generator<Range> {
  for (const { 0: name, index } of text.matchAll(NAME))
    if (hidesValue(name)) yield { start: index, end: index + name.length };
}

function valueAfter(pattern: RegExp, text: string, name: Range): Range | undefined {
  pattern.lastIndex = name.end;
  const [start, end] = pattern.exec(text)?.indices!.slice(1).find(Boolean) ?? [];
  return start === undefined ? undefined : { start, end: end! };
}

/** `offset` is where the text stands in its file. */
export function secretsInText(text: string, offset = 0): WrittenSecret[] {
  if (!MAY_SET.test(text)) return [];
  const found: WrittenSecret[] = [];
  let done = 0;
  for (const name of namesIn(text)) {
    const at = name.start < done ? undefined : valueAfter(SETTING, text, name);
    if (!at) continue;
    done = at.end;
    const value = text.slice(at.start, at.end);
    if (!COMPUTED.test(value)) found.push({ start: offset + at.start, end: offset + at.end, text: value });
  }
  return found;
}

/** Where the lines end that follow `from` and are indented beyond `column`. */
function endOfBlock(text: string, from: number, column: number): number {
  const block = new RegExp(
    `(?:\\s*\\n(?:[ \\t]{${column + 1},}\\S|[ \\t]{${column}}- ).*){0,${MAX_CONTINUED_LINES}}`,
    'y',
  );
  block.lastIndex = from;
  return from + block.exec(text)![0].length;
}

/** Where a file does not parse, nothing tells where a value ends, so all that may belong to it counts. */
export function secretsInBrokenText(text: string): WrittenSecret[] {
  const found: WrittenSecret[] = [];
  let done = 0;
  for (const name of namesIn(text)) {
    const rest = name.start < done ? undefined : valueAfter(BROKEN_SETTING, text, name);
    if (!rest) continue;
    const indent = /^[ \t-]*/.exec(text.slice(text.lastIndexOf('\n', name.start) + 1, name.start))![0];
    done = endOfBlock(text, rest.end, indent.length);
    const value = text.slice(rest.start, done);
    if (mayBeSecret(value.replace(/^['"]|['"]?,?\s*$/g, ''))) found.push({ start: rest.start, end: done, text: value });
  }
  return found;
}
