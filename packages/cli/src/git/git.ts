import { UserError } from '@pplint/linter';
import { describeSystemError } from '@pplint/project';

/**
 * Runs the user's git at the top of a work tree, and gives its output. The environment is passed on, since that is how
 * git tells a hook which index it is committing. Throws a UserError.
 */
export function git(top: string, args: readonly string[], input = ''): Buffer {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout, stderr, error } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: top,
    input,
    maxBuffer: Infinity,
    // A partial clone would ask its server for what it lacks.
    env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' },
  });
  if (status === 0) return stdout;
  const [reason, ...more] = (error ? describeSystemError(error) : stderr.toString().trim()).split('\n');
  throw new UserError(`git ${args[0]} failed: ${reason}`, ...more);
}

/** The records that a command prints under `-z`. */
export const gitRecords = (top: string, [command, ...args]: readonly string[]): string[] =>
  git(top, [command!, '-z', ...args])
    .toString()
    .split('\0')
    .slice(0, -1);

/** The ids of those of the revisions that exist. */
export function commitsOf(top: string, revisions: readonly string[]): string[] {
  const answers = git(top, ['cat-file', '--batch-check'], revisions.map((name) => `${name}^{commit}\n`).join(''));
  return answers.toString().match(/^[0-9a-f]+(?= commit )/gm) ?? [];
}

/** By id. One that git lacks is left out. */
export function readBlobs(top: string, ids: readonly string[]): Map<string, Buffer> {
  const output = git(top, ['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
  const blobs = new Map<string, Buffer>();
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const [id, , size] = output.toString('latin1', at, start - 1).split(' ');
    if (size !== undefined) blobs.set(id!, output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}
