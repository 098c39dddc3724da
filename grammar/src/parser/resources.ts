import type * as Ast from '../ast.ts';
import { T, type Lexeme } from '../lexer/terminals.ts';
import { excerpt } from '../problems.ts';
import { ExpressionParser, startsValue } from './expressions.ts';
import { bareString, nameOf } from './literals.ts';
import { describe } from './messages.ts';
import { rangeOf, trimmed } from './recovery.ts';

/** The functions that may be called without parentheses. */
// prettier-ignore
export const STATEMENT_FUNCTIONS = new Set([
  'include', 'require', 'contain', 'realize', 'tag', 'debug', 'info', 'notice', 'warning', 'err', 'fail', 'import',
  'break', 'next', 'return',
]);

export function statementCall(callee: Ast.Name, values: readonly Ast.Expression[]): Ast.Call {
  const { end } = values.at(-1)!;
  return {
    type: 'Call',
    start: callee.start,
    end,
    callee,
    arguments: values,
    parentheses: undefined,
    lambda: undefined,
  };
}

/** Resources, collectors, and the operators that bind more loosely than they do. */
export abstract class ResourceParser extends ExpressionParser {
  protected assignment(wanted?: string): Ast.Expression {
    let left = this.resource(wanted);
    for (;;) {
      const token = this.next;
      if (token.tokenType.startsExpression) return left;
      const { kind: operator } = token;
      if (operator === '->' || operator === '~>' || operator === '<-' || operator === '<~') {
        this.advance();
        const right = this.resource('a resource');
        left = {
          type: 'Relationship',
          start: left.start,
          end: right.end,
          left,
          operator,
          operatorRange: rangeOf(token),
          right,
        };
      } else if (operator === '=' || operator === '+=' || operator === '-=') {
        this.advance();
        this.deeper();
        const right = this.assignment();
        this.shallower();
        return {
          type: 'Assignment',
          start: left.start,
          end: right.end,
          left,
          operator,
          operatorRange: rangeOf(token),
          right,
        };
      } else return left;
    }
  }

  private resource(wanted: string | undefined): Ast.Expression {
    const { tokenType: type } = this.next;
    if (type === T.At || type === T.AtAt) return this.virtualResource();
    const isClass = type === T.Class && this.peek(2).tokenType === T.LBrace;
    let head = isClass ? nameOf(this.advance()) : this.expression(wanted);
    if (this.scanner.lenient && head.type === 'Name' && this.atTitle() && this.openWithoutBrace()) {
      this.expected("'{' after the resource's type");
      return this.titled(head);
    }
    while (this.at(T.LBrace) && head.type !== 'Missing') {
      this.deeper();
      this.open(this.advance());
      head = this.atAttributes(head) ? this.untitled(head) : this.titled(head);
      this.shallower();
    }
    return head;
  }

  private virtualResource(): Ast.Expression {
    const mark = this.advance();
    const form = mark.tokenType === T.At ? 'virtual' : 'exported';
    this.deeper();
    const resource = this.resource('a resource');
    this.shallower();
    if (resource.type === 'Resource') return { ...resource, start: mark.start, form };
    this.fail('not_virtualizable', `'${mark.text}' must stand before a resource with a title`, {}, mark);
    return resource;
  }

  /** After `{`: no title comes. */
  private atAttributes(head: Ast.Expression): boolean {
    const token = this.next;
    const after = this.peek(2).tokenType;
    if (token.kind === '}' || token.kind === ',') return true;
    if (startsAttribute(token) && (after === T.Arrow || after === T.PlusArrow)) return true;
    if (!this.scanner.lenient || (head.type !== 'TypeName' && head.type !== 'Access')) return false;
    // Half-typed defaults or overrides.
    return this.atStop() || (token.kind === 'name' && after !== T.Colon && after.precedence === 0);
  }

  private titled(resourceType: Ast.Expression): Ast.Resource {
    const bodies: Ast.ResourceBody[] = [];
    do bodies.push(this.resourceBody());
    while ((this.accept(T.Semicolon) || this.atTitle()) && !this.atStop());
    const braces = this.close(T.RBrace);
    const { start } = resourceType;
    return { type: 'Resource', start, end: braces.end, form: 'regular', resourceType, bodies: trimmed(bodies), braces };
  }

  /** At the title of a further body, whose `;` is missing. */
  private atTitle(): boolean {
    const { kind } = this.next;
    return (kind === 'string' || kind === 'variable') && this.peek(2).tokenType === T.Colon;
  }

  private resourceBody(): Ast.ResourceBody {
    const title = this.expression("the resource's title");
    let colon: Ast.Range;
    if (this.at(T.Colon)) colon = rangeOf(this.advance());
    else {
      const help = this.at(T.Comma) ? "for several titles, write an array: ['a', 'b']:" : "write ':' after the title";
      this.fail('missing_colon', `expected ':' after the title, but found ${describe(this.next)}`, {
        help,
        related: [{ ...rangeOf(title), message: 'the title' }],
      });
      colon = this.at(T.Semicolon) || this.at(T.Comma) ? rangeOf(this.advance()) : this.here();
    }
    const attributes = this.attributes();
    return {
      type: 'ResourceBody',
      start: title.start,
      end: (attributes.at(-1) ?? colon).end,
      title,
      colon,
      attributes,
    };
  }

