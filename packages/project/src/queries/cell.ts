import type { Host } from '../host.ts';

export type Question = keyof Host;

/** One question put to the host. */
export interface Input {
  readonly question: Question;
  readonly path: string;
}

/** Computing it again would give the same value. */
export const SAME = 0;
/** Computing it again would give the same value but for its offsets, as after a comment was added. */
export const MOVED = 1;
export const CHANGED = 2;

/**
 * Whether a cell is still valid for the files as they are now. A state only rises: a changed cell never becomes the
 * same again.
 */
export type State = typeof SAME | typeof MOVED | typeof CHANGED;

/** Decides the state of a cell that may stay valid although one of its sources has changed. */
export interface Verifier {
  /** It may give the cell new sources. */
  verify(cell: Cell): State;
}

/** The verifier of a query: its cell stays valid for as long as running the query again gives the same answer. */
export interface Asked extends Verifier {
  readonly kind: 'file' | 'project';
  /** The query's name, key and answer as JSON, from which another process can ask again. */
  record(): string;
  /** Any edit of its file makes it `MOVED` at least, so it is worth storing only for results that ignore places. */
  readonly movesWithAnyEdit?: boolean;
}

/** A remembered answer or result, and what it was computed from. */
export class Cell<Value = unknown> {
  /** Only while the state is `SAME`. */
  value!: Value;
  sources: Cell[] = [];
  input: Input | undefined = undefined;
  verifier: Verifier | Asked | undefined = undefined;
  /** The value has no offsets, or can follow them by itself. It stays the same when its sources have moved. */
  ignoresPlaces = false;
  /** It depends on a regex or glob that timed out. Another run may finish the match, so it is not stored. */
  isHasty = false;
  state: State = SAME;
  verifiedAt = 0;
  lastReader: Cell | undefined = undefined;
  /**
   * Which cache writer last stored it, and under which reference. A map by cell would make writing several times
   * slower.
   */
  lastWriter = 0;
  writtenAs = 0;
}

/** Short enough to store, and as good as the text for telling whether it has changed. */
export function digestOf(text: string | Uint8Array): string {
  // Loaded here, because a run that finds every file's stamp unchanged hashes no text.
  return process.getBuiltinModule('node:crypto').hash('sha1', text, 'base64');
}
