import type { Definition, Expression, Node, Variable } from '@pplint/grammar';
import type { Location, Project, Resolution, SourceFile, TextFile } from '@pplint/project';
import type {
  AttributeFault,
  BindingIn,
  CallFault,
  Declared,
  DocComment,
  Entity,
  ErbVariables,
  FunctionSignature,
  NameKind,
  Reach,
  Reference,
  ReferenceIn,
  ResourceValues,
  Signature,
  VariableResolution,
  Variables,
} from './model.ts';
import type { Match, PuppetType } from './types/model.ts';

const PENDING = { status: 'unknown', reason: 'not analysed' } as const;

/** What names mean in one project. Every answer is computed on demand and follows edits. */
export class Analysis {
  readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  // One file

  /** Its classes, defines, functions, plans, type aliases and nodes, nested ones too. */
  definitions(_file: SourceFile): readonly Declared[] {
    return [];
  }

  /** Every use of a name, in source order. */
  references(_file: SourceFile): readonly Reference[] {
    return [];
  }

  variables(_file: SourceFile): Variables {
    throw new Error('not analysed');
  }

  docComment(_file: SourceFile, _node: Node): DocComment | undefined {
    return undefined;
  }

  erbVariables(_file: TextFile): ErbVariables {
    return { reads: [], open: true };
  }

  /** From the Program to the parent. */
  ancestors(_file: SourceFile, _node: Node): readonly Node[] {
    return [];
  }

  reach(_file: SourceFile, _node: Node): Reach {
    return 'possible';
  }

  // Names

  /** What a class, resource type, EPP template or plan takes. */
  signature(_entity: Entity): Resolution<Signature> {
    return PENDING;
  }

  findFunction(_name: string): Resolution<FunctionSignature> {
    return PENDING;
  }

  /** Where it is defined. What is built in is found, and has no location. */
  locate(_entity: Entity): Resolution<readonly Location[]> {
    return PENDING;
  }

  /** Follows lambdas, inheritance, and node and top scope. */
  resolveVariable(_file: SourceFile, _variable: Variable): VariableResolution {
    return { status: 'unknown' };
  }

  /** The variables that an unqualified name can mean there, nearest first. */
  variablesAt(_file: SourceFile, _offset: number): readonly BindingIn[] {
    return [];
  }

  /** A class's own variables and parameters, then those that it inherits. */
  classVariables(_className: string): readonly BindingIn[] {
    return [];
  }

  /** Those that exist, going by file names. With `module`, only that module's, which is far cheaper. */
  names(_kind: Exclude<NameKind, 'hieraKey'>, _module?: string): readonly string[] {
    return [];
  }

  /** The existing name that a missing one most likely stands for. `within` is the definition that uses it. */
  suggest(_entity: Entity, _within?: Definition): string | undefined {
    return undefined;
  }

  /** Every use in the project's manifests and EPP templates, computed names that may be this one included. */
  findReferences(_entity: Entity): readonly ReferenceIn[] {
    return [];
  }

  // Types

  /** The type that a type expression stands for. */
  resolveType(_node: Expression): PuppetType {
    return { kind: 'unknown' };
  }

  /** The same for text, such as `Optional[String[1]]`. */
  parseType(_text: string): PuppetType {
    return { kind: 'unknown' };
  }

  /** `Name` or `Name[...]`, where the parameters are values that have been evaluated. */
  namedType(_name: string, _parameters: readonly PuppetType[] = []): PuppetType {
    return { kind: 'unknown' };
  }

  /** What is known of an expression's value from its file alone. */
  typeOf(_file: SourceFile, _node: Expression): PuppetType {
    return { kind: 'unknown' };
  }

  /** Whether Puppet takes the value for that parameter. An `undef` selects the default, where there is one. */
  checkParameter(_signature: Signature, _name: string, _value: PuppetType): Match {
    return { verdict: 'maybe' };
  }

  /** Whether it takes an attribute of that name, as a parameter or a metaparameter. */
  accepts(_signature: Signature, _name: string): boolean {
    return true;
  }

  checkCall(_target: FunctionSignature, _values: readonly PuppetType[], _hasBlock: boolean): CallFault | undefined {
    return undefined;
  }

  checkAttributes(_resource: ResourceValues): readonly AttributeFault[] {
    return [];
  }
}
