import { createToken, type TokenType } from 'chevrotain';
import type { Token, TokenKind } from '../parsed.ts';

/** A Chevrotain token type, with what the parser asks about it. */
export interface Terminal extends TokenType {
  readonly kind: TokenKind;
  /** How tightly it binds after an operand; 0 if it cannot follow one. */
  readonly precedence: number;
  readonly startsExpression: boolean;
  /** After it, `/` divides. */
  readonly endsOperand: boolean;
}

/** A token as the parser sees it. */
export interface Lexeme extends Token {
  readonly tokenType: Terminal;
  readonly tokenTypeIdx: number;
  /** The decoded string or pattern, or a variable's name. */
  readonly value: string;
}

export function lexeme(tokenType: Terminal, start: number, end: number, text: string, value: string): Lexeme {
  return { kind: tokenType.kind, start, end, text, value, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx! };
}

export const PREFIX_PRECEDENCE = 11;
const POSTFIX_PRECEDENCE = 12;

const STARTS = 1;
const ENDS = 2;
const OPERAND = STARTS | ENDS;

function terminal(name: string, kind: TokenKind, roles = 0, precedence = 0): Terminal {
  return Object.assign(createToken({ name }), {
    kind,
    precedence,
    startsExpression: (roles & STARTS) !== 0,
    endsOperand: (roles & ENDS) !== 0,
  });
}

const mark = (kind: TokenKind, roles = 0, precedence = 0): Terminal => terminal(kind, kind, roles, precedence);

export const KEYWORDS = new Map<string, Terminal>();

function keyword(word: string, roles = 0, precedence = 0): Terminal {
  const type = terminal(word, 'keyword', roles, precedence);
  KEYWORDS.set(word, type);
  return type;
}

export const T = {
  LBrace: mark('{', STARTS),
  RBrace: mark('}'),
  /** Touches what precedes it, so it can index. */
  LBracket: mark('[', STARTS, POSTFIX_PRECEDENCE),
  SpacedLBracket: mark('[', STARTS),
  RBracket: mark(']', ENDS),
  LParen: mark('(', STARTS, POSTFIX_PRECEDENCE),
  /** Opens a line, so it cannot call. */
  LeadingLParen: mark('(', STARTS),
  RParen: mark(')', ENDS),
  Comma: mark(','),
  Semicolon: mark(';'),
  Colon: mark(':'),
  Dot: mark('.', 0, POSTFIX_PRECEDENCE),
  Pipe: mark('|'),
  At: mark('@', STARTS),
  AtAt: mark('@@', STARTS),
  Assign: mark('='),
  PlusAssign: mark('+='),
  MinusAssign: mark('-='),
  Arrow: mark('=>'),
  PlusArrow: mark('+>'),
  Before: mark('->'),
  Notify: mark('~>'),
  Require: mark('<-'),
  Subscribe: mark('<~'),
  LCollect: mark('<|', 0, POSTFIX_PRECEDENCE),
  RCollect: mark('|>', ENDS),
  LExported: mark('<<|', 0, POSTFIX_PRECEDENCE),
  RExported: mark('|>>', ENDS),
  Not: mark('!', STARTS),

  Or: keyword('or', 0, 1),
  And: keyword('and', 0, 2),
  Question: mark('?', 0, 3),
  Less: mark('<', 0, 4),
  LessEqual: mark('<=', 0, 4),
  Greater: mark('>', 0, 4),
  GreaterEqual: mark('>=', 0, 4),
  Equal: mark('==', 0, 5),
  NotEqual: mark('!=', 0, 5),
  LShift: mark('<<', 0, 6),
  RShift: mark('>>', 0, 6),
  Plus: mark('+', 0, 7),
  Minus: mark('-', STARTS, 7),
  Star: mark('*', STARTS, 8),
  Slash: mark('/', 0, 8),
  Percent: mark('%', 0, 8),
  Match: mark('=~', 0, 9),
  NoMatch: mark('!~', 0, 9),
  In: keyword('in', 0, 10),

  Case: keyword('case', STARTS),
  Class: keyword('class', STARTS),
  Default: keyword('default', STARTS),
  Define: keyword('define', STARTS),
  Else: keyword('else'),
  Elsif: keyword('elsif'),
  False: keyword('false', OPERAND),
  Function: keyword('function', STARTS),
  If: keyword('if', STARTS),
  Inherits: keyword('inherits'),
  Node: keyword('node', STARTS),
  True: keyword('true', OPERAND),
  Type: keyword('type', STARTS),
  Undef: keyword('undef', STARTS),
  Unless: keyword('unless', STARTS),
  Attr: keyword('attr', STARTS),
  Private: keyword('private', STARTS),
  Plan: keyword('plan', STARTS),
  Apply: keyword('apply', STARTS),

  Name: mark('name', OPERAND),
  Word: mark('word', OPERAND),
  TypeName: mark('typeName', OPERAND),
  Variable: mark('variable', OPERAND),
  Number: mark('number', OPERAND),
  String: mark('string', OPERAND),
  Regex: mark('regex', OPERAND),
  Invalid: mark('invalid', OPERAND),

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
