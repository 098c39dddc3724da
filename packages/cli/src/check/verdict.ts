import { counted } from '@pplint/base/wording';
import { failsRun, type Finding, type PuppetLintOutput } from '@pplint/linter';
import { isError } from '../reporters/text.ts';
import type { ChangeResult } from './change.ts';

interface Verdict {
  readonly toShow: readonly Finding[];
  readonly fails: boolean;
  readonly remarks: readonly string[];
}

/** Accepted errors still fail nodes, so no run is silent about them. */
function describeAccepted(accepted: readonly Finding[]): string {
  const errors = accepted.filter(isError).length;
  const among = errors > 0 ? `, with ${counted(errors, 'error')}; --no-baseline shows them` : '';
  return `The baseline accepts ${counted(accepted.length, 'older finding')}${among}.`;
}

export function verdictOn(
  { findings, accepted, older, sessions }: ChangeResult,
  fixed: readonly Finding[],
  { errorLevel = 'all', showIgnored = false }: PuppetLintOutput,
  exitZero: boolean,
): Verdict {
  const isAtLevel = ({ severity }: Finding): boolean => errorLevel === 'all' || errorLevel === severity;
  const open = findings.filter(({ ignored }) => !ignored);
  const counting = open.filter((finding) => !older?.has(finding));
  const failing = exitZero ? [] : counting.filter((finding) => failsRun(finding, sessions));
  const fails = failing.length > 0;
  const hidden = open.filter((finding) => !isAtLevel(finding)).length;
  const fixedFiles = new Set(fixed.map(({ path }) => path)).size;
  const remarks = [
    fixedFiles > 0 && `Fixed ${counted(fixed.length, 'finding')} in ${counted(fixedFiles, 'file')}.`,
    accepted.length > 0 && describeAccepted(accepted),
    open.length > counting.length &&
      `The commit has no part in ${counted(open.length - counting.length, 'finding')} here, and does not fail for that.`,
    hidden > 0 && `--error-level hides ${counted(hidden, 'other finding')}.`,
    fails &&
      !failing.some(isError) &&
      `This run fails for ${counted(failing.length, 'warning')}, as fail_on or fail-on-warnings asks.`,
  ];
  return {
    toShow: findings.filter((finding) => (finding.ignored ? showIgnored : isAtLevel(finding))),
    fails,
    remarks: remarks.filter((remark) => remark !== false),
  };
}
