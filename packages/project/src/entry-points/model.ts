import type { NodeDefinition } from '@pplint/grammar';
import type { EncNode, HieraSource, HostName } from '../hiera/model.ts';
import type { ProjectProblem, SourceFile } from '../model.ts';
import type { BlindSpot } from '../blind-spot.ts';
import type { DataNode } from '../yaml/model.ts';

/** Where an evaluation starts. */
export interface EntryPoint {
  /** Unique in the project, and the same from run to run. */
  readonly id: string;
  readonly kind: 'node' | 'role' | 'class' | 'define';
  /** A role that is a list of classes in Hiera is named by its variable and value, as `role=web`. */
  readonly name: string;
  /** The file that defines it. */
  readonly path: string;
  /** Further nodes that get the same catalog, and so have no entry point of their own. */
  readonly alike?: readonly string[];
  /** No node definition has or matches its name, so it gets that of `default`. */
  readonly isByDefault?: boolean;
  /** The file with the node's real facts. */
  readonly factsFile?: string;
}

/** All the facts of one node. */
export interface FactSet {
  /** Where the file gives it beside the facts. */
  readonly certname: string | undefined;
  readonly values: ReadonlyMap<string, DataNode>;
  /** `$trusted`, which only PuppetDB gives. */
  readonly trusted: DataNode | undefined;
}

export interface NodeBlock {
  readonly file: SourceFile;
  readonly node: NodeDefinition;
}

/** The host files of one path of the hierarchy. */
export interface HostFiles {
  readonly hostnames: ReadonlySet<string>;
  /** No node definition accounts for these, so they may be for a node whose host name is not its certname. */
  readonly strays: ReadonlySet<HieraSource>;
}

/** All that is known of an entry point before it is evaluated. */
export interface Start {
  readonly entryPoint: EntryPoint;
  /** The class or define is evaluated without the site, and with unknown arguments. */
  readonly isAlone?: boolean;
  /** The main manifests that it is compiled from, if they are not the site's own. */
  readonly manifests?: readonly string[];
  /** The node definition to evaluate. */
  readonly block?: NodeBlock | undefined;
  readonly enc?: EncNode | undefined;
  readonly certname?: string | undefined;
  readonly hostname?: string | undefined;
  /** Without them, facts are symbolic. */
  readonly facts?: (() => FactSet | undefined) | undefined;
  /** The regexes of the node definitions that it stands for. */
  readonly patterns?: readonly string[];
  /** No other node definition takes any name. */
  readonly isAnyNode?: boolean;
  /** A module without a site is shown as if the site had no data for it. */
  readonly ignoresUnseenData?: boolean;
  /** Only a Hiera file tells of this host. */
  readonly isImplied?: boolean;
  /** For a node that is known by its certname: the host files that may be its own under another name. */
  readonly strayHostFiles?: (() => readonly HostFiles[]) | undefined;
  /** The class of a role. A computed name such as `"role::${role}"` is taken to be it. */
  readonly role?: string;
  /** The facts and top-scope variables that select a role, or that the user sets, by their dotted names without `facts`. */
  readonly variables?: ReadonlyMap<string, string>;
  /** For a role: whether the data suggests that it runs where another variable, such as the site, has that value. */
  readonly runsWith?: (variable: string, value: string) => boolean;
  /** Classes may reach the node in ways that are not seen. */
  readonly hasUnknownCallers?: boolean;
  /** An ENC that is not seen gives the role to its nodes, and is assumed to give nothing else. */
  readonly isByUnseenEnc?: boolean;
}

export type Absence = 'certain' | 'assumed' | undefined;

/** The nodes and roles of a site. */
export interface EntryPoints {
  /** Nodes with real facts, node definitions, ENC nodes, hosts that have Hiera data, and roles. */
  all(): readonly EntryPoint[];
  /** Some hosts that have Hiera data and that a regex takes. They add no node to `all`, but a check sees their data. */
  samples(): readonly EntryPoint[];
  /** The nodes that may be this host, and the host under its own name if only a regex takes it. */
  ofHost(host: HostName): EntryPoint[];
  /** `node default`, where that is all that the code gives a node. Any other class must then come on top of it, from an ENC. */
  baseOfAll(): NodeBlock | undefined;
  /** Of a node or a role. */
  startOf(entryPoint: EntryPoint): Start;
  /** The node or the role of Hiera that is known by this very name. */
  known(name: string): EntryPoint | undefined;
  /** What Puppet would give a node of any name; undefined if it has no definition for it. */
  forNode(name: string): EntryPoint | undefined;
  /** Brings together those that share most work: the nodes of one role, and the roles that are named alike. */
  inOrderOfRoles(entryPoints: readonly EntryPoint[]): EntryPoint[];
  isRole(className: string): boolean;
  /** Whether an ENC that is not seen may give its classes their parameters. Without a start: those of any. */
  mayHaveUnseenEnc(start?: Start): boolean;
  /**
   * For a top-scope variable that neither a node's real facts nor the code set. Undefined if something unseen may well
   * set it, and `assumed` if only an ENC could, of which there is no sign.
   */
  absenceOf(start: Start, variable: string): Absence;
  readonly realFacts: RealFacts;
  /** Of the nodes with real facts, those that get no catalog. */
  blindSpots(): BlindSpot[];
}

/** The nodes of one file by their names, or what is wrong with it. */
export type FactFile = { readonly sets: ReadonlyMap<string, FactSet>; readonly problem?: ProjectProblem };

export interface FactIndex {
  /** The file of each node, by its certname. */
  readonly files: Map<string, string>;
  readonly custom: Set<string>;
  /** With one of these, some node's facts are not used. */
  readonly problems: ProjectProblem[];
}

/** The nodes whose facts the user gives. */
export interface RealFacts {
  /** The file or folder that was given. */
  readonly source: string | undefined;
  /** It reads all the files. */
  readonly index: () => FactIndex;
  fileOf(name: string): string | undefined;
  read(path: string): FactFile;
}
