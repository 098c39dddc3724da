import type { AttributeFault, CallFault, Mismatch, Redactor, Signature } from '@pplint/analysis';
import type { Assumption, BlindSpot, FactSet, EntryPoint, HieraSource, Location } from '@pplint/project';

export type { EntryPoint };

export type Data = string | number | boolean | null | readonly Data[] | { readonly [key: string]: Data };

export interface EvaluateOptions {
  /** All facts of the node. Without them, facts are symbolic. */
  readonly facts?: { readonly [name: string]: Data } | undefined;
  /** @internal The same, as a file has them. */
  readonly factSet?: FactSet | undefined;
  /** @internal Only faults are wanted, so the text of a file or a template's file need not be worked out. */
  readonly skipsText?: boolean | undefined;
  /** @internal No second evaluation is made, so a fault that may rest on an assumption is taken to. */
  readonly isGlance?: boolean | undefined;
  /** Sets some facts and top-scope variables, by their dotted names without `facts`. */
  readonly variables?: ReadonlyMap<string, string> | undefined;
}

export interface Catalogs {
  /** Node definitions, ENC nodes, hosts that have Hiera data, and roles. */
  siteEntryPoints(): readonly EntryPoint[];
  /** @internal Sorts site entry points so that those which share most work stand together. */
  inOrderOfRoles(entryPoints: readonly EntryPoint[]): EntryPoint[];
  /** The classes and defines of one manifest, to be evaluated alone if no site entry point reached them. */
  entryPointsIn(path: string): readonly EntryPoint[];
  /** What a user means by a name: a node, or a class as `include` would declare it, or a defined type. */
  findEntryPoint(name: string): EntryPoint | undefined;
  /** Not cached: catalogs are large, so callers keep what they conclude from one. */
  evaluate(entryPoint: EntryPoint, options?: EvaluateOptions): Catalog;
}

/** What one entry point would get. The lists are built when they are first read. */
export interface Catalog {
  readonly entryPoint: EntryPoint;
  /** Ids of the class and define entry points that this evaluation covered, so that they need none of their own. */
  readonly reached: readonly string[];
  /** In the order of their declaration, classes included. A title may recur under conditions that exclude each other. */
  readonly resources: readonly CatalogResource[];
  /** Those of one type, named in lower case. Far cheaper than `resources`. */
  resourcesOf(type: string): readonly CatalogResource[];
  readonly includes: readonly Inclusion[];
  /** Between declared resources. Containment is in `CatalogResource.container` and `includes`. */
  readonly edges: readonly Edge[];
  /** Every key that was looked up, found or not, automatic parameter lookups included. */
  readonly hieraKeys: readonly string[];
  /** The paths of the Hiera files that may have given a value. */
  readonly hieraFiles: readonly string[];
  /** The paths of the templates that were used. */
  readonly templates: readonly string[];
  /** The paths of the module files that were read or are served. */
  readonly files: readonly string[];
  /** The paths of the manifests and functions whose code was evaluated. */
  readonly manifests: readonly string[];
  /** Empty if the catalog can hold nothing beyond `resources`. */
  readonly gaps: readonly Gap[];
  /** The calls of `fail()` that some node may reach. */
  readonly failures: readonly Failure[];
  /** @internal Ask for the faults first: the search for them has limits of its own. */
  coverage(): CatalogCoverage;
  /** @internal */
  doubts(): CatalogDoubts;
  /** @internal By the name of each class and resource type, when the catalog has it. Far cheaper than `resources`. */
  declared(): ReadonlyMap<string, () => readonly Conditional[]>;
  /** When the node's lookups search that data file; undefined if they never do. */
  searches(source: HieraSource): Conditional | undefined;
  /** Takes the node's secrets out of a text. Titles, values and conditions have them, so pass all that is shown. */
  redactor(): Redactor;
  /** Dependency cycles are the faults of kind `cycle`. */
  faults<Kind extends Fault['kind']>(kind: Kind): readonly FaultOf<Kind>[];
}

/** How far `Catalog.reached` says what a node gets. */
export interface CatalogDoubts {
  /** Those of its ids that the node has only under a condition. */
  readonly conditional: readonly string[];
  /** The catalog always fails, or code that was not followed may declare more of what is on disk. */
  readonly mayHaveMore: boolean;
}

/** A blind spot that one evaluation met. */
export interface MetBlindSpot extends BlindSpot {
  readonly uses: number;
  /** About how much each use hides. */
  readonly hides: 'value' | 'class' | 'catalog';
  /** Its words hold a computed value, which may be a secret. */
  readonly quotesValue?: boolean;
}

