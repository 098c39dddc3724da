import type { Location, Module, ProjectProblem } from '../model.ts';
import type { R10kSettings } from './forge-choice.ts';

/** A text and where it stands. */
export interface Located extends Location {
  readonly value: string;
}

export interface GitOrigin {
  readonly kind: 'git';
  readonly url: string;
  /** The first that the repository has is taken. Without any, the tool's default. */
  readonly refs: readonly string[];
  /** The branch that the control repository is on comes before them. */
  readonly followsControlBranch?: boolean | undefined;
  readonly subdirectory?: string | undefined;
}

export interface ArchiveOrigin {
  readonly kind: 'archive';
  readonly url: string;
  readonly sha256: string | undefined;
}

/** Where a module comes from. A slug is `owner-name`. */
export type Origin =
  | { readonly kind: 'release'; readonly slug: string; readonly version: string }
  /** With `isKept`, whichever was the newest at the first install. */
  | { readonly kind: 'latest'; readonly slug: string; readonly isKept: boolean }
  | { readonly kind: 'range'; readonly slug: string; readonly range: string }
  | GitOrigin
  | ArchiveOrigin
  /** It is in the repository. */
  | { readonly kind: 'local' }
  | { readonly kind: 'unknown'; readonly why: string };

/** One `mod` line. The location is that of its name. */
export interface PuppetfileModule extends Location {
  /** Without the owner. */
  readonly name: string;
  readonly owner: string | undefined;
  readonly source: 'forge' | 'git' | 'svn' | 'local' | 'other';
  /** A pin such as `2.1.0`, librarian's `~> 2.1`, or `latest`. */
  readonly version: Located | undefined;
  readonly url: string | undefined;
  /** The git tag, ref, commit or branch. */
  readonly ref: Located | undefined;
  /** Where it is installed. */
  readonly directory: string;
  readonly origin: Origin;
}

/** A line that is sound Ruby, and that r10k refuses or passes over. */
export interface PuppetfileFault extends ProjectProblem {
  readonly help?: string | undefined;
  /** Otherwise r10k goes on, or another tool may be the one that reads the file. */
  readonly isRefused: boolean;
}

export interface Puppetfile {
  readonly path: string;
  readonly forge: string | undefined;
  /** Absolute. */
  readonly moduleDirectory: string;
  readonly modules: readonly PuppetfileModule[];
  /** False if some line is Ruby that we cannot read, and so may add modules. */
  readonly complete: boolean;
  /** It is written for librarian-puppet or Bolt, which also install what the listed modules need. */
  readonly resolvesDependencies: boolean;
  /** It takes in the dependencies of the `metadata.json` beside it. */
  readonly includesMetadata: boolean;
  /** Ruby's syntax errors. */
  readonly problems: readonly ProjectProblem[];
  readonly faults: readonly PuppetfileFault[];
}

/** The location is that of its name. */
export interface Dependency extends Location {
  /** Without the owner. */
  readonly name: string;
  readonly owner: string | undefined;
  readonly requirement: Located | undefined;
}

export interface Metadata {
  readonly path: string;
  /** As written, such as `puppetlabs-stdlib`. */
  readonly name: Located | undefined;
  readonly version: Located | undefined;
  readonly dependencies: readonly Dependency[];
  /** The range of Puppet versions among `requirements`. */
  readonly puppetRequirement: Located | undefined;
  /** The `operatingsystem` names among `operatingsystem_support`. */
  readonly operatingSystems: readonly string[];
  /** False if it is no JSON object. */
  readonly readable: boolean;
}

export interface Requirement {
  /** The name of the module whose `metadata.json` asks. */
  readonly dependant: string;
  readonly dependency: Dependency;
  /** Undefined if the version or the range is not known. */
  readonly met: boolean | undefined;
}

/** What the project says about one module. */
export interface ModuleStatus {
  readonly name: string;
  readonly declaration: PuppetfileModule | undefined;
  readonly installed: Module | undefined;
  readonly installedVersion: string | undefined;
  /** What a deployment would have: the pin, else what is installed, else a git tag or librarian-puppet's constraint. */
  readonly version: string | undefined;
  /** The agent ships it. */
  readonly isInAgent: boolean;
  readonly requiredBy: readonly Requirement[];
}

export interface Staleness {
  /** A version, a range of them, a tag or a commit. */
  readonly pinned: string;
  readonly installed: string;
}

/** A module that is declared and not installed, or not as it is pinned. */
export interface AbsentModule {
  readonly name: string;
  /** The Puppetfile, `metadata.json`, `.fixtures.yml` or `bolt-project.yaml` that names it, or its empty directory. */
  readonly declaredIn: string;
  /** Set if another version is installed, which says nothing of the one that is deployed. */
  readonly stale?: Staleness | undefined;
}

export interface Wish {
  readonly name: string;
  readonly origin: Origin;
  readonly declaredIn: string;
  /** Where a Puppetfile has it installed. */
  readonly place?: string | undefined;
}

/** What `pplint install` is to bring. */
export interface Wishes {
  /** One for each name, but for ranges, of which all must be met. */
  readonly modules: readonly Wish[];
  /** What they need in turn is to be installed too. */
  readonly resolvesDependencies: boolean;
  /** The names of the project's own modules, which nothing replaces. */
  readonly own: readonly string[];
  /** The one that deploys the project. */
  readonly puppetfile: Puppetfile | undefined;
  /** The files that all this comes from, some of which may not exist. */
  readonly lists: readonly string[];
  /** The Forge that a list names, whatever `r10k` says. */
  readonly forgeLine: string | undefined;
  readonly r10k: R10kSettings | undefined;
  /** The Forge that the repository's files choose. */
  readonly forge: string | undefined;
}

export interface StoredModule extends Module {
  /** Where a deployment would put it. Without one it stands in for the first copy, wherever that is. */
  readonly place: string | undefined;
  /** Whether the copy in that directory will do as well. */
  readonly isMetBy: (copy: string) => boolean;
}
