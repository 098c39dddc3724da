import type * as Ast from '../ast.ts';
import { T } from '../lexer/terminals.ts';
import { excerpt } from '../problems.ts';
import { startsValue } from './expressions.ts';
import { rangeOf, trimmed } from './recovery.ts';
import { ResourceParser, STATEMENT_FUNCTIONS, statementCall } from './resources.ts';

/** Statement lists, blocks and conditionals. */
export abstract class StatementParser extends ResourceParser {
  protected statements(): Ast.Expression[] {
    const statements: Ast.Expression[] = [];
    while (!this.atStop()) {
      const last = statements.length > 0 ? statements[statements.length - 1] : undefined;
      if (last && this.at(T.Semicolon)) this.separator();
      else if (last && this.at(T.Comma)) this.strayComma(statements.at(-2));
      else if (!this.next.tokenType.startsExpression) statements.push(this.strayStatement());
      else if (last?.type === 'Name' && STATEMENT_FUNCTIONS.has(last.value)) {
        const values = [this.assignment()];
        while (this.accept(T.Comma)) values.push(this.assignment('another argument after the comma'));
        statements[statements.length - 1] = statementCall(last, values);
      } else statements.push(this.assignment());
    }
    return trimmed(statements);
  }

  private separator(): void {
    const semicolon = this.advance();
    if (this.next.tokenType.startsExpression) return;
    this.fail('trailing_semicolon', "';' separates statements, so another must follow it", {
      related: [{ ...rangeOf(semicolon), message: 'remove this semicolon' }],
    });
  }

  private strayComma(callee: Ast.Expression | undefined): void {
    const help =
      callee?.type === 'Name' ? `'${excerpt(callee.value)}' needs parentheses around its arguments` : 'remove it';
    this.fail('unexpected_comma', 'a comma cannot separate statements', { help });
    this.advance();
  }

  private strayStatement(): Ast.Expression {
    const { start, tokenType: type } = this.next;
    const invalid = this.skip('a statement');
    if (type !== T.Else && type !== T.Elsif) return invalid;
    // Read on its own, the block would be taken for a hash or a resource.
    if (type === T.Elsif) this.expression();
    return { type: 'Invalid', start, end: this.block(`'${type.name}'`).end };
  }

  /** `after` names what the block belongs to. */
  protected block(after: string): Ast.Block {
    if (!this.at(T.LBrace)) {
      this.expected(`'{' after ${after}`);
      while (!this.at(T.LBrace) && !this.atStop() && !this.startsLine(this.next)) this.discardBeforeBlock();
    }
    if (this.at(T.LBrace)) this.open(this.advance());
    else if (!this.openWithoutBrace()) return { type: 'Block', ...this.here(), statements: [] };
    const statements = this.statements();
    const { start, end } = this.close(T.RBrace);
    return { type: 'Block', start, end, statements };
  }

  private discardBeforeBlock(): void {
    if (startsValue(this.next)) this.expression();
    else this.advance();
  }

  /** A `{` here is the block, typed before the condition. */
  private condition(wanted: string): Ast.Expression {
    const isAbsent = this.scanner.lenient && this.at(T.LBrace) && ![T.Arrow, T.LBrace].includes(this.peek(3).tokenType);
    return isAbsent ? this.missing(wanted) : this.expression(wanted);
  }

  protected readonly ifStatement = this.RULE('ifStatement', (): Ast.If => {
    const keyword = rangeOf(this.take(T.If));
    const test = this.condition('a condition');
    const body = this.block('the condition');
    const elsifs: Ast.Elsif[] = [];
    while (this.atElsif()) {
      const { start, tokenType: type } = this.advance();
      if (type === T.Else) this.advance();
      const test = this.condition('a condition');
      const body = this.block('the condition');
      elsifs.push({ type: 'Elsif', start, end: body.end, test, body });
    }
    const otherwise = this.otherwise();
    const { end } = otherwise ?? elsifs.at(-1) ?? body;
    return { type: 'If', start: keyword.start, end, keyword, test, body, elsifs, otherwise };
  });

