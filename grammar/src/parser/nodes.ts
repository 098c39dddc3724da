// Makes nodes of tokens and of other nodes. Nothing here reads input or reports.
import type * as Ast from '../ast.ts';
import { T, type Lexeme, type Terminal } from '../lexer/terminals.ts';

export function rangeOf({ start, end }: Ast.Range): Ast.Range {
  return { start, end };
}

/** V8 gives an array that has grown room for 17 items, and most lists in a tree have one or two. */
export function trimmed<Item>(items: Item[]): Item[] {
  return items.slice();
}

export function nameOf({ start, end, text }: Lexeme): Ast.Name {
  return { type: 'Name', start, end, value: text };
}

export function typeNameOf({ start, end, text }: Lexeme): Ast.TypeName {
  return { type: 'TypeName', start, end, value: text };
}

export function variableOf({ start, end, value }: Lexeme): Ast.Variable {
  return { type: 'Variable', start, end, name: value };
}

export function bareString({ start, end }: Ast.Range, value: string): Ast.StringLiteral {
  return { type: 'String', start, end, value, quote: 'none' };
}

export function wordOf(token: Lexeme): Ast.StringLiteral {
  return bareString(token, token.text);
}

function stringOf({ start, end, text, value }: Lexeme): Ast.StringLiteral {
  return { type: 'String', start, end, value, quote: text[0] === "'" ? 'single' : 'double' };
}

function numberOf({ start, end, text: raw }: Lexeme): Ast.NumberLiteral {
  const form = /^0x/i.test(raw) ? 'hex' : /[.e]/i.test(raw) ? 'float' : /^0./.test(raw) ? 'octal' : 'decimal';
  return { type: 'Number', start, end, value: form === 'octal' ? parseInt(raw, 8) : Number(raw), raw, form };
}

type Leaf = (token: Lexeme) => Ast.Expression;

/** What builds each operand that is one token, by the number of its terminal. */
export const LEAVES: (Leaf | undefined)[] = Array.from({ length: 256 }, () => undefined);
for (const [type, build] of [
  [T.Variable, variableOf],
  [T.String, stringOf],
  [T.Name, nameOf],
  [T.TypeName, typeNameOf],
  [T.Number, numberOf],
  [T.Word, wordOf],
  [T.True, ({ start, end }) => ({ type: 'Boolean', start, end, value: true })],
  [T.False, ({ start, end }) => ({ type: 'Boolean', start, end, value: false })],
  [T.Undef, ({ start, end }) => ({ type: 'Undef', start, end })],
  [T.Default, ({ start, end }) => ({ type: 'Default', start, end })],
  [T.Regex, ({ start, end, value }) => ({ type: 'Regex', start, end, pattern: value })],
  [T.EppText, ({ start, end, value }) => ({ type: 'EppText', start, end, value })],
  [T.Invalid, ({ start, end }) => ({ type: 'Invalid', start, end })],
] satisfies [Terminal, Leaf][]) {
  LEAVES[type.tokenTypeIdx!] = build;
}

export function leafOf(token: Lexeme): Ast.Expression {
  return (LEAVES[token.tokenTypeIdx] ?? nameOf)(token);
}

type Infix = Ast.Binary | Ast.Relationship | Ast.Assignment;

export function infix(type: Infix['type'], left: Ast.Expression, token: Lexeme, right: Ast.Expression): Infix {
  const operator = token.tokenType.name;
  return { type, start: left.start, end: right.end, left, operator, operatorRange: rangeOf(token), right } as Infix;
}

export function entry(key: Ast.Expression, arrow: Ast.Range, value: Ast.Expression): Ast.Entry {
  return { type: 'Entry', start: key.start, end: value.end, key, arrow, value };
}

/** Among arguments or elements, adjacent `key => value` pairs make one hash. */
export function withHashes(items: (Ast.Expression | Ast.Entry)[]): Ast.Expression[] {
  if (!items.some(isEntry)) return items as Ast.Expression[];
  const values: Ast.Expression[] = [];
  let entries: Ast.Entry[] = [];
  for (const [index, item] of items.entries()) {
    if (!isEntry(item)) values.push(item);
    else {
      entries.push(item);
      if (items[index + 1]?.type === 'Entry') continue;
      values.push({ type: 'Hash', start: entries[0]!.start, end: item.end, entries, braces: undefined });
      entries = [];
    }
  }
  return values;
}

function isEntry(item: Ast.Node): item is Ast.Entry {
  return item.type === 'Entry';
}

/** The functions that may be called without parentheses. */
// prettier-ignore
export const STATEMENT_FUNCTIONS = new Set([
  'include', 'require', 'contain', 'realize', 'tag', 'debug', 'info', 'notice', 'warning', 'err', 'fail', 'import',
  'break', 'next', 'return',
]);

export function isStatementFunction(node: Ast.Expression | undefined): node is Ast.Name {
  return node?.type === 'Name' && STATEMENT_FUNCTIONS.has(node.value);
}

export function statementCall(callee: Ast.Name, values: readonly Ast.Expression[]): Ast.Call {
  const { start } = callee;
  const { end } = values.at(-1)!;
  return { type: 'Call', start, end, callee, arguments: values, parentheses: undefined, lambda: undefined };
}

export function resourceBody(title: Ast.Expression, colon: Ast.Range, attributes: Ast.Attribute[]): Ast.ResourceBody {
  const { end } = attributes.at(-1) ?? colon;
  return { type: 'ResourceBody', start: title.start, end, title, colon, attributes };
}

export function resource(resourceType: Ast.Expression, bodies: Ast.ResourceBody[], braces: Ast.Range): Ast.Resource {
  const { start } = resourceType;
  return { type: 'Resource', start, end: braces.end, form: 'regular', resourceType, bodies: trimmed(bodies), braces };
}

/** What `head { name => value }` means, if anything. */
export function untitled(
  head: Ast.Expression,
  attributes: Ast.Attribute[],
  braces: Ast.Range,
): Ast.Expression | undefined {
  const { start } = head;
  const { end } = braces;
  if (head.type === 'TypeName') return { type: 'ResourceDefaults', start, end, resourceType: head, attributes, braces };
  if (head.type === 'Access') return { type: 'ResourceOverride', start, end, target: head, attributes, braces };
  const isHash = attributes.every(({ name, operator }) => operator === '=>' && name.value !== '*');
  if (!isStatementFunction(head) || !isHash) return undefined;
  const entries = attributes.map(({ name, arrow, value }) => entry(bareString(name, name.value), arrow, value));
  return statementCall(head, [{ type: 'Hash', start: braces.start, end, entries, braces }]);
}
