import type { IOrAlt, IParserConfig, ParserMethod } from 'chevrotain';
import type * as Ast from '../ast.ts';
import { Any, PREFIX_PRECEDENCE, T, type Lexeme, type Terminal } from '../lexer/terminals.ts';
import { DeepCodeParser } from './deep-code.ts';
import * as lists from './lists.ts';
import { FirstTokenLookahead } from './lookahead.ts';
import * as make from './nodes.ts';
import { leafOf, nameOf, rangeOf, trimmed } from './nodes.ts';
import { atAttributes, atDottedHost, atOutputBlock, atSoftKeyword, atTitle } from './shapes.ts';
import * as slip from './slips.ts';

type Expression = Ast.Expression;

/**
 * Puppet's grammar, from which docs/grammar.html is drawn.
 *
 * In `slip.something(this) ?? this.CONSUME(…)`, the left side handles a mistake and the right side is the language.
 * Chevrotain records only the right side. A rule's argument `wanted` completes "expected …" if its code is missing.
 * Methods that are no rules are macros: what they do is recorded in the rule that calls them. The rules that run most
 * often step past what cannot apply, which saves making its closures.
 */
export class Grammar extends DeepCodeParser {
  /** Validation is left to a test, since it would slow every start. */
  constructor(config?: IParserConfig) {
    const lookaheadStrategy = new FirstTokenLookahead();
    super({ ...T, ...Any }, { maxLookahead: 1, lookaheadStrategy, skipValidations: true, ...config });
    this.performSelfAnalysis();
  }

  // Statements

  protected readonly program = this.RULE('program', (): Ast.Program => {
    const parameters = this.OPTION({
      GATE: () => this.scanner.dialect === 'epp',
      DEF: () => this.SUBRULE(this.pipedParameters),
    });
    const statements = this.SUBRULE(this.statements);
    return { type: 'Program', start: 0, end: this.CONSUME(T.End).end, parameters, statements };
  });

  private readonly statements = this.RULE('statements', (): Expression[] => {
    const statements: Expression[] = [];
    this.OPTION({
      GATE: () => slip.seekStatement(this, statements, false),
      DEF: () => {
        this.statement(1, statements);
        this.MANY({
          GATE: () => slip.seekStatement(this, statements, true),
          DEF: () => {
            this.OPTION1(() => this.CONSUME(T.Semicolon));
            this.statement(2, statements);
          },
        });
      },
    });
    return trimmed(statements);
  });

  /** After a name such as `include`, what looks like the next statement is its arguments. */
  private statement(occurrence: number, statements: Expression[]): void {
    const last = statements.at(-1);
    if (last?.type !== 'Name' && !this.RECORDING_PHASE) return void statements.push(this.SUBRULE(this.assignment));
    this.or(occurrence, [
      {
        GATE: () => make.isStatementFunction(last),
        ALT: () => {
          const values = this.subrule(occurrence, this.bareArguments);
          this.ACTION(() => statements.splice(-1, 1, make.statementCall(last as Ast.Name, values)));
        },
      },
      { ALT: () => statements.push(this.subrule(occurrence, this.assignment)) },
    ]);
  }

  private readonly bareArguments = this.RULE('bareArguments', (): Expression[] => {
    const values: Expression[] = [];
    this.AT_LEAST_ONE_SEP({
      SEP: T.Comma,
      DEF: () => {
        const wanted = values.length > 0 ? 'another argument after the comma' : 'a value';
        values.push(this.SUBRULE(this.assignment, { ARGS: [wanted] }));
      },
    });
    return values;
  });

  /** `after` names what the block belongs to. */
  protected readonly block = this.RULE('block', (after: string): Ast.Block => {
    const opener = this.lacks(T.LBrace) ? slip.seekBrace(this, after) : this.CONSUME(T.LBrace);
    if (!opener) return { type: 'Block', ...this.here(), statements: [] };
    this.open(opener);
    const statements = this.SUBRULE(this.statements);
    const { start, end } = this.close(T.RBrace);
    return { type: 'Block', start, end, statements };
  });

  /** Anything that may stand as a statement. */
  protected readonly assignment = this.RULE('assignment', (wanted?: string): Expression => {
    let left = this.SUBRULE(this.resource, { ARGS: [wanted] });
    if (this.lacks(Any.ChainingArrow) && this.lacks(Any.AssignmentOperator)) return left;
    this.MANY(() => {
      const arrow = this.CONSUME(Any.ChainingArrow);
      left = make.infix('Relationship', left, arrow, this.SUBRULE1(this.resource, { ARGS: ['a resource'] }));
    });
    this.OPTION(() => {
      const operator = this.CONSUME(Any.AssignmentOperator);
      this.deeper();
      left = make.infix('Assignment', left, operator, this.SUBRULE(this.assignment));
      this.shallower();
    });
    return left;
  });

