import type { DirectoryEntry, EntryKind, Host, Obstacle, ReadFailure } from './host.ts';
import { countOfGiveUps } from './time-limit.ts';

export type Question = keyof Host;

/** One question put to the host. */
export interface Input {
  readonly question: Question;
  readonly path: string;
}

/** Which of some files passed a test. */
export interface Search {
  readonly test: string;
  readonly subject: string;
  readonly passing: readonly string[];
}

/** A remembered answer or result, and what it was computed from. */
export class Cell<Value = unknown> {
  value!: Value;
  sources: Cell[] = [];
  input: Input | undefined = undefined;
  /** If set, the one source is the files that were searched. */
  search: Search | undefined = undefined;
  /** When a source has changed: gives the new sources if the value stands all the same. */
  renew: (() => Cell[] | undefined) | undefined = undefined;
  /** It rests on a match that was given up, which another run may finish. */
  isHasty = false;
  stale = false;
  verifiedAt = 0;
  lastReader: Cell | undefined = undefined;
}

/** A result that is never asked for again, such as a half-typed name's, must not keep old texts and trees alive. */
function retire(cell: Cell): void {
  cell.stale = true;
  cell.value = undefined;
  cell.sources = [];
  cell.renew = undefined;
}

export interface Memo<Key, Value> {
  (key: Key): Value;
  /** Frees the value. What was derived from it stays fresh, and asking again computes an equal one. */
  forget(key: Key): void;
}

const sameAnswer = (a: unknown, b: unknown): boolean =>
  a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));

/**
 * A host that remembers its answers, and who asked. Whatever is derived from files is cached through `memo` or `lazy`
 * and nowhere else: then an edit redoes just what read that file, or looked for it in vain.
 */
export class Inputs implements Host {
  readonly #host: Host;
  readonly #answers: Record<Question, Map<string, Cell>> = {
    read: new Map(),
    kind: new Map(),
    list: new Map(),
    obstacles: new Map(),
    realPath: new Map(),
  };
  #revision = 1;
  #reader: Cell | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  /** It grows whenever an answer of the host is found to have changed. */
  get revision(): number {
    return this.#revision;
  }

  read(path: string): string | ReadFailure {
    return this.#ask('read', path);
  }

  kind(path: string): EntryKind | undefined {
    return this.#ask('kind', path);
  }

  list(directory: string): readonly DirectoryEntry[] {
    return this.#ask('list', directory);
  }

  obstacles(directory: string): readonly Obstacle[] {
    return this.#ask('obstacles', directory);
  }

  realPath(path: string): string {
    return this.#ask('realPath', path);
  }

  /** Caches by key until something that `compute` read changes. An object key is held weakly. No key may need itself. */
  memo<Key, Value>(compute: (key: Key) => Value): Memo<Key, Value> {
    const byValue = new Map<Key, Cell<Value>>();
    const byObject = new WeakMap<object, Cell<Value>>() as unknown as Map<Key, Cell<Value>>;
    // Apart from `get`, where a closure over the key would be allocated on every hit too.
    const computeFor = (key: Key): Cell<Value> => this.track(() => compute(key));
    const get = (key: Key): Value => {
      const cells = typeof key === 'object' && key !== null ? byObject : byValue;
      let cell = cells.get(key);
      if (!cell || !this.isFresh(cell)) cells.set(key, (cell = computeFor(key)));
      return this.use(cell);
    };
    const forget = (key: Key): void => {
      const cell: Cell | undefined = byValue.get(key);
      if (cell) cell.value = undefined;
      byValue.delete(key);
    };
    return Object.assign(get, { forget });
  }

  lazy<Value>(compute: () => Value): () => Value {
    let cell: Cell<Value> | undefined;
    return () => {
      if (!cell || !this.isFresh(cell)) cell = this.track(compute);
      return this.use(cell);
    };
  }

  /** Runs `compute` and records what it reads, without charging that to the caller. */
  track<Value>(compute: () => Value): Cell<Value> {
    const cell = new Cell<Value>();
    const outer = this.#reader;
    const giveUps = countOfGiveUps();
    this.#reader = cell;
    try {
      cell.value = compute();
    } finally {
      this.#reader = outer;
      const { sources } = cell;
      for (let index = 0; index < sources.length; index++) sources[index]!.lastReader = undefined;
    }
    cell.verifiedAt = this.#revision;
    cell.isHasty ||= countOfGiveUps() !== giveUps;
    return cell;
  }

  /** Makes the caller rest on what a search found, and not on the texts that `readFiles` reads. */
  restOnSearch(search: Search, readFiles: () => unknown, findsTheSame: () => boolean): void {
    const cell = this.track(readFiles);
    cell.value = undefined;
    cell.search = search;
    cell.renew = () => (findsTheSame() ? this.track(readFiles).sources : undefined);
    this.use(cell);
  }

  isFresh(cell: Cell): boolean {
    if (!cell.stale && cell.verifiedAt !== this.#revision) {
      const sources = cell.sources.every((source) => this.isFresh(source)) ? cell.sources : cell.renew?.();
      if (sources) cell.sources = sources;
      else retire(cell);
      cell.verifiedAt = this.#revision;
    }
    return !cell.stale;
  }

  /** Every question that the cell's value rests on. */
  inputsOf(cell: Cell): Input[] {
    const seen = new Set([cell]);
    const inputs: Input[] = [];
    for (const { sources, input } of seen) {
      if (input) inputs.push(input);
      for (const source of sources) seen.add(source);
    }
    return inputs;
  }

  /** Call when the text of an existing file may have changed. */
  edited(path: string): void {
    this.#askAgain('read', path);
  }

  /** Call when files may have been created, deleted or moved. It asks every question again, so batch the calls. */
  refresh(): void {
    for (const [question, cells] of Object.entries(this.#answers)) {
      for (const path of cells.keys()) this.#askAgain(question as Question, path);
    }
  }

  #ask<Name extends Question>(question: Name, path: string): ReturnType<Host[Name]> {
    let cell = this.#answers[question].get(path);
    if (!cell) {
      cell = new Cell();
      cell.input = { question, path };
      cell.value = this.#host[question](path);
      this.#answers[question].set(path, cell);
    }
    return this.use(cell) as ReturnType<Host[Name]>;
  }

  #askAgain(question: Question, path: string): void {
    const cell = this.#answers[question].get(path);
    if (!cell || sameAnswer(cell.value, this.#host[question](path))) return;
    retire(cell);
    this.#answers[question].delete(path);
    this.#revision++;
  }

  /** Gives its value, and makes the caller rest on it. */
  use<Value>(cell: Cell<Value>): Value {
    const reader = this.#reader;
    if (reader && cell.lastReader !== reader) {
      cell.lastReader = reader;
      reader.sources.push(cell);
      reader.isHasty ||= cell.isHasty;
    }
    return cell.value;
  }
}
