export type EntryKind = 'file' | 'directory';

export interface DirectoryEntry {
  readonly name: string;
  /** For a link, the kind of its target. Dangling links are not listed. */
  readonly kind: EntryKind;
  readonly isLink: boolean;
}

export interface ReadFailure {
  readonly failure: 'missing' | 'unreadable' | 'binary' | 'encoding' | 'too_large' | 'dangling' | 'outside';
  /** In a user's words, without the path. */
  readonly message: string;
  /** @internal Of the bytes of a file that is no text. */
  readonly digest?: string;
}

/** A path that is there, and cannot be read or entered. */
export interface Obstacle extends ReadFailure {
  readonly path: string;
}

/**
 * The only way to the disk. Every path in pplint is absolute and uses `/`, on Windows too (`C:/code/site.pp`).
 * No method throws.
 */
export interface Host {
  /** The text keeps its byte order mark. */
  read(path: string): string | ReadFailure;
  /** Follows links. */
  kind(path: string): EntryKind | undefined;
  /** Sorted by name; empty for anything but a readable directory. */
  list(directory: string): readonly DirectoryEntry[];
  /** What `list` leaves out: the directory itself if it cannot be listed, or else its dangling links and special files. */
  obstacles(directory: string): readonly Obstacle[];
  /** For a dangling link, its target. For any other path that does not exist, the path. */
  realPath(path: string): string;
}
