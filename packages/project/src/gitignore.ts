import type { EntryKind } from './host.ts';
import { ignorePatterns } from './ignore-patterns.ts';
import type { Inputs } from './queries/inputs.ts';
import { isInside, joinPath, parentOf, relativePath } from './paths.ts';

interface IgnoreFile {
  readonly directory: string;
  readonly patterns: ReturnType<typeof ignorePatterns>;
}

/** Applies nested `.gitignore` files, from the top of the repository down. */
export class GitIgnore {
  /** The nearest comes first. */
  readonly #filesFor: (directory: string) => readonly IgnoreFile[];

  constructor(inputs: Inputs) {
    this.#filesFor = inputs.memo((directory) => {
      const parent = parentOf(directory);
      const inherits =
        parent !== directory && !inputs.kind(joinPath(directory, '.git')) && !this.ignores(directory, 'directory');
      const outer = inherits ? this.#filesFor(parent) : [];
      const text = inputs.read(joinPath(directory, '.gitignore'));
      if (typeof text !== 'string') return outer;
      return [{ directory, patterns: ignorePatterns(text.split(/\r?\n/), { allowRelativePaths: true }) }, ...outer];
    });
  }

  /** Judges this entry alone, as a walk needs it: inside an ignored directory that the user named, the outer patterns lapse. */
  ignores(path: string, kind: EntryKind): boolean {
    for (const { directory, patterns } of this.#filesFor(parentOf(path))) {
      const { ignored, unignored } = patterns.test(relativePath(directory, path) + (kind === 'directory' ? '/' : ''));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** Whether git ignores the entry, or a directory between it and `root`. */
  ignoresBelow(root: string, path: string, kind: EntryKind): boolean {
    if (path === root || !isInside(root, path)) return false;
    return this.ignores(path, kind) || this.ignoresBelow(root, parentOf(path), 'directory');
  }
}
