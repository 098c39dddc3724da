// The kinds of comma-separated list, and how each goes on after a mistake.
import type * as Ast from '../ast.ts';
import { T, type Lexeme, type Terminal } from '../lexer/terminals.ts';
import { describe } from './messages.ts';
import type { RecoveringParser as Parser } from './recovery.ts';
import { atTitle, startsAttribute, startsValue } from './shapes.ts';

export interface List {
  readonly closer: Terminal;
  readonly startsItem: (token: Lexeme) => boolean;
  /** What is expected of a list that may not be empty. */
  readonly ifEmpty?: string;
  /** Where it is, for a list that may not end in a comma. */
  readonly noTrailingComma?: string;
  /** Reads on from where the grammar stopped. `last` is the item just read, unless a comma has followed it. */
  readonly resume: (parser: Parser, readItem: () => Ast.Node, last: Ast.Node | undefined) => void;
}

/** `wanted` names an item. `isMeantAsItem` also holds for the tokens that start one by mistake. */
function inBrackets(
  closer: Terminal,
  wanted: string,
  startsItem: List['startsItem'],
  isMeantAsItem = startsItem,
): List {
  const resume: List['resume'] = (parser, readItem, last) => {
    const isOver = (): boolean => parser.at(closer) || parser.atStop();
    const separator = (): void => {
      if (parser.accept(T.Comma) || isOver()) return;
      if (isMeantAsItem(parser.next)) parser.missingComma();
      else parser.discard(`',' or '${closer.kind}'`);
    };
    if (last) separator();
    while (!isOver()) {
      const first = parser.next;
      if (isMeantAsItem(first)) readItem();
      if (parser.next === first) parser.discard(wanted);
      else separator();
    }
  };
  return { closer, startsItem, resume };
}

const startsExpression = (token: Lexeme): boolean => token.tokenType.startsExpression;
const startsKey = (token: Lexeme): boolean => startsExpression(token) || token.kind === 'keyword';
const startsParameter = ({ kind }: Lexeme): boolean => kind === 'typeName' || kind === 'variable' || kind === '*';
const isMeantAsParameter = (token: Lexeme): boolean => startsParameter(token) || token.kind === 'name';

export const ELEMENTS = inBrackets(T.RBracket, 'a value', startsExpression);
export const KEYS: List = { ...ELEMENTS, ifEmpty: "a value between '[' and ']'" };
export const TYPE_KEYS: List = { ...KEYS, noTrailingComma: 'in the outer brackets of this type' };

export const ARGUMENTS = inBrackets(T.RParen, 'a value', startsExpression);
export const METHOD_ARGUMENTS: List = { ...ARGUMENTS, noTrailingComma: "in the arguments of a call written with '.'" };
export const TARGETS: List = { ...ARGUMENTS, ifEmpty: 'the targets' };

export const HASH_ENTRIES = inBrackets(T.RBrace, 'a key', startsExpression, startsKey);
export const SELECTOR_ENTRIES: List = {
  ...inBrackets(T.RBrace, 'a value to match', startsValue),
  ifEmpty: "an option such as 'default => value'",
};

export const PARAMETERS = inBrackets(T.RParen, "a parameter such as '$name'", startsParameter, isMeantAsParameter);

/** A `|` has no sure partner, so the list stops at the first thing that is no parameter. */
export const PIPED_PARAMETERS: List = {
  closer: T.Pipe,
  startsItem: startsParameter,
  resume(parser, readItem, last) {
    const separator = (): void => {
      if (!parser.accept(T.Comma) && isMeantAsParameter(parser.next)) parser.missingComma();
    };
    if (last) separator();
    while (isMeantAsParameter(parser.next)) {
      readItem();
      separator();
    }
  },
};

/** They go up to a `;` or `}`. */
export const ATTRIBUTES: List = {
  closer: T.RBrace,
  startsItem: startsAttribute,
  resume(parser, readItem, last) {
    const isOver = (): boolean => parser.at(T.Semicolon) || parser.atStop();
    const separator = (attribute: Ast.Node): void => {
      if (parser.accept(T.Comma) || isOver() || atTitle(parser)) return;
      if ((attribute as Ast.Attribute).value.type === 'Missing') return;
      if (startsAttribute(parser.next) && parser.peek(2).tokenType !== T.Comma) parser.missingComma();
      else parser.discard("',' or '}'");
    };
    if (last) separator(last);
    while (!isOver()) {
      if (atTitle(parser)) {
        return parser.fail('missing_semicolon', 'a semicolon is missing before this title', {
          help: "end each body of a resource but the last with ';'",
        });
      }
      if (startsAttribute(parser.next) || misnamedAttribute(parser)) separator(readItem());
      else parser.discard("an attribute's name");
    }
  },
};

/** `'name' =>`, `$name =>` and the like. */
function misnamedAttribute(parser: Parser): boolean {
  const token = parser.next;
  if (!token.tokenType.endsOperand || parser.peek(2).tokenType !== T.Arrow) return false;
  parser.fail('invalid_attribute_name', `${describe(token)} cannot name an attribute`, {
    help: "a name is a lowercase word without quotes, '$' or hyphens",
  });
  parser.readAs(T.Name);
  return true;
}
