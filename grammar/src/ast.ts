/** Half-open span of UTF-16 offsets into a file's text. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Replaces a range with text. */
export interface Edit extends Range {
  readonly text: string;
}

interface Base<Type extends string> extends Range {
  readonly type: Type;
}

// Literals and names

/** A bare word such as `present` or `::apache::mod`, as written. Also the name of a definition, method or attribute. */
export interface Name extends Base<'Name'> {
  readonly value: string;
}

/** A capitalised name such as `File` or `Stdlib::Port`, as written. */
export interface TypeName extends Base<'TypeName'> {
  readonly value: string;
}

/** `name` has no `$` and keeps a leading `::`. The range has the `$` where one is written: `"${a}"` has none. */
export interface Variable extends Base<'Variable'> {
  readonly name: string;
}

/** A string without interpolation. `quote` is `none` for words that Puppet reads as strings, such as `a-b`. */
export interface StringLiteral extends Base<'String'> {
  readonly value: string;
  readonly quote: 'single' | 'double' | 'none';
}

export interface InterpolatedString extends Base<'InterpolatedString'> {
  readonly parts: readonly (Text | Interpolation)[];
}

/** Literal text inside a string or heredoc, with escapes and margin resolved. */
export interface Text extends Base<'Text'> {
  readonly value: string;
}

/** `$name` or `${…}`, the `$` and braces included. */
export interface Interpolation extends Base<'Interpolation'> {
  readonly expression: Expression;
  readonly enclosed: boolean;
}

/** The node's range is the `@(TAG)` alone, so `parts` lie outside it. */
export interface Heredoc extends Base<'Heredoc'> {
  readonly tag: string;
  readonly syntax: string | undefined;
  readonly parts: readonly (Text | Interpolation)[];
  /** From the start of the first text line to the end of the end-tag line, less its line break. */
  readonly body: Range;
  /** The indent that `|` strips; undefined without a `|`. */
  readonly margin: string | undefined;
}

/** Never negative: `-1` is a Unary. Above 2^53 `value` is rounded, and only `raw` is exact. */
export interface NumberLiteral extends Base<'Number'> {
  readonly value: number;
  readonly raw: string;
  readonly form: 'decimal' | 'octal' | 'hex' | 'float';
}

export interface BooleanLiteral extends Base<'Boolean'> {
  readonly value: boolean;
}

export type UndefLiteral = Base<'Undef'>;
export type DefaultLiteral = Base<'Default'>;

/** `pattern` is Ruby's syntax, with `\/` unescaped. */
export interface RegexLiteral extends Base<'Regex'> {
  readonly pattern: string;
}

export interface ArrayLiteral extends Base<'Array'> {
  readonly elements: readonly Expression[];
}

/** `braces` is undefined for the hash in `f(a => 1)` and `[a => 1]`. */
export interface HashLiteral extends Base<'Hash'> {
  readonly entries: readonly Entry[];
  readonly braces: Range | undefined;
}

/** `key => value` in a hash or selector. */
export interface Entry extends Base<'Entry'> {
  readonly key: Expression;
  readonly arrow: Range;
  readonly value: Expression;
}

// Operators

export interface Unary extends Base<'Unary'> {
  readonly operator: '!' | '-' | '*';
  readonly operand: Expression;
}

interface Infix<Type extends string, Operator extends string> extends Base<Type> {
  readonly left: Expression;
  readonly operator: Operator;
  readonly operatorRange: Range;
  readonly right: Expression;
}

// prettier-ignore
export type BinaryOperator =
  | 'and' | 'or' | 'in' | '=~' | '!~' | '==' | '!=' | '<' | '<=' | '>' | '>='
  | '+' | '-' | '*' | '/' | '%' | '<<' | '>>';

export type Binary = Infix<'Binary', BinaryOperator>;
export type Assignment = Infix<'Assignment', '=' | '+=' | '-='>;
export type Relationship = Infix<'Relationship', '->' | '~>' | '<-' | '<~'>;

export interface Parenthesized extends Base<'Parenthesized'> {
  readonly expression: Expression;
}

/** `$list[0]`, `File['/a']` and `Array[String]` alike. */
export interface Access extends Base<'Access'> {
  readonly target: Expression;
  readonly keys: readonly Expression[];
  readonly brackets: Range;
}

// Calls

/** `parentheses` is undefined for `include a`. `callee` is a Name, or a type as in `Integer('7')`. */
export interface Call extends Base<'Call'> {
  readonly callee: Expression;
  readonly arguments: readonly Expression[];
  readonly parentheses: Range | undefined;
  readonly lambda: Lambda | undefined;
}

export interface MethodCall extends Base<'MethodCall'> {
  readonly receiver: Expression;
  readonly name: Name;
  readonly arguments: readonly Expression[];
  readonly parentheses: Range | undefined;
  readonly lambda: Lambda | undefined;
}

export interface Lambda extends Base<'Lambda'> {
  readonly parameters: ParameterList;
  readonly returnType: Expression | undefined;
  readonly body: Block;
}

/** The range includes the `( )` or `| |`. */
export interface ParameterList extends Base<'ParameterList'> {
  readonly items: readonly Parameter[];
}

export interface Parameter extends Base<'Parameter'> {
  readonly dataType: Expression | undefined;
  readonly rest: boolean;
  readonly variable: Variable;
  readonly defaultValue: Expression | undefined;
}

// Conditionals

/** The range includes the braces. */
export interface Block extends Base<'Block'> {
  readonly statements: readonly Expression[];
}

export interface If extends Base<'If'> {
  readonly keyword: Range;
  readonly test: Expression;
  readonly body: Block;
  readonly elsifs: readonly Elsif[];
  readonly otherwise: Else | undefined;
}

