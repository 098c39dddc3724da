import type { Cell, Input, Inputs } from '@pplint/project';
import { readCacheFile, writeCacheFile } from './cache-file.ts';
import type { InputRecord, InputTable } from './input-table.ts';
import type { Results } from './results.ts';

/** A hash of the sources, set by the build. */
declare const BUILD_ID: string | undefined;
const VERSION = typeof BUILD_ID === 'string' ? BUILD_ID : 'unbundled';

interface Entry {
  /** Indexes into the records. */
  readonly inputs: Uint32Array;
  readonly json: string;
}

interface Content {
  readonly records: readonly InputRecord[];
  readonly entries: ReadonlyMap<string, Entry>;
}

/** Results from earlier runs, each good while everything that it read, or failed to find, is as it was. For one run. */
export class DiskCache implements Results {
  readonly #inputs: Inputs;
  readonly #table: InputTable;
  readonly #key: string;
  readonly #stored: Content;
  /** By record index; false once it is known to have changed. */
  readonly #confirmed: (InputRecord | false | undefined)[];
  readonly #computed = new Map<string, Cell>();
  #hasNewStamps = false;

  constructor(inputs: Inputs, table: InputTable, key: string) {
    this.#inputs = inputs;
    this.#table = table;
    this.#key = key;
    this.#stored = readCacheFile(key, VERSION) ?? { records: [], entries: new Map() };
    this.#confirmed = this.#stored.records.map(() => undefined);
  }

  get<Value>(key: string, compute: () => Value): Value {
    const entry = this.#stored.entries.get(key);
    if (entry && this.#holds(entry)) return JSON.parse(entry.json);
    if (!this.#computed.has(key)) this.#computed.set(key, this.#inputs.track(compute));
    return this.#computed.get(key)!.value as Value;
  }

  save(): void {
    if (this.#computed.size === 0 && !this.#hasNewStamps) return;
    const records: InputRecord[] = [];
    const indexByName = new Map<string, number>();
    const indexByInput = new Map<Input, number>();
    const indexOf = (input: Input | InputRecord): number => {
      let index = indexByInput.get(input);
      if (index !== undefined) return index;
      const name = `${input.question} ${input.path}`;
      index = indexByName.get(name) ?? records.push('digest' in input ? input : this.#table.record(input)) - 1;
      indexByName.set(name, index);
      indexByInput.set(input, index);
      return index;
    };

    const entries = new Map<string, Entry>();
    for (const [key, entry] of this.#stored.entries) {
      if (!this.#holds(entry)) continue;
      entries.set(key, {
        json: entry.json,
        inputs: entry.inputs.map((old) => indexOf(this.#confirmed[old] as InputRecord)),
      });
    }
    for (const [key, cell] of this.#computed) {
      entries.set(key, {
        json: JSON.stringify(cell.value),
        inputs: new Uint32Array(this.#inputs.inputsOf(cell).map(indexOf)),
      });
    }
    writeCacheFile(this.#key, VERSION, { records, entries } satisfies Content);
  }

  #holds({ inputs }: Entry): boolean {
    for (const index of inputs) if (!(this.#confirmed[index] ?? this.#confirm(index))) return false;
    return true;
  }

  #confirm(index: number): InputRecord | false {
    const record = this.#stored.records[index]!;
    const confirmed = this.#table.confirm(record) ?? false;
    if (confirmed && confirmed !== record) this.#hasNewStamps = true;
    return (this.#confirmed[index] = confirmed);
  }
}
