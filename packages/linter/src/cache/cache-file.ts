import fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';

const UNUSED_FOR_MS = 30 * 24 * 60 * 60 * 1000;
/** Writing takes a moment, so a temporary file of this age was left by a killed run. */
const ABANDONED_FOR_MS = 60 * 1000;
const CACHE_NAME = /^[0-9a-f]{8}\.bin(\.\d+)?$/;

/** Outside the repository, so that a check leaves no trace in it. */
function cacheDirectory(): string {
  const { PPLINT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return PPLINT_CACHE_DIR || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'pplint');
}

const pathFor = (key: string): string => join(cacheDirectory(), `${crc32(key).toString(16).padStart(8, '0')}.bin`);

/** A chunk is its length, its checksum and its bytes. The first is the index, and tells where the others start. */
const FRAME_BYTES = 8;

function framed(bytes: Uint8Array): Uint8Array[] {
  const frame = Buffer.allocUnsafe(FRAME_BYTES);
  frame.writeUInt32LE(bytes.length, 0);
  frame.writeUInt32LE(crc32(bytes), 4);
  return [frame, bytes];
}

interface Head<Index> {
  readonly key: string;
  readonly version: string;
  readonly index: Index;
  readonly valueStarts: Uint32Array;
}

/** Values as they lie in a file, with where each starts and the last ends. */
interface Values {
  readonly bytes: Uint8Array;
  readonly starts: Uint32Array;
}

const NO_VALUES: Values = { bytes: new Uint8Array(), starts: Uint32Array.of(0) };

/** An index, and values that are read only when they are wanted. It stays whole if another run replaces the file. */
export class CacheFile<Index> {
  readonly index: Index;
  readonly #descriptor: number;
  readonly #valuesStart: number;
  readonly #valueStarts: Uint32Array;

  private constructor(descriptor: number, head: Head<Index>, valuesStart: number) {
    this.index = head.index;
    this.#descriptor = descriptor;
    this.#valueStarts = head.valueStarts;
    this.#valuesStart = valuesStart;
  }

  /** Undefined unless it was written for exactly this key and version. */
  static open<Index>(key: string, version: string): CacheFile<Index> | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(pathFor(key), 'r');
      const frame = Buffer.alloc(FRAME_BYTES);
      fs.readSync(descriptor, frame, 0, FRAME_BYTES, 0);
      const end = FRAME_BYTES + frame.readUInt32LE(0);
      const head: Head<Index> = deserialize(readChunk(descriptor, 0, Math.min(end, fs.fstatSync(descriptor).size))!);
      if (head.key === key && head.version === version) return new CacheFile(descriptor, head, end);
    } catch {
      // Missing or damaged: the run does without.
    }
    if (descriptor !== undefined) fs.closeSync(descriptor);
    return undefined;
  }

  /** Undefined if it is damaged. */
  value(position: number): Buffer | undefined {
    const [start = 0, end = 0] = this.#valueStarts.subarray(position, position + 2);
    return readChunk(this.#descriptor, this.#valuesStart + start, this.#valuesStart + end);
  }

  /** Unchecked: one that is damaged is found out when it is wanted. */
  values(): Values {
    const bytes = Buffer.alloc(this.#valueStarts.at(-1)!);
    fs.readSync(this.#descriptor, bytes, 0, bytes.length, this.#valuesStart);
    return { bytes, starts: this.#valueStarts };
  }

  close(): void {
    fs.closeSync(this.#descriptor);
  }
}

function readChunk(descriptor: number, start: number, end: number): Buffer | undefined {
  const chunk = Buffer.allocUnsafe(end - start);
  if (fs.readSync(descriptor, chunk, 0, chunk.length, start) !== chunk.length) return undefined;
  const bytes = chunk.subarray(FRAME_BYTES);
  return chunk.readUInt32LE(4) === crc32(bytes) ? bytes : undefined;
}

/** The values follow those that are `kept`. */
export function writeCacheFile(
  key: string,
  version: string,
  index: unknown,
  values: readonly Uint8Array[],
  kept = NO_VALUES,
): void {
  let end = kept.bytes.length;
  const valueStarts = Uint32Array.from([...kept.starts, ...values.map(({ length }) => (end += FRAME_BYTES + length))]);
  const head = serialize({ key, version, index, valueStarts } satisfies Head<unknown>);
  try {
    const path = pathFor(key);
    fs.mkdirSync(cacheDirectory(), { recursive: true, mode: 0o700 });
    removeUnused();
    const bytes = Buffer.concat([...framed(head), kept.bytes, ...values.flatMap(framed)]);
    fs.writeFileSync(`${path}.${process.pid}`, bytes, { flag: 'wx' });
    fs.renameSync(`${path}.${process.pid}`, path);
  } catch {
    // A cache that cannot be written costs time and nothing else.
  }
}

function removeUnused(): void {
  for (const name of fs.readdirSync(cacheDirectory()).filter((entry) => CACHE_NAME.test(entry))) {
    const path = join(cacheDirectory(), name);
    const modified = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (modified < Date.now() - (name.endsWith('.bin') ? UNUSED_FOR_MS : ABANDONED_FOR_MS))
      fs.rmSync(path, { force: true });
  }
}
