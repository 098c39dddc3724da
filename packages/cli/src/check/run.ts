import type { CheckOptions, CheckResult, CheckSubject, Linter, Settings } from '@pplint/linter';
import { diskHost, MemoryHost } from '@pplint/project';
import { openLinter } from '../open.ts';
import { ThreadPool } from '../pool/pool.ts';
import { Progress } from '../progress.ts';
import { stagedCommit } from './change.ts';
import type { CheckValues } from './options.ts';
import { type AtCommit, hostOfCommit, openRevision, type OpenRevision, type Revision } from './revisions.ts';

/** All that it takes to open the same linter again. */
interface Setup {
  readonly values: CheckValues;
  readonly settings: Settings;
  /** The text of standard input, by its path. */
  readonly unsaved?: Readonly<Record<string, string>> | undefined;
  /** The files are those of git's index, which the disk has otherwise. */
  readonly isStaged?: boolean | undefined;
  /** The files are those of this commit. */
  readonly commit?: AtCommit | undefined;
  readonly only?: CheckOptions['only'];
}

interface WorkerSetup extends Setup {
  readonly admitted: readonly string[];
  readonly revision: Revision | undefined;
}

const ACTIVITIES = { files: 'Checking files', catalogs: 'Evaluating catalogs' };

/** Checks in the pool, and shows its progress. A later check of another revision reads the cache and does not write it. */
export async function runCheck(
  linter: Linter,
  paths: readonly string[],
  setup: Setup,
  other?: OpenRevision,
): Promise<CheckResult> {
  const workerSetup: WorkerSetup = { ...setup, admitted: linter.admitted, revision: other?.revision };
  const pool = new ThreadPool<CheckSubject>('check', workerSetup);
  const progress = new Progress();
  try {
    return await (other?.linter ?? linter).check(paths, {
      // Reading and writing the cache would take longer than checking a few hosts.
      cache: !setup.values['no-cache'] && !setup.only && (other && !other.isFirst ? 'read' : true),
      pool,
      only: setup.only,
      onProgress({ phase, done, total }) {
        // A check with a custom rule may pass the pool by.
        if (done === 1) pool.tuneFor(total);
        progress.update(`${ACTIVITIES[phase]}${other ? ' for comparison' : ''}`, done, total);
      },
    });
  } finally {
    pool.close();
    progress.clear();
  }
}

function sourceOf({ unsaved, isStaged, commit }: Setup): Parameters<typeof openLinter>[2] {
  if (commit) return { host: hostOfCommit(commit), isOffDisk: true };
  return isStaged ? stagedCommit([]) : { host: unsaved ? new MemoryHost(unsaved, diskHost) : diskHost };
}

export function openInWorker(setup: WorkerSetup): Linter['taskFor'] {
  const { values, settings, admitted, revision } = setup;
  const own = openLinter(values, settings, sourceOf(setup));
  own.admit(admitted);
  const linter = revision ? openRevision(revision, own).linter : own;
  return (subject) => linter.taskFor(subject);
}
