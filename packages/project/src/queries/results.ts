import type { Cell } from './cell.ts';
import type { Inputs } from './inputs.ts';

export interface ResultOptions {
  /** The value finds its own lines again after an edit, so it stays valid when only comments or spacing change. */
  readonly ignoresPlaces?: boolean;
}

/** What checks concluded, by name. A value must survive JSON, so that the disk can keep it. */
export interface Results {
  /** Whether `get` has a value for the key without computing it. */
  has(key: string): boolean;
  get<Value>(key: string, compute: () => Value, options?: ResultOptions): Value;
  /**
   * For a value that is made only of other results. If none of them has changed, a stored value is given and `steps` is
   * not run.
   */
  combine<Step, Value>(key: string, steps: () => Generator<Step, Value>): Generator<Step, Value>;
}

/** Results as the roots of the engine's graph. */
export class LiveResults implements Results {
  protected readonly inputs: Inputs;
  protected readonly cells = new Map<string, Cell>();

  constructor(inputs: Inputs) {
    this.inputs = inputs;
  }

  has(key: string): boolean {
    const cell = this.cells.get(key);
    return cell !== undefined && this.inputs.isFresh(cell);
  }

  get<Value>(key: string, compute: () => Value, options?: ResultOptions): Value {
    if (!this.has(key)) {
      const cell = this.inputs.track(compute);
      cell.ignoresPlaces = options?.ignoresPlaces ?? false;
      this.cells.set(key, cell);
    }
    return this.cells.get(key)!.value as Value;
  }

  /** In memory the parts are cheap to get, so the whole is not kept. */
  combine<Step, Value>(_key: string, steps: () => Generator<Step, Value>): Generator<Step, Value> {
    return steps();
  }
}
