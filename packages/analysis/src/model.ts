import type { Apply, Definition, Expression, Lambda, Node, Parameter, Program, Range, Variable } from '@pplint/grammar';
import type { Location, SourceFile } from '@pplint/project';
import type { Bounds, Mismatch, PuppetType } from './types/model.ts';

// Names

/** `resourceType` covers defined types, Ruby types and built-in ones. A `boltFile` is one that a plan runs or uploads. */
// prettier-ignore
export type NameKind =
  | 'class' | 'resourceType' | 'function' | 'dataType' | 'plan' | 'task' | 'template' | 'file' | 'boltFile' | 'hieraKey';

/**
 * Something that code in any file can name. Names of code are in lower case, without `$` or a leading `::`; templates
 * and files are `module/name`.
 *
 * - `parameter`: `owner` is the class, resource type, template, plan or task.
 * - `variable`: `owner` is the class of `$class::name`; `$::name` has none.
 * - `resource`: `name` is the title, and `owner` the resource type.
 */
export interface Entity {
  readonly kind: NameKind | 'parameter' | 'variable' | 'resource';
  readonly name: string;
  readonly owner?: Entity | undefined;
}

/**
 * `declare` is `class { 'a': }`, `a::b { 'c': }` (for the type and for the title) and `create_resources`. `reference`
 * is `Class['a']` or `File['/a']`. `test` is an argument of `defined()`, `find_template()` or `find_file()`.
 * `alternative` is one of several names of which the first that exists is used. `read` is every other use.
 */
// prettier-ignore
export type Use =
  | 'include' | 'contain' | 'require' | 'inherits' | 'declare' | 'reference' | 'defaults' | 'override' | 'collect'
  | 'call' | 'test' | 'alternative' | 'read';

/**
 * One use of a name. The range holds the name alone, without quotes, `$`, a leading `::` or `puppet:///modules/`. For
 * `$a::b::c` there are two: the class `a::b` and the variable `c`.
 */
export interface Reference extends Entity, Range {
  readonly use: Use;
  /** The name is built at run time. `name` is then its known beginning, maybe empty, and the range the whole node's. */
  readonly computed: boolean;
  /** The node that holds the name. */
  readonly node: Node;
  /** The call, resource body, attribute, hash entry or other construct that uses it. */
  readonly site: Node;
  /** The innermost class, define, function, plan, alias or node around it. */
  readonly within: Definition | undefined;
}

/** A reference anywhere in the project. */
export interface ReferenceIn {
  readonly file: SourceFile;
  readonly reference: Reference;
}

/** A definition in a file. The range is that of its name as written; a node's is that of its keyword. */
export interface Declared extends Range {
  readonly kind: 'class' | 'resourceType' | 'function' | 'dataType' | 'plan' | 'node';
  /** Qualified by any enclosing class, and in lower case. For a node, its matches as written. */
  readonly name: string;
  readonly node: Definition;
}

/**
 * Whether code runs when its definition does. `certain`: always, or on some nodes whatever the parameters are.
 * `possible`: it depends on parameters or data. `never`: in a dead branch, after `fail()`, or behind `defined()`.
 */
export type Reach = 'certain' | 'possible' | 'never';

// Signatures

export interface SignatureParameter {
  readonly name: string;
  /** `any` where none is written. */
  readonly type: PuppetType;
  /** It has no default. Hiera may still supply it to a class. */
  readonly required: boolean;
  /** The source text of its type and its default. */
  readonly typeText?: string | undefined;
  readonly defaultText?: string | undefined;
  /** Values worth offering, for a type written in Ruby. It may accept others. */
  readonly values?: readonly string[] | undefined;
  readonly isNamevar?: boolean | undefined;
  /** It takes all remaining arguments of a function. */
  readonly repeated?: boolean | undefined;
  readonly node?: Parameter | undefined;
  readonly location?: Location | undefined;
  /** A task's metadata says that its value is a secret. */
  readonly isSensitive?: boolean | undefined;
  /** The description in a Ruby type or a task's metadata. For Puppet code, see `Analysis.docComment`. */
  readonly doc?: string | undefined;
}

/** Anything that takes attributes. */
export interface Signature {
  readonly kind: 'class' | 'define' | 'rubyType' | 'builtinType' | 'template' | 'plan' | 'task';
  readonly name: string;
  /** Its own, in order: no metaparameters. */
  readonly parameters: ReadonlyMap<string, SignatureParameter>;
  /** It may take more than `parameters`. */
  readonly open: boolean;
  /** Of its name; undefined for what is built in. */
  readonly location: Location | undefined;
  /** The description of what is written in Ruby, YAML or JSON. */
  readonly doc?: string | undefined;
  /** For a task. */
  readonly supportsNoop?: boolean | undefined;
  /** For what is written in Puppet, and for a YAML plan. */
  readonly source?: { readonly file: SourceFile; readonly node: Definition | Program } | undefined;
}

