import { UserError } from '@pplint/linter';
import { diskHost, type Host, type Project, toAbsolute } from '@pplint/project';
import { commitNamed } from '../compare/revisions.ts';
import { cwd, workTreeOf } from '../files.ts';
import { git } from '../git/git.ts';
import { Repository } from '../git/repository.ts';
import type { ControlBranch } from './fetcher.ts';

/** CI checks out a commit, and names its branch in one of these. */
const BRANCH_IN_CI = ['GITHUB_HEAD_REF', 'GITHUB_REF_NAME', 'CI_COMMIT_REF_NAME', 'CHANGE_BRANCH', 'BRANCH_NAME'];

/** The files as that revision has them. */
export function hostAt(revision: string): Host {
  const top = workTreeOf(cwd);
  const commit = top && commitNamed(top, revision)?.id;
  if (!commit) {
    const hint = diskHost.kind(toAbsolute(revision)) ? '; to install for a folder, run pplint install in it' : '';
    throw new UserError(`'${revision}' is no revision of a git repository here${hint}`);
  }
  const repository = new Repository(top!);
  return repository.hostOf(repository.treeOf(commit));
}

function branchAt(top: string | undefined, revision: string): string | undefined {
  if (!top) return undefined;
  const name = git(top, ['rev-parse', '--symbolic-full-name', '--revs-only', revision]).toString();
  return /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(name)?.[1];
}

export function controlBranchOf(project: Project, revision: string | undefined): ControlBranch {
  const top = workTreeOf(project.root);
  const ofRevision = revision && branchAt(top, revision);
  if (ofRevision) return { name: ofRevision, recordedAs: ofRevision };
  const recordedAs = project.controlRef();
  if (!recordedAs.startsWith(':')) return { name: recordedAs, recordedAs };
  return { name: branchAt(top, 'HEAD') ?? BRANCH_IN_CI.map((name) => process.env[name]).find(Boolean), recordedAs };
}
