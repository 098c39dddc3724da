import type { Remember } from '@pplint/catalog';
import type { Cell, Inputs } from '@pplint/project';

/** Keeps what checks concluded. A value must survive JSON. */
export interface Results {
  get<Value>(key: string, compute: () => Value): Value;
  /** As `get`, from inside another result, which then rests on this one. In memory, `Inputs` does that already. */
  readonly remember?: Remember;
  /** For a value that rests on nothing but calls of `get`: while they all hold, none of them need be made. */
  combine<Step, Value>(key: string, steps: () => Generator<Step, Value>): Generator<Step, Value>;
}

/** For a process that lives on, as the language server does. */
export class ResultsInMemory implements Results {
  readonly #inputs: Inputs;
  readonly #cells = new Map<string, Cell>();

  constructor(inputs: Inputs) {
    this.#inputs = inputs;
  }

  get<Value>(key: string, compute: () => Value): Value {
    let cell = this.#cells.get(key);
    if (!cell || !this.#inputs.isFresh(cell)) this.#cells.set(key, (cell = this.#inputs.track(compute)));
    return cell.value as Value;
  }

  combine<Step, Value>(_key: string, steps: () => Generator<Step, Value>): Generator<Step, Value> {
    return steps();
  }
}
