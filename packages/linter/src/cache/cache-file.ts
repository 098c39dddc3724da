import fs from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { cacheFolder } from '@pplint/project';

/** A hash of the sources, set by the build. */
declare const BUILD_ID: string | undefined;
const VERSION = typeof BUILD_ID === 'string' ? BUILD_ID : 'unbundled';

const UNUSED_FOR_MS = 30 * 24 * 60 * 60 * 1000;
/** Writing takes a moment, so a temporary file of this age was left by a killed run. */
const ABANDONED_FOR_MS = 60 * 1000;
const CACHE_NAME = /^[0-9a-f]{8}\.bin(\.\d+)?$/;

const pathFor = (key: string): string => join(cacheFolder(), `${crc32(key).toString(16).padStart(8, '0')}.bin`);

/** A file starts with a checksum of its content, key and build, so a damaged file or another build's is rejected. */
const CHECKSUM_BYTES = 4;

const checksumOf = (key: string, bytes: Uint8Array): number => crc32(bytes, crc32(`${VERSION} ${key}`));

/** Undefined if there is none for this key and build, or if it is damaged. */
export function readCacheFile<Content>(key: string): Content | undefined {
  try {
    const file = fs.readFileSync(pathFor(key));
    const bytes = file.subarray(CHECKSUM_BYTES);
    if (file.readUInt32LE(0) !== checksumOf(key, bytes)) return undefined;
    const stored = deserialize(bytes) as { key: string; content: Content };
    return stored.key === key ? stored.content : undefined;
  } catch {
    return undefined;
  }
}

/** Writes a temporary file and renames it, so a run that reads meanwhile never sees half a file. */
export function writeCacheFile(key: string, content: unknown): void {
  const bytes = serialize({ key, content });
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(checksumOf(key, bytes));
  try {
    const path = pathFor(key);
    const temporary = `${path}.${process.pid}`;
    fs.mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    removeUnused();
    fs.writeFileSync(temporary, checksum, { flag: 'wx' });
    fs.appendFileSync(temporary, bytes);
    fs.renameSync(temporary, path);
  } catch {
    // A cache that cannot be written costs time and nothing else.
  }
}

function removeUnused(): void {
  for (const name of fs.readdirSync(cacheFolder()).filter((entry) => CACHE_NAME.test(entry))) {
    const path = join(cacheFolder(), name);
    const modified = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (modified < Date.now() - (name.endsWith('.bin') ? UNUSED_FOR_MS : ABANDONED_FOR_MS))
      fs.rmSync(path, { force: true });
  }
}