export interface Overload {
  readonly parameters: readonly SignatureParameter[];
  readonly block: 'required' | 'optional' | 'none';
  /** How many arguments the block is given, where that is declared. */
  readonly blockArity?: Bounds | undefined;
  readonly returns: PuppetType;
}

export interface FunctionSignature {
  readonly kind: 'puppet' | 'ruby' | 'builtin';
  readonly name: string;
  readonly overloads: readonly Overload[];
  /** It may accept calls that fit no overload. */
  readonly open: boolean;
  readonly location: Location | undefined;
  readonly doc?: string | undefined;
  readonly source?: { readonly file: SourceFile; readonly node: Definition } | undefined;
}

/** Why a call is certain to fail. The message is a whole sentence. */
export interface CallFault {
  readonly message: string;
  /** The index of the argument at fault, the receiver of a method call being the first. */
  readonly argument?: number | undefined;
  readonly help?: string | undefined;
  /** Only Puppet 8 stops. */
  readonly isStrict?: boolean;
}

/** A resource of a type that is built in or written in Ruby. */
export interface ResourceValues {
  readonly typeName: string;
  readonly title: PuppetType;
  /** An attribute that may or may not be set is `unknown`. */
  readonly attributes: ReadonlyMap<string, PuppetType>;
  /** No default, override, collector or splat can set a further attribute. */
  readonly complete: boolean;
  /** The kind of system on which it is applied, where that is known. */
  readonly platform?: 'windows' | 'posix' | undefined;
}

export interface CheckedValues {
  readonly attributes: ReadonlySet<string>;
  readonly title: boolean;
}

/** Why Puppet is certain to refuse a resource. The message is a whole sentence. */
export interface AttributeFault {
  /** Undefined if it is the title. */
  readonly attribute: string | undefined;
  readonly message: string;
  readonly help?: string | undefined;
  /** The value that was probably meant. */
  readonly suggestion?: Mismatch['suggestion'];
}

// Variables

export interface Scope {
  readonly node: Program | Definition | Lambda | Apply;
  /** Only a lambda and an `apply` block see the scope around them. */
  readonly parent: Scope | undefined;
  /** In source order. A name has several when branches assign it. */
  readonly bindings: ReadonlyMap<string, readonly Binding[]>;
}

export interface Binding {
  readonly name: string;
  readonly variable: Variable;
  readonly scope: Scope;
  /** A Parameter, or the Assignment. */
  readonly site: Node;
  /** What is assigned; undefined for a parameter and for `[$a, $b] = …`. */
  readonly value: Expression | undefined;
  /** Its unqualified reads in this file. */
  readonly reads: readonly Variable[];
  /** The bindings of that name and scope that may have run before it, and whether one certainly has. */
  readonly earlier: Pick<Read, 'bindings' | 'certain'>;
}

export interface Read {
  readonly variable: Variable;
  readonly scope: Scope;
  /** Those of this or an enclosing scope that may have run before it. Empty for a qualified name. */
  readonly bindings: readonly Binding[];
  /** One of them has run on every path. */
  readonly certain: boolean;
}

/** The variables of one file. */
export interface Variables {
  readonly scopes: readonly Scope[];
  readonly bindings: ReadonlyMap<Variable, Binding>;
  readonly reads: ReadonlyMap<Variable, Read>;
  scopeAt(offset: number): Scope;
}

export interface BindingIn {
  readonly file: SourceFile;
  readonly binding: Binding;
  /** The class that it belongs to, if it is not local to a lambda. */
  readonly className: string | undefined;
}

/**
 * `special`: set by Puppet, such as `$title`, `$facts` or `$1`. `missing`: qualified by a class that never assigns it.
 * `unknown`: it may be a fact, come from the ENC, or belong to a class that we cannot see.
 */
export type VariableResolution =
  | { readonly status: 'found'; readonly bindings: readonly BindingIn[] }
  | { readonly status: 'special' | 'missing' | 'unknown' };

// Documentation

/** `@param [String] name Text`, `@example Title`, `@summary Text` and the like. */
export interface DocTag extends Range {
  /** Without the `@`. */
  readonly tag: string;
  /** The parameter of `@param`, `@option` and `@enum`; the title of `@example`; the target of `@see`. */
  readonly name: string | undefined;
  readonly nameRange: Range | undefined;
  /** What stands in `[ ]`. */
  readonly types: string | undefined;
  readonly text: string;
}

/** The Puppet Strings comment above a definition. */
export interface DocComment extends Range {
  /** The Markdown outside tags. */
  readonly text: string;
  readonly tags: readonly DocTag[];
}
