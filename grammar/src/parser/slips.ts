// The mistakes that get a message of their own. Each function looks for one at the position, and does nothing if it is
// not there. Otherwise it reports it, and either mends the input or gives what is to stand in for the code.
import type * as Ast from '../ast.ts';
import { Any, T, type Lexeme } from '../lexer/terminals.ts';
import { excerpt } from '../problems.ts';
import { describe } from './messages.ts';
import { entry, leafOf, nameOf, rangeOf, resource, resourceBody, variableOf, wordOf } from './nodes.ts';
import type { RecoveringParser as Parser } from './recovery.ts';
import { atTitle, startsValue } from './shapes.ts';

// Statements and blocks

/** Steps over what is no statement, and tells whether one follows. With `keepsSemicolon`, a `;` may precede it. */
export function seekStatement(parser: Parser, statements: Ast.Expression[], keepsSemicolon: boolean): boolean {
  while (!parser.atStop()) {
    const { tokenType: type } = parser.next;
    if (type.startsExpression) return true;
    if (statements.length === 0 || (type !== T.Semicolon && type !== T.Comma)) statements.push(strayStatement(parser));
    else if (type === T.Comma) strayComma(parser, statements.at(-2));
    else {
      const after = parser.peek(2);
      if (keepsSemicolon && after.tokenType.startsExpression && !parser.atStop(after)) return true;
      straySemicolon(parser);
    }
  }
  return false;
}

function straySemicolon(parser: Parser): void {
  const semicolon = parser.advance();
  if (parser.next.tokenType.startsExpression) return;
  parser.fail('trailing_semicolon', "';' separates statements, so another must follow it", {
    related: [{ ...rangeOf(semicolon), message: 'remove this semicolon' }],
  });
}

function strayComma(parser: Parser, callee: Ast.Expression | undefined): void {
  const help =
    callee?.type === 'Name' ? `'${excerpt(callee.value)}' needs parentheses around its arguments` : 'remove it';
  parser.fail('unexpected_comma', 'a comma cannot separate statements', { help });
  parser.advance();
}

function strayStatement(parser: Parser): Ast.Expression {
  const { start, tokenType: type } = parser.next;
  const invalid = parser.skip('a statement');
  if (type !== T.Else && type !== T.Elsif) return invalid;
  // Read on its own, the block would be taken for a hash or a resource.
  if (type === T.Elsif) parser.read('expression');
  parser.deeper();
  const { end } = parser.read('block', `'${type.name}'`);
  parser.shallower();
  return { type: 'Invalid', start, end };
}

/** For a block whose `{` is not next: one later on the line, or a stand-in. `after` names what the block belongs to. */
export function seekBrace(parser: Parser, after: string): Lexeme | undefined {
  parser.expected(`'{' after ${after}`);
  while (!parser.at(T.LBrace) && !parser.atStop() && !parser.startsLine(parser.next)) {
    if (startsValue(parser.next)) parser.read('expression');
    else parser.advance();
  }
  return parser.at(T.LBrace) ? parser.advance() : parser.spareBrace();
}

// Conditionals

/** A `{` here is the block, typed before the condition. */
export function absentCondition(parser: Parser, wanted: string): Ast.Missing | undefined {
  if (!parser.scanner.lenient || !parser.at(T.LBrace)) return undefined;
  return [T.Arrow, T.LBrace].includes(parser.peek(3).tokenType) ? undefined : parser.missing(wanted);
}

/** `elsif` as another language spells it. */
export function misspeltElsif(parser: Parser): void {
  if (!parser.scanner.lenient) return;
  const { text } = parser.next;
  const isElseIf = text === 'else' && parser.peek(2).tokenType === T.If;
  if (!isElseIf && text !== 'elseif' && text !== 'elif') return;
  parser.fail('misspelt_elsif', `Puppet has no '${isElseIf ? 'else if' : text}'`, { help: "write 'elsif'" });
  parser.readAs(T.Elsif);
}

