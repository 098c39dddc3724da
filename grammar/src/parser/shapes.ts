// What comes next, where one token does not tell. The grammar's gates ask these.
import type * as Ast from '../ast.ts';
import { T, type Lexeme } from '../lexer/terminals.ts';
import type { RecoveringParser as Parser } from './recovery.ts';

/** `@` starts a statement, but no value. */
export function startsValue({ tokenType: type }: Lexeme): boolean {
  return type.startsExpression && type !== T.At && type !== T.AtAt;
}

export function startsAttribute({ kind, tokenType: type }: Lexeme): boolean {
  return kind === 'name' || kind === '*' || (kind === 'keyword' && type !== T.True && type !== T.False);
}

/** At the title of a resource, where a `;` or `{` is missing before it. */
export function atTitle(parser: Parser): boolean {
  const { kind } = parser.next;
  return (kind === 'string' || kind === 'variable') && parser.peek(2).tokenType === T.Colon;
}

/** After `head {`: no title comes. */
export function atAttributes(parser: Parser, head: Ast.Expression): boolean {
  const token = parser.next;
  const after = parser.peek(2).tokenType;
  if (token.kind === '}' || token.kind === ',') return true;
  if (startsAttribute(token) && (after === T.Arrow || after === T.PlusArrow)) return true;
  if (!parser.scanner.lenient || (head.type !== 'TypeName' && head.type !== 'Access')) return false;
  // Half-typed defaults or overrides.
  return parser.atStop() || (token.kind === 'name' && after !== T.Colon && after.precedence === 0);
}

/** At a `type` or `function` that starts no call or definition. */
export function atSoftKeyword(parser: Parser): boolean {
  const { tokenType: type } = parser.next;
  if (type !== T.Type && type !== T.Function) return false;
  const after = parser.peek(2).tokenType;
  return after !== T.TypeName && after !== (type === T.Type ? T.LParen : T.Name);
}

/** At a node's name without quotes, such as `www.example.com`. */
export function atDottedHost(parser: Parser): boolean {
  const { tokenType: type } = parser.next;
  return type === T.Name || type === T.Number || (type === T.Word && parser.peek(2).tokenType === T.Dot);
}

/** After `<%=`: at a `{` that opens no hash. */
export function atOutputBlock(parser: Parser): boolean {
  if (!parser.at(T.LBrace) || parser.peek(2).tokenType === T.RBrace) return false;
  for (let distance = 2, depth = 0; depth >= 0; distance++) {
    const { kind, tokenType: type } = parser.peek(distance);
    if (type === T.End || type === T.OutputEnd) break;
    if (kind === '=>' && depth === 0) return false;
    if (kind === '{' || kind === '[' || kind === '(') depth++;
    else if (kind === '}' || kind === ']' || kind === ')') depth--;
  }
  return true;
}
