import type { ParserMethod } from 'chevrotain';
import type * as Ast from '../ast.ts';
import { PREFIX_PRECEDENCE, T, type Lexeme, type Terminal } from '../lexer/terminals.ts';
import { LEAVES, LiteralParser, nameOf, typeNameOf, variableOf } from './literals.ts';
import { rangeOf } from './recovery.ts';

/** Operators by precedence climbing, calls, lambdas and parameters. */
export abstract class ExpressionParser extends LiteralParser {
  protected abstract readonly primary: ParserMethod<[], Ast.Expression>;
  protected abstract block(owner: string): Ast.Block;
  protected abstract collector(resourceType: Ast.Expression): Ast.Collector;

  /** An expression whose operators all bind tighter than `floor`. `wanted` names it if it is missing. */
  protected expression(wanted = 'a value', floor = 0): Ast.Expression {
    // Most expressions are one token, and entering a rule would cost more than building them.
    const leaf = this.scanner.lenient ? undefined : LEAVES.get(this.next.tokenType)?.(this.advance());
    if (leaf && this.next.tokenType.precedence <= floor) return leaf;
    this.deeper();
    let left = leaf ?? this.operand(wanted);
    for (;;) {
      const token = this.next;
      const { tokenType: type } = token;
      if (type.precedence <= floor && !(type === T.SpacedLBracket && this.isSpacedAccess(left))) break;
      if (type === T.LBracket || type === T.SpacedLBracket) left = this.access(left);
      else if (type === T.LParen) left = this.call(left);
      else if (type === T.Dot) left = this.methodCall(left);
      else if (type === T.Question) left = this.selector(left);
      else if (type === T.LCollect || type === T.LExported) left = this.collector(left);
      else {
        this.advance();
        const right = this.expression('a value', type.precedence);
        const operator = type.name as Ast.BinaryOperator;
        left = {
          type: 'Binary',
          start: left.start,
          end: right.end,
          left,
          operator,
          operatorRange: rangeOf(token),
          right,
        };
      }
    }
    this.shallower();
    return left;
  }

  private operand(wanted: string): Ast.Expression {
    const { tokenType: type, start } = this.next;
    if (type === T.Not || type === T.Minus || type === T.Star) {
      this.advance();
      const operand = this.expression('a value', PREFIX_PRECEDENCE);
      return { type: 'Unary', start, end: operand.end, operator: type.kind as Ast.Unary['operator'], operand };
    }
    const isAbsent =
      !type.startsExpression || type === T.At || type === T.AtAt || (this.scanner.lenient && this.atStop());
    return isAbsent ? this.missing(wanted) : this.SUBRULE(this.primary);
  }

  /** `File ['a']`, which Puppet 3 allowed. */
  private isSpacedAccess(target: Ast.Expression): boolean {
    const bracket = this.next;
    const { lenient, problems, text } = this.scanner;
    if (!lenient || (target.type !== 'TypeName' && target.type !== 'Variable' && target.type !== 'Access'))
      return false;
    const gap = { start: target.end, end: bracket.start };
    if (!/^[ \t]+$/.test(text.slice(gap.start, gap.end))) return false;
    problems.flag(bracket, 'space_before_bracket', "after a space, '[' starts a new array", {
      help: "remove the space before '['",
      fix: [{ ...gap, text: '' }],
    });
    return true;
  }

  private access(target: Ast.Expression, allowsTrailingComma = true): Ast.Access {
    this.open(this.advance());
    const keys = this.elements('keys');
    if (keys.length === 0 && this.at(T.RBracket)) this.expected("a value between '[' and ']'");
    if (!allowsTrailingComma) this.rejectTrailingComma('in the outer brackets of this type');
    const brackets = this.close(T.RBracket);
    return { type: 'Access', start: target.start, end: brackets.end, target, keys, brackets };
  }

  protected call(callee: Ast.Expression): Ast.Call {
    this.open(this.advance());
    const values = this.elements('arguments');
    const parentheses = this.close(T.RParen);
    const lambda = this.atLambda() ? this.SUBRULE(this.lambda) : undefined;
    const { end } = lambda ?? parentheses;
    return { type: 'Call', start: callee.start, end, callee, arguments: values, parentheses, lambda };
  }

  private methodCall(receiver: Ast.Expression): Ast.MethodCall {
    this.take(T.Dot);
    let name: Ast.Name;
    if (this.at(T.Name) || this.at(T.Type)) name = nameOf(this.advance());
    else {
      this.expected("a function's name after '.'");
      name = { type: 'Name', ...this.here(), value: '' };
    }
    let values: Ast.Expression[] = [];
    let parentheses: Ast.Range | undefined;
    if (this.at(T.LParen)) {
      this.open(this.advance());
      values = this.elements('arguments');
      this.rejectTrailingComma("in the arguments of a call written with '.'");
      parentheses = this.close(T.RParen);
    }
    const lambda = this.atLambda() ? this.SUBRULE(this.lambda) : undefined;
    const { end } = lambda ?? parentheses ?? name;
    return { type: 'MethodCall', start: receiver.start, end, receiver, name, arguments: values, parentheses, lambda };
  }

