import { type Input, parentOf } from '@pplint/project';

const fs = process.getBuiltinModule('node:fs');

/**
 * File times are coarse, so a file that changed this recently could change again and keep its times. It gets no stamp.
 */
const TIMESTAMP_SLACK_MS = 2000;

/** Size, modification time, change time and inode. */
export type Stamp = readonly [number, number, number, number];

/**
 * Tells from `stat` alone that an answer from the disk still holds. A file with an unchanged stamp has the same text,
 * and a folder with one has the same names in it, so one `stat` of a folder settles many questions.
 */
export class Stamps {
  readonly #inMemory: readonly string[];
  readonly #settledBefore: number;
  readonly #byPath = new Map<string, Stamp | undefined>();

  /** `since` is when the run began. The files `inMemory`, such as standard input, get no stamp, and nor do their folders. */
  constructor(since: number, inMemory: readonly string[]) {
    this.#settledBefore = since - TIMESTAMP_SLACK_MS;
    this.#inMemory = inMemory;
  }

  of(path: string): Stamp | undefined {
    if (!this.#byPath.has(path)) this.#byPath.set(path, this.#take(path));
    return this.#byPath.get(path);
  }

  /** Whether the path's stamp equals the one stored at `index`. Each stamp takes four numbers of the column. */
  isAt(path: string, column: Float64Array, index: number): boolean {
    return this.of(path)?.every((part, at) => part === column[4 * index + at]) ?? false;
  }

  /**
   * The file or folder that must change before the answer can: for a text or a listing the path itself, for a kind its
   * folder, and for what is missing the nearest folder that exists. A link has none, since its target may come and go.
   */
  stampedPathOf({ question, path }: Input): string | undefined {
    try {
      if (question === 'realPath') return undefined;
      if ((question === 'list' || question === 'obstacles') && this.of(path)) {
        return fs.readdirSync(path, { withFileTypes: true }).some((entry) => entry.isSymbolicLink()) ? undefined : path;
      }
      if (question === 'read' && this.of(path)) return path;
      const entry = fs.lstatSync(path, { throwIfNoEntry: false });
      if (entry) return question === 'kind' && !entry.isSymbolicLink() ? parentOf(path) : undefined;
      const parent = parentOf(path);
      if (this.of(parent)) return parent;
      return parent === path ? undefined : this.stampedPathOf({ question: 'read', path: parent });
    } catch {
      return undefined;
    }
  }

  #take(path: string): Stamp | undefined {
    if (this.#inMemory.some((hidden) => hidden.startsWith(path))) return undefined;
    try {
      const stats = fs.statSync(path, { throwIfNoEntry: false });
      if (!stats || Math.max(stats.mtimeMs, stats.ctimeMs) > this.#settledBefore) return undefined;
      return [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino];
    } catch {
      return undefined;
    }
  }
}
