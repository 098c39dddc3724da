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
import type { AssumptionName } from './assumptions.ts';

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
