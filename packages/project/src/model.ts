import type {
  ClassDefinition,
  DefineDefinition,
  FunctionDefinition,
  Lines,
  Parsed,
  PlanDefinition,
  Range,
  TypeAlias,
} from '@pplint/grammar';
import type { Assumption, AssumptionName } from './assumptions.ts';
import type { BlindSpot } from './blind-spot.ts';
import type { Bolt } from './bolt/model.ts';
import type { AbsentModule, Metadata, ModuleStatus, Puppetfile } from './dependencies/model.ts';
import type { EntryPoints } from './entry-points/model.ts';
import type { Wishes } from './dependencies/wishes.ts';
import type { EncNode, Hiera } from './hiera/model.ts';
import type { Inputs } from './queries/inputs.ts';
import type {
  Builtins,
  Fact,
  ModulePlugins,
  Providers,
  ResourceType,
  RubyDataType,
  RubyFunction,
} from './plugins/model.ts';
import type { DataDocument } from './yaml/model.ts';

export interface Location extends Range {
  readonly path: string;
}

export type FileKind =
  | 'manifest'
  | 'plan'
  | 'epp'
  | 'erb'
  | 'ruby'
  | 'hieraConfig'
  | 'hieraData'
  | 'puppetfile'
  | 'metadata'
  | 'environmentConf'
  | 'task'
  | 'yamlPlan'
  | 'boltProject';

/**
 * `content` is what a module hands to a node, such as a manifest under `files/`. `aside` is code that Puppet never reads
 * for the site, such as an example, a fixture or a skeleton.
 */
export type Purpose = 'code' | 'content' | 'aside';

export interface TextFile {
  readonly path: string;
  readonly text: string;
  readonly lines: Lines;
}

/** A manifest, plan or EPP template. The same object until the file changes. */
export interface SourceFile extends TextFile, Parsed {}

export interface Module {
  readonly name: string;
  readonly directory: string;
}

export type NamedDefinition = ClassDefinition | DefineDefinition | FunctionDefinition | PlanDefinition | TypeAlias;

/** A definition and its full name: lower case, qualified by any enclosing class, without a leading `::`. */
export interface Defined<Node> {
  readonly name: string;
  readonly node: Node;
  readonly file: SourceFile;
}

/**
 * `missing`: Puppet is certain not to find it. `unknown`: it could be somewhere we cannot see, such as a module that is
 * not installed or a file that does not parse.
 */
export type Resolution<Value> =
  | { readonly status: 'found'; readonly value: Value }
  | { readonly status: 'missing' }
  | {
      readonly status: 'unknown';
      readonly reason: string;
      readonly absentModule?: string;
      /** The file that should hold it, and that cannot be read or parsed. */
      readonly brokenFile?: string;
    };

/** Something wrong with a file that describes the project. */
export interface ProjectProblem extends Location {
  readonly message: string;
}

/** Something wrong in `environment.conf`. */
export interface SettingFault extends ProjectProblem {
  readonly help?: string | undefined;
  /** Puppet fails on it. Otherwise it only does not mean what it seems to. */
  readonly isRefused: boolean;
}

export interface ProjectOptions {
  /** Absolute directories; replaces the modulepath that would be found. */
  readonly modulepath?: readonly string[];
  /** A file or folder of ENC output. */
  readonly enc?: string;
  /** A file or folder of nodes' facts. */
  readonly facts?: string;
  /** Those that something outside the repository sets. */
  readonly topScopeVariables?: readonly string[];
  /** Without `facts`, 8 means that no node sends legacy facts. */
  readonly puppetVersion?: number;
  /** Stands for the environment's `hiera.yaml`. */
  readonly hieraConfig?: string;
  /** The assumptions that the user has confirmed. */
  readonly assume?: readonly AssumptionName[];
}

/** One environment as Puppet would see it. Every answer is computed on demand and follows edits. */
export interface Project {
  /** @internal */
  readonly inputs: Inputs;
  readonly root: string;
  readonly kind: 'environment' | 'module' | 'bolt' | 'loose';

