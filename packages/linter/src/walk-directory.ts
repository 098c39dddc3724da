import { type DirectoryEntry, type GitIgnore, type Host, isInside, joinPath, toAbsolute } from '@pplint/project';
import type FastGlob from 'fast-glob';

const CANDIDATES = ['**/*.{pp,epp,erb,yaml,yml,eyaml,json}', '**/Puppetfile'];

const no = (): boolean => false;

function toDirent({ name, kind }: DirectoryEntry): object {
  const isFile = kind === 'file';
  return { name, isFile: () => isFile, isDirectory: () => !isFile, isSymbolicLink: no };
}

/** The files below a directory that could mean something to Puppet, each once, less what git ignores. */
export function walkDirectory(root: string, host: Host, gitIgnore: GitIgnore): string[] {
  const visited = [host.realPath(root)];

  /** A link back into the tree would show its files twice, or for ever. */
  const leadsSomewhereNew = (path: string): boolean => {
    const target = host.realPath(path);
    if (visited.some((seen) => isInside(seen, target) || isInside(target, seen))) return false;
    visited.push(target);
    return true;
  };
  const readdirSync = (systemPath: string): object[] => {
    const directory = toAbsolute(systemPath);
    const entries = host.list(directory).filter(({ name, kind, isLink }) => {
      if (name.startsWith('.') || name === 'node_modules') return false;
      if (kind === 'file' && !/\.(e?pp|erb|e?ya?ml|json)$|^Puppetfile$/.test(name)) return false;
      const path = joinPath(directory, name);
      return !gitIgnore.ignores(path, kind) && (!isLink || leadsSomewhereNew(path));
    });
    return entries.map(toDirent);
  };

  // Loaded here, since a run on named files or from the cache walks nothing.
  const fastGlob = require('fast-glob') as typeof FastGlob;
  const fs = { readdirSync } as unknown as FastGlob.FileSystemAdapter;
  return fastGlob
    .sync(CANDIDATES, { cwd: root, fs, unique: false })
    .map((name) => joinPath(root, name))
    .sort();
}