export interface CatalogCoverage {
  /** How many attribute values are known, of how many. */
  readonly values: { readonly known: number; readonly total: number };
  readonly classes: number;
  readonly blindSpots: readonly MetBlindSpot[];
  /** How many of its keys each level of Hiera may hold unseen. The name is empty where Hiera as a whole may. */
  readonly hiddenLookups: readonly (readonly [level: string, keys: number])[];
}

/** A place in the code, and how the evaluation came there. */
export interface TracedPlace {
  readonly at: Location;
  /** The classes and define instances that led here, outermost first. Empty in the main manifest and a node's body. */
  readonly chain: readonly string[];
}

export interface Conditional {
  /** In words; undefined if there is none. */
  readonly condition: string | undefined;
  /** Every catalog that compiles has it. */
  readonly certain: boolean;
}

export interface CatalogAttribute {
  /** As Puppet code, with `${…}` for what is not known. A Sensitive value is redacted. */
  readonly text: string;
  /** Undefined unless it is wholly known. `null` is `undef`, a reference is text such as `File[/a]`, and an Integer past 2^53 is its digits. */
  readonly value: Data | undefined;
  readonly at: Location;
  /** @internal For a text: all of it, without quotes, and with the condition of each branch. */
  spelt(): string;
}

export interface CatalogResource extends TracedPlace, Conditional {
  /** In lower case; `class` for a class. */
  readonly type: string;
  /** With `${…}` for what is not known. */
  readonly title: string;
  readonly titleKnown: boolean;
  /** Such as `File['/etc/motd']`. */
  readonly reference: string;
  /** A virtual or exported resource that may be realized is `regular`, under the condition that it is. */
  readonly form: 'regular' | 'virtual' | 'exported';
  /** With defaults and overrides applied. For a class or define, its parameters. */
  readonly attributes: ReadonlyMap<string, CatalogAttribute>;
  /** The class or define instance whose body declares it. A class has none. */
  readonly container: CatalogResource | undefined;
}

export interface Inclusion extends Conditional {
  /** The class or defined type that does it; undefined for the main manifest, the node and the ENC. */
  readonly from: string | undefined;
  readonly to: string;
  readonly how: 'include' | 'contain' | 'require' | 'declare' | 'inherits';
  readonly at: Location;
}

/** `from` is applied before `to`. */
export interface Edge extends Conditional {
  readonly from: CatalogResource;
  readonly to: CatalogResource;
  readonly how: 'order' | 'refresh' | 'autorequire';
  readonly at: Location;
}

/** Something that may add to the catalog in ways that are not known. */
export interface Gap {
  readonly kind: 'callers' | 'absent' | 'syntax' | 'name' | 'title' | 'function' | 'exported' | 'budget';
  /** The class, type, function or budget. */
  readonly subject: string;
  readonly at: Location | undefined;
}

export interface Failure extends TracedPlace, Conditional {
  readonly message: string;
}

/** One resource's declaration. */
export interface Declaration extends TracedPlace {
  readonly reference: string;
}

export interface CycleStep {
  readonly from: string;
  readonly to: string;
  /** `contains`: `from` or `to` is a class, define or stage that holds the other. */
  readonly how: Edge['how'] | 'contains';
  readonly at: Location;
}

/** What takes parameters, and where it is declared or called. */
interface Use {
  readonly signature: Signature;
  readonly name: string;
}