/** The `if` of an `else if` that was read as `elsif`. */
export function ifAfterElse(parser: Parser): void {
  if (parser.peek(0).tokenType === T.Else) parser.advance();
}

export function elsifAfterUnless(parser: Parser): void {
  if (parser.at(T.Elsif)) parser.fail('unexpected_token', "'unless' takes no 'elsif'", { help: "use 'if'" });
}

const CASE_OPTION = "an option such as 'default: { }'";

/** Steps over what is no option of a `case`, and tells whether one follows. */
export function seekCaseOption(parser: Parser): boolean {
  while (!parser.atStop() && !startsValue(parser.next)) parser.discard(CASE_OPTION);
  return !parser.atStop();
}

export function emptyCase(parser: Parser): boolean {
  if (parser.at(T.RBrace)) parser.expected(CASE_OPTION);
  return !parser.RECORDING_PHASE && !seekCaseOption(parser);
}

export function absentCaseColon(parser: Parser): boolean {
  if (!parser.lacks(T.Colon)) return false;
  parser.fail('missing_colon', 'a colon is missing after the value to match', { help: "write 'value: { … }'" });
  parser.accept(T.Arrow);
  return true;
}

// Expressions

export function absentOperand(parser: Parser, wanted: string): Ast.Missing | undefined {
  const isStopped = parser.scanner.lenient && parser.lacks(Any.PrefixOperator) && parser.atStop();
  return isStopped || !(startsValue(parser.next) || parser.RECORDING_PHASE) ? parser.missing(wanted) : undefined;
}

/** The lexer has reported an invalid token itself. */
export function faultyOperand(parser: Parser, token: Lexeme): Ast.Expression {
  if (token.kind === 'keyword') {
    parser.scanner.problems.flag(token, 'reserved_word', `'${token.text}' is a reserved word`, {
      help: 'put it in quotes',
    });
  }
  return leafOf(token);
}

/** `File ['a']`, which Puppet 3 allowed. */
export function spacedAccess(parser: Parser, target: Ast.Expression): boolean {
  const { lenient, problems, text } = parser.scanner;
  if (!lenient || !parser.at(T.SpacedLBracket)) return false;
  if (target.type !== 'TypeName' && target.type !== 'Variable' && target.type !== 'Access') return false;
  const gap = { start: target.end, end: parser.next.start };
  if (!/^[ \t]+$/.test(text.slice(gap.start, gap.end))) return false;
  problems.flag(parser.next, 'space_before_bracket', "after a space, '[' starts a new array", {
    help: "remove the space before '['",
    fix: [{ ...gap, text: '' }],
  });
  parser.readAs(T.LBracket);
  return true;
}

const STATEMENT_ONLY = new Set(['Assignment', 'Relationship', 'Resource', 'ResourceDefaults', 'ResourceOverride']);

export function statementAsKey(parser: Parser, key: Ast.Expression): void {
  if (!STATEMENT_ONLY.has(key.type)) return;
  parser.fail('unexpected_token', "this needs parentheses to stand between '[' and ']'", {}, key);
}

export function absentMethodName(parser: Parser): Ast.Name | undefined {
  if (!parser.lacks(Any.MethodName)) return undefined;
  parser.expected("a function's name after '.'");
  return { type: 'Name', ...parser.here(), value: '' };
}

export function pipeWithoutLambda(parser: Parser): boolean {
  if (!parser.at(T.Pipe) || ![T.EppText, T.LBrace, T.End].includes(parser.peek(2).tokenType)) return false;
  parser.fail('unexpected_token', "after a call, '|' starts a lambda", {
    help: 'if it closes a list of parameters, put a comma before it',
  });
  return true;
}

/** `|>` for `|>>`, or the other way round, after `closer` was expected. */
export function wrongCollectorEnd(parser: Parser, closer: Lexeme['tokenType']): void {
  if (parser.at(closer === T.RCollect ? T.RExported : T.RCollect) && parser.peek(0).tokenType !== closer) {
    parser.advance();
  }
}

