import type { Range } from '@pplint/grammar';
import type { AssumptionName } from '../assumptions.ts';
import type { Location, Module, ProjectProblem, TextFile } from '../model.ts';
import type { DataEntry, DataNode } from '../yaml/model.ts';

/** `%{facts.os.family}` is `{ name: 'facts', keys: ['os', 'family'] }`. */
export interface HieraVariable {
  /** Without a leading `::`. */
  readonly name: string;
  readonly keys: readonly string[];
  /** The keys as Hiera digs with them: digits without quotes are a number. */
  readonly segments: readonly (string | number)[];
  /** Written with `::`. Without it, a variable in scope at the lookup comes first. */
  readonly topScope: boolean;
  /** A fact, an ENC or a manifest could set it. Facter's names are in lower case, so `%{Referer}` is meant as text. */
  readonly isPlausible: boolean;
}

/** One `%{…}`. The range is within the string. `%{literal()}` and `%{}` become text instead. */
export type HieraInterpolation = Range &
  (
    | { readonly kind: 'variable'; readonly variable: HieraVariable }
    /** `root` is the key without what it digs for. */
    | { readonly kind: 'lookup' | 'alias'; readonly key: string; readonly root: string }
    /** Unless it `fails`, Puppet takes it for a variable that is not set, which only Puppet 8 refuses. */
    | { readonly kind: 'invalid'; readonly message: string; readonly fails: boolean }
  );

/** A `%{…}` as a file has it. One that is never closed stays text, and has no `part`. */
export interface WrittenInterpolation {
  readonly part: HieraInterpolation | undefined;
  readonly written: string;
  /** Within the file. Where an escape or a folded line hides it, the whole string. */
  readonly at: Range;
  /** The string that holds it. */
  readonly node: DataNode;
}

export type HieraTemplate = readonly (string | HieraInterpolation)[];

/** One path or glob of a level. The location is in `hiera.yaml`. */
export interface HieraPath extends Location {
  /** A `tree` is a folder of a custom backend, in which the key `a::b::c` is in `a/b.yaml`. */
  readonly kind: 'path' | 'glob' | 'mapped' | 'tree';
  /** As written. */
  readonly text: string;
  /** Absolute, with the data directory. */
  readonly template: HieraTemplate;
  /** The start of the template, up to the folder with the first variable or wildcard. */
  readonly directory: string;
  /** The variable that is the whole first folder of `text`. */
  readonly opening?: HieraVariable | undefined;
  /** For `mapped_paths`: the list, and the name that each item takes in the template. */
  readonly mapped?: { readonly list: HieraVariable; readonly item: string };
}

export interface HieraLevel extends Location {
  readonly name: string;
  /** Undefined in the environment's layer. */
  readonly module: Module | undefined;
  /** In a module's `default_hierarchy`, which is asked only if nothing else has the key. */
  readonly isDefault: boolean;
  /** The function's name, such as `yaml_data`. */
  readonly backend: string;
  /** The backend reads plain YAML or JSON files. */
  readonly isReadable: boolean;
  /** Its `datadir`, up to the first variable. */
  readonly directory: string;
  /** The `confine_to_keys` patterns of a Vault backend. With none, any key is asked for. */
  readonly confinedTo: readonly string[];
  /** It may supply any key: Vault, a custom backend, or data that is not in the checkout. Says which. */
  readonly opaque: string | undefined;
  /** Its backend is a custom one, and its paths lead into the repository, where they may find plain YAML or JSON. */
  readonly mayHavePlainFiles: boolean;
  /** For a custom backend that is given the node's name. Its files may have sections, each with a regex for that. */
  readonly matchesOn?: HieraVariable | undefined;
  /** Its `datadir` does not exist, and this folder, which no level reads, has its files. */
  readonly meantDirectory?: string | undefined;
  readonly paths: readonly HieraPath[];
}

export interface HieraConfig {
  readonly path: string;
  readonly version: number;
  /**
   * `own`: where Puppet looks for it. `named`: by `hiera_config`. `found`: the copy that explains the data best.
   * `inferred`: from the names in the data folder; there is no file at `path`.
   */
  readonly origin: 'own' | 'named' | 'found' | 'inferred';
  /** It is not certain that the server reads these files, and in this order. */
  readonly isGuess: boolean;
  /** Version 3's `merge_behavior`, which `hiera_hash()` follows. */
  readonly mergeBehavior?: string | undefined;
  /** False if it is not YAML. */
  readonly readable: boolean;
  readonly levels: readonly HieraLevel[];
  /** Mistakes that make Puppet fail. Syntax errors are not among them. */
  readonly problems: readonly ProjectProblem[];
}

/** The value that a variable must have. */
export interface HieraBinding {
  readonly variable: HieraVariable;
  readonly value: string;
}

/** A data file that exists, and one way for a level to reach it. */
export interface HieraSource {
  readonly path: string;
  readonly level: HieraLevel;
  readonly via: HieraPath;
  /** The file is read when all of them hold, so always if there are none and `exact`. */
  readonly bindings: readonly HieraBinding[];
  /** False where other values select the file too, as for `%{a}-%{b}` or `mapped_paths`. */
  readonly exact: boolean;
  /** Only a value that is known to lead there selects the file, as `%{role}.yaml` may lead to `common.yaml`. */
  readonly isFarFetched: boolean;
  /** In a `tree`: that of the keys which belong in the file. */
  readonly namespace?: string;
  /** For one section of the file: the regex that the level's `matchesOn` must fit. */
  readonly pattern?: string;
}

export interface HostName {
  readonly name: string;
  readonly isFullName: boolean;
}

