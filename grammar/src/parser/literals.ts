import type * as Ast from '../ast.ts';
import { T, type Lexeme, type Terminal } from '../lexer/terminals.ts';
import { RecoveringParser, rangeOf, trimmed } from './recovery.ts';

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

export function stringOf({ start, end, text, value }: Lexeme): Ast.StringLiteral {
  return { type: 'String', start, end, value, quote: text[0] === "'" ? 'single' : 'double' };
}

export function numberOf({ start, end, text: raw }: Lexeme): Ast.NumberLiteral {
  const form = /^0x/i.test(raw) ? 'hex' : /[.e]/i.test(raw) ? 'float' : /^0./.test(raw) ? 'octal' : 'decimal';
  return { type: 'Number', start, end, value: form === 'octal' ? parseInt(raw, 8) : Number(raw), raw, form };
}

/** The operands that are one token. */
export const LEAVES = new Map<Terminal, (token: Lexeme) => Ast.Expression>([
  [T.Variable, variableOf],
  [T.String, stringOf],
  [T.Name, nameOf],
  [T.TypeName, typeNameOf],
  [T.Number, numberOf],
  [T.Word, (token) => bareString(token, token.text)],
  [T.True, ({ start, end }) => ({ type: 'Boolean', start, end, value: true })],
  [T.False, ({ start, end }) => ({ type: 'Boolean', start, end, value: false })],
  [T.Undef, ({ start, end }) => ({ type: 'Undef', start, end })],
  [T.Default, ({ start, end }) => ({ type: 'Default', start, end })],
  [T.Regex, ({ start, end, value }) => ({ type: 'Regex', start, end, pattern: value })],
  [T.EppText, ({ start, end, value }) => ({ type: 'EppText', start, end, value })],
  [T.Invalid, ({ start, end }) => ({ type: 'Invalid', start, end })],
]);

/** Which list holds the elements. They differ in what they allow. */
type ListKind = 'array' | 'arguments' | 'keys';

const STATEMENT_ONLY = new Set(['Assignment', 'Relationship', 'Resource', 'ResourceDefaults', 'ResourceOverride']);

/** Strings, arrays, hashes and other lists of values. */
export abstract class LiteralParser extends RecoveringParser {
  /** Anything that may stand as a statement. */
  protected abstract assignment(wanted?: string): Ast.Expression;

  protected discardExpression(): void {
    this.assignment();
  }

  protected readonly interpolatedString = this.RULE('interpolatedString', (): Ast.InterpolatedString => {
    const { start } = this.take(T.StringStart);
    const parts = this.stringParts();
    return { type: 'InterpolatedString', start, end: this.take(T.StringEnd).end, parts };
  });

  protected readonly heredoc = this.RULE('heredoc', (): Ast.Heredoc => {
    const token = this.take(T.Heredoc);
    const parts = this.stringParts();
    this.take(T.StringEnd);
    return { type: 'Heredoc', start: token.start, end: token.end, ...this.scanner.heredocs.get(token)!, parts };
  });

  private stringParts(): (Ast.Text | Ast.Interpolation)[] {
    const parts: (Ast.Text | Ast.Interpolation)[] = [];
    for (;;) {
      const token = this.next;
      const { start, end, value } = token;
      if (this.accept(T.Text)) parts.push({ type: 'Text', start, end, value });
      else if (this.accept(T.BareInterpolation)) {
        parts.push({ type: 'Interpolation', start, end, expression: variableOf(token), enclosed: false });
      } else if (this.accept(T.InterpolationStart)) {
        this.open(token);
        const expression = this.assignment('a variable or expression');
        const range = this.close(T.InterpolationEnd);
        parts.push({ type: 'Interpolation', start, end: range.end, expression, enclosed: true });
      } else return trimmed(parts);
    }
  }

  protected readonly array = this.RULE('array', (): Ast.ArrayLiteral => {
    this.open(this.OR([{ ALT: () => this.take(T.SpacedLBracket) }, { ALT: () => this.take(T.LBracket) }]));
    const elements = this.elements('array');
    const { start, end } = this.close(T.RBracket);
    return { type: 'Array', start, end, elements };
  });

