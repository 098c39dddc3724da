import type { Edit, Program, Range } from './ast.ts';

export type Dialect = 'manifest' | 'plan' | 'epp';

// prettier-ignore
export type Punctuation =
  | '{' | '}' | '[' | ']' | '(' | ')' | ',' | ';' | ':' | '.' | '?' | '|' | '@' | '@@'
  | '=' | '+=' | '-=' | '=>' | '+>' | '->' | '~>' | '<-' | '<~' | '<|' | '|>' | '<<|' | '|>>'
  | '!' | '==' | '!=' | '=~' | '!~' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%' | '<<' | '>>';

/**
 * A quoted string is one `string` token, whatever it interpolates. A heredoc is a `heredoc` token for its `@(TAG)`
 * and, where its text stands in the file, a `heredocBody`. `word` is a bare string such as `a-b`.
 */
// prettier-ignore
export type TokenKind =
  | Punctuation | 'keyword' | 'name' | 'word' | 'typeName' | 'variable' | 'number' | 'string' | 'regex'
  | 'heredoc' | 'heredocBody' | 'eppText' | 'eppTag' | 'invalid';

export interface Token extends Range {
  readonly kind: TokenKind;
  /** The source text. */
  readonly text: string;
}

/** `text` has the markers. A `#` comment ends before its CR or LF. Comments inside `${…}` are not listed. */
export interface Comment extends Range {
  readonly kind: 'line' | 'block';
  readonly text: string;
}

/** Something for which Puppet refuses the file. */
export interface SyntaxProblem extends Range {
  /** A stable snake_case name for the kind of problem. */
  readonly code: string;
  readonly message: string;
  readonly help?: string;
  readonly related?: readonly (Range & { readonly message: string })[];
  readonly fix?: readonly Edit[];
}

export interface Parsed {
  readonly text: string;
  readonly dialect: Dialect;
  readonly tree: Program;
  /** In source order, without comments or blanks. */
  readonly tokens: readonly Token[];
  readonly comments: readonly Comment[];
  /** In source order. Every version of Puppet refuses the file for each of them. */
  readonly errors: readonly SyntaxProblem[];
  /** What Puppet 8 refuses and Puppet 7 accepts: a repeated hash key. */
  readonly puppet8Errors: readonly SyntaxProblem[];
  /** The parser had to guess or skip, so the tree may not be what the author meant. A failed validation is not that. */
  readonly recovered: boolean;
}
