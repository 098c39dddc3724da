import type { DirectoryEntry, EntryKind, Host, Obstacle, ReadFailure } from '../host.ts';
import { countOfGiveUps } from '../give-ups.ts';
import { Cell, CHANGED, type Input, MOVED, type Question, SAME, type State } from './cell.ts';

/** Drops an outdated value at once. Some are never asked for again, and would keep old texts and trees alive. */
function retire(cell: Cell, state: State): void {
  cell.state = state;
  cell.value = undefined;
  if (state === MOVED) return;
  cell.sources = [];
  cell.verifier = undefined;
}

export interface Memo<Key, Value> {
  (key: Key): Value;
  /** Frees the value. What was derived from it stays fresh, and asking again computes an equal one. */
  forget(key: Key): void;
}

const sameAnswer = (a: unknown, b: unknown): boolean =>
  a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));

/**
 * The query engine: a host that remembers its answers, and who asked. Whatever is derived from files is cached in its
 * cells and nowhere else. Then an edit redoes just what read that file, or looked for it in vain.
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
    // Outside `get`, because a closure over the key would be allocated there on every hit too.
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

  /** Runs `compute` and records what it reads in a new cell. The caller depends on none of that until it calls `use`. */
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

  /** Whether its value can be used. */
  isFresh(cell: Cell): boolean {
    return (cell.verifiedAt === this.#revision ? cell.state : this.stateOf(cell)) === SAME;
  }

  /** The state is worked out at most once for each revision. */
  stateOf(cell: Cell): State {
    if (cell.verifiedAt !== this.#revision && cell.state !== CHANGED) {
      const state = cell.verifier ? cell.verifier.verify(cell) : this.stateBySources(cell);
      if (state > cell.state) retire(cell, state);
      cell.verifiedAt = this.#revision;
    }
    return cell.state;
  }

  /**
   * Checks sources in the order in which they were read: once one has changed, the later ones may no longer be needed.
   */
  stateBySources({ sources, ignoresPlaces }: Cell): State {
    let hasMoved = false;
    for (let index = 0; index < sources.length; index++) {
      const state = this.stateOf(sources[index]!);
      if (state === CHANGED) return CHANGED;
      hasMoved ||= state === MOVED;
    }
    return hasMoved && !ignoresPlaces ? MOVED : SAME;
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

  /** The cell of the host's answer. The caller does not come to depend on it. */
  cellOf<Name extends Question>(question: Name, path: string): Cell<ReturnType<Host[Name]>> {
    let cell = this.#answers[question].get(path);
    if (!cell) {
      cell = new Cell();
      cell.input = { question, path };
      cell.value = this.#host[question](path);
      this.#answers[question].set(path, cell);
    }
    return cell as Cell<ReturnType<Host[Name]>>;
  }

  #ask<Name extends Question>(question: Name, path: string): ReturnType<Host[Name]> {
    return this.use(this.cellOf(question, path));
  }

  #askAgain(question: Question, path: string): void {
    const cell = this.#answers[question].get(path);
    if (!cell || sameAnswer(cell.value, this.#host[question](path))) return;
    retire(cell, CHANGED);
    this.#answers[question].delete(path);
    this.#revision++;
  }

  /** Gives the cell's value, and records that the running computation depends on it. */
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