  // Resources

  private readonly resource = this.RULE('resource', (wanted: string = 'a value'): Expression => {
    const marks = this.lacks(Any.VirtualMark) ? undefined : this.virtualMarks();
    if (marks) wanted = 'a resource';
    let node = this.lacks(T.Class) ? this.value(0, wanted) : this.classOrValue(wanted);
    if (slip.resourceWithoutBrace(this, node)) {
      node = make.resource(node, this.SUBRULE(this.resourceBodies), this.close(T.RBrace));
    } else if (node.type !== 'Missing' && !this.lacks(T.LBrace)) {
      this.MANY1(() => (node = this.SUBRULE(this.resourceBraces, { ARGS: [node] })));
    }
    for (let mark = marks?.pop(); mark; mark = marks!.pop()) {
      this.shallower();
      if (node.type !== 'Resource') this.ACTION(() => slip.notVirtualizable(this, mark));
      else node = { ...node, start: mark.start, form: mark.tokenType === T.At ? 'virtual' : 'exported' };
    }
    return node;
  });

  private virtualMarks(): Lexeme[] {
    const marks: Lexeme[] = [];
    this.MANY(() => {
      marks.push(this.CONSUME(Any.VirtualMark));
      this.deeper();
    });
    return marks;
  }

  private classOrValue(wanted: string): Expression {
    return this.OR([
      { GATE: () => this.at(T.Class) && this.peek(2).tokenType === T.LBrace, ALT: () => nameOf(this.CONSUME(T.Class)) },
      { ALT: () => this.value(0, wanted) },
    ]);
  }

  private readonly resourceBraces = this.RULE('resourceBraces', (head: Expression): Expression => {
    this.deeper();
    this.open(this.CONSUME(T.LBrace));
    const opening = this.here();
    let attributes: Ast.Attribute[] = [];
    let bodies: Ast.ResourceBody[] = [];
    this.OR([
      { GATE: () => atAttributes(this, head), ALT: () => (attributes = this.SUBRULE(this.attributes)) },
      { ALT: () => (bodies = this.SUBRULE(this.resourceBodies)) },
    ]);
    const braces = this.close(T.RBrace);
    this.shallower();
    return this.ACTION(() =>
      bodies.length > 0
        ? make.resource(head, bodies, braces)
        : (make.untitled(head, attributes, braces) ?? slip.absentTitle(this, head, opening, attributes, braces)),
    );
  });

  private readonly resourceBodies = this.RULE('resourceBodies', (): Ast.ResourceBody[] => {
    const bodies: Ast.ResourceBody[] = [];
    // It goes round again only if a `;` is missing.
    do {
      bodies.push(this.SUBRULE(this.resourceBody));
      this.MANY({
        GATE: () => !this.atStop(this.peek(2)),
        DEF: () => {
          this.CONSUME(T.Semicolon);
          bodies.push(this.SUBRULE1(this.resourceBody));
        },
      });
      this.OPTION(() => this.CONSUME1(T.Semicolon));
    } while (atTitle(this) && !this.atStop());
    return bodies;
  });

  private readonly resourceBody = this.RULE('resourceBody', (): Ast.ResourceBody => {
    const title = this.value(0, "the resource's title");
    const colon = slip.absentTitleColon(this, title) ?? rangeOf(this.CONSUME(T.Colon));
    const attributes = this.SUBRULE(this.attributes);
    return this.ACTION(() => make.resourceBody(title, colon, attributes));
  });

  private readonly attributes = this.RULE('attributes', (): Ast.Attribute[] => {
    this.OPTION(() => this.CONSUME(T.Comma));
    return this.list(lists.ATTRIBUTES, this.attribute);
  });

  private readonly attribute = this.RULE('attribute', (): Ast.Attribute => {
    const name = nameOf(this.CONSUME(Any.AttributeName));
    const broken = slip.attributeWithoutArrow(this, name);
    if (broken) return broken;
    const operator = this.at(T.PlusArrow) ? '+>' : '=>';
    const arrow = slip.wrongArrow(this) ?? rangeOf(this.CONSUME(Any.AttributeOperator));
    const value = slip.absentAttributeValue(this, name) ?? this.value(0, 'a value');
    return { type: 'Attribute', start: name.start, end: value.end, name, operator, arrow, value };
  });

