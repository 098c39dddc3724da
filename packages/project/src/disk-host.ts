import fs from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import type { DirectoryEntry, EntryKind, Host, Obstacle, ReadFailure } from './host.ts';
import { joinPath, parentOf, toAbsolute } from './paths.ts';
import { digestOf } from './queries/cell.ts';

const MAX_FILE_BYTES = 16 * 1024 * 1024;

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** "permission denied" rather than "EACCES: permission denied, open '/…'". */
export function describeSystemError(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

export function decodeText(bytes: Uint8Array): string | ReadFailure {
  if (bytes.length > MAX_FILE_BYTES) return TOO_LARGE;
  const isUtf16 = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
  const noText = (failure: ReadFailure['failure'], message: string): ReadFailure => ({
    failure,
    message,
    digest: digestOf(bytes),
  });
  if (isUtf16) return noText('encoding', 'the file is saved as UTF-16, and Puppet reads only UTF-8');
  try {
    return utf8.decode(bytes);
  } catch {
    if (bytes.includes(0)) return noText('binary', 'the file is binary');
    return noText('encoding', 'the file is not valid UTF-8, the only encoding that Puppet reads');
  }
}

const TOO_LARGE: ReadFailure = {
  failure: 'too_large',
  message: `the file is larger than pplint's limit of ${MAX_FILE_BYTES / 1024 / 1024} MB`,
};

const DANGLING: ReadFailure = { failure: 'dangling', message: 'it is a link to nothing' };
const SPECIAL: ReadFailure = { failure: 'unreadable', message: 'it is not a regular file' };

function read(path: string): string | ReadFailure {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) return { failure: 'missing', message: 'no such file or directory' };
    if (stats.isDirectory()) return { failure: 'unreadable', message: 'it is a folder, where Puppet expects a file' };
    if (!stats.isFile()) return SPECIAL;
    return stats.size > MAX_FILE_BYTES ? TOO_LARGE : decodeText(fs.readFileSync(path));
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOTDIR';
    return { failure: isMissing ? 'missing' : 'unreadable', message: describeSystemError(error) };
  }
}

function kindOf(entry: fs.Stats | fs.Dirent | undefined): EntryKind | undefined {
  return entry?.isFile() ? 'file' : entry?.isDirectory() ? 'directory' : undefined;
}

function kind(path: string): EntryKind | undefined {
  try {
    return kindOf(fs.statSync(path, { throwIfNoEntry: false }));
  } catch {
    return undefined;
  }
}

function list(directory: string): DirectoryEntry[] {
  const entries: DirectoryEntry[] = [];
  try {
    for (const entry of fs.readdirSync(directory, { withFileTypes: true })) {
      const isLink = entry.isSymbolicLink();
      const entryKind = isLink ? kind(`${directory}/${entry.name}`) : kindOf(entry);
      if (entryKind) entries.push({ name: entry.name, kind: entryKind, isLink });
    }
  } catch {
    return [];
  }
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function obstacles(directory: string): Obstacle[] {
  try {
    return fs.readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
      if (kindOf(entry)) return [];
      const path = joinPath(directory, entry.name);
      return kind(path) ? [] : [{ path, ...(entry.isSymbolicLink() ? DANGLING : SPECIAL) }];
    });
  } catch (error) {
    if (kind(directory) !== 'directory') return [];
    return [{ path: directory, failure: 'unreadable', message: describeSystemError(error) }];
  }
}

function realPath(path: string): string {
  try {
    return toAbsolute(fs.realpathSync.native(path));
  } catch (error) {
    // Links can lead to a place whose name is too long to be told, and that could be anywhere.
    if ((error as NodeJS.ErrnoException).code === 'ENAMETOOLONG') return toAbsolute('/');
    return danglingTarget(path) ?? path;
  }
}

function danglingTarget(path: string): string | undefined {
  try {
    return toAbsolute(fs.readlinkSync(path), parentOf(path));
  } catch {
    return undefined;
  }
}

export const diskHost: Host = { read, kind, list, obstacles, realPath };