// Keys and arrows

export function keywordAsKey(parser: Parser): Ast.Expression | undefined {
  const { kind, text } = parser.next;
  if (kind !== 'keyword' || parser.peek(2).tokenType !== T.Arrow) return undefined;
  if (!parser.lacks(Any.Literal) || !parser.lacks(Any.SoftKeyword)) return undefined;
  parser.fail('reserved_word', `the keyword '${text}' needs quotes to be a key`);
  return wordOf(parser.advance());
}

/** What people type for `=>`. */
function isWrongArrow({ kind }: Lexeme): boolean {
  return kind === '=' || kind === ':' || kind === '->' || kind === '>=';
}

function lacksArrow(parser: Parser): boolean {
  return parser.lacks(T.Arrow) && !isWrongArrow(parser.next);
}

function reportWrongArrow(parser: Parser, written: string, at: Ast.Range): void {
  const help = "write '=>' between a name and its value";
  parser.fail('wrong_arrow', `expected '=>', but found '${written}'`, { help }, at);
}

export function wrongArrow(parser: Parser): Ast.Range | undefined {
  const token = parser.next;
  if (!isWrongArrow(token)) return undefined;
  reportWrongArrow(parser, token.text, token);
  parser.advance();
  if (token.tokenType === T.Assign) parser.accept(T.Greater);
  return { start: token.start, end: parser.peek(0).end };
}

/** `after` names the key. */
export function entryWithoutArrow(parser: Parser, key: Ast.Expression, after: string): Ast.Entry | undefined {
  if (!parser.lacks(T.Arrow)) return undefined;
  if (key.type === 'Assignment') {
    // `key = value` has been read as an assignment.
    reportWrongArrow(parser, key.operator, key.operatorRange);
    return entry(key.left, key.operatorRange, key.right);
  }
  if (!lacksArrow(parser)) return undefined;
  const value = parser.missing(`'=>' after ${after}`);
  return entry(key, rangeOf(value), value);
}

// Resources

/** `file 'title': … }`. It enters the bracket that was meant. */
export function resourceWithoutBrace(parser: Parser, head: Ast.Expression): boolean {
  const brace = parser.scanner.lenient && head.type === 'Name' && atTitle(parser) && parser.spareBrace();
  if (!brace) return false;
  parser.open(brace);
  parser.expected("'{' after the resource's type");
  return true;
}

export function notVirtualizable(parser: Parser, mark: Lexeme): void {
  parser.fail('not_virtualizable', `'${mark.text}' must stand before a resource with a title`, {}, mark);
}

/** Reports `file { mode => '0644' }`. The title is missing at `opening`. */
export function absentTitle(
  parser: Parser,
  head: Ast.Expression,
  opening: Ast.Range,
  attributes: Ast.Attribute[],
  braces: Ast.Range,
): Ast.Resource {
  if (head.type === 'Name') {
    const name = excerpt(head.value);
    const type = name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
    const help = `write "${name} { 'title': … }"${name === 'class' ? '' : `, or '${type} { … }' to set defaults`}`;
    parser.fail('missing_title', `this '${name}' resource has no title`, { help }, head);
  } else {
    parser.fail('missing_title', "the '{' after this starts a resource, which needs a title", {}, head);
  }
  return resource(head, [resourceBody({ type: 'Missing', ...opening }, opening, attributes)], braces);
}

export function absentTitleColon(parser: Parser, title: Ast.Range): Ast.Range | undefined {
  if (!parser.lacks(T.Colon)) return undefined;
  parser.fail('missing_colon', `expected ':' after the title, but found ${describe(parser.next)}`, {
    help: parser.at(T.Comma) ? "for several titles, write an array: ['a', 'b']:" : "write ':' after the title",
    related: [{ ...rangeOf(title), message: 'the title' }],
  });
  return parser.at(T.Semicolon) || parser.at(T.Comma) ? rangeOf(parser.advance()) : parser.here();
}