  private readonly collector = this.RULE('collector', (resourceType: Expression): Ast.Collector => {
    const { start: queryStart, tokenType: opener } = this.next;
    const query = this.OR([
      { ALT: () => this.query(1, T.LCollect, T.RCollect) },
      { ALT: () => this.query(2, T.LExported, T.RExported) },
    ]);
    const queryRange = { start: queryStart, end: this.here().end };
    let attributes: Ast.Attribute[] = [];
    const braces = this.OPTION(() => {
      this.open(this.CONSUME(T.LBrace));
      attributes = this.SUBRULE(this.attributes);
      return this.close(T.RBrace);
    });
    const { end } = braces ?? queryRange;
    const exported = opener === T.LExported;
    return this.ACTION(() => {
      const { start } = resourceType;
      return { type: 'Collector', start, end, resourceType, exported, query, queryRange, attributes, braces };
    });
  });

  private query(occurrence: number, opener: Terminal, closer: Terminal): Expression | undefined {
    this.CONSUME(opener);
    const query = this.or(occurrence, [
      { ALT: () => void this.CONSUME(closer) },
      {
        ALT: () => {
          const query = this.value(occurrence, `a query or '${closer.kind}'`);
          this.expect(closer, `'${closer.kind}'`, 1);
          return query;
        },
      },
    ]);
    slip.wrongCollectorEnd(this, closer);
    return query;
  }

  // Expressions

  /** Precedence climbing: an expression whose operators all bind tighter than `floor`. */
  protected readonly expression = this.RULE('expression', (wanted: string = 'a value', floor: number = 0) => {
    const readBefore = this.beginExpression(wanted, floor);
    if (readBefore) return readBefore;
    let left: Expression = this.leafBefore(Infinity) ?? slip.absentOperand(this, wanted) ?? this.SUBRULE(this.operand);
    this.MANY({
      GATE: () => this.next.tokenType.precedence > floor || slip.spacedAccess(this, left),
      DEF: () => {
        left = this.OR([
          { ALT: () => this.SUBRULE(this.access, { ARGS: [left] }) },
          { ALT: () => this.SUBRULE(this.call, { ARGS: [left] }) },
          { ALT: () => this.SUBRULE(this.methodCall, { ARGS: [left] }) },
          { ALT: () => this.SUBRULE(this.selector, { ARGS: [left] }) },
          { ALT: () => this.SUBRULE(this.collector, { ARGS: [left] }) },
          {
            ALT: () => {
              const operator = this.CONSUME(Any.BinaryOperator);
              return make.infix('Binary', left, operator, this.value(1, 'a value', operator.tokenType.precedence));
            },
          },
        ]);
      },
    });
    this.shallower();
    return left;
  }) as ParserMethod<[wanted?: string, floor?: number], Expression>;

  /** Built once, since `operand` runs so often. */
  private readonly operands: IOrAlt<Expression>[] = [
    { ALT: () => leafOf(this.CONSUME(T.Variable)) },
    { ALT: () => leafOf(this.CONSUME(T.Name)) },
    { ALT: () => leafOf(this.CONSUME(T.TypeName)) },
    { ALT: () => leafOf(this.CONSUME(Any.Literal)) },
    { ALT: () => this.SUBRULE(this.interpolatedString) },
    { ALT: () => this.SUBRULE(this.heredocString) },
    { ALT: () => this.SUBRULE(this.array) },
    { ALT: () => this.SUBRULE(this.hash) },
    { ALT: () => this.SUBRULE(this.parenthesized) },
    { ALT: () => this.SUBRULE(this.unary) },
    { ALT: () => this.SUBRULE(this.ifStatement) },
    { ALT: () => this.SUBRULE(this.unlessStatement) },
    { ALT: () => this.SUBRULE(this.caseStatement) },
    { ALT: () => this.SUBRULE(this.classDefinition) },
    { ALT: () => this.SUBRULE(this.defineDefinition) },
    { ALT: () => this.SUBRULE(this.functionDefinition) },
    { ALT: () => this.SUBRULE(this.planDefinition) },
    { ALT: () => this.SUBRULE(this.nodeDefinition) },
    { ALT: () => this.SUBRULE(this.typeAliasOrCall) },
    { ALT: () => this.SUBRULE(this.applyBlock) },
    { ALT: () => leafOf(this.CONSUME(T.EppText)) },
    { ALT: () => this.SUBRULE(this.eppOutput) },
    { ALT: () => slip.faultyOperand(this, this.CONSUME(Any.Fault)) },
  ];

  private readonly operand = this.RULE('operand', (): Expression => this.OR(this.operands));

  private readonly unary = this.RULE('unary', (): Ast.Unary => {
    const { start, kind } = this.CONSUME(Any.PrefixOperator);
    const operand = this.value(0, 'a value', PREFIX_PRECEDENCE);
    return { type: 'Unary', start, end: operand.end, operator: kind as Ast.Unary['operator'], operand };
  });

