import { perObject } from '@pplint/base/collections';
import type { Definition, Expression, Lambda, Node, Variable } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Location, Project, Resolution, ResourceType, SourceFile, TextFile } from '@pplint/project';
import { mayBeDefinedForTemplates } from '@pplint/project/ruby';
import { boltFaults, taskAt } from './bolt/faults.ts';
import type { BoltFault } from './bolt/model.ts';
import { scriptFaults } from './bolt/script-faults.ts';
import { checkAttributes, checkedValues } from './check-attributes.ts';
import { checkCall } from './check-call.ts';
import { definitionsOf } from './definitions.ts';
import { docCommentOf } from './doc-comments.ts';
import { ancestorsOf } from './flow/ancestors.ts';
import { Reachability } from './flow/reach.ts';
import { locate } from './locate.ts';
import type {
  AttributeFault,
  Binding,
  BindingIn,
  CallFault,
  CheckedValues,
  Declared,
  DocComment,
  Entity,
  FunctionSignature,
  Reach,
  Reference,
  ReferenceIn,
  ResourceValues,
  Signature,
  VariableResolution,
  Variables,
} from './model.ts';
import { type ListedKind, Names } from './names.ts';
import { referencesOf } from './references/collect.ts';
import { overrideIndex } from './references/overrides.ts';
import { hasOpaqueLookup, mayLookUp } from './references/key-readers.ts';
import { ReferenceSearch } from './references/search.ts';
import { usageIndex } from './references/usage.ts';
import { Signatures } from './signatures.ts';
import { StaticTypes } from './static-type.ts';
import { Spellings } from './suggest.ts';
import { UNDEF } from './types/build.ts';
import { matchType } from './types/explain.ts';
import { fits } from './types/match.ts';
import type { Match, PuppetType } from './types/model.ts';
import { TypeResolver } from './types/resolver.ts';
import { erbVariablesIn } from './variables/erb.ts';
import { inlineErbVariables } from './variables/erb-inline.ts';
import type { ErbVariables } from './variables/erb-model.ts';
import { sharedVariableIndex } from './variables/free-reads.ts';
import { VariableResolver } from './variables/resolver.ts';
import { variablesOf } from './variables/scopes.ts';

const erbVariablesOf = perObject(({ text }: Pick<TextFile, 'text'>) => erbVariablesIn(text));

const isRun = ({ kind }: Signature): boolean => kind === 'plan' || kind === 'task';
const takesMetaparameters = (signature: Signature): boolean => signature.kind !== 'template' && !isRun(signature);

/** What names mean in one project. Every answer is computed on demand and follows edits. */
export class Analysis {
  readonly project: Project;
  readonly #types: TypeResolver;
  readonly #signatures: Signatures;
  readonly #variables: VariableResolver;
  readonly #names: Names;
  readonly #variableNames: (className: string) => Spellings;
  readonly #parameterNames: (signature: Signature) => Spellings;
  readonly #search: ReferenceSearch;
  readonly #used: (entity: Entity) => boolean;
  readonly #shared: (name: string) => boolean;
  readonly #overridden: (typeName: string, attribute: string) => boolean;