  private atLambda(): boolean {
    if (!this.at(T.Pipe)) return false;
    const after = this.peek(2).tokenType;
    if (after !== T.EppText && after !== T.LBrace && after !== T.End) return true;
    this.fail('unexpected_token', "after a call, '|' starts a lambda", {
      help: 'if it closes a list of parameters, put a comma before it',
    });
    return false;
  }

  private readonly lambda = this.RULE('lambda', (): Ast.Lambda => {
    const parameters = this.parameterList(this.take(T.Pipe), T.Pipe);
    const returnType = this.returnType();
    const body = this.block('the parameters of the lambda');
    return { type: 'Lambda', start: parameters.start, end: body.end, parameters, returnType, body };
  });

  protected returnType(): Ast.Expression | undefined {
    return this.OPTION9(() => {
      this.take(T.RShift);
      return this.at(T.TypeName) ? this.dataType() : this.missing("a type after '>>'");
    });
  }

  protected dataType(allowsTrailingComma = false): Ast.TypeName | Ast.Access {
    const name = typeNameOf(this.advance());
    const hasKeys = this.at(T.LBracket) || (this.at(T.SpacedLBracket) && this.isSpacedAccess(name));
    return hasKeys ? this.access(name, allowsTrailingComma) : name;
  }

  protected parameterList(opener: Lexeme, closer: Terminal): Ast.ParameterList {
    const items: Ast.Parameter[] = [];
    if (closer === T.Pipe) {
      // A `|` has no sure partner, so the list stops at the first thing that is no parameter.
      while (startsParameter(this.next)) {
        items.push(this.parameter());
        if (!this.accept(T.Comma) && startsParameter(this.next)) this.missingComma();
      }
      const { end } = this.expect(T.Pipe, "'|' to close the parameters");
      return { type: 'ParameterList', start: opener.start, end, items };
    }
    this.open(opener);
    this.list(closer, "a parameter such as '$name'", startsParameter, () => items.push(this.parameter()));
    return { type: 'ParameterList', ...this.close(closer), items };
  }

  private parameter(): Ast.Parameter {
    const { start } = this.next;
    const dataType = this.at(T.TypeName) ? this.dataType() : undefined;
    const rest = this.accept(T.Star);
    const variable = this.parameterName();
    let defaultValue: Ast.Expression | undefined;
    if (this.at(T.Arrow)) {
      this.fail('wrong_arrow', "expected '=', but found '=>'", { help: "a parameter's default follows '='" });
    }
    if (this.accept(T.Assign) || this.accept(T.Arrow)) defaultValue = this.expression('a default value');
    return { type: 'Parameter', start, end: (defaultValue ?? variable).end, dataType, rest, variable, defaultValue };
  }

  private parameterName(): Ast.Variable {
    const token = this.next;
    if (this.at(T.Name)) {
      const isType = this.peek(2).tokenType === T.Variable;
      this.expected("a parameter such as '$name'", isType ? 'a type starts with a capital' : "a name starts with '$'");
      this.advance();
      if (!isType) return variableOf(token);
    }
    if (!this.at(T.Variable)) {
      this.expected("the parameter's name");
      return { type: 'Variable', ...this.here(), name: '' };
    }
    const variable = variableOf(this.advance());
    const tail = this.peek(2);
    if (!this.at(T.Minus) || tail.start !== variable.end + 1 || !/^\w/.test(tail.text)) return variable;
    // Puppet 3's `$a-b`, which validation rejects.
    this.advance();
    this.advance();
    return { ...variable, end: tail.end, name: `${variable.name}-${tail.text}` };
  }

  private selector(subject: Ast.Expression): Ast.Selector {
    this.take(T.Question);
    if (!this.at(T.LBrace)) {
      const entry = this.selectorEntry();
      return { type: 'Selector', start: subject.start, end: entry.end, subject, entries: [entry], braces: undefined };
    }
    this.open(this.advance());
    const entries: Ast.Entry[] = [];
    if (this.at(T.RBrace)) this.expected("an option such as 'default => value'");
    this.list(T.RBrace, 'a value to match', startsValue, () => entries.push(this.selectorEntry()));
    const braces = this.close(T.RBrace);
    return { type: 'Selector', start: subject.start, end: braces.end, subject, entries, braces };
  }

  private selectorEntry(): Ast.Entry {
    const key = this.expression('a value to match');
    const hasArrow = this.atArrow();
    const arrow = hasArrow ? this.arrow() : this.here();
    const value = hasArrow ? this.expression() : this.missing("'=>' after the value to match");
    return { type: 'Entry', start: key.start, end: value.end, key, arrow, value };
  }
}

/** `@` starts a statement, but no value. */
export function startsValue(token: Lexeme): boolean {
  return token.tokenType.startsExpression && token.tokenType !== T.At && token.tokenType !== T.AtAt;
}

function startsParameter({ tokenType: type }: Lexeme): boolean {
  return type === T.TypeName || type === T.Variable || type === T.Star || type === T.Name;
}