  private readonly parenthesized = this.RULE('parenthesized', (): Ast.Parenthesized => {
    this.open(this.CONSUME(Any.LParen));
    const expression = this.SUBRULE(this.assignment);
    const { start, end } = this.close(T.RParen);
    return { type: 'Parenthesized', start, end, expression };
  });

  private readonly access = this.RULE('access', (target: Expression) => this.keysOf(target, lists.KEYS));

  private keysOf(target: Expression, list: lists.List): Ast.Access {
    this.open(this.CONSUME(T.LBracket));
    const keys = this.elements(list);
    const brackets = this.close(T.RBracket);
    return this.ACTION(() => ({ type: 'Access', start: target.start, end: brackets.end, target, keys, brackets }));
  }

  private readonly call = this.RULE('call', (callee: Expression): Ast.Call => {
    this.open(this.CONSUME(T.LParen));
    const values = this.elements(lists.ARGUMENTS);
    const parentheses = this.close(T.RParen);
    const lambda = slip.pipeWithoutLambda(this) ? undefined : this.OPTION(() => this.SUBRULE(this.lambda));
    const { end } = lambda ?? parentheses;
    return this.ACTION(() => {
      return { type: 'Call', start: callee.start, end, callee, arguments: values, parentheses, lambda };
    });
  });

  private readonly methodCall = this.RULE('methodCall', (receiver: Expression): Ast.MethodCall => {
    this.CONSUME(T.Dot);
    const name = slip.absentMethodName(this) ?? nameOf(this.CONSUME(Any.MethodName));
    let values: Expression[] = [];
    const parentheses = this.OPTION(() => {
      this.open(this.CONSUME(T.LParen));
      values = this.elements(lists.METHOD_ARGUMENTS);
      return this.close(T.RParen);
    });
    const lambda = slip.pipeWithoutLambda(this) ? undefined : this.OPTION1(() => this.SUBRULE(this.lambda));
    const { end } = lambda ?? parentheses ?? name;
    return this.ACTION(() => {
      return { type: 'MethodCall', start: receiver.start, end, receiver, name, arguments: values, parentheses, lambda };
    });
  });

  private readonly lambda = this.RULE('lambda', (): Ast.Lambda => {
    const parameters = this.SUBRULE(this.pipedParameters);
    const returnType = this.OPTION(() => this.SUBRULE(this.returnType));
    const body = this.SUBRULE(this.block, { ARGS: ['the parameters of the lambda'] });
    return { type: 'Lambda', start: parameters.start, end: body.end, parameters, returnType, body };
  });

  private readonly selector = this.RULE('selector', (subject: Expression): Ast.Selector => {
    this.CONSUME(T.Question);
    let braces: Ast.Range | undefined;
    const entries = this.OR([
      {
        GATE: () => this.at(T.LBrace),
        ALT: () => {
          this.open(this.CONSUME(T.LBrace));
          const entries = this.list(lists.SELECTOR_ENTRIES, this.selectorEntry);
          braces = this.close(T.RBrace);
          return entries;
        },
      },
      { ALT: () => [this.SUBRULE(this.selectorEntry)] },
    ]);
    return this.ACTION(() => {
      return { type: 'Selector', start: subject.start, end: (braces ?? entries[0]!).end, subject, entries, braces };
    });
  });

  private readonly selectorEntry = this.RULE('selectorEntry', (): Ast.Entry => {
    const key = this.value(0, 'a value to match');
    return (
      slip.entryWithoutArrow(this, key, 'the value to match') ??
      make.entry(key, slip.wrongArrow(this) ?? rangeOf(this.CONSUME(T.Arrow)), this.value(1, 'a value'))
    );
  });

  // Arrays, hashes and strings

  private readonly array = this.RULE('array', (): Ast.ArrayLiteral => {
    this.open(this.CONSUME(Any.LBracket));
    const elements = this.elements(lists.ELEMENTS);
    const { start, end } = this.close(T.RBracket);
    return { type: 'Array', start, end, elements };
  });

  private elements(list: lists.List): Expression[] {
    return make.withHashes(this.list(list, this.element));
  }

  /** Of an array, of arguments or of keys. */
  private readonly element = this.RULE('element', (list: lists.List): Expression | Ast.Entry => {
    const value = this.loneValue() ?? this.SUBRULE(this.member, { ARGS: ['a value', list === lists.ELEMENTS] });
    const entry = this.OPTION(() =>
      make.entry(value, rangeOf(this.CONSUME(T.Arrow)), this.SUBRULE1(this.member, { ARGS: ['a value', true] })),
    );
    if (!entry && (list === lists.KEYS || list === lists.TYPE_KEYS)) slip.statementAsKey(this, value);
    return entry ?? value;
  });

