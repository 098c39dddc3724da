import { UserError } from '@pplint/linter';
import { baseName, diskHost, type Host, Inputs, isInside, joinPath, Workspace } from '@pplint/project';
import { commitsOf, git, gitRecords } from './git.ts';
import { ABSENT, DIRECTORY, ON_DISK, type TreeEntry, TreeHost } from './tree-host.ts';

interface GitObject {
  readonly mode: string;
  readonly id: string;
}

/** The files of a commit or of the index, by absolute path. */
export type Tree = ReadonlyMap<string, GitObject>;

interface HostOptions {
  readonly absent?: readonly string[];
  /** Paths that are read from the disk if the revision does not have them, such as an untracked `--facts` folder. */
  readonly kept?: readonly string[];
  /** What this has otherwise is read from git, since the disk's copy may have other line ends. */
  readonly unlike?: Tree | undefined;
}

const [LINK, SUBMODULE] = ['120000', '160000'];

function toEntry({ mode, id }: GitObject, isAsOnDisk: boolean): TreeEntry {
  // A link may lead to a file that differs.
  if (mode === LINK) return { kind: 'link', id };
  return isAsOnDisk ? ON_DISK : mode === SUBMODULE ? DIRECTORY : { kind: 'file', id };
}

/** The folders into which the tree's Puppetfiles install. */
function installTargets(tree: Tree, host: Host): string[] {
  const workspace = new Workspace(new Inputs(host));
  return [...tree.keys()]
    .flatMap((path) => (baseName(path) === 'Puppetfile' && workspace.projectOf(path).puppetfile(path)?.modules) || [])
    .flatMap(({ directory, source }) => (source === 'local' ? [] : directory));
}

const holdsAny = (tree: Tree, directory: string): boolean => [...tree.keys()].some((path) => isInside(directory, path));

/** A git work tree, whose commits and index it shows as hosts. It changes nothing. Throws a UserError if git fails. */
export class Repository {
  readonly top: string;
  readonly #trees = new Map<string, Tree>();
  readonly #index = new Map<string, GitObject>();
  /** The files of the index that the disk has otherwise, or lacks. */
  readonly #unstaged: Set<string>;
  /** On disk, and no part of any commit: what git ignores, and installed modules. Every tree gets these. */
  #beside: readonly string[] | undefined;

  constructor(top: string) {
    this.top = top;
    this.#unstaged = new Set(this.#paths('--modified'));
    for (const record of gitRecords(top, ['ls-files', '--stage', '-v'])) {
      const [[tag, mode, id, stage], path] = this.#split(record);
      if (stage !== '0') throw new UserError('the merge has conflicts that are not resolved');
      this.#index.set(path, { mode: mode!, id: id! });
      // Any other tag is for a file that git was told not to look at.
      if (tag !== 'H') this.#unstaged.add(path);
    }
  }

