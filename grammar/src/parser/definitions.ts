import type * as Ast from '../ast.ts';
import { T } from '../lexer/terminals.ts';
import { bareString, nameOf, typeNameOf } from './literals.ts';
import { rangeOf } from './recovery.ts';
import { StatementParser } from './statements.ts';

const HOST_TERMINALS = new Set([T.String, T.StringStart, T.Heredoc, T.Word, T.Default, T.Regex]);

export abstract class DefinitionParser extends StatementParser {
  protected readonly classDefinition = this.RULE('classDefinition', (): Ast.ClassDefinition => {
    const keyword = rangeOf(this.take(T.Class));
    const name = this.definitionName("the class's name");
    const parameters = this.parameters();
    const parent = this.OPTION1(() => {
      this.take(T.Inherits);
      return this.at(T.Default) ? nameOf(this.advance()) : this.definitionName("a class's name after 'inherits'");
    });
    const body = this.block("the class's name and parameters");
    return { type: 'ClassDefinition', start: keyword.start, end: body.end, keyword, name, parameters, parent, body };
  });

  protected readonly defineDefinition = this.RULE('defineDefinition', (): Ast.DefineDefinition => {
    const keyword = rangeOf(this.take(T.Define));
    const name = this.definitionName("the defined type's name");
    const parameters = this.parameters();
    const body = this.block("the defined type's name and parameters");
    return { type: 'DefineDefinition', start: keyword.start, end: body.end, keyword, name, parameters, body };
  });

  protected readonly planDefinition = this.RULE('planDefinition', (): Ast.PlanDefinition => {
    const keyword = rangeOf(this.take(T.Plan));
    const name = this.definitionName("the plan's name");
    const parameters = this.parameters();
    const body = this.block("the plan's name and parameters");
    return { type: 'PlanDefinition', start: keyword.start, end: body.end, keyword, name, parameters, body };
  });

  protected readonly functionDefinition = this.RULE('functionDefinition', (): Ast.FunctionDefinition => {
    const keyword = rangeOf(this.take(T.Function));
    const name = this.definitionName("the function's name");
    const parameters = this.parameters();
    const returnType = this.returnType();
    const body = this.block("the function's name and parameters");
    return {
      type: 'FunctionDefinition',
      start: keyword.start,
      end: body.end,
      keyword,
      name,
      parameters,
      returnType,
      body,
    };
  });

  private definitionName(wanted: string): Ast.Name {
    const token = this.next;
    if (token.kind === 'name' || token.kind === 'word' || token.kind === 'typeName') return nameOf(this.advance());
    if (token.tokenType === T.String) {
      this.expected(wanted, 'write the name without quotes');
      return { ...nameOf(this.advance()), value: token.value };
    }
    const isMeantAsText = [T.Comma, T.RBrace, T.RBracket, T.RParen, T.Colon].includes(token.tokenType);
    if (isMeantAsText) this.expected(wanted, `to use the keyword '${this.peek(0).text}' as text, put it in quotes`);
    else this.expected(wanted);
    return token.kind === 'keyword' ? nameOf(this.advance()) : { type: 'Name', ...this.here(), value: '' };
  }

  private parameters(): Ast.ParameterList | undefined {
    return this.next.kind === '(' ? this.parameterList(this.advance(), T.RParen) : undefined;
  }

  protected readonly nodeDefinition = this.RULE('nodeDefinition', (): Ast.NodeDefinition => {
    const keyword = rangeOf(this.take(T.Node));
    const matches = [this.host()];
    while (this.accept(T.Comma) && !this.at(T.LBrace) && !this.at(T.Inherits)) matches.push(this.host());
    const parent = this.OPTION(() => {
      this.take(T.Inherits);
      return this.host();
    });
    const body = this.block("the node's name");
    return { type: 'NodeDefinition', start: keyword.start, end: body.end, keyword, matches, parent, body };
  });

  private host(): Ast.Expression {
    const { tokenType: type, start } = this.next;
    const isDotted = type === T.Name || type === T.Number || (type === T.Word && this.peek(2).tokenType === T.Dot);
    if (!isDotted) {
      return HOST_TERMINALS.has(type)
        ? this.SUBRULE(this.primary)
        : this.missing("a node's name, a regex or 'default'");
    }
    let name = '';
    do {
      const { kind, text } = this.next;
      if (kind !== 'name' && kind !== 'number') {
        this.fail('unquoted_node_name', "this node's name needs quotes", {
          help: 'without them, each part must be a number, or a lowercase word that is no keyword and has no hyphen',
        });
        if (!/^\w/.test(text)) break;
      }
      name += (name && '.') + this.advance().text;
    } while (this.accept(T.Dot));
    return bareString({ start, end: this.peek(0).end }, name);
  }

  /** `type` starts an alias, or a call of the function of that name. */
  protected readonly typeAlias = this.RULE('typeAlias', (): Ast.Expression => {
    const token = this.take(T.Type);
    if (this.at(T.LParen)) return this.call(nameOf(token));
    if (!this.at(T.TypeName)) {
      this.expected("a type's name after 'type'", "a type's name starts with a capital; as text, 'type' needs quotes");
      return nameOf(token);
    }
    const keyword = rangeOf(token);
    const left = this.dataType();
    const name = left.type === 'Access' ? (left.target as Ast.TypeName) : left;
    const mapping = left.type === 'Access' ? left : undefined;
    this.expect(T.Assign, "'=' after the type's name");
    const hasParent = this.at(T.TypeName) && this.peek(2).tokenType === T.LBrace;
    const parent = hasParent ? typeNameOf(this.advance()) : undefined;
    const value = this.aliasedType();
    return { type: 'TypeAlias', start: token.start, end: value.end, keyword, name, mapping, parent, value };
  });

  private aliasedType(): Ast.Expression {
    const { kind } = this.next;
    if (kind === 'typeName') return this.dataType(true);
    return kind === '{' || kind === '[' ? this.SUBRULE(this.primary) : this.missing('a type');
  }
}