  private readonly hash = this.RULE('hash', (): Ast.HashLiteral => {
    this.open(this.CONSUME(T.LBrace));
    const entries = this.list(lists.HASH_ENTRIES, this.hashEntry);
    const braces = this.close(T.RBrace);
    return { type: 'Hash', start: braces.start, end: braces.end, entries, braces };
  });

  private readonly hashEntry = this.RULE('hashEntry', (): Ast.Entry => {
    const key = this.loneValue() ?? this.SUBRULE(this.member, { ARGS: ['a key', true] });
    const broken = slip.entryWithoutArrow(this, key, 'the key');
    if (broken) return broken;
    const arrow = slip.wrongArrow(this) ?? rangeOf(this.CONSUME(T.Arrow));
    return make.entry(key, arrow, this.loneValue() ?? this.SUBRULE1(this.member, { ARGS: ['a value', true] }));
  });

  /** `type` and `function` are text in an array or hash, and before `=>`. */
  private readonly member = this.RULE(
    'member',
    (wanted: string, isInCollection: boolean): Expression =>
      slip.keywordAsKey(this) ??
      this.OR([
        {
          GATE: () => atSoftKeyword(this) && (isInCollection || this.peek(2).tokenType === T.Arrow),
          ALT: () => make.wordOf(this.CONSUME(Any.SoftKeyword)),
        },
        { ALT: () => this.SUBRULE(this.assignment, { ARGS: [wanted] }) },
      ]),
  );

  private readonly interpolatedString = this.RULE('interpolatedString', (): Ast.InterpolatedString => {
    const { start } = this.CONSUME(T.StringStart);
    const parts = this.stringParts();
    return { type: 'InterpolatedString', start, end: this.CONSUME(T.StringEnd).end, parts };
  });

  private readonly heredocString = this.RULE('heredocString', (): Ast.Heredoc => {
    const token = this.CONSUME(T.Heredoc);
    const parts = this.stringParts();
    this.CONSUME(T.StringEnd);
    return { type: 'Heredoc', start: token.start, end: token.end, ...this.scanner.heredocs.get(token)!, parts };
  });

  private stringParts(): (Ast.Text | Ast.Interpolation)[] {
    const parts: (Ast.Text | Ast.Interpolation)[] = [];
    this.MANY(() => parts.push(this.OR(this.partsOfString)));
    return trimmed(parts);
  }

  private readonly partsOfString: IOrAlt<Ast.Text | Ast.Interpolation>[] = [
    {
      ALT: () => {
        const { start, end, value } = this.CONSUME(T.Text);
        return { type: 'Text', start, end, value };
      },
    },
    {
      ALT: () => {
        const expression = make.variableOf(this.CONSUME(T.BareInterpolation));
        return { type: 'Interpolation', start: expression.start, end: expression.end, expression, enclosed: false };
      },
    },
    {
      ALT: () => {
        this.open(this.CONSUME(T.InterpolationStart));
        const expression = this.loneValue() ?? this.SUBRULE(this.assignment, { ARGS: ['a variable or expression'] });
        const { start, end } = this.close(T.InterpolationEnd);
        return { type: 'Interpolation', start, end, expression, enclosed: true };
      },
    },
  ];

  // Conditionals

  private readonly ifStatement = this.RULE('ifStatement', (): Ast.If => {
    const keyword = rangeOf(this.CONSUME(T.If));
    const test = this.condition('a condition');
    const body = this.SUBRULE(this.block, { ARGS: ['the condition'] });
    const elsifs: Ast.Elsif[] = [];
    slip.misspeltElsif(this);
    this.MANY(() => {
      elsifs.push(this.SUBRULE(this.elsifBranch));
      slip.misspeltElsif(this);
    });
    const otherwise = this.OPTION(() => this.SUBRULE(this.elseBranch));
    const { end } = otherwise ?? elsifs.at(-1) ?? body;
    return { type: 'If', start: keyword.start, end, keyword, test, body, elsifs, otherwise };
  });

  private readonly elsifBranch = this.RULE('elsifBranch', (): Ast.Elsif => {
    const { start } = this.CONSUME(T.Elsif);
    slip.ifAfterElse(this);
    const test = this.condition('a condition');
    const body = this.SUBRULE(this.block, { ARGS: ['the condition'] });
    return { type: 'Elsif', start, end: body.end, test, body };
  });

  private readonly elseBranch = this.RULE('elseBranch', (): Ast.Else => {
    const { start } = this.CONSUME(T.Else);
    const body = this.SUBRULE(this.block, { ARGS: ["'else'"] });
    return { type: 'Else', start, end: body.end, body };
  });

