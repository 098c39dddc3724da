// The only way in which the command line writes a file.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { type Failure, UserError } from '@pplint/linter';
import { describeSystemError, diskHost, isInside, relativePath, toAbsolute, upwardFrom } from '@pplint/project';
import { shown } from '../files.ts';
import { Progress } from '../progress.ts';
import { writeAtomically } from './atomically.ts';
import { forEachWhole } from './signals.ts';

export interface Replacement {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** Keeps modes and symlinks. A file that cannot be replaced is left alone, and is among the failures. */
export async function replaceFiles(replacements: readonly Replacement[]): Promise<Failure[]> {
  const failures: Failure[] = [];
  const progress = new Progress();
  let done = 0;
  await forEachWhole(replacements, ({ path, before, after }) => {
    progress.update('Writing', done++, replacements.length);
    try {
      writeAtomically(path, after, () => {
        const now = diskHost.read(path);
        if (now !== before && now !== after) throw new Error('it was changed by something else during this run');
      });
    } catch (error) {
      failures.push({ path, message: `left as it is: ${describeSystemError(error)}` });
    }
  });
  progress.clear();
  return failures;
}

/** Writes a whole file, making its folder. Unless the user named it, ask `refuseOutside` first. Throws a UserError. */
export async function writeFile(path: string, text: string | Uint8Array): Promise<void> {
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    const isDeviceOrPipe = fs.existsSync(path) && !diskHost.kind(path);
    if (isDeviceOrPipe) fs.writeFileSync(path, text);
    else await forEachWhole([path], () => writeAtomically(path, text));
  } catch (error) {
    throw new UserError(`cannot write ${shown(path)}: ${describeSystemError(error)}`);
  }
}

/** A dangling link counts. A file where a folder should be is left for the write to report. */
export function isTaken(path: string): boolean {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** Throws a UserError unless a write to the path stays in the root's own files, wherever links lead. */
export function refuseOutside(root: string, path: string): void {
  const refuse = (reason: string): never => {
    throw new UserError(`${shown(path)} is not written, since ${reason}`);
  };
  if (!isInside(root, path)) refuse('it lies outside the repository');
  const nearest = [...upwardFrom(path)].find(isTaken)!;
  if (!fs.existsSync(nearest)) refuse(`${shown(nearest)} is a link to nothing`);
  const [realRoot, target] = [
    diskHost.realPath(root),
    toAbsolute(relativePath(nearest, path), diskHost.realPath(nearest)),
  ];
  if (!isInside(realRoot, target)) refuse('a link leads it out of the repository');
  if (/(^|\/)\.git(\/|$)/i.test(relativePath(realRoot, target))) refuse("it lies in git's own folder");
}
