import fs from 'node:fs';
import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UserError } from '@pplint/linter';
import { diskHost, isInside, joinPath, parentOf } from '@pplint/project';
import type { ReadEntry } from 'tar';

const MAX_MEGABYTES = 500;
const MAX_ENTRIES = 50_000;
/** What stands in for a link's target if that is not in the module. The server may have it, so it must not seem absent. */
const NOWHERE = '.not-in-the-module';

const tooLarge = (): UserError => new UserError(`it unpacks to more than pplint's limit of ${MAX_MEGABYTES} MB`);

/** Throws unless the path stays below the folder, on any system. */
function partsOf(path: string): string[] {
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  const isOdd = /^\/|(?:^|[\\/])\.\.(?:[\\/]|$)/.test(path) || (process.platform === 'win32' && /[:\\]/.test(path));
  if (isOdd) throw new UserError(`its archive has a path that leads out of its folder: ${path}`);
  return parts;
}

export interface Unpacking {
  /** Where an entry goes, by the parts of its path. No parts leave it out. */
  readonly place: (parts: readonly string[]) => readonly string[];
  /** Which folder of those that were written is the module. */
  readonly moduleIn: (top: string) => string;
}

/** Writes files and folders as they come, and links at the end, so that nothing is written through one. */
class Unpacker {
  readonly #top: string;
  readonly #place: Unpacking['place'];
  readonly #folders = new Set<string>();
  readonly #links = new Map<string, string>();
  #open: number | undefined;
  #entries = 0;
  #bytes = 0;

  constructor(top: string, place: Unpacking['place']) {
    this.#top = top;
    this.#place = place;
  }

  take(entry: ReadEntry): void {
    if (++this.#entries > MAX_ENTRIES)
      throw new UserError(`it has more than pplint's limit of ${MAX_ENTRIES.toLocaleString('en-US')} files`);
    this.#count(entry.size);
    const path = this.#pathOf(entry.path);
    if (path === undefined) return void entry.resume();
    this.#makeFolder(entry.type === 'Directory' ? path : parentOf(path));
    if (entry.type === 'SymbolicLink') this.#links.set(path, entry.linkpath ?? NOWHERE);
    else if (entry.type === 'Link') this.#copy(this.#pathOf(entry.linkpath ?? ''), path);
    else if (/^(?:Old|Contiguous)?File$/.test(entry.type)) {
      const file = (this.#open = fs.openSync(path, 'w'));
      entry.on('end', () => this.close()).on('data', (chunk: Buffer) => fs.writeFileSync(file, chunk));
    }
    entry.resume();
  }

  close(): void {
    const file = this.#open;
    this.#open = undefined;
    if (file !== undefined) fs.closeSync(file);
  }

  /** Makes the links that lie in the module. */
  linkIn(module: string): void {
    const made = [...this.#links].filter(([path, target]) => isInside(module, path) && link(target, path));
    const real = diskHost.realPath(module);
    for (const [path] of made.filter(([each]) => !diskHost.kind(each) || !isInside(real, diskHost.realPath(each)))) {
      fs.unlinkSync(path);
      link(NOWHERE, path);
    }
  }

  #pathOf(written: string): string | undefined {
    const parts = this.#place(partsOf(written));
    return parts.length > 0 ? joinPath(this.#top, parts.join('/')) : undefined;
  }

  #count(bytes: number): void {
    if ((this.#bytes += bytes) > MAX_MEGABYTES * 2 ** 20) throw tooLarge();
  }

  #copy(from: string | undefined, to: string): void {
    if (from === undefined || diskHost.kind(from) !== 'file') return void this.#links.set(to, NOWHERE);
    this.#count(fs.statSync(from).size);
    fs.copyFileSync(from, to);
  }

  #makeFolder(path: string): void {
    if (!this.#folders.has(path)) fs.mkdirSync(path, { recursive: true });
    this.#folders.add(path);
  }
}

/** False if a file has its name, or if links take a right that the user lacks, as on Windows. */
function link(target: string, path: string): boolean {
  try {
    fs.symlinkSync(target, path);
    return true;
  } catch (error) {
    if (/^(?:EEXIST|EPERM)$/.test((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}

export const gunzipped = (archive: Buffer): Readable =>
  Readable.from([archive]).pipe(createGunzip({ chunkSize: 256 * 1024 }));

/** Unpacks a tar stream into a new folder, and gives the module's. Throws a UserError, or the system's. */
export async function unpack(tar: Readable, top: string, { place, moduleIn }: Unpacking): Promise<string> {
  const { Parser } = await import('tar');
  const unpacker = new Unpacker(top, place);
  const parser = new Parser({ strict: true, onReadEntry: (entry) => unpacker.take(entry) });
  let damage: Error | undefined;
  parser.on('error', (error: Error) => (damage ??= error));
  let size = 0;
  try {
    fs.mkdirSync(top);
    for await (const chunk of tar as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_MEGABYTES * 2 ** 20) throw tooLarge();
      parser.write(chunk);
      if (damage) break;
    }
    parser.end();
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    damage = error as Error;
  } finally {
    unpacker.close();
  }
  if (damage) throw new UserError(`its archive is damaged: ${damage.message.replace(/^TAR_\w+: /, '')}`);
  const module = moduleIn(top);
  unpacker.linkIn(module);
  return module;
}
