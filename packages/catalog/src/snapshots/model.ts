// A catalog in the form in which two revisions are compared. Equal prints mean equal things on one node, known or not.
// Every text has the node's secrets in the open.
import type { Redactor } from '@pplint/analysis';
import type { Location } from '@pplint/project';
import type { Catalogs, Data, EntryPoint, EvaluateOptions, Gap } from '../model.ts';

export interface SnapshotOptions extends EvaluateOptions {
  /** Hosts that a regex or a role is not to stand for, by the names of their data files. */
  readonly otherThan?: ReadonlySet<string>;
}

export interface Snapshots {
  readonly entryPoints: Pick<Catalogs, 'siteEntryPoints' | 'findEntryPoint' | 'inOrderOfRoles'>;
  take(entryPoint: EntryPoint, options?: SnapshotOptions): Snapshot;
}

export interface Snapshot {
  readonly entryPoint: EntryPoint;
  /** The paths of the manifests whose code has run. */
  readonly manifests: readonly string[];
  /** By a key that stands for the type and title. */
  readonly resources: ReadonlyMap<string, Held>;
  /** By a key that stands for both ends and the kind, however it is written. */
  readonly relations: ReadonlyMap<string, Relation>;
  /** Code that may add to the catalog, and was not followed. */
  readonly unseen: readonly Unseen[];
  /** The kinds of gap that it has, each with its subjects. */
  readonly gaps: ReadonlyMap<Gap['kind'], ReadonlySet<string>>;
  /** The modules that it uses, and that are not installed. */
  readonly absentModules: ReadonlyMap<string, Held>;
  /** The print of the facts under which it compiles. */
  readonly viable: string;
  /** The calls of `fail()` that depend on nothing but facts, and the code that does not parse. */
  readonly stops: readonly Stop[];
  /** Those that it is given, without those that they build on. */
  readonly roles: readonly string[];
  /** The node's own names, the longest first. */
  readonly names: readonly string[];
  /** The services, execs and the like that a change to the resource refreshes. */
  refreshedBy(key: string): string[];
  redactor(): Redactor;
}

/** A condition. */
export interface When {
  readonly print: string;
  /** In words; undefined if every catalog that compiles meets it. */
  readonly text: string | undefined;
}

/** A part of a text that is not known, or that is one of several. */
export type Hole =
  | { readonly print: string; readonly label: string }
  | { readonly print: string; readonly branches: readonly { readonly when: When; readonly pieces: Pieces }[] };

export type Pieces = readonly (string | Hole)[];

export interface Shown {
  readonly print: string;
  /** As in `CatalogAttribute`. */
  readonly text: string;
  readonly value: Data | undefined;
  readonly isKnown: boolean;
  /** It cannot be `undef`. */
  readonly isSet: boolean;
  readonly isSensitive: boolean;
  /** For what is or may be a text. */
  readonly pieces: Pieces | undefined;
  /** For an array, a hash or a reference: its known outside, and what that holds. */
  readonly shape?: { readonly outside: string; readonly parts: readonly Shown[] } | undefined;
}

/** What an attribute is under one condition. Without `shown` it is not set there. */
export interface Case {
  /** Undefined if it is the only case. */
  readonly when: When | undefined;
  readonly shown: Shown | undefined;
}

export interface Setting {
  readonly cases: readonly Case[];
  /** It is no attribute, but the content of these files, which the resource has served. */
  readonly served?: readonly string[];
  /** It is one of several files that its source may be. */
  readonly isGuess?: boolean;
}

/** A range of a file, or all of it. */
export type Source = Location | Pick<Location, 'path'>;

/** All declarations of one resource. */
export interface Held {
  /**
   * `container`: a class or define whose body is seen. `module`: no resource, but the pin and the data of a module that
   * is not installed.
   */
  readonly kind: 'resource' | 'container' | 'module';
  readonly type: string;
  readonly title: Shown;
  /** With `@@` before an exported one. */
  readonly reference: string;
  /** A fingerprint of its condition and attributes. */
  readonly print: string;
  readonly when: When;
  readonly at: Location;
  /** Puppet would not log its content. */
  readonly hidesContent: boolean;
  /** Without its relationships. */
  settings(): ReadonlyMap<string, Setting>;
  /** The keys of the classes and defines that contain it. */
  containers(): readonly string[];
  /** The modules whose code led to it. */
  modules(): readonly string[];
  /** What it, or that attribute, may rest on: the likeliest first. A value that `hint` holds is likelier. */
  sources(attribute?: string, hint?: string): Iterable<readonly Source[]>;
}

export interface Relation {
  /** The key of the resource that it is written on. For an arrow, the one that comes first. */
  readonly owner: string;
  readonly ownerReference: string;
  readonly name: 'require' | 'before' | 'notify' | 'subscribe';
  readonly other: string;
  readonly otherReference: string;
  readonly when: When;
  /** Both ends are known by name. */
  readonly isKnown: boolean;
  readonly at: Location;
}

export interface Unseen {
  readonly print: string;
  /** Such as `generate_users()`. */
  readonly reference: string;
  /** Why it is not known what it does. */
  readonly reason: string;
  readonly when: When;
  readonly at: Location;
}

export interface Stop {
  readonly message: string;
  readonly when: When;
  /** The evaluation goes on past code that does not parse, and past a call that is `doubted`: unseen data may avert it. */
  readonly kind: 'fail' | 'doubted' | 'syntax';
  readonly at: Location;
}