  /** What the next commit builds on: nothing at first, and several trees in a merge. */
  parents(): Tree[] {
    // pre-commit sets this to check a range of commits, as before a push.
    const start = process.env.PRE_COMMIT_FROM_REF;
    // A merge without conflicts names the other side only in the environment.
    const merged = Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]+)$/.exec(name)?.[1] ?? []);
    const revisions = start
      ? [git(this.top, ['merge-base', '--end-of-options', start, 'HEAD']).toString().trim()]
      : ['HEAD', 'MERGE_HEAD', ...merged];
    return [...new Set(commitsOf(this.top, revisions))].map((commit) => this.treeOf(commit));
  }

  treeOf(commit: string): Tree {
    if (!this.#trees.has(commit)) {
      const records = gitRecords(this.top, ['ls-tree', '-r', commit]).map((record) => this.#split(record));
      this.#trees.set(commit, new Map(records.map(([[mode, , id], path]) => [path, { mode: mode!, id: id! }])));
    }
    return this.#trees.get(commit)!;
  }

  /** The paths that may differ between two trees, or between one and the disk. */
  differences(tree: Tree, other: Tree | undefined): string[] {
    const paths = [...new Set([...tree.keys(), ...(other ?? this.#index).keys()])];
    if (other) return paths.filter((path) => tree.get(path)?.id !== other.get(path)?.id);
    return [...paths.filter((path) => !this.isAsOnDisk(path, tree)), ...this.#paths('--others', '--exclude-standard')];
  }

  /** The paths that the index adds, changes or deletes. */
  stagedSince(tree: Tree): string[] {
    return [...new Set([...this.#index.keys(), ...tree.keys()])].filter(
      (path) => !this.#isIndexed(path, tree.get(path)),
    );
  }

  isAsOnDisk(path: string, tree: Tree): boolean {
    return this.#isIndexed(path, tree.get(path)) && !this.#unstaged.has(path);
  }

  /** Those of the files of which git turns each CRLF into LF when they are added. */
  losingReturns(paths: readonly string[]): string[] {
    if (paths.length === 0) return [];
    const isAutomatic = /^(?:true|input|yes|on|1)$/im.test(
      git(this.top, ['config', '--default=', 'core.autocrlf']).toString(),
    );
    const wanted = new Set(paths);
    return gitRecords(this.top, ['ls-files', '--eol']).flatMap((record) => {
      const [fields, path] = this.#split(record);
      const [inIndex, , attribute] = fields.filter(Boolean);
      const isText = attribute === 'attr/' ? isAutomatic : attribute !== 'attr/-text';
      return wanted.has(path) && isText && inIndex === 'i/lf' ? path : [];
    });
  }

  hostOf(tree: Tree, { absent = [], kept = [], unlike = tree }: HostOptions = {}): Host {
    this.#beside ??= [
      joinPath(this.top, '.git'),
      ...this.#paths('--others', '--ignored', '--exclude-standard', '--directory'),
      ...installTargets(this.#index, diskHost).filter((path) => diskHost.kind(path) && !holdsAny(this.#index, path)),
    ];
    const untracked = kept.filter((path) => !holdsAny(tree, path) && !holdsAny(this.#index, path));
    const entries = new Map(
      [...this.#beside, ...untracked].flatMap((path) => (isInside(this.top, path) ? [[path, ON_DISK]] : [])),
    );
    for (const [path, object] of tree)
      entries.set(path, toEntry(object, this.isAsOnDisk(path, tree) && unlike.get(path)?.id === object.id));
    for (const path of absent) entries.set(path, ABSENT);
    return new TreeHost(this.top, entries);
  }

  /** The files as the next commit will deploy them. That is `diskHost` itself, if nothing on disk differs. */
  stagedHost(parents: readonly Tree[]): Host {
    const dropped = parents.flatMap((parent) => this.#droppedModules(parent));
    const isAsOnDisk =
      dropped.length + this.#unstaged.size + this.#paths('--others', '--exclude-standard', '--directory').length === 0;
    return isAsOnDisk ? diskHost : this.hostOf(this.#index, { absent: dropped });
  }

  /** A module that is taken off the Puppetfile stays on this disk, and goes from the server's. */
  #droppedModules(parent: Tree): string[] {
    if (!this.stagedSince(parent).some((path) => baseName(path) === 'Puppetfile')) return [];
    const kept = new Set(installTargets(this.#index, this.hostOf(this.#index)));
    return installTargets(parent, this.hostOf(parent)).filter(
      (path) => !kept.has(path) && !holdsAny(this.#index, path),
    );
  }

  #isIndexed(path: string, object: GitObject | undefined): boolean {
    const indexed = this.#index.get(path);
    return indexed !== undefined && indexed.id === object?.id && indexed.mode === object.mode;
  }

  #paths(...flags: readonly string[]): string[] {
    return gitRecords(this.top, ['ls-files', ...flags]).map((name) => joinPath(this.top, name.replace(/\/$/, '')));
  }

  #split(record: string): [fields: string[], path: string] {
    const tab = record.indexOf('\t');
    return [record.slice(0, tab).split(' '), joinPath(this.top, record.slice(tab + 1))];
  }
}
