import { UserError } from '@pplint/linter';
import {
  baseName,
  decodeText,
  type DirectoryEntry,
  diskHost,
  type EntryKind,
  type Host,
  isInside,
  joinPath,
  type Obstacle,
  parentOf,
  type ReadFailure,
  toAbsolute,
} from '@pplint/project';
import { readBlobs } from './git.ts';

export type TreeEntry =
  | { readonly kind: 'file' | 'link'; readonly id: string }
  | { readonly kind: 'directory' }
  /** It and all below it are as the disk has them. */
  | { readonly kind: 'disk' }
  /** Although a folder around it is as the disk has it. */
  | { readonly kind: 'absent' };

interface Place {
  /** With links resolved. */
  readonly path: string;
  readonly entry: TreeEntry;
}

export const DIRECTORY: TreeEntry = { kind: 'directory' };
export const ON_DISK: TreeEntry = { kind: 'disk' };
export const ABSENT: TreeEntry = { kind: 'absent' };

export const NOT_FETCHED: ReadFailure = { failure: 'unreadable', message: 'git does not have its content' };

/** As many as Linux follows for one path. */
const MAX_LINKS = 40;
/** Starting git costs more than reading a blob, so all of these are fetched with the first. */
const OFTEN_READ = /\.(e?pp|erb|e?ya?ml|json|rb)$/;

/** A tree of git's objects, as if it were checked out at `top`. What lies outside `top` is as the disk has it. */
export class TreeHost implements Host {
  readonly #top: string;
  readonly #entries: Map<string, TreeEntry>;
  readonly #names = new Map<string, Set<string>>();
  #blobs: Map<string, Buffer> | undefined;

  /** The paths of the entries are absolute. The folders around them need none. */
  constructor(top: string, entries: ReadonlyMap<string, TreeEntry>) {
    this.#top = top;
    this.#entries = new Map([...entries, [top, DIRECTORY]]);
    for (const [path, { kind }] of entries) if (kind !== 'absent') this.#addToParent(path);
  }

  read(path: string): string | ReadFailure {
    const { path: real, entry } = this.#locate(path);
    if (entry.kind === 'disk') return diskHost.read(real);
    if (entry.kind === 'directory') return { failure: 'unreadable', message: 'it is a folder' };
    if (entry.kind === 'absent') return { failure: 'missing', message: 'no such file or directory' };
    const blob = this.#blob(entry.id);
    return blob ? decodeText(blob) : NOT_FETCHED;
  }

  kind(path: string): EntryKind | undefined {
    const { path: real, entry } = this.#locate(path);
    if (entry.kind === 'disk') return diskHost.kind(real);
    return entry.kind === 'file' || entry.kind === 'directory' ? entry.kind : undefined;
  }

  list(directory: string): readonly DirectoryEntry[] {
    const { path: real, entry } = this.#locate(directory);
    if (entry.kind === 'disk')
      return diskHost.list(real).filter(({ name }) => this.#entries.get(joinPath(real, name)) !== ABSENT);
    const onDisk = new Map(diskHost.list(real).map((each) => [each.name, each]));
    return [...(this.#names.get(real) ?? [])].sort().flatMap((name) => {
      const path = joinPath(real, name);
      const own = this.#entries.get(path)!;
      if (own.kind === 'disk') return onDisk.get(name) ?? [];
      const kind = this.kind(path);
      return kind ? { name, kind, isLink: own.kind === 'link' } : [];
    });
  }

  obstacles(directory: string): readonly Obstacle[] {
    const { path: real, entry } = this.#locate(directory);
    if (entry.kind === 'disk') return diskHost.obstacles(real);
    return [...(this.#names.get(real) ?? [])].flatMap((name) => {
      const path = joinPath(directory, name);
      const isDangling = this.#entries.get(joinPath(real, name))!.kind === 'link' && !this.kind(path);
      return isDangling ? { path, failure: 'dangling', message: 'it is a link to nothing' } : [];
    });
  }

  realPath(path: string): string {
    const { path: real, entry } = this.#locate(path);
    const resolved = entry.kind === 'disk' ? diskHost.realPath(real) : real;
    const isLink = resolved !== joinPath(this.#locate(parentOf(path)).path, baseName(path));
    return isLink || this.kind(path) ? resolved : path;
  }

  #addToParent(path: string): void {
    const parent = parentOf(path);
    this.#names.set(parent, (this.#names.get(parent) ?? new Set<string>()).add(baseName(path)));
    if (this.#entries.has(parent)) return;
    this.#entries.set(parent, DIRECTORY);
    this.#addToParent(parent);
  }

  #locate(path: string, budget = { links: MAX_LINKS }): Place {
    if (path === this.#top) return { path, entry: DIRECTORY };
    if (!isInside(this.#top, path)) return { path, entry: ON_DISK };
    const parent = this.#locate(parentOf(path), budget);
    const real = joinPath(parent.path, baseName(path));
    const entry = this.#entries.get(real) ?? (parent.entry.kind === 'disk' ? ON_DISK : ABSENT);
    if (entry.kind !== 'link') return { path: real, entry };
    const target = budget.links-- > 0 ? this.#blob(entry.id) : undefined;
    return target ? this.#locate(toAbsolute(target.toString(), parent.path), budget) : { path: real, entry: ABSENT };
  }

  #blob(id: string): Buffer | undefined {
    try {
      this.#blobs ??= readBlobs(
        this.#top,
        [...this.#entries].flatMap(([path, entry]) =>
          entry.kind === 'link' || (entry.kind === 'file' && OFTEN_READ.test(path)) ? entry.id : [],
        ),
      );
      return this.#blobs.get(id) ?? readBlobs(this.#top, [id]).get(id);
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }
}