export interface Elsif extends Base<'Elsif'> {
  readonly test: Expression;
  readonly body: Block;
}

export interface Else extends Base<'Else'> {
  readonly body: Block;
}

export interface Unless extends Base<'Unless'> {
  readonly keyword: Range;
  readonly test: Expression;
  readonly body: Block;
  readonly otherwise: Else | undefined;
}

export interface Case extends Base<'Case'> {
  readonly keyword: Range;
  readonly subject: Expression;
  readonly options: readonly CaseOption[];
  readonly braces: Range;
}

export interface CaseOption extends Base<'CaseOption'> {
  readonly labels: readonly Expression[];
  readonly body: Block;
}

export interface Selector extends Base<'Selector'> {
  readonly subject: Expression;
  readonly entries: readonly Entry[];
  readonly braces: Range | undefined;
}

// Resources

/** For `class { 'a': }`, `resourceType` is the Name `class`. */
export interface Resource extends Base<'Resource'> {
  readonly form: 'regular' | 'virtual' | 'exported';
  readonly resourceType: Expression;
  readonly bodies: readonly ResourceBody[];
  readonly braces: Range;
}

/** From the title to the last attribute, or to the colon; a trailing `,` or `;` is outside. */
export interface ResourceBody extends Base<'ResourceBody'> {
  readonly title: Expression;
  readonly colon: Range;
  readonly attributes: readonly Attribute[];
}

/** For `* => $hash`, the name's value is `*`. */
export interface Attribute extends Base<'Attribute'> {
  readonly name: Name;
  readonly operator: '=>' | '+>';
  readonly arrow: Range;
  readonly value: Expression;
}

export interface ResourceDefaults extends Base<'ResourceDefaults'> {
  readonly resourceType: Expression;
  readonly attributes: readonly Attribute[];
  readonly braces: Range;
}

export interface ResourceOverride extends Base<'ResourceOverride'> {
  readonly target: Expression;
  readonly attributes: readonly Attribute[];
  readonly braces: Range;
}

export interface Collector extends Base<'Collector'> {
  readonly resourceType: Expression;
  readonly exported: boolean;
  readonly query: Expression | undefined;
  /** From `<|` to `|>`. */
  readonly queryRange: Range;
  readonly attributes: readonly Attribute[];
  readonly braces: Range | undefined;
}

// Definitions

interface Callable<Type extends string> extends Base<Type> {
  readonly keyword: Range;
  /** As written: a class nested in another is not yet qualified by it. */
  readonly name: Name;
  readonly parameters: ParameterList | undefined;
  readonly body: Block;
}

export interface ClassDefinition extends Callable<'ClassDefinition'> {
  readonly parent: Name | undefined;
}

export type DefineDefinition = Callable<'DefineDefinition'>;
export type PlanDefinition = Callable<'PlanDefinition'>;

export interface FunctionDefinition extends Callable<'FunctionDefinition'> {
  readonly returnType: Expression | undefined;
}

/** A dotted bare host name is one String with `quote: 'none'`. */
export interface NodeDefinition extends Base<'NodeDefinition'> {
  readonly keyword: Range;
  readonly matches: readonly Expression[];
  readonly parent: Expression | undefined;
  readonly body: Block;
}

export interface TypeAlias extends Base<'TypeAlias'> {
  readonly keyword: Range;
  readonly name: TypeName;
  /** The `Runtime[…]` of the rare `type Runtime[…] = …`, which defines no alias. `name` is its target. */
  readonly mapping?: Access | undefined;
  /** The `B` of the rare `type A = B { … }`, whose `value` is the hash. */
  readonly parent?: TypeName | undefined;
  readonly value: Expression;
}

// Plans and templates

export interface Apply extends Base<'Apply'> {
  readonly arguments: readonly Expression[];
  readonly parentheses: Range;
  readonly body: Block;
}

export interface EppText extends Base<'EppText'> {
  readonly value: string;
}

/** `<%= expression %>` */
export interface EppOutput extends Base<'EppOutput'> {
  readonly expression: Expression;
  /** The rare `<%= { statements } %>`, whose `expression` is Missing. */
  readonly block?: Block | undefined;
}

// Recovery

/** An empty range where an expression was due. */
export type Missing = Base<'Missing'>;

/** Text that recovery skipped. */
export type Invalid = Base<'Invalid'>;

/** `parameters` is an EPP template's `<%- | … | -%>`. */
export interface Program extends Base<'Program'> {
  readonly parameters: ParameterList | undefined;
  readonly statements: readonly Expression[];
}

export type Definition =
  ClassDefinition | DefineDefinition | FunctionDefinition | PlanDefinition | NodeDefinition | TypeAlias;

/** In Puppet every statement is an expression. */
// prettier-ignore
export type Expression =
  | Name | TypeName | Variable | StringLiteral | InterpolatedString | Heredoc | NumberLiteral | BooleanLiteral
  | UndefLiteral | DefaultLiteral | RegexLiteral | ArrayLiteral | HashLiteral
  | Unary | Binary | Assignment | Relationship | Parenthesized | Access | Call | MethodCall
  | If | Unless | Case | Selector | Resource | ResourceDefaults | ResourceOverride | Collector
  | Definition | Apply | EppText | EppOutput | Missing | Invalid;

// prettier-ignore
export type Node =
  | Expression | Program | Block | Text | Interpolation | Entry | Lambda | ParameterList | Parameter
  | Elsif | Else | CaseOption | ResourceBody | Attribute;

export type NodeType = Node['type'];
export type NodeOf<Type extends NodeType> = Extract<Node, { type: Type }>;