  private readonly unlessStatement = this.RULE('unlessStatement', (): Ast.Unless => {
    const keyword = rangeOf(this.CONSUME(T.Unless));
    const test = this.condition('a condition');
    const body = this.SUBRULE(this.block, { ARGS: ['the condition'] });
    slip.elsifAfterUnless(this);
    const otherwise = this.OPTION(() => this.SUBRULE(this.elseBranch));
    return { type: 'Unless', start: keyword.start, end: (otherwise ?? body).end, keyword, test, body, otherwise };
  });

  private readonly caseStatement = this.RULE('caseStatement', (): Ast.Case => {
    const keyword = rangeOf(this.CONSUME(T.Case));
    const subject = this.condition('a value to test');
    const options: Ast.CaseOption[] = [];
    let braces: Ast.Range;
    if (this.lacks(T.LBrace)) braces = rangeOf(this.missing("'{' after the value to test"));
    else {
      this.open(this.CONSUME(T.LBrace));
      if (!slip.emptyCase(this)) {
        this.AT_LEAST_ONE({
          GATE: () => slip.seekCaseOption(this),
          DEF: () => options.push(this.SUBRULE(this.caseOption)),
        });
      }
      braces = this.close(T.RBrace);
    }
    return { type: 'Case', start: keyword.start, end: braces.end, keyword, subject, options, braces };
  });

  private readonly caseOption = this.RULE('caseOption', (): Ast.CaseOption => {
    const labels: Expression[] = [];
    this.AT_LEAST_ONE_SEP({
      SEP: T.Comma,
      DEF: () => labels.push(this.value(0, labels.length > 0 ? 'another value to match' : 'a value')),
    });
    if (!slip.absentCaseColon(this)) this.CONSUME(T.Colon);
    const body = this.SUBRULE(this.block, { ARGS: ["':'"] });
    return { type: 'CaseOption', start: labels[0]!.start, end: body.end, labels, body };
  });

  private condition(wanted: string): Expression {
    return slip.absentCondition(this, wanted) ?? this.value(0, wanted);
  }

  // Definitions