  modulepath(): readonly string[];
  /** Without those that an earlier module of the same name hides. */
  modules(): readonly Module[];
  module(name: string): Module | undefined;
  /** The module whose directory holds the path, even a hidden one. */
  moduleOf(path: string): Module | undefined;
  /** In a module that the Puppetfile installs, that git ignores, or that lies outside the root. */
  isThirdParty(path: string): boolean;
  /** In the order that Puppet reads them. With one of them, only those that are read together with it. */
  mainManifests(along?: string): readonly string[];
  /** More than one where manifests are applied one at a time. The site's own comes first. */
  mainManifestGroups(): readonly (readonly string[])[];
  /** The `.pp` files that Puppet can load from the module: manifests, functions, types and plans. */
  manifestsOf(module: Module): readonly string[];
  /** Undefined for a file that means nothing to Puppet, such as YAML that is not Hiera's. */
  fileKind(path: string): FileKind | undefined;
  /** What is wrong with `environment.conf` and the other files that give the layout. */
  problems(): readonly ProjectProblem[];
  /** What Puppet refuses or ignores in `environment.conf`. */
  settingFaults(): readonly SettingFault[];
  purposeOf(path: string): Purpose;
  /** The blind spot of a file that cannot be read, or of code that does not parse. */
  whyUnread(path: string): BlindSpot | undefined;

  /** Every file below the directory, at any depth, except hidden ones. */
  filesBelow(directory: string): readonly string[];
  text(path: string): TextFile | undefined;
  source(path: string): SourceFile | undefined;
  /** @internal */
  release(path: string): void;
  /** A YAML or JSON file, with positions. */
  data(path: string): DataDocument | undefined;
  /** The classes, defines, functions, type aliases and plans that a file defines, nested ones too. */
  definitionsIn(path: string): readonly Defined<NamedDefinition>[];
  /** The name that Puppet would look for in this manifest, plan, function or type file of a module. */
  autoloadName(path: string): string | undefined;

  // Names may be in any case, with or without a leading `::`.
  findClass(name: string): Resolution<Defined<ClassDefinition>>;
  findDefine(name: string): Resolution<Defined<DefineDefinition>>;
  findFunction(name: string): Resolution<Defined<FunctionDefinition>>;
  findTypeAlias(name: string): Resolution<Defined<TypeAlias>>;
  /** In Puppet code or in YAML. */
  findPlan(name: string): Resolution<Defined<PlanDefinition>>;
  /** `module/name`, as given to `epp()` and `template()`. Gives the path. */
  findTemplate(name: string): Resolution<string>;
  /** `module/name`, as given to `file()` or after `puppet:///modules/`. Gives the path. */
  findFile(name: string): Resolution<string>;

  // Built in, or written in Ruby. A name does not exist only if its counterpart above is `missing` too.
  findResourceType(name: string): Resolution<ResourceType>;
  /** @internal Whether some module's Ruby adds it to that Ruby type, or to every type. It reads all their Ruby. */
  isAddedAttribute(typeName: string | undefined, attribute: string): boolean;
  findRubyFunction(name: string): Resolution<RubyFunction>;
  findRubyDataType(name: string): Resolution<RubyDataType>;
  /** A top-level fact: core, legacy, or from any module's Ruby or `facts.d`. A node can always have others. */
  findFact(name: string): Fact | undefined;
  /** @internal Whether some module's Ruby or `facts.d` gives that top-level fact, even if Facter has it too. */
  isCustomFact(name: string): boolean;
  /** @internal Whether it is a legacy fact, and the settings say that no node sends those. */
  isUnsentFact(name: string): boolean;
  /** @internal */
  providersOf(typeName: string): Providers;
  builtins(): Builtins;
  pluginsOf(module: Module): ModulePlugins;

  /** @internal */
  readonly bolt: Bolt;
  readonly hiera: Hiera;
  /** The nodes of `--enc`, by name. */
  encNodes(): readonly EncNode[];
  /** There is ENC output, even if it cannot be read. */
  hasEnc(): boolean;
  /** @internal */
  entryPoints(): EntryPoints;

  /** The root's, unless a path is given. */
  puppetfile(path?: string): Puppetfile | undefined;
  metadata(module: Module): Metadata | undefined;
  /** Each module that is declared, installed or required, by name. */
  moduleStatuses(): ReadonlyMap<string, ModuleStatus>;
  /** Declared but not installed, by name. */
  absentModules(): readonly AbsentModule[];
  /** @internal What `pplint install` is to bring. */
  wishes(): Wishes;
  /** @internal Those that are there without the store, whatever their versions. */
  modulesOnDisk(): readonly Module[];
  /** @internal The ref under which the store has the modules that follow the checkout's branch. */
  controlRef(): string;
  /** Why there may be modules that we cannot see. Undefined if the files are the whole site. */
  whyIncomplete(): string | undefined;
  /** What the layout and Hiera keep from every check. */
  blindSpots(): readonly BlindSpot[];
  /** What catalogs take for granted about the rest of the site. */
  assumptions(): readonly Assumption[];
  /** @internal One that a catalog has made. It reads far less than the list does. */
  assumption(name: AssumptionName): Assumption;
  /** @internal */
  isConfirmed(name: AssumptionName): boolean;
}
