import type { Module, Resolution, SourceFile } from '../model.ts';
import type { DataDocument } from '../yaml/model.ts';

/** A `boltFile` is named `module/path`, as for `run_script()` and `upload_file()`. */
export type BoltNameKind = 'task' | 'plan' | 'boltFile';

/**
 * A YAML plan or a task's metadata, with the tree of the Puppet code that means the same. Its offsets are those of the
 * YAML or JSON, so whatever checks or follows names in a manifest works here too. It has no tokens and no comments, and
 * its `errors` are those of the Puppet code in its strings.
 */
export interface BoltSource extends SourceFile {
  readonly data: DataDocument;
}

export interface Task {
  readonly name: string;
  /** Its tree has the task's parameters, as that of an EPP template does. */
  readonly metadata: BoltSource | undefined;
  /** The files that bear its name. Unless the metadata lists implementations, there must be just one. */
  readonly scripts: readonly string[];
}

/** What Bolt would load from the project. Names are in lower case. */
export interface Bolt {
  /** To Bolt, a project with a name is a module too. */
  module(name: string): Module | undefined;
  /** The module whose tasks or plans the path could be among. */
  moduleOf(path: string): Module | undefined;
  kindOf(path: string): 'task' | 'yamlPlan' | 'boltProject' | undefined;
  /** The task or plan that the metadata or YAML there defines. */
  nameAt(path: string): string | undefined;
  source(path: string): BoltSource | undefined;
  /** Of every YAML plan and all task metadata. */
  paths(): readonly string[];
  names(kind: BoltNameKind, module?: string): readonly string[];
  /** The files right in a `tasks` folder. Bolt takes each for metadata or a script. */
  taskFilesIn(folder: string): readonly string[];
  findTask(name: string): Resolution<Task>;
  /** Gives the path of a `boltFile`. */
  findFile(name: string): Resolution<string>;
  /** Whether there is a file or folder, given that a deployment may add what git ignores. */
  findPath(path: string): Resolution<string>;
}
