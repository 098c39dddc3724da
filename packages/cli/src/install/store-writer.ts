import fs from 'node:fs';
import { type Answer, diskHost, installMark, joinPath, parentOf, type Solution, Store } from '@pplint/project';

/** No install takes so long, so what is older was left by one that was killed. */
const ABANDONED_FOR_MS = 6 * 60 * 60 * 1000;

const remove = (path: string): void => fs.rmSync(path, { recursive: true, force: true, maxRetries: 2 });

/** Everything is made aside and then renamed, so a reader or a second install finds it whole or not at all. */
export class StoreWriter extends Store {
  /** The folders that this run has added. */
  readonly added = new Set<string>();
  readonly #adding = new Map<string, Promise<void>>();
  #scratch: string | undefined;
  #scratchCount = 0;
  #hasChanged = false;

  constructor(forge: string | undefined) {
    super(diskHost, forge);
  }

  /** A path that does not exist yet, and that goes when the run ends. */
  scratchPath(): string {
    if (!this.#scratch) {
      const folder = this.pathOf('tmp');
      // Private modules are for this user alone.
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const path of fs.readdirSync(folder).map((name) => joinPath(folder, name)))
        if ((fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < Date.now() - ABANDONED_FOR_MS)
          remove(path);
      this.#scratch = fs.mkdtempSync(`${folder}/`);
    }
    return joinPath(this.#scratch, String(this.#scratchCount++));
  }

  /** `make` is called unless the store has the folder. It fills a scratch path, and gives the module's folder in that. */
  async add(folder: string, make: (scratch: string) => Promise<string>): Promise<void> {
    if (!this.#adding.has(folder) && !this.has(folder)) this.#adding.set(folder, this.#add(folder, make));
    await this.#adding.get(folder);
  }

  record(file: string, record: Answer | Solution): void {
    const text = `${JSON.stringify(record)}\n`;
    if (diskHost.read(file) === text) return;
    const made = this.scratchPath();
    fs.writeFileSync(made, text);
    this.#moveIn(made, file);
  }

  close(): void {
    try {
      if (this.#scratch) remove(this.#scratch);
      if (this.#hasChanged) fs.writeFileSync(installMark(), `${Date.now()}\n`);
    } catch {
      // The modules are whole all the same.
    }
  }

  async #add(folder: string, make: (scratch: string) => Promise<string>): Promise<void> {
    const scratch = this.scratchPath();
    try {
      this.#moveIn(await make(scratch), this.pathOf(folder));
      this.added.add(folder);
    } catch (error) {
      // Another run may have been quicker.
      if (!this.has(folder)) throw error;
    } finally {
      remove(scratch);
    }
  }

  #moveIn(from: string, to: string): void {
    fs.mkdirSync(parentOf(to), { recursive: true });
    fs.renameSync(from, to);
    this.#hasChanged = true;
  }
}
