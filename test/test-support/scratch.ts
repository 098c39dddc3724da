// Scratch folders, and running programs in them.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const ROOT = path.resolve(fileURLToPath(new URL('../..', import.meta.url)));
export const BUNDLE = path.join(ROOT, 'dist/pplint.js');

export interface RunOptions {
  input?: string | Uint8Array;
  env?: Record<string, string | undefined>;
}

/** What the shell or CI that runs the tests may have set, and that changes pplint's output. */
const UNSET = {
  GITHUB_ACTION: undefined,
  CODECLIMATE_REPORT_FILE: undefined,
  FORCE_COLOR: undefined,
  NO_COLOR: undefined,
};

export class Folder {
  readonly path: string;

  constructor(directory: string) {
    this.path = directory;
  }

  at(name: string) {
    return path.join(this.path, name);
  }

  read(name: string) {
    return fs.readFileSync(this.at(name), 'utf8');
  }

  write(files: Record<string, string | Uint8Array>) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.at(name)), { recursive: true });
      fs.writeFileSync(this.at(name), content);
    }
    return this;
  }

  async run(program: string, args: string[], { input = '', env }: RunOptions = {}) {
    const child = spawn(program, args, { cwd: this.path, env: { ...process.env, ...UNSET, ...env } });
    // A program may exit without reading its input.
    child.stdin.on('error', () => {}).end(input);
    const exit = new Promise<number | null>((resolve, reject) => child.on('close', resolve).on('error', reject));
    const [code, stdout, stderr] = await Promise.all([exit, text(child.stdout), text(child.stderr)]);
    return { code, stdout, stderr };
  }

  /** Runs the bundle, apart from the user's own rc file and cache. A string is split at spaces. */
  pplint(args: string | string[] = [], { input, env }: RunOptions = {}) {
    const home = `${this.path}.home`;
    const list = typeof args === 'string' ? args.split(' ') : args;
    return this.run(process.execPath, [BUNDLE, ...list], {
      input,
      env: { HOME: home, PPLINT_CACHE_DIR: home, ...env },
    });
  }
}

/** Call it once at the top of a test file. It gives a function that makes folders, which go when the file is done. */
export function scratchFolders() {
  const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pplint-test-')));
  afterAll(() => fs.rmSync(parent, { recursive: true, force: true }), 60_000);
  return (files: Record<string, string | Uint8Array> = {}) =>
    new Folder(fs.mkdtempSync(path.join(parent, 'repo-'))).write(files);
}
