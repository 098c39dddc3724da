// Checks the code as the job will, and offers what stands between that and a pass: the modules, and a baseline.
import { counted } from '@pplint/base/wording';
import { type CheckResult, failsRun, isBaseline, SYNTAX_RULE, writeBaseline } from '@pplint/linter';
import { joinPath, parentOf, RUN_INSTALL } from '@pplint/project';
import { describeCoverage } from '../check/coverage.ts';
import { reportOf } from '../check/output.ts';
import { runCheck } from '../check/run.ts';
import { printFailures } from '../failures.ts';
import { shown } from '../files.ts';
import { formatFiles } from '../format-files.ts';
import { installAt } from '../install/install-at.ts';
import { openLinter } from '../open.ts';
import { mostPressingFirst } from '../reporters/report.ts';
import { totalsOf } from '../reporters/summary.ts';
import { concise, isError } from '../reporters/text.ts';
import { colorsFor, harmless, print } from '../terminal.ts';
import { earlierText } from '../write/earlier-text.ts';
import type { Changes } from './changes.ts';
import { baselineText } from './config.ts';
import type { Layout } from './layout.ts';
import type { Offer } from './offer.ts';
import { withKeys } from './yaml-additions.ts';

const BASELINE_FILE = 'pplint-baseline.json';
const MAX_LISTED = 20;

export interface FirstCheck {
  /** Some modules that `pplint install` should bring are not here. */
  readonly lacksModules: boolean;
  /** The formatter would change nothing, so it can be enforced. */
  readonly isTidy: boolean;
  /** What is left for the user to do about the findings. */
  readonly steps: readonly string[];
}

function check({ home }: Layout, baseline?: null): Promise<CheckResult> {
  const settings = { baseline };
  return runCheck(openLinter({}, settings), [home], { values: {}, settings });
}

const missingModules = ({ blindSpots }: CheckResult): number =>
  blindSpots.filter(({ help }) => help === RUN_INSTALL).length;

/** Names the errors and likely faults, since a baseline would take them out of sight. */
function printFaults({ files, findings, failures, coverage }: CheckResult): void {
  const colors = colorsFor(process.stdout);
  const open = findings.filter(({ ignored }) => !ignored);
  const faults = mostPressingFirst(
    open.filter((finding) => isError(finding) || (finding.category === 'fault' && finding.severity !== 'info')),
  );
  const contents = { files, findings: faults.slice(0, MAX_LISTED), fixed: [], failures, remarks: [] };
  const more = faults.length > MAX_LISTED ? `and ${faults.length - MAX_LISTED} more, which 'pplint' shows\n` : '';
  const unseen = describeCoverage(coverage);
  print(
    `\n${concise(
      reportOf(contents, openLinter({}), [], (file) => file),
      colors,
    )}${more}`,
  );
  print(`Checked ${counted(files.length, 'file')}: ${totalsOf(open, colors) || 'no findings'}.\n`);
  if (unseen) print(`${harmless(unseen)}\n`);
  printFailures(failures);
}

/** A baseline that exists is a decision of the team's, so nothing is added to it. True if there is one now. */
async function offerBaseline(layout: Layout, result: CheckResult, changes: Changes, offer: Offer): Promise<boolean> {
  const linter = openLinter({});
  const named = (await linter.session(layout.home)).configuration.baseline;
  const path = named ?? joinPath(parentOf(layout.configFile), BASELINE_FILE);
  if (earlierText(path, 'baseline', isBaseline).trim() === '') {
    const acceptable = result.findings.filter(({ rule, ignored }) => !ignored && rule !== SYNTAX_RULE);
    const errors = acceptable.filter(isError).length;
    const among = errors > 0 ? ` (${counted(errors, 'error')} among them)` : '';
    const what = `${counted(acceptable.length, 'finding')}${among}`;
    if (result.failures.length > 0 || (acceptable.length === 0 && !named)) return false;
    if (!(await offer(`Accept today's ${what} in a baseline, so that only new ones count?`))) return false;
    const text = writeBaseline(acceptable, { directory: parentOf(path), host: linter.inputs });
    await changes.write(path, text, `Recorded ${what} in ${shown(path)}.`);
  }
  const setting = baselineText(BASELINE_FILE);
  if (!named) await changes.add(layout.configFile, 'the baseline', setting, withKeys(setting));
  return true;
}

function stepsAfter({ findings, accepted, failures, sessions }: CheckResult, hasBaseline: boolean): string[] {
  const failing = findings.filter((finding) => failsRun(finding, sessions));
  const broken = failing.filter(({ rule }) => rule === SYNTAX_RULE).length;
  const [others, hidden] = [failing.length - broken, accepted.filter(isError).length];
  const accept = hasBaseline ? 'write the baseline again with --write-baseline' : "run 'pplint init --yes'";
  return [
    failures.length > 0 &&
      `A check cannot finish. Mend or exclude what the ${counted(failures.length, 'failure')} above name.`,
    broken > 0 &&
      `A check fails for ${counted(broken, 'syntax error')}, which no baseline accepts. Mend or exclude those files.`,
    others > 0 && `A check fails for ${counted(others, 'finding')}. Mend them, or to accept them ${accept}.`,
    hidden > 0 &&
      `Mend the ${counted(hidden, 'error')} that the baseline accepts: 'pplint --no-baseline --error-level error'.`,
  ].filter((step) => step !== false);
}

async function isTidy({ files }: CheckResult, { home }: Layout): Promise<boolean> {
  const linter = openLinter({});
  await linter.session(home);
  const manifests = files.filter((path) => path.endsWith('.pp'));
  const results = await formatFiles(linter, manifests, {}, true);
  return results.includes('tidy') && results.every((result) => result === 'tidy' || result === null);
}

export async function firstCheck(layout: Layout, changes: Changes, offer: Offer): Promise<FirstCheck> {
  let result = await check(layout, null);
  // The job installs them, and would then find what a baseline from before lacks.
  const missing = missingModules(result);
  if (
    missing > 0 &&
    (await offer(`Fetch ${counted(missing, 'module')} into pplint's own store, to check their use too?`))
  ) {
    await installAt(layout.home, {});
    result = await check(layout, null);
  }
  printFaults(result);
  const hasBaseline = await offerBaseline(layout, result, changes, offer);
  const lacksModules = missingModules(result) > 0;
  const steps = stepsAfter(hasBaseline ? await check(layout) : result, hasBaseline);
  if (lacksModules) {
    const then = hasBaseline ? ', and mend what the next check finds or write the baseline again' : '';
    steps.push(`Run 'pplint install'${then}. A job that can fetch those modules sees more than this check did.`);
  }
  return { steps, lacksModules, isTidy: await isTidy(result, layout) };
}