export type FaultDetail =
  | {
      readonly kind: 'duplicate';
      readonly reference: string;
      readonly first: Declaration;
      /** The namevar or alias that both have, where their titles differ. */
      readonly sharedName: string | undefined;
      /** The first is an `include`, `contain`, `require` or `inherits` of the class. */
      readonly wasIncluded: boolean;
    }
  /** Two spellings of one Windows path. */
  | { readonly kind: 'sameFile'; readonly reference: string; readonly first: Declaration }
  /** A `concat::fragment` whose target is no `concat`. */
  | { readonly kind: 'strayFragment'; readonly target: string; readonly similar: Declaration | undefined }
  /** A Sensitive is made into text, which then lacks its value. */
  | { readonly kind: 'redacted' }
  | {
      readonly kind: 'unresolved';
      readonly reference: string;
      readonly use: 'relationship' | 'realize' | 'stage';
      /** Its declaration, where it is virtual or has a condition that does not hold. */
      readonly declared: (Declaration & { readonly isVirtual: boolean }) | undefined;
      readonly similar: Declaration | undefined;
    }
  | { readonly kind: 'cycle'; readonly steps: readonly CycleStep[] }
  | {
      readonly kind: 'override';
      readonly reference: string;
      readonly problem: 'absent' | 'notSubclass' | 'alreadySet';
      readonly attribute: string | undefined;
      readonly declared: TracedPlace | undefined;
    }
  | { readonly kind: 'missingParameter'; readonly signature: Signature; readonly names: readonly string[] }
  | ({ readonly kind: 'unknownParameter' } & Use)
  | ({
      readonly kind: 'parameterType';
      readonly mismatch: Mismatch;
      readonly origin: 'argument' | 'default' | 'data';
      /** The declaration or call. */
      readonly usedAt: Location;
    } & Use)
  | ({ readonly kind: 'attributeValue' } & AttributeFault)
  | ({ readonly kind: 'arguments' } & CallFault)
  | ({ readonly kind: 'operation' } & Refusal)
  | ({ readonly kind: 'declaration' } & Refusal)
  /** The Ruby of a template raises an error. */
  | ({ readonly kind: 'ruby' } & Refusal)
  /** A template reads `@name`, which no code sets. It calls `method` on it, or its caller has a variable `meant`. */
  | {
      readonly kind: 'unsetInTemplate';
      readonly name: string;
      readonly method: string | undefined;
      readonly meant: string | undefined;
    }
  | {
      readonly kind: 'unknownVariable';
      readonly name: string;
      /** Empty for `notInScope`, a name that is set only elsewhere or not at all, and for `notAFact`: a name without a class, that neither the code nor the node's real facts set. */
      readonly className: string;
      readonly problem: 'classNotEvaluated' | 'notAssigned' | 'notAFact' | 'notInScope';
      /** Where the class is declared afterwards, or the variable is assigned under another condition. */
      readonly elsewhere: Location | undefined;
    }
  /** A `%{…}` in the string at `at`. Only Puppet 8 refuses a variable that is unset. */
  | (LookupFault<'interpolation'> & { readonly written: string; readonly isUnset: boolean })
  /** A node with real facts gets to `fail()`. */
  | { readonly kind: 'stop'; readonly message: string }
  /** A merge, or a dotted key. */
  | LookupFault<'refusedLookup'>
  | { readonly kind: 'reassignment'; readonly name: string; readonly first: Location }
  /** A template uses a name that is neither a variable nor a method of Ruby's. */
  | NameFault<'bareName'>
  | NameFault<'unknownClass'>
  | NameFault<'unknownType'>
  | NameFault<'unknownFunction'>
  | NameFault<'missingKey'>
  | NameFault<'missingTemplate'>
  | NameFault<'missingFile'>;

/** Why Puppet stops at a value. */
export interface Refusal {
  readonly message: string;
  readonly help?: string | undefined;
  /** Only Puppet 8, whose default is `strict = error`, stops. */
  readonly isStrict?: boolean;
}

/** Hiera fails while it works out the value of `key`, which the code at `usedAt` asks for. */
interface LookupFault<Kind> {
  readonly kind: Kind;
  readonly key: string;
  readonly message: string;
  readonly usedAt: Location;
}

interface NameFault<Kind> {
  readonly kind: Kind;
  readonly name: string;
  /** The code that uses the name, where `at` is in Hiera or ENC data. */
  readonly usedAt?: Location | undefined;
}

/** A declaration on the way to a fault, or an argument or Hiera value that gives the value at fault. */
export interface Cause {
  readonly at: Location;
  readonly givesValue: boolean;
}

/** Something for which Puppet refuses the catalog. */
export type Fault = FaultDetail &
  TracedPlace & {
    /** There are facts under which it must happen. Otherwise it is only likely. */
    readonly proven: boolean;
    /** What it may rest on, and the user has not confirmed. With any, it is not proven. */
    readonly assumptions: readonly Assumption[];
    /** Those facts, in words; undefined if any will do. */
    readonly when: string | undefined;
    /** The files of the node and along the chains, a change to which could have caused it. */
    readonly involves: readonly string[];
    /** The places that lead to it, the likeliest cause first. A fault with two sides has a list for each. */
    readonly causes: readonly (readonly Cause[])[];
  };

export type FaultOf<Kind extends Fault['kind']> = Extract<Fault, { readonly kind: Kind }>;
