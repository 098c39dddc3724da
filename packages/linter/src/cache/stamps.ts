import { type Input, parentOf } from '@pplint/project';

const fs = process.getBuiltinModule('node:fs');

/** What changed this shortly before it was read could change again and keep its times. */
const TIMESTAMP_SLACK_MS = 2000;

/** Size, modification time, change time and inode. */
export type Stamp = readonly [number, number, number, number];

/**
 * Tells, more cheaply than asking again, that an answer from the disk still holds. A file's stamp vouches for its text,
 * and a directory's for which names it has, so most questions share a stamp with others.
 */
export class Stamps {
  readonly #inMemory: readonly string[];
  readonly #settledBefore: number;
  readonly #byPath = new Map<string, Stamp | undefined>();

  /** Nothing was read before `since`. The files `inMemory` hide what is on disk. */
  constructor(since: number, inMemory: readonly string[]) {
    this.#settledBefore = since - TIMESTAMP_SLACK_MS;
    this.#inMemory = inMemory;
  }

  of(path: string): Stamp | undefined {
    if (!this.#byPath.has(path)) this.#byPath.set(path, this.#take(path));
    return this.#byPath.get(path);
  }

  /** The path whose stamp vouches for the answer, if any does. None can for a link, whose target may come and go. */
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
      return this.of(parent)
        ? parent
        : parent === path
          ? undefined
          : this.stampedPathOf({ question: 'read', path: parent });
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
