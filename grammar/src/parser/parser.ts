import type { IOrAlt } from 'chevrotain';
import type * as Ast from '../ast.ts';
import type { Scanner } from '../lexer/scanner.ts';
import { T, type Lexeme, type Terminal } from '../lexer/terminals.ts';
import { DefinitionParser } from './definitions.ts';
import { LEAVES, nameOf } from './literals.ts';

/** The top of a chain of classes, each of which adds the rules for one part of the language. */
class Parser extends DefinitionParser {
  constructor() {
    super();
    this.performSelfAnalysis();
  }

  run(scanner: Scanner): Ast.Program {
    this.begin(scanner);
    return this.program();
  }

  private readonly program = this.RULE('program', (): Ast.Program => {
    const hasParameters = this.scanner.dialect === 'epp' && this.at(T.Pipe);
    const parameters = hasParameters ? this.parameterList(this.advance(), T.Pipe) : undefined;
    const statements = this.statements();
    return { type: 'Program', start: 0, end: this.take(T.End).end, parameters, statements };
  });

  private leaf(type: Terminal, build: (token: Lexeme) => Ast.Expression): IOrAlt<Ast.Expression> {
    return {
      ALT: () => {
        const token = this.take(type);
        return this.RECORDING_PHASE ? nameOf(token) : build(token);
      },
    };
  }

  private readonly reserved = (token: Lexeme): Ast.Name => {
    this.scanner.problems.flag(token, 'reserved_word', `'${token.text}' is a reserved word`, {
      help: 'put it in quotes',
    });
    return nameOf(token);
  };

  // Built once, since `primary` runs so often.
  private readonly primaries: IOrAlt<Ast.Expression>[] = [
    ...Array.from(LEAVES, ([type, build]) => this.leaf(type, build)),
    this.leaf(T.Attr, this.reserved),
    this.leaf(T.Private, this.reserved),
    this.leaf(T.LParen, (token) => this.parenthesized(token)),
    this.leaf(T.LeadingLParen, (token) => this.parenthesized(token)),
    ...[
      this.interpolatedString,
      this.heredoc,
      this.array,
      this.hash,
      this.ifStatement,
      this.unlessStatement,
      this.caseStatement,
      this.classDefinition,
      this.defineDefinition,
      this.functionDefinition,
      this.planDefinition,
      this.nodeDefinition,
      this.typeAlias,
      this.apply,
      this.eppOutput,
    ].map((rule) => ({ ALT: () => this.SUBRULE<[], Ast.Expression>(rule) })),
  ];

  protected readonly primary = this.RULE('primary', (): Ast.Expression => this.OR(this.primaries));

  private parenthesized(opener: Lexeme): Ast.Parenthesized {
    this.open(opener);
    const expression = this.assignment();
    const { start, end } = this.close(T.RParen);
    return { type: 'Parenthesized', start, end, expression };
  }
}

let parser: Parser | undefined;

export function buildTree(scanner: Scanner): Ast.Program {
  return (parser ??= new Parser()).run(scanner);
}
