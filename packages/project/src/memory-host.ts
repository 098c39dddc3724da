import type { DirectoryEntry, EntryKind, Host, Obstacle, ReadFailure } from './host.ts';
import { joinPath } from './paths.ts';

/** Texts held in memory, over another host or over nothing: an editor's unsaved files, standard input, a test's repo. */
export class MemoryHost implements Host {
  readonly files: Map<string, string>;
  readonly #below: Host | undefined;

  constructor(files: Readonly<Record<string, string>> = {}, below?: Host) {
    this.files = new Map(Object.entries(files));
    this.#below = below;
  }

  read(path: string): string | ReadFailure {
    return (
      this.files.get(path) ?? this.#below?.read(path) ?? { failure: 'missing', message: 'no such file or directory' }
    );
  }

  kind(path: string): EntryKind | undefined {
    if (this.files.has(path)) return 'file';
    return this.#below?.kind(path) ?? (this.#entriesIn(path).size > 0 ? 'directory' : undefined);
  }

  list(directory: string): readonly DirectoryEntry[] {
    const entries = this.#entriesIn(directory);
    for (const entry of this.#below?.list(directory) ?? []) entries.set(entry.name, entry);
    return [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  obstacles(directory: string): readonly Obstacle[] {
    return this.#below?.obstacles(directory).filter(({ path }) => !this.files.has(path)) ?? [];
  }

  realPath(path: string): string {
    return this.#below?.realPath(path) ?? path;
  }

  #entriesIn(directory: string): Map<string, DirectoryEntry> {
    const prefix = joinPath(directory, '');
    const entries = new Map<string, DirectoryEntry>();
    for (const path of this.files.keys()) {
      if (!path.startsWith(prefix)) continue;
      const [name = '', ...rest] = path.slice(prefix.length).split('/');
      entries.set(name, { name, kind: rest.length > 0 ? 'directory' : 'file', isLink: false });
    }
    return entries;
  }
}