  protected readonly hash = this.RULE('hash', (): Ast.HashLiteral => {
    this.open(this.take(T.LBrace));
    const entries: Ast.Entry[] = [];
    this.list(T.RBrace, 'a key', startsKey, () => entries.push(this.hashEntry(this.hashOperand('a key'))));
    const braces = this.close(T.RBrace);
    return { type: 'Hash', start: braces.start, end: braces.end, entries, braces };
  });

  private hashEntry(key: Ast.Expression): Ast.Entry {
    let arrow: Ast.Range;
    let value: Ast.Expression;
    // `key = value` has been read as an assignment.
    if (key.type === 'Assignment' && !this.at(T.Arrow)) {
      this.wrongArrow(key.operator, key.operatorRange);
      return {
        type: 'Entry',
        start: key.start,
        end: key.end,
        key: key.left,
        arrow: key.operatorRange,
        value: key.right,
      };
    } else if (this.atArrow()) {
      arrow = this.arrow();
      value = this.hashOperand('a value');
    } else {
      value = this.missing("'=>' after the key");
      arrow = rangeOf(value);
    }
    return { type: 'Entry', start: key.start, end: value.end, key, arrow, value };
  }

  /** At `=>`, or at what people type for it. */
  protected atArrow(): boolean {
    return this.at(T.Arrow) || this.at(T.Assign) || this.at(T.Colon) || this.at(T.Before) || this.at(T.GreaterEqual);
  }

  protected arrow(): Ast.Range {
    if (this.at(T.Arrow)) return rangeOf(this.advance());
    const token = this.next;
    this.wrongArrow(token.text, token);
    this.advance();
    if (token.tokenType === T.Assign) this.accept(T.Greater);
    return { start: token.start, end: this.peek(0).end };
  }

  private wrongArrow(written: string, at: Ast.Range): void {
    this.fail(
      'wrong_arrow',
      `expected '=>', but found '${written}'`,
      { help: "write '=>' between a name and its value" },
      at,
    );
  }

  /** `type` and `function` are text here, unless they start a call or definition. */
  private hashOperand(wanted: string): Ast.Expression {
    const token = this.next;
    if (token.kind !== 'keyword') return this.assignment(wanted);
    const { tokenType: type } = token;
    const after = this.peek(2).tokenType;
    if (type === T.Type || type === T.Function) {
      const continues = after === T.TypeName || (type === T.Type ? after === T.LParen : after === T.Name);
      if (!continues) return bareString(this.advance(), token.text);
    } else if (after === T.Arrow && ![T.Default, T.Undef, T.True, T.False].includes(type)) {
      this.fail('reserved_word', `the keyword '${token.text}' needs quotes to be a key`);
      return bareString(this.advance(), token.text);
    }
    return this.assignment(wanted);
  }

  /** The values in the innermost bracket. Adjacent `key => value` pairs make one hash. */
  protected elements(kind: ListKind): Ast.Expression[] {
    const elements: Ast.Expression[] = [];
    let pairs: Ast.Entry[] | undefined;
    this.list(kind === 'arguments' ? T.RParen : T.RBracket, 'a value', startsExpression, () => {
      const isPair = this.peek(2).tokenType === T.Arrow;
      const element = isPair || kind === 'array' ? this.hashOperand('a value') : this.assignment('a value');
      if (this.at(T.Arrow)) {
        const entry = this.hashEntry(element);
        if (pairs) elements.pop();
        (pairs ??= []).push(entry);
        elements.push({ type: 'Hash', start: pairs[0]!.start, end: entry.end, entries: pairs, braces: undefined });
        return;
      }
      if (kind === 'keys' && STATEMENT_ONLY.has(element.type)) {
        this.fail('unexpected_token', "this needs parentheses to stand between '[' and ']'", {}, element);
      }
      pairs = undefined;
      elements.push(element);
    });
    return trimmed(elements);
  }
}

function startsExpression(token: Lexeme): boolean {
  return token.tokenType.startsExpression;
}

function startsKey(token: Lexeme): boolean {
  return startsExpression(token) || token.kind === 'keyword';
}
