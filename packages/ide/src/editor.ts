import {
  ConfigurationError,
  type FoundFiles,
  Linter,
  type LinterOptions,
  type Session,
  UserError,
} from '@pplint/linter';
import {
  type DiskEvent,
  diskHost,
  type Host,
  isInside,
  MemoryHost,
  type ProjectProblem,
  storeFolder,
  toAbsolute,
  WatchedDisk,
} from '@pplint/project';
import { ruleSet } from '@pplint/rules';

/** A workspace folder, and what the editor's settings say for it. Paths in settings may be relative to it. */
export interface Folder {
  readonly path: string;
  readonly configFile?: string | undefined;
  readonly modulepath?: readonly string[] | undefined;
  readonly enc?: string | undefined;
  readonly facts?: string | undefined;
  readonly checkClosedFiles: boolean;
}

/** Plain data, so that another thread can keep an Editor of its own in step. */
export type EditorEvent =
  /** `others` holds the settings for files outside every folder. */
  | { readonly kind: 'folders'; readonly folders: readonly Folder[]; readonly others: Folder }
  /** Without a text, the file was closed. */
  | { readonly kind: 'text'; readonly path: string; readonly text: string | undefined }
  /** The custom rules of the `pplint.yaml` there may run. */
  | { readonly kind: 'trust'; readonly directory: string }
  | DiskEvent;

/** A session, and why it lacks the project's configuration, if it does. */
export interface Opened {
  readonly session: Session;
  readonly configurationError?: string;
  readonly mistakes?: readonly ProjectProblem[];
}

export const mistakesOf = (error: UserError): readonly ProjectProblem[] =>
  error instanceof ConfigurationError ? error.mistakes : [];

/** The projects that an editor has open, with its unsaved text laid over the disk. */
export class Editor {
  readonly #disk: Host;
  readonly #host: MemoryHost;
  /** Custom rules are a repository's own code, so they run only from these folders. */
  readonly #trusted = new Set<string>();
  readonly #linters = new Map<string, Linter>();
  #folders: readonly Folder[] = [];
  #others: Folder = { path: toAbsolute('/'), checkClosedFiles: false };
  #hasTreeChanged = false;

  constructor(disk = diskHost) {
    this.#disk = disk;
    this.#host = new MemoryHost({}, disk);
  }

  /** One that tells when something that it has read changes on disk. */
  static watching(onChange: (event: DiskEvent) => void): Editor {
    const store = storeFolder();
    const needsWatching = (directory: string): boolean => {
      // A stored module never changes.
      if (isInside(store, directory)) return false;
      if (process.platform === 'linux') return true;
      // Elsewhere an editor sees all of its workspace, and a watch on each folder is costly.
      return !editor.folders.some(({ path }) => isInside(diskHost.realPath(path), diskHost.realPath(directory)));
    };
    const editor = new Editor(new WatchedDisk(needsWatching, onChange));
    return editor;
  }

  get folders(): readonly Folder[] {
    return this.#folders;
  }

  /** The one that was opened or edited last is last. */
  get openPaths(): string[] {
    return [...this.#host.files.keys()];
  }

  isOpen(path: string): boolean {
    return this.#host.files.has(path);
  }

  checksWhenClosed(path: string): boolean {
    const folder = this.#folderOf(path);
    return folder !== this.#others && folder.checkClosedFiles;
  }

  apply(event: EditorEvent): void {
    switch (event.kind) {
      case 'folders':
        if (JSON.stringify([event.folders, event.others]) !== JSON.stringify([this.#folders, this.#others]))
          this.#linters.clear();
        this.#folders = event.folders;
        this.#others = event.others;
        return;
      case 'text':
        return this.#setText(event.path, event.text);
      case 'trust':
        this.#trusted.add(event.directory);
        return this.#linters.clear();
      case 'written':
        return this.#edited(event.paths);
      case 'tree':
        this.#hasTreeChanged = true;
    }
  }

  /** Empty if it cannot be read. */
  textOf(path: string): string {
    const text = this.#linterOf(this.#folderOf(path)).inputs.read(path);
    return typeof text === 'string' ? text : '';
  }

  /** What the disk has for a file that the user opened. */
  savedTextOf(path: string): string | undefined {
    const text = this.#disk.read(path);
    return typeof text === 'string' ? text : undefined;
  }

  /** With a faulty configuration, code can still be navigated. */
  async open(path: string): Promise<Opened> {
    const store = storeFolder();
    if (!isInside(store, path)) return this.#open(path);
    // A module in the store belongs to the site that uses it, where its own dependencies are found.
    for (const other of [...this.openPaths, ...this.#folders.map((folder) => folder.path)]) {
      const opened = isInside(store, other) ? undefined : await this.#open(other);
      if (opened?.session.project.moduleOf(path)) return opened;
    }
    return this.#open(path);
  }

  async #open(path: string): Promise<Opened> {
    const folder = this.#folderOf(path);
    try {
      return { session: await this.#linterOf(folder).session(path) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const session = await this.#linterOf(folder, true).session(path);
      return { session, configurationError: error.message, mistakes: mistakesOf(error) };
    }
  }

  /** The files that `pplint check` would take in the folder. Those of a workspace folder inside it are left to that. */
  async filesIn(folder: Folder): Promise<Pick<FoundFiles, 'bySession' | 'aside'>> {
    const { bySession, aside } = await this.#linterOf(folder).findFiles([folder.path]);
    const isOwn = (path: string): boolean => this.#folderOf(path) === folder;
    return { bySession: new Map([...bySession].map(([session, paths]) => [session, paths.filter(isOwn)])), aside };
  }

  #folderOf(path: string): Folder {
    const around = this.#folders.filter((folder) => isInside(folder.path, path));
    return around.sort((a, b) => b.path.length - a.path.length)[0] ?? this.#others;
  }

  #linterOf(folder: Folder, noConfig = false): Linter {
    // Put off until now, because a branch switch is thousands of events.
    if (this.#hasTreeChanged) for (const linter of this.#linters.values()) linter.inputs.refresh();
    this.#hasTreeChanged = false;
    const key = `${noConfig} ${folder.path}`;
    if (!this.#linters.has(key)) {
      const loadApi = this.#trusted.size > 0 ? () => import('@pplint/api') : undefined;
      const isTrusted = (directory: string): boolean => this.#trusted.has(directory);
      const options = noConfig ? { noConfig } : optionsOf(folder);
      this.#linters.set(
        key,
        new Linter({ host: this.#host, cwd: folder.path, ruleSet, loadApi, isTrusted, ...options }),
      );
    }
    return this.#linters.get(key)!;
  }

  #setText(path: string, text: string | undefined): void {
    const { files } = this.#host;
    const opensOrCloses = files.has(path) === (text === undefined);
    if (opensOrCloses && !this.#disk.kind(path)) this.#hasTreeChanged = true;
    files.delete(path);
    if (text !== undefined) files.set(path, text);
    this.#edited([path]);
  }

  #edited(paths: readonly string[]): void {
    for (const linter of this.#linters.values()) for (const path of paths) linter.inputs.edited(path);
  }
}

function optionsOf({ path, configFile, modulepath, enc, facts }: Folder): Partial<LinterOptions> {
  return {
    configFile: configFile ? toAbsolute(configFile, path) : undefined,
    settings: {
      ...(modulepath?.length && { modulepath: modulepath.map((directory) => toAbsolute(directory, path)) }),
      ...(enc && { enc: toAbsolute(enc, path) }),
      ...(facts && { facts: toAbsolute(facts, path) }),
    },
  };
}
