import { Boundary, diskHost, type Host, isInside } from '@pplint/project';
import { cwd, shown } from '../files.ts';
import { harmless, harmlessLines, print } from '../terminal.ts';
import { isTaken, refuseOutside, writeFile } from '../write/write.ts';
import type { Addition } from './yaml-additions.ts';

/** What `init` does to a repository's files, and what it leaves for the user to do. */
export class Changes {
  /** Reads nothing but the repository: a user's own rc file is no part of its settings. */
  readonly host: Host;
  readonly written = new Set<string>();
  readonly steps: string[] = [];
  readonly #top: string;

  constructor(top: string) {
    const boundary = new Boundary(diskHost, cwd);
    boundary.admit(top);
    this.#top = top;
    this.host = {
      ...diskHost,
      read: (path) =>
        isInside(top, path) ? boundary.read(path) : { failure: 'missing', message: 'it is outside the repository' },
    };
  }

  /** Empty if it cannot be read. */
  textOf(path: string): string {
    const text = this.host.read(path);
    return typeof text === 'string' ? text : '';
  }

  async write(path: string, content: string | Uint8Array, said = `Wrote ${shown(path)}.`): Promise<void> {
    refuseOutside(this.#top, path);
    await writeFile(path, content);
    this.written.add(path);
    print(`${harmless(said)}\n`);
  }

  /** `whole` is the text of a new file. An existing one gets the addition, or else the user is shown what to add. */
  async add(path: string, what: string, whole: string, addition?: Addition): Promise<void> {
    const name = shown(path);
    if (!isTaken(path)) return this.write(path, whole, `Wrote ${what} in ${name}.`);
    const text = this.host.read(path);
    const merged = typeof text !== 'string' ? undefined : text.trim() === '' ? whole : addition?.(text);
    if (merged !== undefined) return this.write(path, merged, `Added ${what} to ${name}.`);
    print(`${harmless(name)} is left as it is. Merge this into it:\n\n${harmlessLines(whole)}\n`);
    this.steps.push(`Add ${what} to ${name}, as shown above.`);
  }
}
