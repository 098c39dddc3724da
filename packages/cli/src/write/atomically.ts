import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { diskHost } from '@pplint/project';

const TEMPORARY = /^\.pplint-(\d+)-[0-9a-z]*\.tmp$/;
/** No write takes this long, so the process that has the id is another one. */
const ABANDONED_AFTER_MS = 60_000;

const swept = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what a run left that had no chance to tidy up. That run's file is still to be written, so we come by. */
function sweep(directory: string): void {
  if (swept.has(directory)) return;
  swept.add(directory);
  for (const { name } of diskHost.list(directory)) {
    const pid = TEMPORARY.exec(name)?.[1];
    if (pid === undefined) continue;
    const path = join(directory, name);
    try {
      if (!isRunning(Number(pid)) || fs.statSync(path).mtimeMs < Date.now() - ABANDONED_AFTER_MS) fs.unlinkSync(path);
    } catch {
      // It is another user's, or another run was quicker.
    }
  }
}

function keepOwner(descriptor: number, { uid, gid }: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root can give a file away, and an editor's save has the same limit.
  }
}

/** Writes beside the file and renames, so that a kill or a full disk leaves the old text whole. */
export function writeAtomically(path: string, text: string | Uint8Array, beforeRename?: () => void): void {
  const target = diskHost.realPath(path);
  const old = fs.statSync(target, { throwIfNoEntry: false });
  if (old) {
    // A rename would not ask the file for permission, and root is never refused.
    if ((old.mode & 0o222) === 0) throw new Error('the file is read-only');
    fs.accessSync(target, fs.constants.W_OK);
  }
  sweep(dirname(target));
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
