import { createToken, type TokenType } from 'chevrotain';
import type { Token, TokenKind } from '../parsed.ts';

export type Terminal = TokenType;

/** A token as the parser sees it. */
export interface Lexeme extends Token {
  readonly tokenType: Terminal;
  /** The type that Chevrotain goes by. Recovery changes it, to have a token read as the one that was meant. */
  tokenTypeIdx: number;
  /** The decoded string or pattern, or a variable's name. */
  readonly value: string;
}

// Chevrotain reads only a token's type, so it is given our own tokens and terminals, and gives them back.
declare module 'chevrotain' {
  interface IToken extends Token {
    readonly value: string;
  }
  interface TokenType {
    readonly kind: TokenKind;
    /** How tightly it binds after an operand; 0 if it cannot follow one. */
    readonly precedence: number;
    readonly startsExpression: boolean;
    /** After it, `/` divides. */
    readonly endsOperand: boolean;
  }
}

export function lexeme(tokenType: Terminal, start: number, end: number, text: string, value: string): Lexeme {
  return { kind: tokenType.kind, start, end, text, value, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx! };
}

export const PREFIX_PRECEDENCE = 11;
const POSTFIX_PRECEDENCE = 12;

const category = (name: string): TokenType => createToken({ name });

/** Sets of terminals of which the grammar takes any one. */
export const Any = {
  Literal: category('literal'),
  /** Never valid. It is read as a value so that the rest of the code keeps its tree. */
  Fault: category('fault'),
  PrefixOperator: category('prefixOperator'),
  BinaryOperator: category('binaryOperator'),
  ChainingArrow: category('chainingArrow'),
  AssignmentOperator: category('assignmentOperator'),
  AttributeOperator: category('attributeOperator'),
  VirtualMark: category('virtualMark'),
  LParen: category('anyParenthesis'),
  LBracket: category('anyBracket'),
  AttributeName: category('attributeName'),
  DefinitionName: category('definitionName'),
  MethodName: category('methodName'),
  HostPart: category('hostPart'),
  /** Keywords that are text in a hash or an array. */
  SoftKeyword: category('softKeyword'),
} as const;

const STARTS = 1;
const ENDS = 2;
const OPERAND = STARTS | ENDS;

function terminal(name: string, kind: TokenKind, roles = 0, precedence = 0, categories: TokenType[] = []): Terminal {
  return Object.assign(createToken({ name, categories }), {
    kind,
    precedence,
    startsExpression: (roles & STARTS) !== 0,
    endsOperand: (roles & ENDS) !== 0,
  });
}

const mark = (kind: TokenKind, roles = 0, ...categories: TokenType[]): Terminal =>
  terminal(kind, kind, roles, 0, categories);

const postfix = (kind: TokenKind, roles = 0, ...categories: TokenType[]): Terminal =>
  terminal(kind, kind, roles, POSTFIX_PRECEDENCE, categories);

const binary = (kind: TokenKind, precedence: number, roles = 0, ...categories: TokenType[]): Terminal =>
  terminal(kind, kind, roles, precedence, [Any.BinaryOperator, ...categories]);

export const KEYWORDS = new Map<string, Terminal>();

function keyword(word: string, roles = 0, precedence = 0, ...categories: TokenType[]): Terminal {
  if (word !== 'true' && word !== 'false') categories.push(Any.AttributeName);
  const type = terminal(word, 'keyword', roles, precedence, categories);
  KEYWORDS.set(word, type);
  return type;
}

