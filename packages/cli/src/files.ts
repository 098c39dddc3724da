// The only place where the command line writes a file.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '@pplint/linter';
import { describeSystemError, diskHost, relativePath, toAbsolute } from '@pplint/project';

export const cwd = toAbsolute('.');

/** A path as the user sees it. */
export const shown = (path: string): string => relativePath(cwd, path);

function keepOwner(descriptor: number, { uid, gid }: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root can give a file away, and an editor's save has the same limit.
  }
}

/** Writes beside the file and renames, so that a kill or a full disk leaves the old text whole. */
function writeAtomically(path: string, text: string, beforeRename?: () => void): void {
  const target = diskHost.realPath(path);
  const old = fs.statSync(target, { throwIfNoEntry: false });
  if (old) {
    // A rename would not ask the file for permission, and root is never refused.
    if ((old.mode & 0o222) === 0) throw new Error('the file is read-only');
    fs.accessSync(target, fs.constants.W_OK);
  }
  const temporary = join(dirname(target), `.pplint-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const descriptor = fs.openSync(temporary, 'wx', old?.mode);
  try {
    try {
      if (old) {
        keepOwner(descriptor, old);
        fs.fchmodSync(descriptor, old.mode);
      }
      fs.writeFileSync(descriptor, text);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    beforeRename?.();
    fs.renameSync(temporary, target);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** Replaces `before` with `after`, keeping mode and symlink. If it cannot, it leaves the file alone and says why. */
export function replaceFile(path: string, before: string, after: string): string | undefined {
  try {
    writeAtomically(path, after, () => {
      const now = diskHost.read(path);
      if (now !== before && now !== after) throw new Error('it was changed by something else during this run');
    });
    return undefined;
  } catch (error) {
    return `left as it is: ${describeSystemError(error)}`;
  }
}

/** `--output-file site.pp` is a forgotten value, and must not cost the manifest. */
export function refuseAsReport(path: string): void {
  const kind = diskHost.kind(toAbsolute(path));
  if (kind === 'directory') throw new UserError(`cannot write a report to '${path}': it is a folder`);
  if (kind && /\.(e?pp|erb|e?ya?ml)$/.test(path)) throw new UserError(`refusing to overwrite ${path} with a report`);
}

/** Writes a report or another file that the user named, making its folder. Throws a UserError. */
export function writeFile(path: string, text: string): void {
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    const isDeviceOrPipe = fs.existsSync(path) && !diskHost.kind(path);
    if (isDeviceOrPipe) fs.writeFileSync(path, text);
    else writeAtomically(path, text);
  } catch (error) {
    throw new UserError(`cannot write ${shown(path)}: ${describeSystemError(error)}`);
  }
}
