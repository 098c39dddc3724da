import fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';

const UNUSED_FOR_MS = 30 * 24 * 60 * 60 * 1000;
const CACHE_NAME = /^[0-9a-f]{8}\.bin(\.\d+)?$/;

/** Outside the repository, so that a check leaves no trace in it. */
function cacheDirectory(): string {
  const { PPLINT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return PPLINT_CACHE_DIR || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'pplint');
}

const pathFor = (key: string): string => join(cacheDirectory(), `${crc32(key).toString(16).padStart(8, '0')}.bin`);

/** Undefined unless a whole file was written for exactly this key and version. */
export function readCacheFile<Content>(key: string, version: string): Content | undefined {
  try {
    const bytes = fs.readFileSync(pathFor(key));
    const body = bytes.subarray(4);
    if (bytes.readUInt32LE(0) !== crc32(body)) return undefined;
    const stored: { key: string; version: string; content: Content } = deserialize(body);
    return stored.key === key && stored.version === version ? stored.content : undefined;
  } catch {
    return undefined;
  }
}

export function writeCacheFile(key: string, version: string, content: unknown): void {
  const body = serialize({ key, version, content });
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(body));
  try {
    const path = pathFor(key);
    fs.mkdirSync(cacheDirectory(), { recursive: true, mode: 0o700 });
    if (!fs.existsSync(path)) removeUnused();
    fs.writeFileSync(`${path}.${process.pid}`, Buffer.concat([checksum, body]));
    fs.renameSync(`${path}.${process.pid}`, path);
  } catch {
    // A cache that cannot be written costs time and nothing else.
  }
}

function removeUnused(): void {
  for (const name of fs.readdirSync(cacheDirectory()).filter((entry) => CACHE_NAME.test(entry))) {
    const path = join(cacheDirectory(), name);
    const modified = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (modified < Date.now() - UNUSED_FOR_MS) fs.rmSync(path, { force: true });
  }
}