  private readonly classDefinition = this.RULE('classDefinition', (): Ast.ClassDefinition => {
    const keyword = rangeOf(this.CONSUME(T.Class));
    const name = this.definitionName(0, "the class's name");
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters));
    const parent = this.OPTION1(() => {
      this.CONSUME(T.Inherits);
      return this.OR([
        { ALT: () => nameOf(this.CONSUME(T.Default)) },
        { ALT: () => this.definitionName(1, "a class's name after 'inherits'") },
      ]);
    });
    const body = this.SUBRULE(this.block, { ARGS: ["the class's name and parameters"] });
    return { type: 'ClassDefinition', start: keyword.start, end: body.end, keyword, name, parameters, parent, body };
  });

  private readonly defineDefinition = this.RULE('defineDefinition', (): Ast.DefineDefinition => {
    const keyword = rangeOf(this.CONSUME(T.Define));
    const name = this.definitionName(0, "the defined type's name");
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters));
    const body = this.SUBRULE(this.block, { ARGS: ["the defined type's name and parameters"] });
    return { type: 'DefineDefinition', start: keyword.start, end: body.end, keyword, name, parameters, body };
  });

  private readonly planDefinition = this.RULE('planDefinition', (): Ast.PlanDefinition => {
    const keyword = rangeOf(this.CONSUME(T.Plan));
    const name = this.definitionName(0, "the plan's name");
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters));
    const body = this.SUBRULE(this.block, { ARGS: ["the plan's name and parameters"] });
    return { type: 'PlanDefinition', start: keyword.start, end: body.end, keyword, name, parameters, body };
  });

  private readonly functionDefinition = this.RULE('functionDefinition', (): Ast.FunctionDefinition => {
    const keyword = rangeOf(this.CONSUME(T.Function));
    const name = this.definitionName(0, "the function's name");
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters));
    const returnType = this.OPTION1(() => this.SUBRULE(this.returnType));
    const body = this.SUBRULE(this.block, { ARGS: ["the function's name and parameters"] });
    const { start } = keyword;
    return { type: 'FunctionDefinition', start, end: body.end, keyword, name, parameters, returnType, body };
  });

  private definitionName(occurrence: number, wanted: string): Ast.Name {
    return slip.badDefinitionName(this, wanted) ?? nameOf(this.consume(occurrence, Any.DefinitionName));
  }

  private readonly parameters = this.RULE('parameters', (): Ast.ParameterList => {
    this.open(this.CONSUME(Any.LParen));
    const items = this.list(lists.PARAMETERS, this.parameter);
    const { start, end } = this.close(T.RParen);
    return { type: 'ParameterList', start, end, items };
  });

  private readonly pipedParameters = this.RULE('pipedParameters', (): Ast.ParameterList => {
    const { start } = this.CONSUME(T.Pipe);
    const items = this.list(lists.PIPED_PARAMETERS, this.parameter);
    const { end } = this.expect(T.Pipe, "'|' to close the parameters", 1);
    return { type: 'ParameterList', start, end, items };
  });

  private readonly parameter = this.RULE('parameter', (): Ast.Parameter => {
    const { start } = this.next;
    const dataType = this.OPTION(() => this.SUBRULE(this.dataType));
    const rest = this.OPTION1(() => this.CONSUME(T.Star)) !== undefined;
    const variable = slip.badParameterName(this) ?? slip.withHyphen(this, make.variableOf(this.CONSUME(T.Variable)));
    slip.arrowBeforeDefault(this);
    const defaultValue = this.OPTION2(() => {
      this.CONSUME(T.Assign);
      return this.value(0, 'a default value');
    });
    return { type: 'Parameter', start, end: (defaultValue ?? variable).end, dataType, rest, variable, defaultValue };
  });

  private readonly returnType = this.RULE('returnType', (): Expression => {
    this.CONSUME(T.RShift);
    return this.lacks(T.TypeName) ? this.missing("a type after '>>'") : this.SUBRULE(this.dataType);
  });

  private readonly dataType = this.RULE('dataType', () => this.typeWithKeys(lists.TYPE_KEYS));

  private typeWithKeys(list: lists.List): Ast.TypeName | Ast.Access {
    const name = make.typeNameOf(this.CONSUME(T.TypeName));
    slip.spacedAccess(this, name);
    return this.OPTION(() => this.keysOf(name, list)) ?? name;
  }

  private readonly typeAliasOrCall = this.RULE('typeAliasOrCall', (): Expression => {
    const keyword = this.CONSUME(T.Type);
    return this.OR([
      { ALT: () => this.SUBRULE(this.call, { ARGS: [nameOf(keyword)] }) },
      { ALT: () => slip.typeWithoutName(this, keyword) ?? this.alias(rangeOf(keyword)) },
    ]);
  });

  private alias(keyword: Ast.Range): Ast.TypeAlias {
    const left = this.SUBRULE(this.dataType);
    const name = left.type === 'Access' ? (left.target as Ast.TypeName) : left;
    const mapping = left.type === 'Access' ? left : undefined;
    this.expect(T.Assign, "'=' after the type's name");
    const parent = this.OPTION({
      GATE: () => this.peek(2).tokenType === T.LBrace,
      DEF: () => make.typeNameOf(this.CONSUME(T.TypeName)),
    });
    const value = this.SUBRULE(this.aliasedType);
    return { type: 'TypeAlias', start: keyword.start, end: value.end, keyword, name, mapping, parent, value };
  }

  private readonly aliasedType = this.RULE('aliasedType', (): Expression =>
    this.OR([
      { ALT: () => this.SUBRULE(this.hash) },
      { ALT: () => this.SUBRULE(this.array) },
      { ALT: () => (this.lacks(T.TypeName) ? this.missing('a type') : this.typeWithKeys(lists.KEYS)) },
    ]),
  );

  private readonly nodeDefinition = this.RULE('nodeDefinition', (): Ast.NodeDefinition => {
    const keyword = rangeOf(this.CONSUME(T.Node));
    const matches = [this.SUBRULE(this.host)];
    this.MANY({
      GATE: () => ![T.LBrace, T.Inherits].includes(this.peek(2).tokenType),
      DEF: () => {
        this.CONSUME(T.Comma);
        matches.push(this.SUBRULE1(this.host));
      },
    });
    this.OPTION(() => this.CONSUME1(T.Comma));
    const parent = this.OPTION1(() => {
      this.CONSUME(T.Inherits);
      return this.SUBRULE2(this.host);
    });
    const body = this.SUBRULE(this.block, { ARGS: ["the node's name"] });
    return { type: 'NodeDefinition', start: keyword.start, end: body.end, keyword, matches, parent, body };
  });

  private readonly host = this.RULE('host', (): Expression =>
    this.OR([
      { GATE: () => atDottedHost(this), ALT: () => this.SUBRULE(this.dottedHost) },
      { ALT: () => this.SUBRULE(this.interpolatedString) },
      { ALT: () => this.SUBRULE(this.heredocString) },
      { ALT: () => leafOf(this.CONSUME(T.Word)) },
      { ALT: () => leafOf(this.CONSUME(T.Regex)) },
      { ALT: () => leafOf(this.CONSUME(T.Default)) },
      {
        ALT: () =>
          this.lacks(T.String) ? this.missing("a node's name, a regex or 'default'") : leafOf(this.CONSUME(T.String)),
      },
    ]),
  );

  private readonly dottedHost = this.RULE('dottedHost', (): Ast.StringLiteral => {
    const { start } = this.next;
    const parts = [slip.badHostPart(this) ?? this.CONSUME(Any.HostPart).text];
    this.MANY({
      GATE: () => parts.at(-1) !== '',
      DEF: () => {
        this.CONSUME(T.Dot);
        parts.push(slip.badHostPart(this) ?? this.CONSUME1(Any.HostPart).text);
      },
    });
    return make.bareString({ start, end: this.peek(0).end }, parts.filter(Boolean).join('.'));
  });

  // Plans and templates

  private readonly applyBlock = this.RULE('applyBlock', (): Ast.Apply => {
    const { start } = this.CONSUME(T.Apply);
    let values: Expression[] = [];
    let parentheses: Ast.Range;
    if (this.lacks(T.LParen)) parentheses = rangeOf(this.missing("'(' and the targets after 'apply'"));
    else {
      this.open(this.CONSUME(T.LParen));
      values = this.elements(lists.TARGETS);
      parentheses = this.close(T.RParen);
    }
    const body = this.SUBRULE(this.block, { ARGS: ['the targets'] });
    return { type: 'Apply', start, end: body.end, arguments: values, parentheses, body };
  });

  private readonly eppOutput = this.RULE('eppOutput', (): Ast.EppOutput => {
    this.open(this.CONSUME(T.OutputStart));
    let block: Ast.Block | undefined;
    const expression = this.OR([
      {
        GATE: () => atOutputBlock(this),
        ALT: (): Expression => {
          block = this.SUBRULE(this.block, { ARGS: ["'<%='"] });
          return { type: 'Missing', start: block.start, end: block.start };
        },
      },
      { ALT: () => this.value(0, 'a value to print') },
    ]);
    const { start, end } = this.close(T.OutputEnd);
    return { type: 'EppOutput', start, end, expression, block };
  });

  // Macros for many rules

  /** `item (',' item)* ','?`, or nothing. It takes the occurrences 8 and 9 of a rule. */
  private list<Item extends Ast.Node>(list: lists.List, rule: ParserMethod<[lists.List], Item>): Item[] {
    const items: Item[] = [];
    const options = { ARGS: [list] as [lists.List] };
    let trailingComma: Lexeme | undefined;
    const isItem = (token: Lexeme): boolean => list.startsItem(token) && !this.atStop(token);
    const readItems = (): void => {
      items.push(this.SUBRULE8(rule, options));
      this.MANY9({
        GATE: () => isItem(this.peek(2)),
        DEF: () => {
          this.CONSUME8(T.Comma);
          items.push(this.SUBRULE9(rule, options));
        },
      });
      if (!list.noTrailingComma) trailingComma = this.OPTION8(() => this.CONSUME9(T.Comma));
    };
    if (!list.ifEmpty) this.OPTION9({ GATE: () => isItem(this.next), DEF: readItems });
    else if (this.RECORDING_PHASE || isItem(this.next)) readItems();
    else if (this.at(list.closer)) this.expected(list.ifEmpty);

    if (this.scanner.lenient || this.lacks(list.closer)) {
      const readItem = (): Item => items[items.push(this.SUBRULE(rule, options)) - 1]!;
      list.resume(this, readItem, trailingComma ? undefined : items.at(-1));
      if (list.noTrailingComma) this.rejectTrailingComma(list.noTrailingComma);
    }
    return trimmed(items);
  }

  /** `SUBRULE(expression)`. Most expressions are one token, and entering the rules would cost more than building them. */
  private value(occurrence: number, wanted: string, floor = 0): Expression {
    return this.leafBefore(floor) ?? this.subrule(occurrence, this.expression, { ARGS: [wanted, floor] });
  }

  private leafBefore(floor: number): Expression | undefined {
    const { tokenType: type } = this.next;
    const build = this.scanner.lenient ? undefined : make.LEAVES[type.tokenTypeIdx!];
    return build && this.peek(2).tokenType.precedence <= floor ? build(this.CONSUME(type)) : undefined;
  }

  /** The same short cut for `assignment`. */
  private loneValue(): Expression | undefined {
    const { kind, tokenType: after } = this.peek(2);
    const isLone = kind === ',' || kind === ']' || kind === ')' || kind === '=>' || after === T.InterpolationEnd;
    return isLone ? this.leafBefore(0) : undefined;
  }

  read(rule: 'assignment' | 'expression' | 'block', wanted?: string): Ast.Node {
    return this.SUBRULE(this[rule] as ParserMethod<[string?], Ast.Node>, { ARGS: [wanted] });
  }
}
