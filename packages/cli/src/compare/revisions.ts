// Which two states of the repository the operands mean.
import { UserError } from '@pplint/linter';
import { diskHost, toAbsolute } from '@pplint/project';
import { cwd, workTreeOf } from '../files.ts';
import { commitsOf, git } from '../git/git.ts';

export interface Commit {
  /** As the user would know it. */
  readonly name: string;
  readonly id: string;
}

export interface Revisions {
  readonly top: string;
  readonly base: Commit;
  /** Undefined for the working tree. */
  readonly head: Commit | undefined;
}

/** In these, CI names the branch that a request is to be merged into. */
const TARGET_IN_CI = ['GITHUB_BASE_REF', 'CI_MERGE_REQUEST_TARGET_BRANCH_NAME', 'CHANGE_TARGET'];
const USUAL_BRANCHES = ['production', 'main', 'master'];

export function commitNamed(top: string, name: string): Commit | undefined {
  const [id] = /^-|\n/.test(name) ? [] : commitsOf(top, [name]);
  return id ? { name, id } : undefined;
}

const isShallow = (top: string): boolean => git(top, ['rev-parse', '--is-shallow-repository']).includes('true');

function howToFetch(name: string): string {
  const branch = name.replace(/^origin\/|[~^@].*/g, '');
  if (/^(?:HEAD)?$/.test(branch)) return 'fetch its history with `git fetch --unshallow`';
  if (/^[0-9a-f]{7,}$/.test(branch))
    return 'fetch its history with `git fetch --unshallow`, or the commit by its full id';
  return `fetch it with \`git fetch --unshallow origin ${branch}:refs/remotes/origin/${branch}\`, and name it origin/${branch}`;
}

function existingCommit(top: string, name: string): Commit {
  const commit = commitNamed(top, name);
  if (commit) return commit;
  if (commitNamed(top, `origin/${name}`))
    throw new UserError(`'${name}' is no revision of this repository; did you mean origin/${name}?`);
  if (isShallow(top)) throw new UserError(`this clone is shallow, and lacks '${name}'; ${howToFetch(name)}`);
  throw new UserError(`'${name}' is no revision of this repository`);
}

function defaultBranch(top: string): Commit {
  const target = TARGET_IN_CI.map((name) => process.env[name]).find(Boolean);
  if (target) return commitNamed(top, target) ?? existingCommit(top, `origin/${target}`);
  const names = ['origin/HEAD', ...USUAL_BRANCHES.map((name) => `origin/${name}`), ...USUAL_BRANCHES];
  for (const name of names) {
    const commit = commitNamed(top, name);
    if (commit && name !== 'origin/HEAD') return commit;
    if (commit) return { ...commit, name: git(top, ['rev-parse', '--abbrev-ref', name]).toString().trim() };
  }
  if (isShallow(top)) throw new UserError(`this clone is shallow, and lacks the default branch; ${howToFetch('main')}`);
  throw new UserError('it is not known which is the default branch; name the base, as in: pplint diff HEAD');
}

function mergeBase(top: string, branch: Commit, head: Commit): Commit {
  try {
    const id = git(top, ['merge-base', branch.id, head.id]).toString().trim();
    return { id, name: id === branch.id ? branch.name : `the merge base with ${branch.name}` };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const remedy = isShallow(top) ? ` in this shallow clone; ${howToFetch('HEAD')}` : '';
    throw new UserError(`${head.name} and ${branch.name} have no commit in common${remedy}`);
  }
}

const RANGE = /^(.*?)(\.\.\.?)(.*)$/;

const LIKE_A_BRANCH = /^(?:origin\/)?\w[\w-]*(?:[~^]\d*)*$/;

/** A branch that is misspelt or not fetched must not pass for a deleted file, which would reach nothing. */
const isMissingRevision = (name: string): boolean =>
  LIKE_A_BRANCH.test(name) && git(cwd, ['rev-list', '-1', '--all', '--', name]).length === 0;

/** Whether operands that could be files are revisions. A file of the same name comes first. */
export function namesRevision([first]: readonly string[]): boolean {
  const top = first === undefined || diskHost.kind(toAbsolute(first)) ? undefined : workTreeOf(cwd);
  try {
    if (top === undefined) return false;
    return commitNamed(top, RANGE.exec(first!)?.[1] || first!) !== undefined || isMissingRevision(first!);
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/** As for `git diff`: `A`, `A B`, `A..B`, or `A...B` for what B has done since it left A. */
export function revisionsOf(operands: readonly string[]): Revisions {
  const top = workTreeOf(cwd);
  if (!top) throw new UserError('revisions can be compared only in a git repository');
  if (operands.length > 2) throw new UserError(`unexpected argument '${operands[2]}'`);
  const [first, second] = operands;
  const commit = (name: string | undefined): Commit => existingCommit(top, name || 'HEAD');
  if (first === undefined) return { top, base: mergeBase(top, defaultBranch(top), commit('')), head: undefined };
  const [, from, dots, to] = (second === undefined && RANGE.exec(first)) || [];
  if (!dots) return { top, base: commit(first), head: second === undefined ? undefined : commit(second) };
  return { top, base: dots === '..' ? commit(from) : mergeBase(top, commit(from), commit(to)), head: commit(to) };
}