  /** At `elsif`, or at its spelling in another language. */
  private atElsif(): boolean {
    if (this.at(T.Elsif)) return true;
    if (!this.scanner.lenient) return false;
    const { text } = this.next;
    const isElseIf = text === 'else' && this.peek(2).tokenType === T.If;
    if (!isElseIf && text !== 'elseif' && text !== 'elif') return false;
    this.fail('misspelt_elsif', `Puppet has no '${isElseIf ? 'else if' : text}'`, { help: "write 'elsif'" });
    return true;
  }

  private otherwise(): Ast.Else | undefined {
    return this.OPTION((): Ast.Else => {
      const { start } = this.take(T.Else);
      const body = this.block("'else'");
      return { type: 'Else', start, end: body.end, body };
    });
  }

  protected readonly unlessStatement = this.RULE('unlessStatement', (): Ast.Unless => {
    const keyword = rangeOf(this.take(T.Unless));
    const test = this.condition('a condition');
    const body = this.block('the condition');
    if (this.at(T.Elsif)) this.fail('unexpected_token', "'unless' takes no 'elsif'", { help: "use 'if'" });
    const otherwise = this.otherwise();
    return { type: 'Unless', start: keyword.start, end: (otherwise ?? body).end, keyword, test, body, otherwise };
  });

  protected readonly caseStatement = this.RULE('caseStatement', (): Ast.Case => {
    const keyword = rangeOf(this.take(T.Case));
    const subject = this.condition('a value to test');
    const options: Ast.CaseOption[] = [];
    let braces: Ast.Range;
    if (this.at(T.LBrace)) {
      this.open(this.advance());
      const wanted = "an option such as 'default: { }'";
      if (this.at(T.RBrace)) this.expected(wanted);
      while (!this.atStop()) {
        if (startsValue(this.next)) options.push(this.caseOption());
        else this.discard(wanted);
      }
      braces = this.close(T.RBrace);
    } else braces = rangeOf(this.missing("'{' after the value to test"));
    return { type: 'Case', start: keyword.start, end: braces.end, keyword, subject, options, braces };
  });

  private caseOption(): Ast.CaseOption {
    const labels = [this.expression()];
    while (this.accept(T.Comma)) labels.push(this.expression('another value to match'));
    if (!this.accept(T.Colon)) {
      this.fail('missing_colon', 'a colon is missing after the value to match', { help: "write 'value: { … }'" });
      this.accept(T.Arrow);
    }
    const body = this.block("':'");
    return { type: 'CaseOption', start: labels[0]!.start, end: body.end, labels, body };
  }

  protected readonly apply = this.RULE('apply', (): Ast.Apply => {
    const { start } = this.take(T.Apply);
    let values: Ast.Expression[] = [];
    let parentheses: Ast.Range;
    if (this.at(T.LParen)) {
      this.open(this.advance());
      if (this.at(T.RParen)) this.expected('the targets');
      values = this.elements('arguments');
      parentheses = this.close(T.RParen);
    } else parentheses = rangeOf(this.missing("'(' and the targets after 'apply'"));
    const body = this.block('the targets');
    return { type: 'Apply', start, end: body.end, arguments: values, parentheses, body };
  });

  protected readonly eppOutput = this.RULE('eppOutput', (): Ast.EppOutput => {
    this.open(this.take(T.OutputStart));
    const block = this.atOutputBlock() ? this.block("'<%='") : undefined;
    const expression: Ast.Expression = block
      ? { type: 'Missing', start: block.start, end: block.start }
      : this.expression('a value to print');
    const { start, end } = this.close(T.OutputEnd);
    return { type: 'EppOutput', start, end, expression, block };
  });

  /** At a `{` that opens no hash. */
  private atOutputBlock(): boolean {
    if (!this.at(T.LBrace) || this.peek(2).tokenType === T.RBrace) return false;
    for (let distance = 2, depth = 0; depth >= 0; distance++) {
      const { kind, tokenType: type } = this.peek(distance);
      if (type === T.End || type === T.OutputEnd) break;
      if (kind === '=>' && depth === 0) return false;
      if (kind === '{' || kind === '[' || kind === '(') depth++;
      else if (kind === '}' || kind === ']' || kind === ')') depth--;
    }
    return true;
  }
}
