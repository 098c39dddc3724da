import nodePath from 'node:path';

/** Spelt out, so that the published types do not need Node's. */
interface Platform {
  readonly sep: string;
  resolve(...paths: string[]): string;
}

/** Turns a path from the user or the system into the form that Host takes. */
export function toAbsolute(path: string, from = '.', platform: Platform = nodePath): string {
  const absolute = platform.resolve(from, path);
  if (platform.sep === '/') return absolute;
  return absolute.replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

export function relativePath(from: string, path: string): string {
  if (path.startsWith(`${from}/`)) return path.slice(from.length + 1);
  return nodePath.relative(from, path).replaceAll(nodePath.sep, '/') || '.';
}

export function joinPath(directory: string, name: string): string {
  return directory.endsWith('/') ? directory + name : `${directory}/${name}`;
}

/** A root is its own parent. */
export function parentOf(path: string): string {
  const parent = path.slice(0, path.lastIndexOf('/'));
  return parent.length <= 2 && /^([A-Z]:)?$/.test(parent) ? `${parent}/` : parent;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** True for the directory itself too. */
export function isInside(directory: string, path: string): boolean {
  return (
    path.startsWith(directory) &&
    (path.length === directory.length || path[directory.length] === '/' || directory.endsWith('/'))
  );
}

/** The directory, then each of its parents. */
export function* upwardFrom(directory: string): Generator<string> {
  for (let current = directory, last = ''; current !== last; last = current, current = parentOf(current)) yield current;
}