  constructor(project: Project) {
    this.project = project;
    this.#types = new TypeResolver(project);
    this.#signatures = new Signatures(project, this.#types);
    this.#variables = new VariableResolver(project);
    this.#names = new Names(project);
    this.#variableNames = project.inputs.memo(
      (className: string) => new Spellings(this.classVariables(className).map(({ binding }) => binding.name)),
    );
    this.#parameterNames = perObject((signature: Signature) => {
      const metaparameters = takesMetaparameters(signature) ? project.builtins().metaparameters.keys() : [];
      return new Spellings([...signature.parameters.keys(), ...metaparameters]);
    });
    this.#search = new ReferenceSearch(project, this.#variables);
    this.#overridden = overrideIndex(project, this.#search.paths);
    this.#shared = sharedVariableIndex(project, this.#search.paths);
    this.#used = usageIndex(project, this.#search.paths);
  }

  // One file

  /** Its classes, defines, functions, plans, type aliases and nodes, nested ones too. */
  definitions(file: SourceFile): readonly Declared[] {
    return definitionsOf(file);
  }

  /** Every use of a name, in source order. */
  references(file: SourceFile): readonly Reference[] {
    return referencesOf(file);
  }

  variables(file: SourceFile): Variables {
    return variablesOf(file);
  }

  docComment(file: SourceFile, node: Node): DocComment | undefined {
    return docCommentOf(file, node);
  }

  erbVariables(template: Pick<TextFile, 'text'>): ErbVariables {
    return erbVariablesOf(template);
  }

  /** The same for an argument of `inline_template()`, with places in the manifest. Undefined unless it is a string. */
  inlineErbVariables(file: SourceFile, argument: Expression): ErbVariables | undefined {
    return inlineErbVariables(file, argument);
  }

  /** From the Program to the parent. */
  ancestors(file: SourceFile, node: Node): readonly Node[] {
    return ancestorsOf(file, node);
  }

  /** With `withDefaults`, as if every parameter that has a default were left at it. */
  reach(file: SourceFile, node: Node, withDefaults = false): Reach {
    return this.#reachability(file, withDefaults).of(node);
  }

  /** Whether the node runs only for some facts. Code elsewhere, such as a `fail()`, may rule those out. */
  needsFacts(file: SourceFile, node: Node): boolean {
    const reachability = this.#reachability(file, false);
    reachability.of(node);
    return reachability.needsFacts;
  }

  /** Whether the assignment runs although its variable is set already, which a test by `defined()` may rule out. */
  reachOfReassignment(file: SourceFile, { site, name }: Binding): Reach {
    return this.#reachability(file, false).whereSet(site, name);
  }

  #reachability(file: SourceFile, withDefaults: boolean): Reachability {
    const typeOf = (expression: Expression): PuppetType =>
      new StaticTypes(file, this.#types, this.#signatures, withDefaults).of(expression);
    return new Reachability(file, this.project, typeOf);
  }

  // Names

  /** What a class, resource type, EPP template, plan or task takes. */
  signature(entity: Entity): Resolution<Signature> {
    return this.#signatures.of(entity);
  }

  findFunction(name: string): Resolution<FunctionSignature> {
    return this.#signatures.ofFunction(name);
  }

  /** Where it is defined. What is built in is found, and has no location. */
  locate(entity: Entity): Resolution<readonly Location[]> {
    return locate(this.project, this.#signatures, this.#variables, entity);
  }

  /** Follows lambdas, inheritance, and node and top scope. */
  resolveVariable(file: SourceFile, variable: Variable): VariableResolution {
    return this.#variables.resolve(file, variable);
  }

  /** The variables that an unqualified name can mean there, nearest first. */
  variablesAt(file: SourceFile, offset: number): readonly BindingIn[] {
    return this.#variables.visibleAt(file, offset);
  }

  /** A class's own variables and parameters, then those that it inherits. */
  classVariables(className: string): readonly BindingIn[] {
    return this.#variables.ofClass(className);
  }

  /** Whether some template, or a module's Ruby, may define a method of that name for all templates. It reads all of them. */
  mayBeTemplateMethod(name: string): boolean {
    return mayBeDefinedForTemplates(this.project, name);
  }

  /** Whether several files read a top-scope variable or fact of that name. The first call reads all code. */
  isSharedVariable(name: string): boolean {
    return this.#shared(name);
  }

  /** Whether code or data names the Hiera key, or builds a name that could be it. The first call reads all code. */
  mayLookUp(key: string): boolean {
    return mayLookUp(this.project, key);
  }

  /** Whether some lookup takes its key from a variable, so that it could be any. */
  hasOpaqueLookup(): boolean {
    return hasOpaqueLookup(this.project, '');
  }

  /** Those that exist. With `module`, only that module's, which is far cheaper. */
  names(kind: ListedKind, module?: string): readonly string[] {
    return this.#names.of(kind, module);
  }

  /** The existing name that a missing one most likely stands for. `within` is the definition that uses it. */
  suggest(entity: Entity, within?: Definition): string | undefined {
    const { kind, name, owner } = entity;
    if (!owner) return this.#names.suggest(entity, within);
    if (kind === 'variable') return this.#variableNames(normalName(owner.name)).nearest(name);
    const found = this.signature(owner);
    return kind === 'parameter' && found.status === 'found'
      ? this.#parameterNames(found.value).nearest(name)
      : undefined;
  }

  /** Whether its module has a definition of that name, even in a file where Puppet does not look for it. */
  isWritten(kind: ListedKind, name: string): boolean {
    return this.#names.find(kind, name) !== undefined;
  }

  /** Every use in the project's manifests, EPP templates, YAML plans and task metadata, with the computed names that begin like this one. */
  findReferences(entity: Entity): readonly ReferenceIn[] {
    return this.#search.find(entity);
  }

  /** Whether a collector or an override anywhere in the project sets that attribute on some resource of the type. */
  isOverridden(typeName: string, attribute: string): boolean {
    return this.#overridden(typeName, attribute);
  }

  /**
   * Whether anything but itself may use the class, defined type, function or template: code, a string that holds its
   * name or could become it, Hiera or ENC data, Ruby or ERB. It reads the whole project.
   */
  isUsed(entity: Entity): boolean {
    return this.#used(entity);
  }

  // Bolt

  /** What Bolt refuses or ignores in a task's metadata, a YAML plan or `bolt-project.yaml`, if that parses. */
  boltFaults(path: string): readonly BoltFault[] {
    return boltFaults(this.project, path);
  }

  /** Where the scripts of the task with that metadata read what it does not give them. */
  taskScriptFaults(path: string): readonly BoltFault[] {
    const task = taskAt(this.project, path);
    return task ? scriptFaults(this.project, task) : [];
  }

  // Types

  /** The type that a type expression stands for. */
  resolveType(node: Expression): PuppetType {
    return this.#types.resolve(node);
  }

  /** `Name` or `Name[...]`, where the parameters are values that have been evaluated. */
  namedType(name: string, parameters: readonly PuppetType[] = []): PuppetType {
    return this.#types.named(name, parameters);
  }

  /** What is known of an expression's value from its file alone. */
  typeOf(file: SourceFile, node: Expression): PuppetType {
    return new StaticTypes(file, this.#types, this.#signatures).of(node);
  }

  /** Whether Puppet takes the value for that parameter. An `undef` selects the default, where there is one. */
  checkParameter(signature: Signature, name: string, value: PuppetType): Match {
    const parameter = signature.parameters.get(name);
    if (!parameter) return { verdict: 'maybe' };
    // A class takes an undef as no value, and then asks Hiera.
    const isReplaced = signature.kind === 'class' || !parameter.required;
    const match = matchType(parameter.type, value);
    return match.verdict === 'never' && isReplaced && fits(UNDEF, value) !== 'never' ? { verdict: 'maybe' } : match;
  }

  /** Whether it takes an attribute of that name, as a parameter or a metaparameter. */
  accepts(signature: Signature, name: string): boolean {
    if (signature.open || signature.parameters.has(name)) return true;
    if (isRun(signature)) return name.startsWith('_');
    if (!takesMetaparameters(signature)) return false;
    if (name === 'name' || this.project.builtins().metaparameters.has(name)) return true;
    const isRuby = signature.kind === 'builtinType' || signature.kind === 'rubyType';
    return this.project.isAddedAttribute(isRuby ? signature.name : undefined, name);
  }

  checkCall(
    target: FunctionSignature,
    values: readonly PuppetType[],
    lambda: Lambda | undefined,
  ): CallFault | undefined {
    return checkCall(target, values, lambda);
  }

  /** What `checkAttributes` looks at for that type. A caller need not work out the rest. */
  checkedValues(type: ResourceType): CheckedValues {
    return checkedValues(type);
  }

  checkAttributes(resource: ResourceValues): readonly AttributeFault[] {
    return checkAttributes(this.project, this.#types, resource);
  }
}
