import { type FSWatcher, watch } from 'node:fs';
import { diskHost } from './disk-host.ts';
import type { Host } from './host.ts';
import { baseName, isInside, joinPath, parentOf } from './paths.ts';

export type DiskEvent =
  | { readonly kind: 'written'; readonly paths: readonly string[] }
  /** Files may have been created, deleted or moved. */
  | { readonly kind: 'tree' };

/** A checkout is many changes in a row. */
const BATCH_MS = 50;

interface Watched {
  /** The entries that were asked about. */
  readonly names: Set<string>;
  isListed: boolean;
  watcher?: FSWatcher;
}

/**
 * The disk, which tells when something that it was asked about changes. An editor's own watcher is not enough: it
 * follows no link, ends at the workspace, and on Linux misses folders that are made several levels at once.
 */
export class WatchedDisk implements Host {
  readonly #isWanted: (directory: string) => boolean;
  readonly #onChange: (event: DiskEvent) => void;
  readonly #directories = new Map<string, Watched>();
  #batch: { readonly paths: Set<string>; isTree: boolean } | undefined;

  constructor(isWanted: (directory: string) => boolean, onChange: (event: DiskEvent) => void) {
    this.#isWanted = isWanted;
    this.#onChange = onChange;
  }

  readonly read: Host['read'] = (path) => diskHost.read(this.#noted(path));
  readonly kind: Host['kind'] = (path) => diskHost.kind(this.#noted(path));
  readonly obstacles = diskHost.obstacles;
  readonly realPath = diskHost.realPath;
  readonly list: Host['list'] = (directory) => {
    this.#watched(directory).isListed = true;
    return diskHost.list(directory);
  };

  #noted(path: string): string {
    if (parentOf(path) !== path) this.#watched(parentOf(path)).names.add(baseName(path));
    return path;
  }

  #watched(directory: string): Watched {
    const known = this.#directories.get(directory);
    if (known) return known;
    const watched: Watched = { names: new Set(), isListed: false };
    // Its parent tells when it is made, removed or replaced.
    this.#directories.set(this.#noted(directory), watched);
    if (!this.#isWanted(directory)) return watched;
    try {
      watched.watcher = watch(directory, { persistent: false }, (type, name) => {
        const isMoved = type === 'rename';
        if (name && (watched.names.has(name) || (isMoved && watched.isListed && !name.startsWith('.'))))
          this.#changed(joinPath(directory, name), isMoved);
      }).on('error', () => this.#changed(directory, true));
    } catch {
      // It does not exist, or the system has no watches left. The editor's watcher still covers what it can.
    }
    return watched;
  }

  #changed(path: string, isMoved: boolean): void {
    if (isMoved && this.#directories.has(path)) this.#forget(path);
    if (!this.#batch) setTimeout(() => this.#tell(), BATCH_MS);
    this.#batch ??= { paths: new Set(), isTree: false };
    this.#batch.paths.add(path);
    this.#batch.isTree ||= isMoved;
  }

  /** A watch stays with the old folder. The event has every question asked again, which sets new ones. */
  #forget(top: string): void {
    for (const [directory, { watcher }] of this.#directories) {
      if (!isInside(top, directory)) continue;
      watcher?.close();
      this.#directories.delete(directory);
    }
  }

  #tell(): void {
    const { paths, isTree } = this.#batch!;
    this.#batch = undefined;
    this.#onChange(isTree ? { kind: 'tree' } : { kind: 'written', paths: [...paths] });
  }
}