/** How a lookup gets past something unseen. */
export interface Assumed {
  readonly name: AssumptionName;
  /** It is about how the visible data is read, and not about further data. */
  readonly isGuess: boolean;
  /** What is unseen is still taken to have the keys for which there is no other value. */
  readonly fillsGaps: boolean;
}

/** What some files of one path need of one variable: one of these values, or a match of one of these regexes. */
export interface Wanted {
  readonly variable: HieraVariable;
  readonly values: ReadonlySet<string>;
  readonly patterns: readonly string[];
}

/** One step in the search for a key. */
export type HieraLayer =
  | { readonly kind: 'entry'; readonly source: HieraSource; readonly entry: DataEntry }
  /** Something that may hold the key and cannot be read. With `source`, only when that file is selected. */
  | {
      readonly kind: 'opaque';
      readonly reason: string;
      readonly level?: HieraLevel;
      readonly source?: HieraSource;
      readonly assumed?: Assumed | undefined;
    };

export type MergeStrategy = 'first' | 'unique' | 'hash' | 'deep';

export interface LookupOptions {
  readonly merge: MergeStrategy;
  /** The deep merge has options such as `knockout_prefix`. */
  readonly hasMergeOptions: boolean;
  /** The type named by `convert_to`. */
  readonly convertTo: string | undefined;
  /** False if they depend on what the scope does not know, or cannot be read. */
  readonly certain: boolean;
}

/** Gives the variable's value as it would be interpolated (`''` if it is not set), or undefined if that is not known. */
export type HieraScope = (variable: HieraVariable) => string | readonly string[] | undefined;

export type HieraValue =
  string | number | boolean | null | readonly HieraValue[] | { readonly [key: string]: HieraValue };

export interface HieraLookup {
  /** The layers that the scope does not rule out, in order. Without a merge, up to the first that certainly has the key. */
  readonly layers: readonly { readonly layer: HieraLayer; readonly certain: boolean }[];
  readonly merge: MergeStrategy;
  /** Interpolated and merged. */
  readonly result:
    | { readonly status: 'found'; readonly value: HieraValue }
    | { readonly status: 'missing' }
    | { readonly status: 'unknown'; readonly reason: string };
}

/** What a lookup needs of the project. */
export interface HieraIndex {
  /** As `Hiera.layers`, with the far-fetched files too. */
  layers(key: string): readonly HieraLayer[];
  /** The files whose `lookup_options` may name the key, each with the entries that may. */
  optionLayers(key: string): readonly { readonly source: HieraSource; readonly entries: readonly DataEntry[] }[];
  /** Every way to reach the file, however far-fetched. */
  sourcesAt(path: string): readonly HieraSource[];
  /** What a path or glob finds once it is filled in, in the order of the search. */
  filesAt(via: HieraPath, text: string): readonly string[];
  isOnlyLevel(level: HieraLevel): boolean;
}

/** Keys are root keys such as `ntp::servers`, except in `lookup`, which also digs as in `users.alice.uid`. */
export interface Hiera {
  /** The environment's, or with a module that module's. */
  config(module?: Module): HieraConfig | undefined;
  /** Every data file of that layer, in the order of the search. */
  sources(module?: Module): readonly HieraSource[];
  /** That layer's data directories in the repository. Without `hiera.yaml`, an environment's `data`, `hieradata` and the like. */
  directories(module?: Module): readonly string[];
  /** The YAML and JSON files in them, whether or not a level reaches them. */
  dataFiles(module?: Module): readonly string[];
  /** The levels that reach the file. */
  sourcesAt(path: string): readonly HieraSource[];
  /** The file's keys. Undefined if it cannot be read. */
  entries(path: string): ReadonlyMap<string, DataEntry> | undefined;
  /** Those of a data file or a `hiera.yaml`, in keys too. */
  interpolations(file: Pick<TextFile, 'path' | 'text'>): readonly WrittenInterpolation[];
  /**
   * Whatever may set the key for some node, in order: the environment, the key's module, its default hierarchy.
   * If it is empty, the lookup certainly misses.
   */
  layers(key: string): readonly HieraLayer[];
  /** Whether the scope selects the file; undefined if that depends on something that it does not know. */
  selects(source: HieraSource, scope: HieraScope): boolean | undefined;
  options(key: string, scope?: HieraScope): LookupOptions;
  /** `merge` overrides `lookup_options`. */
  lookup(key: string, scope: HieraScope, merge?: MergeStrategy): HieraLookup;
  /** The repository's further configurations, such as one for tests or a copy of the server's global one. */
  otherConfigs(): readonly HieraConfig[];
  /** The files that only those read. The server is taken to have real values for their keys. */
  standIns(): readonly HieraSource[];
  /** Paths that sound private and find no file here, and the levels of other configurations that cannot be read. */
  signsOfMoreData(): readonly (HieraPath | HieraLevel)[];
  /** @internal Why the server may have data for any key, beyond the levels of the environment. */
  beyondLevels(): { readonly reason: string; readonly assumed?: Assumed | undefined } | undefined;
  /** @internal Whether something unseen may give a class other values than those that are assumed. */
  mayChangeValues(): boolean;
  /** @internal */
  readonly index: HieraIndex;
}

export interface EncClass extends Location {
  /** Lower case, without a leading `::`. */
  readonly name: string;
  /** Undefined if the class is only named, and so is included. */
  readonly parameters: ReadonlyMap<string, DataEntry> | undefined;
}

/** What the ENC printed for one node, from `NAME.yaml`. */
export interface EncNode {
  readonly name: string;
  readonly path: string;
  readonly classes: readonly EncClass[];
  /** They become top-scope variables. */
  readonly parameters: ReadonlyMap<string, DataEntry>;
  readonly environment: DataNode | undefined;
}