export function attributeWithoutArrow(parser: Parser, name: Ast.Name): Ast.Attribute | undefined {
  if (!lacksArrow(parser) || (parser.at(T.PlusArrow) && name.value !== '*')) return undefined;
  const missing = parser.missing(`'=>' after '${excerpt(name.value)}'`);
  const { next } = parser;
  const hasValue = startsValue(next) && !parser.startsLine(next) && parser.peek(2).tokenType !== T.Arrow;
  const value = hasValue ? (parser.read('expression') as Ast.Expression) : missing;
  return { type: 'Attribute', start: name.start, end: value.end, name, operator: '=>', arrow: rangeOf(missing), value };
}

/** The next line holds another attribute. */
export function absentAttributeValue(parser: Parser, name: Ast.Name): Ast.Missing | undefined {
  if (parser.peek(2).tokenType !== T.Arrow || !parser.startsLine(parser.next)) return undefined;
  return parser.missing(`a value for '${excerpt(name.value)}'`);
}

// Definitions

export function badDefinitionName(parser: Parser, wanted: string): Ast.Name | undefined {
  if (!parser.lacks(Any.DefinitionName)) return undefined;
  const token = parser.next;
  if (token.tokenType === T.String) {
    parser.expected(wanted, 'write the name without quotes');
    return { ...nameOf(parser.advance()), value: token.value };
  }
  const isMeantAsText = [T.Comma, T.RBrace, T.RBracket, T.RParen, T.Colon].includes(token.tokenType);
  if (isMeantAsText) parser.expected(wanted, `to use the keyword '${parser.peek(0).text}' as text, put it in quotes`);
  else parser.expected(wanted);
  return token.kind === 'keyword' ? nameOf(parser.advance()) : { type: 'Name', ...parser.here(), value: '' };
}

export function badParameterName(parser: Parser): Ast.Variable | undefined {
  if (!parser.lacks(T.Variable)) return undefined;
  if (parser.at(T.Name)) {
    const isType = parser.peek(2).tokenType === T.Variable;
    parser.expected("a parameter such as '$name'", isType ? 'a type starts with a capital' : "a name starts with '$'");
    const token = parser.advance();
    return isType ? undefined : variableOf(token);
  }
  parser.expected("the parameter's name");
  return { type: 'Variable', ...parser.here(), name: '' };
}

/** The variable with the rest of Puppet 3's `$a-b`, which validation rejects. */
export function withHyphen(parser: Parser, variable: Ast.Variable): Ast.Variable {
  if (!parser.at(T.Minus)) return variable;
  const tail = parser.peek(2);
  if (tail.start !== variable.end + 1 || !/^\w/.test(tail.text)) return variable;
  parser.advance();
  parser.advance();
  return { ...variable, end: tail.end, name: `${variable.name}-${tail.text}` };
}

export function arrowBeforeDefault(parser: Parser): void {
  if (!parser.at(T.Arrow)) return;
  parser.fail('wrong_arrow', "expected '=', but found '=>'", { help: "a parameter's default follows '='" });
  parser.readAs(T.Assign);
}

/** A part of a node's dotted name that needs quotes. It is empty if the name cannot go on. */
export function badHostPart(parser: Parser): string | undefined {
  if (!parser.lacks(Any.HostPart)) return undefined;
  parser.fail('unquoted_node_name', "this node's name needs quotes", {
    help: 'without them, each part must be a number, or a lowercase word that is no keyword and has no hyphen',
  });
  return /^\w/.test(parser.next.text) ? parser.advance().text : '';
}

export function typeWithoutName(parser: Parser, keyword: Lexeme): Ast.Name | undefined {
  if (!parser.lacks(T.TypeName)) return undefined;
  parser.expected("a type's name after 'type'", "a type's name starts with a capital; as text, 'type' needs quotes");
  return nameOf(keyword);
}
