import type { Cell, Inputs } from '@pplint/project';
import { areSameItems } from '../values/same.ts';
import { type Channel, Trace } from './trace.ts';

/** A result, and the files that it rests on. */
export interface Remembered<Result> {
  readonly result: Result;
  readonly cell: Cell;
}

interface Entry<Target, Input, Result> {
  input: Input;
  readonly trace: Trace<Target, Remembered<Result>>;
}

/** Arguments that differ for each node would pile up, so the least recently used make way. */
const MAX_INPUTS = 24;

/** The traces of one piece of code, by a name such as its title, and then by its input. */
export class Memo<Target, Input, Result> {
  readonly #inputs: Inputs;
  readonly #isSameInput: ((a: Input, b: Input) => boolean) | undefined;
  readonly #entries = new Map<string, Entry<Target, Input, Result>[]>();
  readonly #cells: Cell[] = [];

  /** Without `isSameInput` it remembers nothing. */
  constructor(inputs: Inputs, isSameInput: ((a: Input, b: Input) => boolean) | undefined) {
    this.#inputs = inputs;
    this.#isSameInput = isSameInput;
  }

  run(
    name: string,
    input: Input,
    channel: Channel<Target>,
    execute: (channel: Channel<Target>, input: Input) => Result,
  ): Remembered<Result> {
    return this.#traceOf(name, input).run(channel, (recorder) => {
      let result!: Result;
      const cell = this.#inputs.track(() => void (result = execute(recorder, input)));
      return { result, cell: this.#shared(cell) };
    });
  }

  #traceOf(name: string, input: Input): Trace<Target, Remembered<Result>> {
    if (!this.#isSameInput) return new Trace();
    let entries = this.#entries.get(name);
    if (!entries) this.#entries.set(name, (entries = []));
    let index = entries.length - 1;
    while (index >= 0 && !this.#isSameInput(entries[index]!.input, input)) index--;
    if (index === -1) {
      if (entries.push({ input, trace: new Trace() }) > MAX_INPUTS) entries.shift();
    } else if (index < entries.length - 1) {
      entries.push(entries.splice(index, 1)[0]!);
    }
    const entry = entries[entries.length - 1]!;
    // The next caller is likely to have these very objects, which are the quickest to compare.
    entry.input = input;
    return entry.trace;
  }

  /** Most runs of one piece of code read the same files. Giving them one cell keeps the dependencies of a catalog few. */
  #shared(cell: Cell): Cell {
    const twin = this.#cells.find(
      ({ sources, isHasty }) => isHasty === cell.isHasty && areSameItems(sources, cell.sources, Object.is),
    );
    if (!twin && this.#cells.unshift(cell) > MAX_INPUTS) this.#cells.pop();
    return twin ?? cell;
  }
}