export const T = {
  LBrace: mark('{', STARTS),
  RBrace: mark('}'),
  /** Touches what precedes it, so it can index. */
  LBracket: postfix('[', STARTS, Any.LBracket),
  SpacedLBracket: terminal('[ after a space', '[', STARTS, 0, [Any.LBracket]),
  RBracket: mark(']', ENDS),
  LParen: postfix('(', STARTS, Any.LParen),
  /** Opens a line, so it cannot call. */
  LeadingLParen: terminal('( that opens a line', '(', STARTS, 0, [Any.LParen]),
  RParen: mark(')', ENDS),
  Comma: mark(','),
  Semicolon: mark(';'),
  Colon: mark(':'),
  Dot: postfix('.'),
  Pipe: mark('|'),
  At: mark('@', STARTS, Any.VirtualMark),
  AtAt: mark('@@', STARTS, Any.VirtualMark),
  Assign: mark('=', 0, Any.AssignmentOperator),
  PlusAssign: mark('+=', 0, Any.AssignmentOperator),
  MinusAssign: mark('-=', 0, Any.AssignmentOperator),
  Arrow: mark('=>', 0, Any.AttributeOperator),
  PlusArrow: mark('+>', 0, Any.AttributeOperator),
  Before: mark('->', 0, Any.ChainingArrow),
  Notify: mark('~>', 0, Any.ChainingArrow),
  Require: mark('<-', 0, Any.ChainingArrow),
  Subscribe: mark('<~', 0, Any.ChainingArrow),
  LCollect: postfix('<|'),
  RCollect: mark('|>', ENDS),
  LExported: postfix('<<|'),
  RExported: mark('|>>', ENDS),
  Not: mark('!', STARTS, Any.PrefixOperator),

  Or: keyword('or', 0, 1, Any.BinaryOperator),
  And: keyword('and', 0, 2, Any.BinaryOperator),
  Question: terminal('?', '?', 0, 3),
  Less: binary('<', 4),
  LessEqual: binary('<=', 4),
  Greater: binary('>', 4),
  GreaterEqual: binary('>=', 4),
  Equal: binary('==', 5),
  NotEqual: binary('!=', 5),
  LShift: binary('<<', 6),
  RShift: binary('>>', 6),
  Plus: binary('+', 7),
  Minus: binary('-', 7, STARTS, Any.PrefixOperator),
  Star: binary('*', 8, STARTS, Any.PrefixOperator, Any.AttributeName),
  Slash: binary('/', 8),
  Percent: binary('%', 8),
  Match: binary('=~', 9),
  NoMatch: binary('!~', 9),
  In: keyword('in', 0, 10, Any.BinaryOperator),

  Case: keyword('case', STARTS),
  Class: keyword('class', STARTS),
  Default: keyword('default', STARTS, 0, Any.Literal),
  Define: keyword('define', STARTS),
  Else: keyword('else'),
  Elsif: keyword('elsif'),
  False: keyword('false', OPERAND, 0, Any.Literal),
  Function: keyword('function', STARTS, 0, Any.SoftKeyword),
  If: keyword('if', STARTS),
  Inherits: keyword('inherits'),
  Node: keyword('node', STARTS),
  True: keyword('true', OPERAND, 0, Any.Literal),
  Type: keyword('type', STARTS, 0, Any.SoftKeyword, Any.MethodName),
  Undef: keyword('undef', STARTS, 0, Any.Literal),
  Unless: keyword('unless', STARTS),
  Attr: keyword('attr', STARTS, 0, Any.Fault),
  Private: keyword('private', STARTS, 0, Any.Fault),
  Plan: keyword('plan', STARTS),
  Apply: keyword('apply', STARTS),

  Name: mark('name', OPERAND, Any.AttributeName, Any.DefinitionName, Any.MethodName, Any.HostPart),
  Word: mark('word', OPERAND, Any.Literal, Any.DefinitionName),
  TypeName: mark('typeName', OPERAND, Any.DefinitionName),
  Variable: mark('variable', OPERAND),
  Number: mark('number', OPERAND, Any.Literal, Any.HostPart),
  String: mark('string', OPERAND, Any.Literal),
  Regex: mark('regex', OPERAND, Any.Literal),
  Invalid: mark('invalid', OPERAND, Any.Fault),

  // The parser sees the inside of an interpolated string or heredoc as a run of these.
  StringStart: terminal('stringStart', 'string', STARTS),
  Heredoc: mark('heredoc', STARTS),
  Text: terminal('text', 'string'),
  BareInterpolation: terminal('bareInterpolation', 'string'),
  InterpolationStart: terminal('interpolationStart', 'string'),
  InterpolationEnd: terminal('interpolationEnd', 'string'),
  StringEnd: terminal('stringEnd', 'string', ENDS),
  HeredocBody: mark('heredocBody'),

  EppText: mark('eppText', STARTS),
  EppTag: mark('eppTag'),
  OutputStart: terminal('outputStart', 'eppTag', STARTS),
  OutputEnd: terminal('outputEnd', 'eppTag'),
  End: terminal('end', 'invalid'),
} as const;
