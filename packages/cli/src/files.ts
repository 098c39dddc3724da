import { diskHost, joinPath, relativePath, toAbsolute, upwardFrom } from '@pplint/project';

export const cwd = toAbsolute('.');

/** A path as the user sees it. */
export const shown = (path: string): string => relativePath(cwd, path);

/** The top of the git work tree that holds the path. */
export const workTreeOf = (path: string): string | undefined =>
  [...upwardFrom(path)].find((directory) => diskHost.kind(joinPath(directory, '.git')));
