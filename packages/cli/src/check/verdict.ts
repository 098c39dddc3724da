import { counted } from '@pplint/base/wording';
import type { Finding, PuppetLintOutput } from '@pplint/linter';
import { isError } from '../reporters/text.ts';

interface Run {
  /** What the baseline, if there is one, lets through. */
  readonly findings: readonly Finding[];
  /** How many it held back. */
  readonly accepted: number;
  /** Those that the commit has no part in. */
  readonly older?: ReadonlySet<Finding> | undefined;
  readonly fixed: readonly Finding[];
}

interface Verdict {
  readonly toShow: readonly Finding[];
  readonly fails: boolean;
  readonly remarks: readonly string[];
}

export function verdictOn(
  { findings, accepted, older, fixed }: Run,
  output: PuppetLintOutput,
  exitZero: boolean,
): Verdict {
  const { errorLevel = 'all', showIgnored = false, failOnWarnings = false } = output;
  const isAtLevel = ({ severity }: Finding): boolean => errorLevel === 'all' || errorLevel === severity;
  const open = findings.filter(({ ignored }) => !ignored);
  const counting = open.filter((finding) => !older?.has(finding));
  const hasErrors = counting.some(isError);
  const fails = !exitZero && (hasErrors || (failOnWarnings && counting.some(({ severity }) => severity === 'warning')));
  const hidden = open.filter((finding) => !isAtLevel(finding)).length;
  const fixedFiles = new Set(fixed.map(({ path }) => path)).size;
  const remarks = [
    fixedFiles > 0 && `Fixed ${counted(fixed.length, 'finding')} in ${counted(fixedFiles, 'file')}.`,
    accepted > 0 && `The baseline accepts ${counted(accepted, 'older finding')}.`,
    open.length > counting.length &&
      `The commit has no part in ${counted(open.length - counting.length, 'finding')} here, and does not fail for that.`,
    hidden > 0 && `--error-level hides ${counted(hidden, 'other finding')}.`,
    fails && !hasErrors && 'Warnings fail this run, because fail-on-warnings is set.',
  ];
  return {
    toShow: findings.filter((finding) => (finding.ignored ? showIgnored : isAtLevel(finding))),
    fails,
    remarks: remarks.filter((remark) => remark !== false),
  };
}
