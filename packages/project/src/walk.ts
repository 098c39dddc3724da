// The one walk of a whole folder. It is not fast-glob's: that takes 19 ms to load, finds nothing in a checkout whose path
// has a backslash, skips a folder with a line break in its name, and lists a file 41 times behind a link that loops.
import type { DirectoryEntry, Host } from './host.ts';
import { isInside, joinPath } from './paths.ts';

/**
 * Visits all that lies below the directory, in the order of names. A folder is entered if `visit` gives true for it,
 * unless it is a link that leads back to where the walk came from.
 */
export function walkFolder(
  host: Pick<Host, 'list' | 'realPath'>,
  root: string,
  visit: (path: string, entry: DirectoryEntry) => boolean,
): void {
  /** `followed` holds the targets of the links on the way here. */
  function enter(directory: string, followed: readonly string[]): void {
    for (const entry of host.list(directory)) {
      const path = joinPath(directory, entry.name);
      if (!visit(path, entry) || entry.kind === 'file') continue;
      if (!entry.isLink) enter(path, followed);
      else {
        const target = host.realPath(path);
        if (!followed.includes(target) && !isInside(target, host.realPath(directory)))
          enter(path, [...followed, target]);
      }
    }
  }
  enter(root, []);
}

/** Every file below the directory, less what lies at or below a name that `isSkipped`. */
export function filesIn(
  host: Pick<Host, 'list' | 'realPath'>,
  directory: string,
  isSkipped?: (name: string) => boolean,
): string[] {
  const files: string[] = [];
  walkFolder(host, directory, (path, { name, kind }) => {
    if (isSkipped?.(name)) return false;
    if (kind === 'file') files.push(path);
    return true;
  });
  return files;
}
