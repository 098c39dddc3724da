import type { Analysis } from '@pplint/analysis';
import type { Catalog, Fault } from '@pplint/catalog';
import type { Definition, Edit, Node, NodeOf, NodeType, Range } from '@pplint/grammar';
import type { BlindSpot, FileKind, Module, Project, SourceFile, TextFile } from '@pplint/project';

export type Severity = 'error' | 'warning' | 'info';

/** A `fault` is code that does not do what was meant. `style` is about how working code is written. */
export type Category = 'fault' | 'style';

/** A node, token or other range. Without `path` it is in the file being checked. */
export interface Place extends Range {
  readonly path?: string;
}

/** Edits to the file of the finding. Write `\n`: in a CRLF file it becomes CRLF. */
export interface Fix {
  /** What it does, as an editor's menu would say it. */
  readonly title: string;
  /** `safe` keeps the behaviour and `unsafe` may change it. A `suggestion` is a guess, which only a person applies. */
  readonly safety: 'safe' | 'unsafe' | 'suggestion';
  readonly edits: readonly Edit[];
}

export interface Report {
  readonly at: Place;
  /** What is wrong. */
  readonly message: string;
  /** What to do. */
  readonly help?: string | undefined;
  /** A few words beside the marker in the code frame. */
  readonly label?: string | undefined;
  readonly related?: readonly { readonly at: Place; readonly message: string }[] | undefined;
  /** The facts under which it happens. */
  readonly when?: string | undefined;
  /** Other files whose change could cause it, such as those along the chain of includes. Checking one shows it too. */
  readonly involves?: readonly string[] | undefined;
  readonly fix?: Fix | undefined;
  /** The place holds a secret, so no report shows its text. */
  readonly secret?: boolean | undefined;
  /** Likely but not proven, so it is at most a warning. */
  readonly unproven?: boolean | undefined;
  /** From a file: it is at most a warning unless the rule reports the same place from a catalog, proven or not. */
  readonly awaitsCatalog?: boolean | undefined;
  /** From a catalog: a fault's `causes`. A fault that lies in third-party code is shown at the first that is the user's. */
  readonly causes?: Fault['causes'] | undefined;
}

/** The settings that rules share. */
export interface SharedSettings {
  readonly indentWidth: number;
  readonly lineWidth: number;
  /** The version of puppet-lint's strict_indent plugin whose layout holds, if any. */
  readonly strictIndentVersion: number | undefined;
  /** 7 or 8, if the configuration says. */
  readonly puppetVersion: number | undefined;
  /** Names, without `$::`, that the site sets and that are no facts. */
  readonly topScopeVariables: readonly string[];
}

interface BaseContext<Options> {
  readonly options: Options;
  readonly settings: SharedSettings;
  readonly project: Project;
  readonly analysis: Analysis;
  readonly report: (report: Report) => void;
  /** Says what the rule could not check, so that the run is not taken for an all-clear of it. */
  readonly couldNotCheck: (blindSpot: BlindSpot) => void;
}

export interface TextContext<Options = object> extends BaseContext<Options> {
  readonly file: TextFile;
  readonly kind: FileKind;
  /** The module that holds the file. */
  readonly module: () => Module | undefined;
  /** Whether that rule is on for the file, so that one fault is not reported by two. */
  readonly isOn: (rule: string) => boolean;
}

export interface RuleContext<Options = object> extends TextContext<Options> {
  readonly file: SourceFile;
  /** The innermost class, define, function, plan or node around the node being visited. */
  readonly definition: () => Definition | undefined;
}

export interface CatalogContext<Options = object> extends BaseContext<Options> {
  readonly catalog: Catalog;
}

/** One name in a `lint:ignore` comment, or a `lint:endignore`. */
export interface ControlComment extends Range {
  /** Empty for a `lint:endignore`. */
  readonly rule: string;
  /** `unchecked`: the rule is off, is not ours, or also judges catalogs, so the file alone cannot tell. */
  readonly state: 'used' | 'unused' | 'unchecked' | 'unbalanced';
}

export interface ControlCommentContext<Options = object> extends TextContext<Options> {
  readonly controlComments: readonly ControlComment[];
}

/** `ancestors` runs from the Program to the parent, and is reused between calls. */
export type Visitor = {
  readonly [Type in NodeType]?: (node: NodeOf<Type>, ancestors: readonly Node[]) => void;
} & {
  /** Called after the walk. */
  readonly end?: () => void;
};

/** Puppet code, or files by their path in a repository. */
export type Example = string | Readonly<Record<string, string>>;

/** A rule has at least one of the four methods. */
export interface Rule<Options extends object = object> {
  /** In snake_case. */
  readonly name: string;
  readonly summary: string;
  readonly why: string;
  /** The cases in which a finding is no mistake. */
  readonly mayBeWrong?: string;
  readonly bad: Example;
  readonly good: Example;
  /** `warning` unless given. `error` is for what makes Puppet fail. */
  readonly severity?: Severity;
  /** Unless given, `fault` if `severity` is `error`, and else `style`. */
  readonly category?: Category;
  /** The best fix that the rule offers, for its documentation. */
  readonly fix?: 'safe' | 'unsafe';
  /** Why that fix keeps the behaviour, or how it may change it. */
  readonly fixSafety?: string;
  /** For a built-in rule: the presets that turn it on. A custom rule is on once it is loaded. */
  readonly presets?: readonly string[];
  /** The tool whose check it stands in for, and the severity there if that is another. */
  readonly origin?: { readonly tool: string; readonly severity?: Severity };
  /** Each option and its default. */
  readonly options?: Options;
  /** Which files it sees: manifests and plans unless given. */
  readonly files?: readonly FileKind[];
  /** Also runs where the parser had to recover from a syntax error. */
  readonly onBrokenCode?: boolean;
  /** For a custom rule: it keeps nothing from one file or catalog to the next, so several threads may each run a copy. */
  readonly parallel?: boolean;

  /** Called for each manifest, plan or EPP template among `files`, and for the tree of a YAML plan or of task metadata. */
  create?(context: RuleContext<Options>): Visitor | void;
  /** Called for each other file among `files`. */
  checkText?(context: TextContext<Options>): void;
  /** Called for each catalog. Every place needs its `path`. Reports on the same place become one finding. */
  checkCatalog?(context: CatalogContext<Options>): void;
  /** Called after the other rules, for each file among `files` that has `lint:` comments. */
  checkControlComments?(context: ControlCommentContext<Options>): void;
}

export function defineRule<Options extends object = object>(rule: Rule<Options>): Rule<Options> {
  return rule;
}

/** Rule names, each with the severity that the preset gives it. */
export type Preset = Readonly<Record<string, Severity>>;

export interface RuleSet {
  readonly rules: readonly Rule[];
  readonly presets: Readonly<Record<string, Preset>>;
  /** Rules that report no fault but something unseen, each with the blind spot that its message stands for. */
  readonly blindSpots?: Readonly<Record<string, (message: string) => BlindSpot>>;
}

/** The one rule that cannot be switched off or ignored, and whose findings keep a file from being fixed. */
export const SYNTAX_RULE = 'syntax';

export const categoryOf = ({ category, severity }: Rule): Category =>
  category ?? (severity === 'error' ? 'fault' : 'style');

export function fileKindsOf(rule: Rule): readonly FileKind[] {
  return rule.files ?? CODE_FILES;
}

const CODE_FILES: readonly FileKind[] = ['manifest', 'plan'];
