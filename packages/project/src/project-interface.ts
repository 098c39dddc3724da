import type { ClassDefinition, DefineDefinition, FunctionDefinition, PlanDefinition, TypeAlias } from '@pplint/grammar';
import type { Assumption, AssumptionName } from './assumptions.ts';
import type { BlindSpot } from './blind-spot.ts';
import type { Bolt } from './bolt/model.ts';
import type { AbsentModule, Metadata, ModuleStatus, Puppetfile, Wishes } from './dependencies/model.ts';
import type { EntryPoints } from './entry-points/model.ts';
import type { EncNode, Hiera } from './hiera/model.ts';
import type {
  Defined,
  FileKind,
  Module,
  NamedDefinition,
  ProjectProblem,
  Purpose,
  Resolution,
  SettingFault,
  SourceFile,
  TextFile,
} from './model.ts';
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