  private untitled(head: Ast.Expression): Ast.Expression {
    const opening = this.here();
    const attributes = this.attributes();
    const braces = this.close(T.RBrace);
    const { start } = head;
    const { end } = braces;
    if (head.type === 'TypeName')
      return { type: 'ResourceDefaults', start, end, resourceType: head, attributes, braces };
    if (head.type === 'Access') return { type: 'ResourceOverride', start, end, target: head, attributes, braces };
    if (head.type === 'Name' && STATEMENT_FUNCTIONS.has(head.value) && attributes.every(isPlain)) {
      const entries = attributes.map(entryOf);
      return statementCall(head, [{ type: 'Hash', start: braces.start, end, entries, braces }]);
    }
    if (head.type === 'Name') {
      const name = excerpt(head.value);
      const type = name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
      const help = `write "${name} { 'title': … }"${name === 'class' ? '' : `, or '${type} { … }' to set defaults`}`;
      this.fail('missing_title', `this '${name}' resource has no title`, { help }, head);
    } else {
      this.fail('missing_title', "the '{' after this starts a resource, which needs a title", {}, head);
    }
    const title = { type: 'Missing', ...opening } as const;
    const bodyEnd = (attributes.at(-1) ?? opening).end;
    const body = {
      type: 'ResourceBody',
      start: opening.start,
      end: bodyEnd,
      title,
      colon: opening,
      attributes,
    } as const;
    return { type: 'Resource', start, end, form: 'regular', resourceType: head, bodies: [body], braces };
  }

  /** Up to the `;` or `}`. */
  private attributes(): Ast.Attribute[] {
    const attributes: Ast.Attribute[] = [];
    // Puppet lets a comma precede the first one.
    this.accept(T.Comma);
    while (!this.at(T.Semicolon) && !this.atStop()) {
      const token = this.next;
      if (this.atTitle()) {
        this.fail('missing_semicolon', 'a semicolon is missing before this title', {
          help: "end each body of a resource but the last with ';'",
        });
        break;
      }
      if (!startsAttribute(token) && !this.atMisnamedAttribute()) {
        this.discard("an attribute's name");
        continue;
      }
      const attribute = this.attribute();
      attributes.push(attribute);
      if (this.accept(T.Comma) || this.at(T.Semicolon) || this.atStop() || this.atTitle()) continue;
      if (attribute.value.type === 'Missing') continue;
      if (startsAttribute(this.next) && this.peek(2).tokenType !== T.Comma) this.missingComma();
      else this.discard("',' or '}'");
    }
    return trimmed(attributes);
  }

  /** Reports `'name' =>`, `$name =>` and the like. */
  private atMisnamedAttribute(): boolean {
    const token = this.next;
    if (!token.tokenType.endsOperand || this.peek(2).tokenType !== T.Arrow) return false;
    this.fail('invalid_attribute_name', `${describe(token)} cannot name an attribute`, {
      help: "a name is a lowercase word without quotes, '$' or hyphens",
    });
    return true;
  }

  private attribute(): Ast.Attribute {
    const name = nameOf(this.advance());
    const operator = this.at(T.PlusArrow) && name.value !== '*' ? '+>' : '=>';
    let arrow: Ast.Range;
    let value: Ast.Expression;
    if (operator === '+>' || this.atArrow()) {
      arrow = operator === '+>' ? rangeOf(this.advance()) : this.arrow();
      const isAbsent = this.peek(2).tokenType === T.Arrow && this.startsLine(this.next);
      value = isAbsent ? this.missing(`a value for '${excerpt(name.value)}'`) : this.expression();
    } else {
      value = this.missing(`'=>' after '${excerpt(name.value)}'`);
      arrow = rangeOf(value);
      const token = this.next;
      if (startsValue(token) && !this.startsLine(token) && this.peek(2).tokenType !== T.Arrow)
        value = this.expression();
    }
    return { type: 'Attribute', start: name.start, end: value.end, name, operator, arrow, value };
  }

  protected collector(resourceType: Ast.Expression): Ast.Collector {
    const opener = this.advance();
    const exported = opener.tokenType === T.LExported;
    const closer = exported ? T.RExported : T.RCollect;
    const query = this.at(closer) ? undefined : this.expression(`a query or '${closer.kind}'`);
    this.expect(closer, `'${closer.kind}'`);
    if (this.at(exported ? T.RCollect : T.RExported) && this.peek(0).tokenType !== closer) this.advance();
    const queryRange = { start: opener.start, end: this.here().end };
    let attributes: Ast.Attribute[] = [];
    let braces: Ast.Range | undefined;
    if (this.at(T.LBrace)) {
      this.open(this.advance());
      attributes = this.attributes();
      braces = this.close(T.RBrace);
    }
    const { end } = braces ?? queryRange;
    return {
      type: 'Collector',
      start: resourceType.start,
      end,
      resourceType,
      exported,
      query,
      queryRange,
      attributes,
      braces,
    };
  }
}

function startsAttribute({ kind, tokenType: type }: Lexeme): boolean {
  return kind === 'name' || kind === '*' || (kind === 'keyword' && type !== T.True && type !== T.False);
}

function isPlain({ name, operator }: Ast.Attribute): boolean {
  return operator === '=>' && name.value !== '*';
}

function entryOf({ start, end, name, arrow, value }: Ast.Attribute): Ast.Entry {
  return { type: 'Entry', start, end, key: bareString(name, name.value), arrow, value };
}
