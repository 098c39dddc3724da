import type { Linter } from '@pplint/linter';
import { type Host, MemoryHost } from '@pplint/project';
import { Repository, type Tree } from '../git/repository.ts';

/** Another state of the files than the one being checked, as plain data, so that a worker can open it too. */
export type Revision =
  /** One of the commits that the next one builds on. */
  | { readonly top: string; readonly parent: number }
  | AtCommit
  | { readonly standIns: Readonly<Record<string, string>> };

export interface AtCommit {
  readonly top: string;
  readonly commit: string;
  /** What the user named, such as a folder of facts. Where git does not have it, it is as on disk. */
  readonly kept: readonly string[];
  /** The commit that it is compared with. */
  readonly unlike: string | undefined;
}

export interface OpenRevision {
  readonly revision: Revision;
  readonly linter: Linter;
  /** It is checked before the user's own files, whose check then starts from its results. */
  readonly isFirst?: boolean;
}

export interface Parent {
  readonly revision: Revision;
  readonly host: Host;
}

/** `trees` are the repository's `parents()`. */
export function parentsOf(repository: Repository, trees: readonly Tree[]): Parent[] {
  return trees.map((tree, parent) => ({ revision: { top: repository.top, parent }, host: repository.hostOf(tree) }));
}

export function openRevision(revision: Revision, linter: Linter): OpenRevision {
  return { revision, linter: linter.over(hostOf(revision, linter)) };
}

function hostOf(revision: Revision, { inputs }: Linter): Host {
  if ('standIns' in revision) return new MemoryHost(revision.standIns, inputs);
  if ('commit' in revision) return hostOfCommit(revision);
  const repository = new Repository(revision.top);
  return repository.hostOf(repository.parents()[revision.parent]!);
}

export function hostOfCommit({ top, commit, kept, unlike }: AtCommit, repository = new Repository(top)): Host {
  return repository.hostOf(repository.treeOf(commit), { kept, unlike: unlike ? repository.treeOf(unlike) : undefined });
}
