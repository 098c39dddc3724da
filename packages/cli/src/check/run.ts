import type { CheckResult, Linter, Progress as Step, Settings, Share, ShareOutcome } from '@pplint/linter';
import { openLinter } from '../open.ts';
import { Progress } from '../progress.ts';
import { doJob, inSecondThread, mayUseSecondThread } from '../second-thread.ts';
import { tuneFor } from '../tuning.ts';
import type { CheckValues } from './options.ts';

/** All that it takes to open the same linter again. */
interface Setup {
  readonly values: CheckValues;
  readonly settings: Settings;
}

const STEPS_BETWEEN_REPORTS = 20;

/** Shows its progress. Text that is not on disk is hidden from a second thread. */
export function runCheck(
  linter: Linter,
  paths: readonly string[],
  setup: Setup,
  isAllOnDisk: boolean,
): Promise<CheckResult> {
  const progress = new Progress();
  const show = ({ phase, done, total }: Step): void =>
    progress.update(phase === 'files' ? 'Checking files' : 'Evaluating catalogs', done, total);
  let isTuned = false;
  const inOtherThread = async (share: Share): Promise<ShareOutcome | undefined> => {
    if (!mayUseSecondThread()) return undefined;
    isTuned = true;
    return inSecondThread('check', { ...setup, share }, show);
  };
  return linter
    .check(paths, {
      cache: !setup.values['no-cache'],
      inOtherThread: isAllOnDisk ? inOtherThread : undefined,
      onProgress(step) {
        if (!isTuned && step.done === 1) tuneFor(step.total);
        show(step);
      },
    })
    .finally(() => progress.clear());
}

export const runShare = (): Promise<0> =>
  doJob(({ values, settings, share }: Setup & { readonly share: Share }, report) =>
    openLinter(values, settings).checkShare(share, {
      cache: !values['no-cache'],
      onProgress({ phase, done, total }) {
        if (done % STEPS_BETWEEN_REPORTS === 0) report({ phase, done, total });
      },
    }),
  );
